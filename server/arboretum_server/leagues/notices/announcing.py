"""Making a league's notices. Each is a key with a job of its own, so that a slow channel holds up
nobody else. Its id is derived, so making it twice sends it once.
"""

from collections.abc import Iterable
from dataclasses import dataclass

from arboretum_server.accounts.repository import Accounts
from arboretum_server.leagues import keys, news
from arboretum_server.leagues.jobs import notice_job
from arboretum_server.leagues.log import LeagueLog
from arboretum_server.leagues.repository import Leagues
from arboretum_server.leagues.rules.league import Offer
from arboretum_server.leagues.stored_pb2 import Notice
from arboretum_server.notifications import CHANNELS, Kind, route_of
from arboretum_server.policy import Policy
from arboretum_server.rules.setup import Person
from arboretum_server.store.jobs import Done, Job, Jobs
from arboretum_server.store.store import Store
from arboretum_server.store.stored_pb2 import Account


def wants(account: Account, channel: str, kind: Kind) -> bool:
    route = route_of(account, channel)
    return bool(route.to) and not (route.failure or account.disabled or kind in route.off)


@dataclass
class Notices:
    store: Store
    leagues: Leagues
    accounts: Accounts
    jobs: Jobs
    policy: Policy

    async def announce(self, job: Job) -> Done:
        log, key = await self.leagues.load(job.subject), keys.announced(job.subject)
        for entry in log.entries[int(await self.store.redis.get(key) or 0) :]:
            due = min(entry.time, self.store.clock()) + self.policy.quiet * news.waits(log, entry)
            for person in news.audience(log, entry):
                notice = Notice(league_id=log.league_id, person=person.account, due=due)
                notice.revision, notice.tag = entry.revision, entry.tag
                await self._post(notice, news.kind_of(entry), f"{entry.revision}:{entry.tag}")
        await self.store.redis.set(key, log.head.revision)
        return Done()

    async def remind(self, log: LeagueLog, offer: Offer, people: Iterable[Person]) -> None:
        """Once, and once more after each extension."""
        for person in people:
            notice = Notice(league_id=log.league_id, person=person.account, game_id=offer.game_id)
            notice.due = self.store.clock()
            await self._post(notice, Kind.REMINDER, f"{offer.game_id}:{len(offer.extensions)}")

    async def _post(self, notice: Notice, kind: Kind, cause: str) -> None:
        account = await self.accounts.get(Person(notice.person))
        for channel in CHANNELS:
            if wants(account, channel, kind):
                notice.channel, parts = channel, (notice.league_id, notice.person, channel, cause)
                notice_id = self.store.derive("league notice", *parts).hex()[:32]
                payload = keys.notice(notice_id), notice.SerializeToString()
                await self.jobs.queue(notice_job(channel, notice_id), payload)
