"""Checking and rebuilding what ratings store. Games may end meanwhile.

Each step trusts the one before it: the index of results is held against the results, the results
against the logs, and the projection against the results.
"""

from collections.abc import Callable
from contextlib import suppress
from functools import partial

from arboretum_server.games import counted_seats
from arboretum_server.maintenance.check import unless_damaged
from arboretum_server.maintenance.schema import Finding, Inspection, Progress
from arboretum_server.ratings import keys
from arboretum_server.ratings.counting import COUNT, REBUILD, ResultCounter
from arboretum_server.ratings.hashes import Guard, Hashes, chunks
from arboretum_server.ratings.list_checks import check_list
from arboretum_server.ratings.projection import number_in
from arboretum_server.ratings.results import IN_A_PART, IndexLost
from arboretum_server.ratings.tables import HASHES, Tables
from arboretum_server.store import keys as store_keys
from arboretum_server.store.errors import UnreadableLog
from arboretum_server.store.games.events import EventStore
from arboretum_server.store.jobs import Job
from arboretum_server.store.keys import KeyKind
from arboretum_server.store.redis.scanning import batches, subjects, together
from arboretum_server.store.store import Store


async def check(run: Inspection) -> None:
    checks = _Checks(run.store, run.events, run.found, run.progress, run.repair)
    with unless_damaged(), suppress(IndexLost):
        for step in (checks.index, checks.entries, checks.games, checks.projection):
            await step()
    with unless_damaged():
        await check_list(run.redis, run.found, repair=run.repair)


class _Checks:
    def __init__(
        self,
        store: Store,
        events: EventStore,
        found: Callable[[Finding], None],
        progress: Progress,
        repair: bool,
    ) -> None:
        self._redis, self._events = store.redis, events
        self._found, self._progress, self._repair = found, progress, repair
        self._hashes, self._counting = Hashes(store.redis), ResultCounter.on(store, events)
        self._results, self._projection = self._counting.results, self._counting.projection

    async def index(self) -> None:
        """The hash `counted` must hold the tag of each game's last entry."""
        before, last = await self._length(), await self._results.last_number()
        after = await self._length()
        sound = _number(before) - IN_A_PART < last <= _number(after) and (after or b"0").isdigit()
        tags: dict[str, bytes] = {}
        wrong, read = await self._hashes.fields(keys.counted), 0
        while True:
            length = await self._length()
            last = _number(length) if sound else last
            async for _, entry in self._results.read(read, last):
                tags[entry.game_id] = entry.tag.encode()
            wrong, read = wrong if read else {*wrong, *tags}, last
            wrong = {*await self._hashes.differing(keys.counted, wrong, lambda g: tags.get(g, b""))}
            if not sound or not wrong or length == await self._length():
                break
        if sound and not wrong:
            return
        self._found(Finding(keys.counted(), "it differs from the results"))
        if not self._repair:
            raise IndexLost
        rows = [(keys.counted, game_id, tags.get(game_id, b"")) for game_id in wrong]
        rows.append((keys.counted, keys.POSITION, b"%d" % last if last else b""))
        for some in chunks(rows):
            if not await self._hashes.write(some, Guard(keys.counted, length)):
                await self.index()  # A game has just ended.
                break

    async def entries(self) -> None:
        """Each game's last entry must have the tag with which its log ends."""
        self._progress("results checked", 0)
        for game_ids in chunks(list(await self._hashes.fields(keys.counted))):
            for game_id in await self._outdated(list(game_ids)):
                if not await self._queued(Job(COUNT, game_id)) and await self._outdated([game_id]):
                    what = "its log no longer holds the result that was counted"
                    self._found(Finding(f"game {game_id}", what))
                    if self._repair:
                        await self._count(game_id)
            self._progress("results checked", len(game_ids))

    async def games(self) -> None:
        """Each finished game must have an entry."""
        rated: set[tuple[int, str]] = set()
        async for game_ids in batches(subjects(self._redis, store_keys.log)):
            tags = await self._hashes.read(keys.counted, game_ids)
            without = [game_id for game_id, tag in zip(game_ids, tags, strict=True) if not tag]
            games = filter(counted_seats, await self._events.summaries(without))
            missing = [game for game in games if await self._is_forgotten(game.game_id)]
            for game in missing:
                self._found(Finding(f"game {game.game_id}", "its result isn't counted"))
            if self._repair and missing:
                rated |= {(game.time, game.game_id) for game in missing if game.rated}
                await together(self._count, [game.game_id for game in missing if not game.rated])
                self._progress("results added", len(missing))
        for _, game_id in sorted(rated):  # Ratings depend on the order.
            await self._count(game_id)

    async def projection(self) -> None:
        if await self._queued(REBUILD) and not self._repair:
            return
        differing = await self._differing_hashes()
        for kind in differing:
            self._found(Finding(kind(), "it differs from what the results add up to"))
        if self._repair:
            if differing or not await self._projection.catch_up():
                await self._projection.rebuild()
            await self._counting.project()

    async def _differing_hashes(self) -> list[KeyKind]:
        """What differs is looked at again, until the projection has stood still for one look."""
        tables, read = Tables(), None
        wrong: dict[KeyKind, list[str]] = {}
        while True:
            begun, position = await self._results.length(), await self._projection.position()
            number = number_in(position) if position or begun else 0
            if number is None or number > await self._results.length():
                return [] if await self._queued(REBUILD) else [keys.records]
            news = [] if read is None else [e async for _, e in self._results.read(read, number)]
            if read is None or number < read or any(entry.replaces for entry in news):
                tables = await self._projection.replay(number)
                wrong = {kind: await self._projection.differing(tables, kind) for kind in HASHES}
            else:
                for entry in news:
                    tables.add(entry)
                for kind, fields in wrong.items():
                    value = partial(tables.value, kind)
                    wrong[kind] = await self._hashes.differing(kind, fields, value)
            if not any(wrong.values()) or position == await self._projection.position():
                return [kind for kind, fields in wrong.items() if fields]
            read = number

    async def _outdated(self, game_ids: list[str]) -> list[str]:
        tags = await self._hashes.read(keys.counted, game_ids)
        reads = self._redis.pipeline(transaction=False)
        for game_id in game_ids:
            reads.xrevrange(store_keys.log(game_id), count=1)
        heads = await reads.execute(raise_on_error=False)
        return [
            game_id
            for game_id, tag, head in zip(game_ids, tags, heads, strict=True)
            if isinstance(head, list) and tag != (head[0][1].get(b"tag") if head else b"")
        ]

    async def _is_forgotten(self, game_id: str) -> bool:
        """In this order, a job that is just ending is seen by one read or the other."""
        queued = await self._queued(Job(COUNT, game_id))
        return not queued and not await self._hashes.get(keys.counted, game_id)

    async def _count(self, game_id: str) -> None:
        with suppress(UnreadableLog):  # That has a finding of its own.
            await self._counting.count(game_id)

    async def _length(self) -> bytes:
        return await self._hashes.get(keys.counted, keys.POSITION)

    async def _queued(self, job: Job) -> bool:
        queue = store_keys.jobs(store_keys.partition_of(job.subject))
        return await self._redis.zscore(queue, str(job)) is not None


def _number(length: bytes) -> int:
    return int(length) if length.isdigit() else 0
