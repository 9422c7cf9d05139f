"""When each account last made a call or sent a mail, to within a few minutes."""

from collections.abc import Callable, Sequence
from contextlib import suppress

from redis.asyncio import Redis

from arboretum_server.accounts import keys as account_keys
from arboretum_server.policy import MINUTE
from arboretum_server.rules.setup import Person
from arboretum_server.store.cache import Cache
from arboretum_server.store.errors import StoreUnavailable
from arboretum_server.store.keys import partition_of

PRECISION = 10 * MINUTE
"""A process writes an account's time no more often than this."""


class Activity:
    def __init__(self, redis: Redis, clock: Callable[[], int]) -> None:
        self._redis, self._clock = redis, clock
        self._written: Cache[Person, int] = Cache(131_072)

    async def note(self, person: Person) -> None:
        """Never fails, since a full or read-only Redis can still answer the call itself."""
        now, written = self._clock(), self._written.get(person)
        if written is None or not 0 <= now - written < PRECISION:
            self._written.put(person, now)
            with suppress(StoreUnavailable):
                await self._redis.zadd(activity_key(person), {person.account: now})

    async def last(self, people: Sequence[Person]) -> dict[Person, int]:
        """Without those who have done nothing since a server first kept these times."""
        reads = self._redis.pipeline(transaction=False)
        for person in people:
            reads.zscore(activity_key(person), person.account)
        times = zip(people, await reads.execute(), strict=True)
        return {person: int(time) for person, time in times if time}

    async def forget(self, person: Person) -> None:
        await self._redis.zrem(activity_key(person), person.account)


def activity_key(person: Person) -> str:
    return account_keys.activity(partition_of(person.account))
