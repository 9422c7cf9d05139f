"""Waking watchers and workers, over one shared pub/sub connection.

A wake-up carries no events. Whoever is woken reads the log, so a lost one only causes a delay.
"""

import asyncio
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from redis.asyncio import Redis

from arboretum_server.store import keys
from arboretum_server.store.errors import StoreUnavailable

_QUIET_SECONDS = 10.0


def wake_up(game_id: str, has_jobs: bool) -> str:
    return f"{game_id} jobs" if has_jobs else game_id


class Wakeups:
    def __init__(self, redis: Redis) -> None:
        self._redis = redis
        self._watchers: dict[str, set[asyncio.Event]] = {}

    @contextmanager
    def watching(self, game_id: str) -> Iterator[asyncio.Event]:
        """An event that is set whenever the game may have moved."""
        woken = asyncio.Event()
        self._watchers.setdefault(game_id, set()).add(woken)
        try:
            yield woken
        finally:
            self._watchers[game_id].remove(woken)
            if not self._watchers[game_id]:
                del self._watchers[game_id]

    def wake_all(self) -> None:
        for game_id in self._watchers:
            self._wake(game_id)

    async def listen(self, on_jobs: Callable[[int], None]) -> None:
        """Runs until cancelled. Tells `on_jobs` each partition that has a new job."""
        while True:
            try:
                await self._listen(on_jobs)
            except StoreUnavailable:
                await asyncio.sleep(0.5)

    async def _listen(self, on_jobs: Callable[[int], None]) -> None:
        async with self._redis.pubsub() as channel:
            await channel.subscribe(keys.WAKE_CHANNEL)
            pinged = False
            while (message := await channel.get_message(timeout=_QUIET_SECONDS)) or not pinged:
                # A connection can die in silence. If a ping gets no answer either, make a new one.
                pinged = message is None
                if message is None:
                    await channel.ping()
                elif message["type"] == "subscribe":
                    self.wake_all()
                elif message["type"] == "message":
                    game_id, _, jobs = message["data"].decode(errors="replace").partition(" ")
                    self._wake(game_id)
                    if jobs:
                        on_jobs(keys.partition_of(game_id))

    def _wake(self, game_id: str) -> None:
        for woken in self._watchers.get(game_id, ()):
            woken.set()
