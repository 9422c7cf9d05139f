"""The jobs that bring the results, and then their projection, into line with a game's log."""

from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass
from typing import Self

from arboretum_server.games import PLAYED_HERE, Subscription
from arboretum_server.policy import MINUTE
from arboretum_server.ratings.hashes import Hashes
from arboretum_server.ratings.outcomes import outcome_of
from arboretum_server.ratings.projection import Projection
from arboretum_server.ratings.results import Results
from arboretum_server.ratings.stored_pb2 import Entry
from arboretum_server.rules.events import Annulled, Ended
from arboretum_server.store.errors import NoSuchGame
from arboretum_server.store.games.events import EventStore
from arboretum_server.store.games.log import Log
from arboretum_server.store.jobs import Done, Job, Jobs
from arboretum_server.store.store import Store

COUNT = "count"
REBUILD = Job("ratings", "all")
HOLD = MINUTE // 2
"""How long the ratings wait for the next of several changed games, in case none comes."""


def _count_jobs(log: Log) -> dict[Job, int | None]:
    if log.game.setup.origin not in PLAYED_HERE:
        return {}
    return {Job(COUNT, log.game_id): log.entries[-1].time}


SUBSCRIPTIONS = [Subscription(Ended | Annulled, _count_jobs)]


@dataclass
class ResultCounter:
    events: EventStore
    results: Results
    projection: Projection
    jobs: Jobs
    clock: Callable[[], int]

    @classmethod
    def on(cls, store: Store, events: EventStore) -> Self:
        results = Results(store.redis)
        projection = Projection(results, Hashes(store.redis))
        return cls(events, results, projection, Jobs(store.redis, store.clock), store.clock)

    async def count_job(self, job: Job) -> Done:
        await self.count(job.subject)
        await self.project()
        return Done()

    async def rebuild_job(self, _: Job) -> Done:
        if await self.projection.catch_up():
            return Done()
        # One that ends much later than a hold can was made before the clock went back.
        if 0 < (until := await self.projection.held_until()) - self.clock() <= 2 * HOLD:
            return Done(again_at=until)
        await self.projection.rebuild()
        await self.project()
        return Done()

    async def count(self, game_id: str) -> Log | None:
        """Makes the game's last entry say what its log says. Safe to repeat, and to race."""
        while True:
            # In this order, an entry made from a log that has since moved on is refused.
            seen, log = await self.results.counted(game_id), await self._log(game_id)
            entry = Entry(game_id=game_id, replaces=bool(seen.tag))
            if log and log.game.result:
                entry.MergeFrom(Entry(tag=log.head.tag, outcome=outcome_of(log)))
            # An annulment always has its entry, which shuts out a slow worker with the result.
            annulled = log and isinstance(log.entries[-1].event, Annulled)
            wanted = entry.HasField("outcome") or entry.replaces or annulled
            if entry.tag == seen.tag:
                if await self.results.confirm(game_id, seen.tag):
                    return log
            elif not wanted or await self.results.add(entry, seen):
                return log

    async def recount(
        self, game_ids: Sequence[str], change: Callable[[str], Awaitable[object]]
    ) -> None:
        """Changes each of these games, and has the results folded again once, after the last."""
        try:
            for game_id in game_ids:
                await self.jobs.queue(REBUILD, delay=HOLD)  # In case this process is killed.
                await self.projection.hold(self.clock() + HOLD)
                await change(game_id)
                await self.count(game_id)
        finally:
            if game_ids:
                await self.projection.hold(0)
                await self.jobs.queue(REBUILD)

    async def project(self) -> None:
        """A rebuild is left to a job of its own, so that only one server does it."""
        if not await self.projection.catch_up():
            await self.jobs.queue(REBUILD)

    async def _log(self, game_id: str) -> Log | None:
        try:
            return await self.events.load(game_id)
        except NoSuchGame:
            return None
