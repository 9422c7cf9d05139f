"""Games that a competition makes. No quota, block or preference stands in their way."""

from collections.abc import Sequence
from dataclasses import dataclass

from arboretum_server.games.commands import Commands
from arboretum_server.games.indexes import Indexes
from arboretum_server.games.starting.create import with_fair_deal
from arboretum_server.games.starting.seating import start_if_full
from arboretum_server.rules.commands import CountForLeague, Create
from arboretum_server.rules.decide import decide
from arboretum_server.rules.evolve import fold
from arboretum_server.rules.setup import Bot, Clock, Options, Pairing, Person, Setup
from arboretum_server.store.games.ids import new_pairing_id
from arboretum_server.store.games.log import Log
from arboretum_server.store.store import Store


@dataclass
class Pairings:
    store: Store
    commands: Commands
    indexes: Indexes

    def game_id(self, competition: str, key: str) -> str:
        return new_pairing_id(self.store, competition, key)

    async def count(self, game_id: str, counts: bool) -> None:
        """Turns a running game into an ordinary one, or has it count again. Safe to repeat."""
        await self.commands.give(game_id, CountForLeague(counts))

    async def create(
        self,
        game_id: str,
        organiser: Person,
        players: Sequence[Person | Bot],
        pairing: Pairing,
        *,
        options: Options,
        clock: Clock | None,
        starter: int | None,
        private: bool,
        rated: bool,
        takebacks: bool,
    ) -> Log:
        """Keeps a seat for each person, or with none deals. A repeat gets the game as it now is."""
        setup = Setup(organiser, tuple(players), options, starter, clock=clock, private=private)
        setup = with_fair_deal(setup._replace(rated=rated, pairing=pairing, takebacks=takebacks))
        events = decide(None, Create(setup))
        game = fold(events)
        for person in game.people:
            await self.indexes.add(person, game_id)
        return await self.commands.create(game_id, events + start_if_full(game))
