"""When each account and each token was last used, to within a few minutes."""

from collections.abc import Callable, Sequence
from contextlib import suppress

from cachetools import FIFOCache
from redis.asyncio import Redis

from arboretum_server.accounts import keys as account_keys
from arboretum_server.policy import DAY, MINUTE
from arboretum_server.rules.setup import Person
from arboretum_server.store.errors import StoreUnavailable
from arboretum_server.store.keys import partition_of
from arboretum_server.store.stored_pb2 import Account

PRECISION = 10 * MINUTE
"""A process writes a token's time no more often than this."""
_KEPT = 400 * DAY
"""As long as a browser keeps its login."""


class Activity:
    def __init__(self, redis: Redis, clock: Callable[[], int]) -> None:
        self._redis, self._clock = redis, clock
        self._written = FIFOCache[Person | str, int](131_072)

    async def note(self, person: Person, token_hash: str = "") -> None:
        """Never fails, since a full or read-only Redis can still answer the call itself."""
        now, written = self._clock(), self._written.get(token_hash or person)
        if written is None or not 0 <= now - written < PRECISION:
            self._written[token_hash or person] = now
            writes = self._redis.pipeline(transaction=False)
            writes.zadd(activity_key(person), {person.account: now})
            if token_hash:
                writes.set(account_keys.token_used(token_hash), now, px=_KEPT)
            with suppress(StoreUnavailable):
                await writes.execute()

    async def last(self, people: Sequence[Person]) -> dict[Person, int]:
        """Without those who have done nothing since a server first kept these times."""
        reads = self._redis.pipeline(transaction=False)
        for person in people:
            reads.zscore(activity_key(person), person.account)
        times = zip(people, await reads.execute(), strict=True)
        return {person: int(time) for person, time in times if time}

    async def last_uses(self, tokens: Sequence[Account.Token]) -> list[int | None]:
        reads = self._redis.pipeline(transaction=False)
        for token in tokens:
            reads.get(account_keys.token_used(token.hash))
        return [int(time) if time and time.isdigit() else None for time in await reads.execute()]

    async def forget_uses(self, tokens: Sequence[Account.Token]) -> None:
        for token in tokens:
            await self._redis.delete(account_keys.token_used(token.hash))

    async def forget(self, person: Person) -> None:
        await self._redis.zrem(activity_key(person), person.account)


def activity_key(person: Person) -> str:
    return account_keys.activity(partition_of(person.account))
