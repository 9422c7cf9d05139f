"""The one source of time: Redis's. The servers' own clocks may disagree."""

import time

from redis.asyncio import Redis

from arboretum_server.store import keys


class RedisClock:
    """Called, it gives milliseconds since 1970."""

    def __init__(self, redis: Redis) -> None:
        self._redis = redis
        self._ahead = 0

    def __call__(self) -> int:
        return time.time_ns() // 1_000_000 + self._ahead

    async def set(self) -> None:
        # The key sends every server to the same node of a cluster.
        asked = self()
        seconds, micros = await self._redis.eval("return redis.call('TIME')", 1, keys.PULSE)
        told, answered = int(seconds) * 1000 + int(micros) // 1000, self()
        # A slow reply says only that the time lay somewhere in between.
        self._ahead += max(0, told - answered) + min(0, told - asked)
