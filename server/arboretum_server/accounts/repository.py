"""Accounts, and the keys that lead to one from its name and from its tokens' hashes.

These keys lie in different slots, so no script can write them together. The account's own value
decides: a token counts while the account lists it, and an account once it has claimed its name.
"""

import time
from collections.abc import Awaitable, Callable
from typing import NamedTuple, cast

from redis.asyncio import Redis

from arboretum_server.accounts import keys as account_keys
from arboretum_server.accounts.roster import keeping_roster
from arboretum_server.accounts.skeletons import Skeletons
from arboretum_server.notation.text import fold_case, quoted
from arboretum_server.refusals import NoSuchAccount
from arboretum_server.rules.refusals import Refusal
from arboretum_server.rules.setup import Person
from arboretum_server.store import keys, wakeups
from arboretum_server.store.cache import Cache
from arboretum_server.store.redis.batching import Batched
from arboretum_server.store.redis.scripts import script
from arboretum_server.store.stored_pb2 import Account

_TRUSTED_SECONDS = 5
"""A change is announced to every server. This bounds the harm when that is lost."""

Confirm = Callable[[], Awaitable[None]]
"""Is called once nobody else can get the name. If it refuses, the name is let go."""


class Login(NamedTuple):
    """What a token leads to."""

    person: Person
    account: Account
    scope: Account.Scope | None
    """None if the token has all rights."""


class Accounts:
    def __init__(self, redis: Redis) -> None:
        self._redis = redis
        self._swap = script(redis, "store/swap")
        self._get = Batched(redis, script(redis, "accounts/get"))
        self._skeletons = Skeletons(redis)
        self._accounts: Cache[Person, tuple[float, Account]] = Cache(32768)
        self._holders: Cache[str, Person] = Cache(32768)
        self._changes = 0
        self.renamed: list[Callable[[Person], Awaitable[None]]] = []
        """Each is called after a change of name, and must be safe to repeat."""

    async def get(self, person: Person) -> Account:
        """Empty if there is none. To change it, use `update`."""
        now, changes = time.monotonic(), self._changes
        account = Account.FromString(await self._read(person))
        if changes == self._changes:
            self._accounts.put(person, (now + _TRUSTED_SECONDS, account))
        return account

    async def recent(self, person: Person) -> Account:
        known = self._accounts.get(person)
        return known[1] if known and time.monotonic() < known[0] else await self.get(person)

    def forget(self, person: Person | None) -> None:
        self._changes += 1
        if person:
            self._accounts.forget(person)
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
            async with keeping_roster(self._redis, person, Account.FromString(old), account):
                stored = new == old or await self._swap([key], args)
            if stored:
                self.forget(person)
                return account

    async def create(self, person: Person, account: Account, confirm: Confirm) -> str | None:
        """Safe to repeat. If another account has this name or one like it, returns that name."""
        await self._redis.set(
            account_keys.account(person.account), account.SerializeToString(), nx=True
        )
        for token in account.tokens:
            await self.point_token(token.hash, person)
        try:
            if taken := await self._claim_name(person, account):
                await self._abandon(person, account.name)
                return taken
            await confirm()
        except Refusal:
            await self._abandon(person, account.name)
            raise
        await self.update(person, lambda stored: stored.MergeFrom(Account(claimed=True)))
        return None

    async def _abandon(self, person: Person, name: str) -> None:
        stored = await self.get(person)
        if not stored.claimed and not stored.deleted:  # A repeat may have got through.
            await self._release_name(person, name)
            await self._redis.delete(account_keys.account(person.account))

    async def _claim_name(self, person: Person, account: Account) -> str | None:
        if await self.named(account.folded_name) == person:
            return None
        return await self._take_name(person, account.name)

    async def rename(self, person: Person, name: str, confirm: Confirm) -> str | None:
        """Like `create`. The new name is taken before the old one is let go."""
        held = {name}

        def edit(account: Account) -> None:
            held.add(account.name)
            account.name, account.folded_name = name, fold_case(name)

        if not (taken := await self._take_name(person, name)):
            try:
                await confirm()
            except Refusal:
                await self._release_name(person, name, keeping=(await self.get(person)).name)
                raise
        account = await (self.get(person) if taken else self.update(person, edit))
        for unused in held - {account.name}:
            await self._release_name(person, unused, keeping=account.name)
        if account.name == name:
            # Until the account had the name, `reindex` could take its key for a stale one.
            await self._redis.set(account_keys.name(account.folded_name), person.account, nx=True)
            for hook in self.renamed:
                await hook(person)
        return taken

    async def _take_name(self, person: Person, name: str) -> str | None:
        if alike := await self._skeletons.reserve(person, name):
            return alike
        await self._redis.set(account_keys.name(fold_case(name)), person.account, nx=True)
        return None if await self.named(fold_case(name)) == person else name

    async def _release_name(self, person: Person, name: str, keeping: str = "") -> None:
        folded = fold_case(name)
        if folded != fold_case(keeping) and await self.named(folded) == person:
            await self._redis.delete(account_keys.name(folded))
        await self._skeletons.release(person, name, keeping)

    async def erase(self, person: Person) -> None:
        """The id stays taken. So do the tokens' keys, so that no old token is ever used again."""
        await self._release_name(person, (await self.get(person)).name)
        await self.update(person, lambda stored: stored.CopyFrom(Account(deleted=True)))

    async def point_token(self, token_hash: str, person: Person) -> None:
        await self._redis.set(account_keys.token(token_hash), person.account)

    async def named(self, folded_name: str) -> Person | None:
        return await self._person_at(account_keys.name(folded_name))

    async def find(self, name: str) -> Person:
        person = await self.named(fold_case(name[:100]))
        if person is None:
            raise NoSuchAccount(
                f"Nobody called {quoted(name)} has registered on this server.", name=name
            )
        return person

    async def given_to(self, token_hash: str) -> Person | None:
        """Whose token this is, or was until it was revoked."""
        return await self._person_at(account_keys.token(token_hash))

    async def holder_of(self, token_hash: str) -> Login | None:
        person = self._holders.get(token_hash)
        if person and (login := _login(person, await self.recent(person), token_hash)):
            return login
        person = await self.given_to(token_hash)
        if person and (login := _login(person, await self.get(person), token_hash)):
            self._holders.put(token_hash, person)
            return login
        return None

    async def _read(self, person: Person) -> bytes:
        return (
            cast(bytes | None, await self._get([account_keys.account(person.account)], [])) or b""
        )

    async def _person_at(self, key: str) -> Person | None:
        account = cast(bytes | None, await self._redis.get(key))
        return Person(account.decode()) if account else None


def _login(person: Person, account: Account, token_hash: str) -> Login | None:
    if not account.claimed:
        return None
    for token in account.tokens:
        if token.hash == token_hash:
            return Login(person, account, None)
    for token in account.limited_tokens:
        if token.hash == token_hash:
            return Login(person, account, token.scope)
    return None
