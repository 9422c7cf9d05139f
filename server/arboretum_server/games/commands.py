"""Changing a game, and the subscriptions by which other features react to its events."""

from collections.abc import Awaitable, Callable, Mapping, Sequence
from functools import cache
from types import UnionType
from typing import NamedTuple

from arboretum_server.access.games import admitted
from arboretum_server.accounts.repository import Accounts
from arboretum_server.games.weekends import with_zones
from arboretum_server.rules.commands import Command
from arboretum_server.rules.decide import decide
from arboretum_server.rules.events import Event
from arboretum_server.rules.setup import Person
from arboretum_server.store.executor import Executor
from arboretum_server.store.games.events import Change, EventStore
from arboretum_server.store.games.ids import read_game_id
from arboretum_server.store.games.log import Entry, Log
from arboretum_server.store.jobs import Job


class Subscription(NamedTuple):
    events: type | UnionType
    jobs: Callable[[Log], Mapping[Job, int | None]]
    """From the log with its new events: each job's due time, or None to drop the job."""


class Commands(Executor[Log, Event]):
    def __init__(
        self, events: EventStore, subscriptions: Sequence[Subscription], clock: Callable[[], int]
    ) -> None:
        super().__init__(events, _jobs_by(subscriptions), clock)
        self._accounts = Accounts(events.redis)

    async def completed(self, log: Log, events: Sequence[Event]) -> Sequence[Event]:
        if log.game.dealt:
            return events
        return await with_zones(self._accounts, log.game, events, self.clock())

    async def execute_for(
        self,
        person: Person,
        game_id: str,
        request: bytes,
        decide_on: Callable[[Log], Awaitable[Sequence[Event]]],
    ) -> Change:
        """In a game that the person may open. A repeat needn't, since it may have been to leave."""
        return await self.execute(
            read_game_id(game_id), lambda log: decide_on(admitted(log, person)), request
        )

    async def give(self, game_id: str, command: Command) -> Change:
        """For a command that doesn't depend on the state of the game."""

        async def decide_on(log: Log) -> list[Event]:
            return decide(log.game, command)

        return await self.execute(game_id, decide_on)


def _jobs_by(
    subscriptions: Sequence[Subscription],
) -> Callable[[Log, Sequence[Entry]], dict[Job, int | None]]:
    @cache
    def subscribed(kinds: frozenset[type]) -> list[Subscription]:
        return [each for each in subscriptions if any(issubclass(k, each.events) for k in kinds)]

    def jobs(log: Log, new: Sequence[Entry]) -> dict[Job, int | None]:
        found: dict[Job, int | None] = {}
        for subscription in subscribed(frozenset([type(entry.event) for entry in new])):
            found |= subscription.jobs(log)
        return found

    return jobs
