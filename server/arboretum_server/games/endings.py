"""The ways in which a game ends other than by play: called off, annulled, expired or timed out."""

from dataclasses import dataclass

from arboretum.text.language import phrase
from arboretum_server import limits
from arboretum_server.access.games import acting_seat, viewer_for
from arboretum_server.accounts.repository import Accounts
from arboretum_server.games.commands import Commands
from arboretum_server.refusals import TooLarge
from arboretum_server.rules.commands import Annul, CallOff, Expire
from arboretum_server.rules.decide import decide
from arboretum_server.rules.events import CallOffOffered, Event
from arboretum_server.rules.setup import Person
from arboretum_server.store.games.ids import read_game_id
from arboretum_server.store.games.log import Log
from arboretum_server.store.ids import request_digest
from arboretum_server.views.updates import Update, Views


@dataclass
class Endings:
    """Each is safe to repeat."""

    commands: Commands
    views: Views
    accounts: Accounts

    async def call_off(self, person: Person, game_id: str, request_id: str, wanted: bool) -> Update:
        async def decide_on(log: Log) -> list[Event]:
            seat = acting_seat(log.game, person, None)
            events = decide(log.game, CallOff(seat, wanted, await self._disabled(log)))
            if events:
                _require_not_too_often(log, events)
            return events

        request = request_digest("call off", person, request_id)
        change = await self.commands.execute_for(person, game_id, request, decide_on)
        return await self.views.after(change, person, viewer_for(change.log.game, person, None))

    async def annul(self, game_id: str, note: str) -> bool:
        """False if the game had no result already."""
        note = limits.ANNULMENT_NOTE.text(note).replace("\n", " ")
        return bool((await self.commands.give(read_game_id(game_id), Annul(note))).entries)

    async def expire(self, game_id: str, *, not_needed: bool = False) -> None:
        await self.commands.give(game_id, Expire(not_needed))

    async def expire_unless_changed(self, judged: Log) -> None:
        async def decide_on(log: Log) -> list[Event]:
            return decide(log.game, Expire()) if log.head == judged.head else []

        await self.commands.execute(judged.game_id, decide_on)

    async def _disabled(self, log: Log) -> tuple[Person, ...]:
        return tuple([who for who in log.game.people if (await self.accounts.get(who)).disabled])


def _require_not_too_often(log: Log, events: list[Event]) -> None:
    """The last player to agree always may, since that ends the game."""
    most, last = limits.CALL_OFF_OFFERS, events[-1]
    if isinstance(last, CallOffOffered) and sum(e.event == last for e in log.entries) >= most:
        raise TooLarge(
            phrase("You may offer to call a game off at most {most} times.", most=most), most=most
        )
