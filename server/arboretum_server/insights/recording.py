"""Bringing each player's entry into line with a game's log and its reviews. Safe to repeat."""

from contextlib import suppress

from redis.asyncio import Redis

from arboretum_server.accounts.deletions import Deletions
from arboretum_server.bots.reviews.repository import Reviews
from arboretum_server.games import PLAYED_HERE, HintMarks, Subscription, lone_seats
from arboretum_server.insights.entries import entry_of, findings_of
from arboretum_server.insights.repository import InsightStore, Stored, decoded
from arboretum_server.insights.stored_pb2 import Findings
from arboretum_server.refusals import NotLoggedIn
from arboretum_server.rules.events import Annulled, Ended
from arboretum_server.rules.setup import Person
from arboretum_server.store.errors import NoSuchGame
from arboretum_server.store.games.events import EventStore
from arboretum_server.store.games.log import Log
from arboretum_server.store.games.summaries import summarise
from arboretum_server.store.jobs import Done, Job

RECORD = "insights"


def _jobs(log: Log) -> dict[Job, int | None]:
    """A fork has an entry only once it is reviewed, and so no job when it ends."""
    last = log.entries[-1]
    counts = log.game.dealt and log.game.setup.origin in PLAYED_HERE
    return (
        {Job(RECORD, log.game_id): last.time} if counts or isinstance(last.event, Annulled) else {}
    )


SUBSCRIPTIONS = [Subscription(Ended | Annulled, _jobs)]


class Recorder:
    def __init__(self, redis: Redis, events: EventStore) -> None:
        self.store, self.deletions = InsightStore(redis), Deletions(redis)
        self._events, self._reviews, self._hints = events, Reviews(redis), HintMarks(redis)

    async def do_job(self, job: Job) -> Done:
        await self.record_game(await self._events.load(job.subject))
        return Done()

    async def record_game(self, log: Log) -> None:
        for person in players_of(log):
            await self.record(person, log.game_id)

    async def record(self, person: Person, game_id: str, solved: int | None = None) -> None:
        """`solved` is the revision of a decision at which they have just found the best move."""

        async def write() -> None:
            while True:
                old, new = await self.compare(person, game_id, solved)
                if old == new or await self.store.replace(person, game_id, old, new):
                    return

        with suppress(NotLoggedIn):  # A deleted account has no insights.
            await self.deletions.unless_deleted(person, write, self.store.remove)

    async def compare(
        self, person: Person, game_id: str, solved: int | None = None
    ) -> tuple[Stored, Stored]:
        """What is stored, and what should be.

        It reads them in that order, so an entry made from a log that has since moved on is either
        refused, or replaced by the job that the move has queued.
        """
        old = await self.store.get(person, game_id)
        try:
            log = await self._events.load(game_id)
        except NoSuchGame:
            return old, Stored(old.findings)  # They are primary, and the log may be put back.
        return old, await self.wanted(person, log, old, solved)

    async def wanted(
        self, person: Person, log: Log, old: Stored, solved: int | None = None
    ) -> Stored:
        summary = summarise(log)
        seat = next((at for at, who in lone_seats(summary).items() if who == person), None)
        if seat is None:
            return Stored()
        findings = decoded(Findings, old.findings)
        if findings and findings.tag != log.head.tag:
            findings = None
        if (
            (review := (await self._reviews.get(log, seat)).review)
            and review.finished
            and review.turns
        ):
            findings = findings_of(review, findings)
        for mistake in findings.mistakes if findings else ():
            mistake.solved |= mistake.revision == solved
        entry = entry_of(log, seat, findings, hinted=bool(await self._hints.among([summary])))
        if entry is None:
            return Stored()
        return Stored(findings.SerializeToString() if findings else b"", entry.SerializeToString())


def players_of(log: Log) -> list[Person]:
    return [who for who in dict.fromkeys(log.game.players) if isinstance(who, Person)]
