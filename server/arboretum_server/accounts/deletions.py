"""Marking an account as being deleted, so that nothing new is stored for it meanwhile."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from typing import TypeVar

from redis.asyncio import Redis

from arboretum.text.language import phrase
from arboretum_server.accounts import keys as account_keys
from arboretum_server.policy import HOUR
from arboretum_server.refusals import NoSuchAccount, NotLoggedIn
from arboretum_server.rules.setup import Person
from arboretum_server.store.stored_pb2 import Account

_T = TypeVar("_T")


class Deletions:
    def __init__(self, redis: Redis) -> None:
        self._redis = redis

    async def begin(self, person: Person) -> None:
        """The mark runs out, in case the job that would finish the deletion is lost."""
        await self._redis.set(account_keys.deleting(person.account), 1, px=HOUR)

    async def finish(self, person: Person) -> None:
        """Only once the account itself says that it is deleted."""
        await self._redis.delete(account_keys.deleting(person.account))

    async def begun(self, person: Person) -> bool:
        """Also true once it has finished."""
        names = account_keys.deleting(person.account), account_keys.account(person.account)
        mark, account = await self._redis.mget(names)
        return bool(mark) or (isinstance(account, bytes) and Account.FromString(account).deleted)

    async def unless_deleted(
        self,
        caller: Person,
        write: Callable[[], Awaitable[_T]],
        undo: Callable[[Person], Awaitable[object]],
        invited: Sequence[Person] = (),
    ) -> _T:
        """Stores something that deleting one of these accounts would have to remove.

        A deletion sets its mark and then looks for what to remove. This writes and then looks for
        the mark. So at least one of them sees the other, and if this one does, it calls `undo`. A
        caller who hangs up doesn't stop it halfway.
        """

        async def leaving() -> list[Person]:
            return [who for who in (caller, *invited) if await self.begun(who)]

        async def guarded() -> _T:
            if gone := await leaving():
                if caller in gone:
                    raise _deleted()
                raise NoSuchAccount(phrase("One of this game's players has deleted their account."))
            result = await write()
            for person in (gone := await leaving()):
                await undo(person)
            if caller in gone:
                raise _deleted()
            return result

        return await asyncio.shield(guarded())


def _deleted() -> NotLoggedIn:
    return NotLoggedIn(phrase("This account is being deleted."))
