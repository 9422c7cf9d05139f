"""Which bots' programs are online, and which of them take challenges.

Each stream of a program has a lease, which its heartbeats renew and its end cuts short. So a bot
is online while any of its streams is open, and a server that is killed leaves no bot online for
longer than a lease.
"""

import asyncio
import secrets
from collections.abc import Callable
from contextlib import suppress
from enum import Enum
from typing import cast

from redis.asyncio import Redis

from arboretum_server.accounts import keys
from arboretum_server.accounts.repository import Accounts
from arboretum_server.policy import DAY, Policy
from arboretum_server.rules.setup import Person
from arboretum_server.store.clock import TOLERANCE
from arboretum_server.store.errors import StoreUnavailable
from arboretum_server.store.redis.scripts import script

LISTED_FOR = 14 * DAY
"""After a bot was last online."""
MOST_LISTED = 1_000

_Scored = list[tuple[bytes, float]]


class BotPresence(Enum):
    """What a program says of itself. Each is the first character of its stream's name."""

    UNLISTED = "-"
    TAKES_CHALLENGES = "+"


class Presence:
    def __init__(
        self, redis: Redis, accounts: Accounts, clock: Callable[[], int], policy: Policy
    ) -> None:
        self._redis, self._accounts, self._clock = redis, accounts, clock
        self._lease = 2 * policy.heartbeat + TOLERANCE
        self._set = script(redis, "accounts/presence")

    @staticmethod
    def name_stream(says: BotPresence) -> str:
        return says.value + secrets.token_hex(8)

    async def renew(self, person: Person, stream: str) -> None:
        """Never fails, since a full or read-only Redis can still serve the stream itself."""
        with suppress(StoreUnavailable):
            if (await self._accounts.recent(person)).is_bot:
                await self._set_lease(person, stream, self._lease)

    async def end(self, person: Person, stream: str) -> None:
        """It goes on if the stream's task is cancelled. If it fails, the lease runs out."""

        async def write() -> None:
            with suppress(StoreUnavailable):
                if not (await self._accounts.get(person)).is_bot:
                    await self.forget(person)  # A renewal may have crossed the account's deletion.
                elif await self._redis.exists(keys.presence(person.account)):
                    await self._set_lease(person, stream, 0)

        await asyncio.shield(write())

    async def forget(self, person: Person) -> None:
        await self._redis.delete(keys.presence(person.account))
        await self._redis.zrem(keys.listed_bots(), person.account)

    async def online(self, person: Person) -> bool | None:
        """None for a person, and for a bot whose program has never said."""
        if not (await self._accounts.recent(person)).is_bot:
            return None
        until = await self._online_until(person)
        return None if until is None else until > self._clock()

    async def last_online(self, person: Person) -> int | None:
        until = await self._online_until(person)
        return until and min(until, self._clock())

    async def taking_challenges(self) -> dict[Person, bool]:
        """With whether each is online. An account may have changed since, so readers check it."""
        now = self._clock()
        found = await self._redis.zrevrangebyscore(
            keys.listed_bots(), "+inf", f"({now - LISTED_FOR}", 0, MOST_LISTED, withscores=True
        )
        return {Person(bot.decode()): until > now for bot, until in cast(_Scored, found)}

    async def _online_until(self, person: Person) -> int | None:
        last = await self._redis.zrange(keys.presence(person.account), -1, -1, withscores=True)
        return int(cast(_Scored, last)[0][1]) if last else None

    async def _set_lease(self, person: Person, stream: str, length: int) -> None:
        now = self._clock()
        await self._set(
            [keys.presence(person.account), keys.listed_bots()],
            [person.account, stream, now + length, now, now - LISTED_FOR],
        )
