"""Finding the notice of a game that a player has yet to get, by mail, by push or by webhook."""

from collections.abc import Awaitable, Callable, Mapping
from dataclasses import dataclass
from functools import partial

from arboretum_server.accounts.repository import Accounts
from arboretum_server.notifications.channels import route_of
from arboretum_server.notifications.deliveries import Deliveries
from arboretum_server.notifications.dispatch import Message
from arboretum_server.notifications.notices import HOOK, Notice, notices_for
from arboretum_server.policy import Policy
from arboretum_server.rules.results import CancelCause, Ending
from arboretum_server.rules.setup import Person
from arboretum_server.store.entries import StreamPosition
from arboretum_server.store.games.events import EventStore
from arboretum_server.store.games.log import Log
from arboretum_server.store.jobs import Done, Job
from arboretum_server.store.stored_pb2 import Account

Send = Callable[[Log, Person, Account, Notice], Awaitable[None]]


@dataclass
class Announcer:
    events: EventStore
    accounts: Accounts
    deliveries: Deliveries
    policy: Policy
    clock: Callable[[], int]
    senders: Mapping[str, Send]
    """For each channel that this server has."""

    async def find(self, job: Job) -> Message | Done:
        person = Person(job.recipient)
        account = await self.accounts.get(person)
        route = route_of(account, job.kind)
        if not route.to or route.failure or account.disabled or job.kind not in self.senders:
            return Done()
        log = await self.events.load(job.subject)
        if log.game.setup.among_bots and job.kind != HOOK:
            return Done()  # A ladder makes many a day, and no person has to answer one.
        told = await self.deliveries.told(job)
        unsent = [
            notice
            for notice in notices_for(log, person, self.policy)
            if notice.kind not in route.off
            and (notice.cause.revision > told.revision or not log.holds(told))
        ]
        if not unsent or _never_heard_of_it(log, person, told):
            return Done()
        notice = unsent[0]
        if route.set_at <= self.clock():
            # An old notice is new to a webhook that was just set, so its retries count from then.
            notice = notice._replace(due=max(notice.due, route.set_at))
        send = partial(self.senders[job.kind], log, person, account, notice)
        cause = StreamPosition(notice.cause.revision, notice.cause.tag)
        settle = partial(self.deliveries.tell, job, cause)
        return Message(person, job.kind, route, notice.due, send, settle, outlasts_rejection=True)


def _never_heard_of_it(log: Log, person: Person, told: StreamPosition) -> bool:
    """A cancellation is no news to someone whose invitation never went out."""
    result = log.game.result
    if result is None or result.ending is not Ending.CANCELLED:
        return False
    why = result.cancellation
    # A bot can decline before the creator has taken their seat.
    if (
        why
        and (why.cause is CancelCause.EXPIRED or why.reason)
        and person == log.game.setup.creator
    ):
        return False
    return not told.revision and not log.game.seats_of(person)
