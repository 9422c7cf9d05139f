"""Keeping a name that was given up from others for a while, so that nobody can pose as its owner.

A hold lies under a keyed hash of the name's look, and expires by itself. So it doesn't show the
name, and that of a deleted account says nothing but when it ends.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import cast

from arboretum_server.accounts import keys as account_keys
from arboretum_server.accounts.repository import Accounts
from arboretum_server.notation.confusables import skeletons
from arboretum_server.notation.names import hyphenated
from arboretum_server.policy import Policy
from arboretum_server.rules.setup import Person
from arboretum_server.store.store import Store


@dataclass
class HeldNames:
    store: Store
    accounts: Accounts
    policy: Policy

    async def hold(self, name: str, owner: Person | None, keeping: str = "") -> None:
        """Call it while the account still has the name. Only `owner` can then take it back."""
        if length := self.policy.name_hold:
            until = self.store.clock() + length
            for key in self._keys(name, keeping):
                await self.store.redis.set(key, f"{until} {self._mark(key, owner)}", px=length)

    async def held_until(self, name: str, person: Person | None = None, has: str = "") -> int:
        """When this person, whose name is now `has`, may take the name. 0 if they may now."""
        ends = [0]
        for key in self._keys(name, has):
            hold = cast(bytes | None, await self.store.redis.get(key)) or b""
            until, mark = read_hold(hold) or (0, "")
            if until > self.store.clock() and not (person and mark == self._mark(key, person)):
                ends.append(until)
        return max(ends)

    async def release(self, name: str) -> bool:
        """False if it wasn't held."""
        return any(
            [await self.store.redis.delete(key) for key in self._keys(hyphenated(name[:100]))]
        )

    # These three are called when an account is closed, or its data is downloaded.

    async def delete(self, person: Person) -> None:
        await self.hold((await self.accounts.get(person)).name, None)

    async def disable(self, person: Person) -> None:
        pass

    async def download(self, person: Person) -> Mapping[str, object]:
        return {}

    def _keys(self, name: str, but: str = "") -> list[str]:
        looks = skeletons(name) - skeletons(but) - {""}
        digests = (self.store.derive("held name", look).hex()[:32] for look in looks)
        return [account_keys.held_name(digest) for digest in digests]

    def _mark(self, key: str, owner: Person | None) -> str:
        """It differs from hold to hold, so that it doesn't tie old names together."""
        return self.store.derive("name's owner", key, owner.account).hex()[:16] if owner else ""


def read_hold(value: bytes) -> tuple[int, str] | None:
    """When it ends, and its owner's mark. None if it is damaged."""
    until, _, mark = value.partition(b" ")
    return (
        (int(until), mark.decode(errors="replace")) if until.isdigit() and len(until) < 15 else None
    )
