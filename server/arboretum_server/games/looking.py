"""What a client that knows no rules can ask about a game, beyond its view."""

from dataclasses import dataclass

from arboretum_server.access.games import acting_seat, load_for, viewer_for
from arboretum_server.accounts.presence import Presence
from arboretum_server.games.starting.offline import with_offline_bots
from arboretum_server.rules.placements import Placement, placements
from arboretum_server.rules.setup import Person
from arboretum_server.rules.sight import see
from arboretum_server.store.games.events import EventStore
from arboretum_server.store.rates import Rates
from arboretum_server.views.updates import Update, Views


@dataclass
class GameQuestions:
    events: EventStore
    views: Views
    rates: Rates
    presence: Presence

    async def placements(
        self, person: Person, game_id: str, seat: int | None
    ) -> tuple[int, list[Placement]]:
        """With the revision that they are for."""
        await self.rates.spend("costly", person.account)
        log = await load_for(self.events, person, game_id)
        actor = acting_seat(log.game, person, seat)
        own = see(log.game, actor).game.seat(actor)
        return log.head.revision, placements(own.arboretum, own.hand) if log.game.turn else []

    async def whole_game(self, person: Person, game_id: str, seat: int | None) -> Update:
        """Its news is every event."""
        await self.rates.spend("costly", person.account)
        log = await load_for(self.events, person, game_id)
        update = await self.views.update(log, viewer_for(log.game, person, seat), log.entries)
        return await with_offline_bots(update, self.presence)
