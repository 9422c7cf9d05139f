"""The event store's leagues."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from weakref import WeakValueDictionary

from arboretum.text.language import phrase
from arboretum_server.leagues import codec, keys
from arboretum_server.leagues.ids import new_league_id, no_such_league
from arboretum_server.leagues.jobs import jobs_for
from arboretum_server.leagues.log import Entry, LeagueLog, extended
from arboretum_server.leagues.rules.events import Event
from arboretum_server.store import wakeups
from arboretum_server.store.cache import Cache
from arboretum_server.store.errors import UnreadableLog
from arboretum_server.store.executor import Executor
from arboretum_server.store.store import Store
from arboretum_server.store.streams import Streams

_CACHED_ENTRIES = 100_000


class Leagues(Streams[LeagueLog, Event]):
    key = keys.log

    def __init__(self, store: Store) -> None:
        super().__init__(store.redis, Cache(_CACHED_ENTRIES, lambda log: len(log.entries)))
        self._store = store
        self.commands = Executor(self, jobs_for, store.clock)
        self._writing = WeakValueDictionary[str, asyncio.Lock]()

    def encode(self, event: Event) -> bytes:
        return codec.encode(event)

    def decode(self, data: bytes) -> Event:
        return codec.decode(data)

    def extended(
        self, stream_id: str, log: LeagueLog | None, entries: Sequence[Entry]
    ) -> LeagueLog:
        return extended(stream_id, log, entries)

    def wake_up(
        self, before: LeagueLog | None, after: LeagueLog, has_job: bool, source: str
    ) -> str:
        changed = after.league.awaited ^ (before.league.awaited if before else set())
        return wakeups.of_job(after.stream_id, changed)

    def unreadable(self, stream_id: str) -> UnreadableLog:
        return UnreadableLog(
            phrase(
                "This server can't read the log of league {id}: it is damaged, or was written by "
                "a newer version. Tell whoever runs the server.",
                id=stream_id,
            )
        )

    def missing(self, stream_id: str) -> Exception:
        return no_such_league(stream_id)

    def next_id(self, log: LeagueLog) -> str:
        """Of the season after one that is over. A ladder's go by their numbers."""
        if log.league.ladder or log.league.settings.repeat:
            return self._season_id(log, log.league.season + 1)
        return new_league_id(self._store, "after", log.league_id)

    async def latest(self, log: LeagueLog) -> LeagueLog:
        """The newest season of a ladder that has gone on, in a few reads however old it is."""
        if not log.league.superseded:
            return log
        season, step = log.league.season, 1
        while await self.exists(self._season_id(log, season + step)):
            season, step = season + step, step * 2
        while step := step // 2:
            if await self.exists(self._season_id(log, season + step)):
                season += step
        return log if season == log.league.season else await self.load(self._season_id(log, season))

    def _season_id(self, log: LeagueLog, season: int) -> str:
        return new_league_id(self._store, "season", log.league.ladder or log.league_id, str(season))

    async def change(
        self,
        league_id: str,
        decide: Callable[[LeagueLog], Awaitable[Sequence[Event]]],
        request: bytes = b"",
    ) -> LeagueLog:
        """Executes a command in its turn, since a league's many jobs would otherwise collide."""
        async with self._writing.setdefault(league_id, asyncio.Lock()):
            return (await self.commands.execute(league_id, decide, request)).log
