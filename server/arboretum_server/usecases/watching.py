"""Following a game. A watcher is only a cursor into the log, so nothing queues up behind it."""

import asyncio
import time
from collections.abc import AsyncGenerator
from contextlib import suppress

from arboretum_server.rules.setup import Person
from arboretum_server.store.log import Mark
from arboretum_server.store.store import Store
from arboretum_server.usecases.access import viewer_for
from arboretum_server.usecases.playing import require_history
from arboretum_server.usecases.refusals import ServerStopping
from arboretum_server.usecases.reports import Report, report

HEARTBEAT_SECONDS = 10.0


class Watchers:
    def __init__(self, store: Store, heartbeat: float = HEARTBEAT_SECONDS) -> None:
        self._store = store
        self._heartbeat = heartbeat
        self._stopping = False

    def stop(self) -> None:
        """Ends every stream, so that its client connects again."""
        self._stopping = True
        self._store.wakeups.wake_all()

    async def watch(
        self, person: Person, game_id: str, seat: int | None, cursor: Mark
    ) -> AsyncGenerator[Report | Mark, None]:
        """Yields a report at once and whenever there is news, and the cursor as a heartbeat."""
        next_beat = None
        with self._store.wakeups.watching(game_id) as woken:
            while not self._stopping:
                # Cleared before the read, so that an append during it isn't missed.
                woken.clear()
                log = await self._store.games.load(game_id)
                require_history(log, cursor)
                if next_beat is None or log.head != cursor:
                    # Asked each time, since the watcher may have joined or left meanwhile.
                    viewer = viewer_for(log.game, person, seat)
                    yield await report(self._store, log, viewer, log.entries[cursor.revision :])
                    cursor, next_beat = log.head, time.monotonic() + self._heartbeat
                elif time.monotonic() >= next_beat:
                    yield cursor
                    next_beat = time.monotonic() + self._heartbeat
                if log.game.result:
                    return
                with suppress(TimeoutError):
                    async with asyncio.timeout(next_beat - time.monotonic()):
                        await woken.wait()
        raise ServerStopping("The server is stopping. Watch again from your last revision.")
