"""Counting the accounts that each code or invitation has admitted."""

from collections.abc import Callable
from typing import NamedTuple, cast

from redis.asyncio import Redis

from arboretum_server.accounts import keys as account_keys
from arboretum_server.rules.refusals import Refusal
from arboretum_server.rules.setup import Person
from arboretum_server.store.redis.scripts import script


class Permit(NamedTuple):
    """What a code or an invitation allows just now."""

    source: str
    """Names the list of those whom it has admitted."""
    most: int | None
    """How long that list may be: 0 once it has been withdrawn, and None for any length."""
    refusal: Refusal
    """For whoever comes when the list is full."""
    admitted_by: str
    """For the account: "code:" and the code's id, or "member:" and the inviter's."""


class Admissions:
    def __init__(self, redis: Redis, clock: Callable[[], int]) -> None:
        self._redis = redis
        self._clock = clock
        self._admit = script(redis, "accounts/admit")

    async def admitted(self, source: str) -> set[Person]:
        found = cast(list[bytes], await self._redis.hkeys(account_keys.admitted(source)))
        return {Person(account.decode()) for account in found}

    async def count(self, source: str) -> int:
        return await self._redis.hlen(account_keys.admitted(source))

    async def require_room(self, permit: Permit, person: Person | None = None) -> None:
        """Spends nothing, and so promises nothing."""
        # In this order, since a repeat of this request may be adding the account meanwhile.
        if permit.most is None or await self.count(permit.source) < permit.most:
            return
        key = account_keys.admitted(permit.source)
        if not (person and await self._redis.hexists(key, person.account)):
            raise permit.refusal

    async def spend(self, permit: Permit, person: Person) -> None:
        """Safe to repeat."""
        most = -1 if permit.most is None else permit.most
        key = account_keys.admitted(permit.source)
        if not await self._admit([key], [person.account, most, self._clock()]):
            raise permit.refusal
