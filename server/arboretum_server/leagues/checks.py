"""Checking and rebuilding what leagues store. Standings are folded from the log on every reading,
so what can be wrong is a list, a job, or a result that a game's log doesn't hold.
"""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from typing import cast

from google.protobuf.message import DecodeError

from arboretum_server.accounts.deletions import Deletions
from arboretum_server.leagues import jobs, news
from arboretum_server.leagues import keys as league_keys
from arboretum_server.leagues.lists import PUBLIC, Lists, public_shelf
from arboretum_server.leagues.log import LeagueLog
from arboretum_server.leagues.repository import Leagues
from arboretum_server.leagues.results import in_doubt, record_result, summaries, unrecorded
from arboretum_server.leagues.rules import progress as rules
from arboretum_server.leagues.stored_pb2 import Notice
from arboretum_server.maintenance.check import unless_damaged
from arboretum_server.maintenance.schema import Finding, Inspection
from arboretum_server.refusals import NoSuchLeague
from arboretum_server.rules.setup import Person
from arboretum_server.store import keys
from arboretum_server.store.errors import UnreadableLog
from arboretum_server.store.games.events import EventStore
from arboretum_server.store.jobs import Job, Jobs
from arboretum_server.store.redis.scanning import subjects
from arboretum_server.store.store import Store


async def check(run: Inspection) -> None:
    checks = _Checks(run.store, run.events, Leagues(run.store), run.found, run.repair)
    for kind, check_one in (
        (league_keys.log, checks.league),
        (league_keys.notice, checks.notice),
        (league_keys.public, checks.public_list),
    ):
        async for subject in subjects(run.redis, kind):
            with unless_damaged():
                await check_one(subject)
            if kind is league_keys.log:
                run.progress("leagues replayed", 1)


@dataclass
class _Checks:
    store: Store
    events: EventStore
    leagues: Leagues
    found: Callable[[Finding], None]
    repair: bool

    async def league(self, league_id: str) -> None:
        where = f"league {league_id}"
        try:
            log = await self.leagues.load(league_id)
        except NoSuchLeague:
            return self.found(Finding(where, "its log is empty", repairable=False))
        except UnreadableLog as error:
            what = f"its log can't be read: {error.__cause__}"
            return self.found(Finding(where, what, repairable=False))
        await self._lists(log)
        await self._jobs(await self._results(log))
        return None

    async def notice(self, notice_id: str) -> None:
        key = league_keys.notice(notice_id)
        try:
            notice = Notice.FromString(cast(bytes | None, await self.store.redis.get(key)) or b"")
        except DecodeError:
            return self.found(Finding(key, "it can't be read", repairable=False))
        job = jobs.notice_job(notice.channel, notice_id)
        # A notice is emptied before its job goes.
        if notice.channel and not await self._queued(job) and await self.store.redis.get(key):
            await self._queue(key, "it isn't queued", job)
        return None

    async def public_list(self, name: str) -> None:
        key = league_keys.public(name)
        async for member, _ in self.store.redis.zscan_iter(key):
            order = member.decode(errors="replace")
            try:
                real = (await self.leagues.load(order.partition(":")[2])).order == order
            except (NoSuchLeague, UnreadableLog) as error:
                real = isinstance(error, UnreadableLog)
            if not real and self._repairs(key, f"{order!a} doesn't belong in it"):
                await self.store.redis.zrem(key, member)

    async def _results(self, log: LeagueLog) -> LeagueLog:
        """A difference that a job is about to record is none."""
        where, league_id = f"league {log.league_id}", log.league_id
        recorded = [each for each in log.league.pairings if each.outcome]
        games = await summaries(self.events, recorded)
        for each in recorded:
            if each.offer and each.offer.game_id not in games:
                what = f"the game of pairing {each.number} is missing, and its result stands"
                self.found(Finding(where, what, repairable=False))
        for number in await in_doubt(self.events, log.league):
            offer = log.league.pairing(number).offer
            waking = Job(jobs.GAME, offer.game_id if offer else "")
            if await self._queued(waking) or await self._queued(
                jobs.pairing_job(league_id, number)
            ):
                continue
            log = await self.leagues.load(league_id)
            what = f"the result of pairing {number} isn't the one in its game's log"
            if await unrecorded(self.events, log.league, number) and self._repairs(where, what):
                log = await record_result(self.leagues, self.events, log, number)
        return log

    async def _jobs(self, log: LeagueLog) -> None:
        """What a job has done shows in the keys before the job goes, so they are read again."""
        missing = [job for job in await self._needed(log) if not await self._queued(job)]
        still = await self._needed(await self.leagues.load(log.league_id)) if missing else []
        for job in missing:
            if job in still and not await self._queued(job):
                await self._queue(f"league {log.league_id}", f"the job {job} isn't queued", job)

    async def _needed(self, log: LeagueLog) -> list[Job]:
        league, league_id = log.league, log.league_id
        needed = [jobs.pairing_job(league_id, each.number) for each in league.open_pairings]
        if (
            rules.all_settled(league)
            or (league.superseded and not league.next)
            or rules.offers(league, lambda *_: "")
            or rules.due_start(league, 0)
        ):
            needed.append(Job(jobs.ADVANCE, league_id))
        if jobs.start_date(league):
            needed.append(Job(jobs.START, league_id))
        announced = int(await self.store.redis.get(league_keys.announced(league_id)) or 0)
        if any(news.is_news(log, entry) for entry in log.entries[announced:]):
            needed.append(Job(jobs.ANNOUNCE, league_id))
        return needed

    async def _lists(self, log: LeagueLog) -> None:
        redis, where = self.store.redis, f"league {log.league_id}"
        lists = Lists(redis, self.leagues)
        for person in await self._listers(log):
            listed = await redis.zscore(league_keys.of_account(person.account), log.order)
            missing = listed is None and not await Deletions(redis).begun(person)
            missing = missing and person in await self._listers(
                await self.leagues.load(log.league_id)
            )
            if missing and self._repairs(where, f"account {person.account} doesn't list it"):
                await lists.add(log, [person])
        if await self._queued(Job(jobs.ADVANCE, log.league_id)):
            return  # That job puts it in the right public list.
        shelves = [s for s, key in PUBLIC.items() if await redis.zscore(key, log.order) is not None]
        wrong = shelves != list(filter(None, [public_shelf(log.league)]))
        wrong = wrong and (await self.leagues.load(log.league_id)).head == log.head
        if wrong and self._repairs(where, "the public lists don't show it as it is"):
            await lists.publish(log)

    async def _listers(self, log: LeagueLog) -> list[Person]:
        """Those who are in a ladder's next season list that one instead."""
        later: list[Person] = []
        if log.league.superseded:
            with suppress(NoSuchLeague, UnreadableLog):
                later = (await self.leagues.load(self.leagues.next_id(log))).league.accounts
        return [person for person in log.league.accounts if person not in later]

    async def _queued(self, job: Job) -> bool:
        queue = keys.jobs(keys.partition_of(job.subject))
        return await self.store.redis.zscore(queue, str(job)) is not None

    async def _queue(self, where: str, what: str, job: Job) -> None:
        if self._repairs(where, what):
            await Jobs(self.store.redis, self.store.clock).queue(job)

    def _repairs(self, where: str, what: str) -> bool:
        self.found(Finding(where, what))
        return self.repair
