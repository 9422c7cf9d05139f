"""The one loop that delivers a message, by mail, push or webhook: wait, send, retry or give up.

A message is sent first and recorded after, so a crash between the two sends it again, under the
same id.
"""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

from arboretum.text.language import speaking
from arboretum_server.accounts.blocks import reading
from arboretum_server.accounts.language import language_of
from arboretum_server.accounts.repository import Accounts
from arboretum_server.notifications.channels import Channels, paused_until
from arboretum_server.notifications.failures import (
    PATIENCE,
    DeliveryError,
    Failures,
    Rejected,
    TryLater,
    next_try,
)
from arboretum_server.policy import MINUTE, Policy
from arboretum_server.rules.setup import Person
from arboretum_server.store.jobs import Done, Job
from arboretum_server.store.stored_pb2 import Account
from arboretum_server.store.worker import Lane


class Message(NamedTuple):
    person: Person
    channel: str
    route: Account.Route
    due: int
    send: Callable[[], Awaitable[object]]
    """It is called in its reader's language, so nothing must be worded before."""
    settle: Callable[[], Awaitable[object]] | None = None
    """Records that it needs no further try."""
    outlasts_rejection: bool = False
    """If so, it isn't settled by a refusal, and goes out once the player has mended the route."""


Find = Callable[[Job], Awaitable[Message | Done]]
"""Gives what a job has to deliver, if that is still true and still wanted."""


@dataclass
class Dispatcher:
    accounts: Accounts
    channels: Channels
    failures: Failures
    policy: Policy
    clock: Callable[[], int]

    def lane(self, find: Find, width: int) -> Lane:
        return Lane(partial(self._deliver, find), width)

    async def _deliver(self, find: Find, job: Job) -> Done:
        if isinstance(message := await find(job), Done):
            return message
        now = self.clock()
        # One that is due any later was stamped by a clock that ran ahead.
        due = message.due if message.due <= now + self.policy.quiet + MINUTE else now
        if (due := max(due, paused_until(message.route, now))) > now:
            return Done(again_at=due)
        try:
            reader = await self.accounts.recent(message.person)
            with speaking(language_of(reader)), reading(reader):
                await message.send()
        except Rejected as refusal:
            self.failures.record(message.channel, refusal)
            await self.channels.stop(message.person, message.channel, message.route.to, refusal.why)
            if message.outlasts_rejection:
                return Done()
        except DeliveryError as failure:
            self.failures.record(message.channel, failure)
            if not isinstance(failure, TryLater) or self.clock() < message.due + PATIENCE:
                return Done(again_at=next_try(message.due, self.clock(), failure))
        if message.settle:
            await message.settle()
        return Done()
