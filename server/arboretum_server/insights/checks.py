"""Holding the entries against the logs and reviews, and the totals and lists against those."""

from collections import Counter
from contextlib import suppress

from arboretum_server.insights import keys
from arboretum_server.insights.entries import Sums, sums_of
from arboretum_server.insights.recording import RECORD, Recorder, players_of
from arboretum_server.insights.repository import decoded
from arboretum_server.insights.stored_pb2 import Entry
from arboretum_server.maintenance.check import unless_damaged
from arboretum_server.maintenance.schema import Inspection
from arboretum_server.rules.setup import Person
from arboretum_server.store import keys as store_keys
from arboretum_server.store.errors import NoSuchGame, UnreadableLog
from arboretum_server.store.jobs import Job
from arboretum_server.store.redis.scanning import batches, every_key, subjects, together

_AT_ONCE = 200


class InsightChecks:
    def __init__(self, run: Inspection) -> None:
        self._run, self._recorder = run, Recorder(run.redis, run.events)
        self._store = self._recorder.store

    async def run(self) -> None:
        redis, events = self._run.redis, self._run.events
        async for game_ids in batches(subjects(redis, store_keys.log)):
            ended = [game.game_id for game in await events.summaries(game_ids) if game.ending]
            await together(self._game, ended)
        owners = {
            account
            async for key in every_key(redis)
            for kind in keys.KINDS
            if (account := kind.subject_of(key))
        }
        for account in sorted(owners):
            with unless_damaged():
                await self._account(Person(account))

    async def _game(self, game_id: str) -> None:
        with unless_damaged(), suppress(NoSuchGame, UnreadableLog):
            log = await self._run.events.load(game_id)
            for person in players_of(log):
                old = await self._store.get(person, game_id)
                if old != await self._recorder.wanted(person, log, old):
                    await self._entry(person, game_id)

    async def _entry(self, person: Person, game_id: str) -> None:
        """Looks again at one that seems wrong, since it may only be changing."""
        if await self._run.jobs.is_queued(Job(RECORD, game_id)):
            return
        old, new = await self._recorder.compare(person, game_id)
        if old == new or await self._recorder.deletions.begun(person):
            return
        if self._run.repairs(_where(person), f"game {game_id} isn't in them as it was played"):
            await self._recorder.record(person, game_id)

    async def _account(self, person: Person) -> None:
        run, all_of_it = self._run, await self._store.everything(person)
        if await self._recorder.deletions.begun(person):
            if run.repairs(_where(person), "the account is deleted"):
                await self._store.remove(person)
            return

        wrong: Sums = Counter()
        for game_id, data in all_of_it.entries.items():
            wrong.update(sums_of(game_id, decoded(Entry, data)))
        wrong.subtract(all_of_it.sums)
        if any(wrong.values()) and run.repairs(_where(person), "they don't add up to its games"):
            await self._store.add(person, wrong)  # A difference holds, whatever was added since.

        ids = sorted({*all_of_it.findings, *all_of_it.entries})
        for start in range(0, len(ids), _AT_ONCE):
            some = ids[start : start + _AT_ONCE]
            games = await run.events.summaries(some)
            for game_id in {*some} - {g.game_id for g in games if g.ending and g.involves(person)}:
                with suppress(UnreadableLog):
                    await self._entry(person, game_id)


def _where(person: Person) -> str:
    return f"the insights of account {person.account}"
