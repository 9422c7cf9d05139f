"""Accounts, and the keys that lead to one from its name and from its tokens' hashes.

These keys lie in different slots, so no script can write them together. The account's own value
decides: a token counts while the account lists it, and an account once it has claimed its name.
"""

import time
from collections.abc import Awaitable, Callable
from typing import NamedTuple, cast

from cachetools import FIFOCache
from redis.asyncio import Redis

from arboretum.text.language import phrase
from arboretum_server.accounts import keys as account_keys
from arboretum_server.accounts.roster import keeping_roster
from arboretum_server.notation.names import name_key
from arboretum_server.notation.text import quoted
from arboretum_server.refusals import NoSuchAccount
from arboretum_server.rules.setup import Person
from arboretum_server.store import keys, wakeups
from arboretum_server.store.redis.batching import Batched
from arboretum_server.store.redis.scripts import script
from arboretum_server.store.stored_pb2 import Account

_TRUSTED_SECONDS = 5
"""A change is announced to every server. This bounds the harm when that is lost."""


class Login(NamedTuple):
    """What a token leads to."""

    person: Person
    account: Account
    scope: Account.Scope | None
    """None if the token has all rights."""


class Accounts:
    def __init__(
        self, redis: Redis, name_changed: Callable[[Person], Awaitable[None]] | None = None
    ) -> None:
        self.redis, self.name_changed = redis, name_changed
        self._swap = script(redis, "store/swap")
        self._get = Batched(redis, script(redis, "accounts/get"))
        # A copy that is in use is read again every few seconds, so the oldest is the one to drop.
        self._accounts = FIFOCache[Person, tuple[float, Account]](32768)
        self._holders = FIFOCache[str, Login](32768)
        self._changes = 0

    async def get(self, person: Person) -> Account:
        """Empty if there is none. To change it, use `update`."""
        now, changes = time.monotonic(), self._changes
        account = Account.FromString(await self._read(person))
        if changes == self._changes:
            self._accounts[person] = (now + _TRUSTED_SECONDS, account)
        return account

    async def recent(self, person: Person) -> Account:
        known = self._accounts.get(person)
        return known[1] if known and time.monotonic() < known[0] else await self.get(person)

    def forget(self, person: Person | None) -> None:
        self._changes += 1
        if person:
            self._accounts.pop(person, None)
        else:
            self._accounts.clear()

    async def update(self, person: Person, edit: Callable[[Account], object]) -> Account:
        """`edit` may be called again, also on its own result when a reply was lost."""
        while True:
            old = await self._read(person)
            account = Account.FromString(old)
            if not account.deleted:
                edit(account)
            new = account.SerializeToString()
            args: list[bytes | str] = [old, new, keys.WAKE_CHANNEL, wakeups.of_account(person)]
            key = account_keys.account(person.account)
            async with keeping_roster(self.redis, person, Account.FromString(old), account):
                stored = new == old or await self._swap([key], args)
            if stored:
                self.forget(person)
                return account

    async def add(self, person: Person, account: Account) -> Account:
        """Unless it is there already. Returns what is stored."""
        key = account_keys.account(person.account)
        await self.redis.set(key, account.SerializeToString(), nx=True)
        for token in account.tokens:
            await self.point_token(token.hash, person)
        return await self.get(person)

    async def point_token(self, token_hash: str, person: Person) -> None:
        await self.redis.set(account_keys.token(token_hash), person.account)

    async def named(self, folded_name: str) -> Person | None:
        """Whose claim the name is. The account may not have it yet, or any longer."""
        return await self._person_at(account_keys.name(folded_name))

    async def called(self, folded_name: str) -> Person | None:
        person = await self.named(folded_name)
        account = await self.get(person) if person else Account()
        return person if account.claimed and account.folded_name == folded_name else None

    async def find(self, name: str) -> Person:
        person = await self.called(name_key(name))
        if person is None:
            raise NoSuchAccount(
                phrase("Nobody called {name} has registered on this server.", name=quoted(name)),
                name=name,
            )
        return person

    async def given_to(self, token_hash: str) -> Person | None:
        """Whose token this is, or was until it was revoked."""
        return await self._person_at(account_keys.token(token_hash))

    async def holder_of(self, token_hash: str) -> Login | None:
        if known := self._holders.get(token_hash):
            account = await self.recent(known.person)
            if account is known.account:
                return known
            if login := _login(known.person, account, token_hash):
                self._holders[token_hash] = login
                return login
        person = await self.given_to(token_hash)
        if person and (login := _login(person, await self.get(person), token_hash)):
            self._holders[token_hash] = login
            return login
        return None

    async def _read(self, person: Person) -> bytes:
        return (
            cast(bytes | None, await self._get([account_keys.account(person.account)], [])) or b""
        )

    async def _person_at(self, key: str) -> Person | None:
        account = cast(bytes | None, await self.redis.get(key))
        return Person(account.decode()) if account else None


def _login(person: Person, account: Account, token_hash: str) -> Login | None:
    if not account.claimed:
        return None
    for token in account.tokens:
        if token.hash == token_hash:
            return Login(person, account, token.scope if token.HasField("scope") else None)
    return None
