"""Asking to take a turn back, agreeing and declining."""

from dataclasses import dataclass

from arboretum.text.language import phrase
from arboretum_server.access.games import acting_seat, require_history, viewer_for
from arboretum_server.games.clocks.pauses import ClockPauses
from arboretum_server.games.commands import Commands
from arboretum_server.refusals import StaleRevision
from arboretum_server.rules import clocks
from arboretum_server.rules.commands import TakeBack
from arboretum_server.rules.decide import decide
from arboretum_server.rules.events import Discarded, Event, Move, TookBack
from arboretum_server.rules.setup import Person
from arboretum_server.store.entries import START, StreamPosition
from arboretum_server.store.games.log import Log
from arboretum_server.store.ids import request_digest
from arboretum_server.views.updates import Update, Views


@dataclass
class Takebacks:
    commands: Commands
    views: Views
    pauses: ClockPauses

    async def take_back(
        self,
        person: Person,
        game_id: str,
        request_id: str,
        wanted: bool,
        seen: StreamPosition = START,
    ) -> Update:
        """With `seen`, it is refused unless the table is still as it was there."""

        async def decide_on(log: Log) -> list[Event]:
            seat = acting_seat(log.game, person, None)
            _require_same_table(log, seen)
            return decide(log.game, TakeBack(seat, wanted, await self._time_left(log)))

        request = request_digest("take back", person, request_id)
        change = await self.commands.execute_for(person, game_id, request, decide_on)
        return await self.views.after(change, person, viewer_for(change.log.game, person, None))

    async def _time_left(self, log: Log) -> int:
        """On the clock of the turn that has just ended. Its deadline may count on a vacation."""
        last = log.last(Move)
        if not (log.game.setup.clock and last and isinstance(last.event, Discarded)):
            return 0
        if (timer := log.until(last.revision - 1).game.timer) is None:
            return 0
        account = await self.pauses.mover(log, timer)
        pauses = await self.pauses.of(account, timer, log, self.commands.clock())
        return clocks.left_at(timer, pauses, last.time)


def _require_same_table(log: Log, seen: StreamPosition) -> None:
    require_history(log, seen)
    last = log.last(Move | TookBack)
    if seen.revision and last and last.revision > seen.revision:
        raise StaleRevision(
            phrase("The game has moved on, so nothing was changed. Look at it again."),
            revision=log.head.revision,
        )
