"""Playing again with those who stayed."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import count

from arboretum.text.language import phrase
from arboretum_server.access.games import load_for, viewer_for
from arboretum_server.accounts.repository import Accounts
from arboretum_server.games.commands import Commands
from arboretum_server.games.starting.create import Creation, with_fair_deal
from arboretum_server.refusals import NoSuchAccount, NotYourSeat
from arboretum_server.rules.cards import PLAYER_COUNTS
from arboretum_server.rules.commands import Create
from arboretum_server.rules.decide import decide
from arboretum_server.rules.game import Game
from arboretum_server.rules.refusals import StillRunning
from arboretum_server.rules.results import CancelCause, Ending
from arboretum_server.rules.setup import Guest, Person, Player, Setup
from arboretum_server.store.games.events import EventStore
from arboretum_server.store.games.ids import new_rematch_id
from arboretum_server.store.store import Store
from arboretum_server.views.updates import Update, Views


@dataclass
class Rematches:
    store: Store
    events: EventStore
    commands: Commands
    views: Views
    accounts: Accounts
    creation: Creation

    async def rematch(self, person: Person, game_id: str) -> Update:
        """Its id follows from the first game's, so two players who both ask get the same one."""
        game = (await load_for(self.events, person, game_id)).game
        if not game.seats_of(person):
            raise NotYourSeat(phrase("Only a game's players can ask for a rematch."))
        if not game.result:
            raise StillRunning(phrase("This game isn't over yet. Ask for a rematch when it is."))
        seats = _without(game, list(game.seat_numbers), _left_early(game, person))
        for attempt in count():
            new_id = new_rematch_id(self.store, game_id, attempt)
            if not await self.events.exists(new_id):
                _require_among(person, [game.place(seat).player for seat in seats])
                setup = _same_again(game, seats, person)._replace(rematch_of=game_id)
                await self._require_not_deleted(setup)
                setup = await self.creation.inviting(with_fair_deal(setup))
                await self.creation.open_game(new_id, decide(None, Create(setup)), b"")
            log = await self.commands.created_before(new_id)
            if log.game.dealt or not log.game.result:
                break
            seats = _without(game, seats, _left_early(log.game, person))
        _require_among(person, log.game.setup.places)
        return await self.views.update(log, viewer_for(log.game, person, None), reader=person)

    async def _require_not_deleted(self, setup: Setup) -> None:
        for player in setup.places:
            if isinstance(player, Person) and (await self.accounts.get(player)).deleted:
                raise NoSuchAccount(phrase("One of this game's players has deleted their account."))


def _left_early(game: Game, asker: Person) -> list[Player | None]:
    """Not whoever ended it by leaving last, nor somebody who declined and now asks to play."""
    why = game.result.cancellation if game.result else None
    if why and why.cause is CancelCause.LEFT:
        return [
            who for seat in why.seats if (who := game.setup.places[seat - 1]) not in (asker, None)
        ]
    forfeited = game.result and game.result.ending is Ending.FORFEITED
    return [game.place(seat).player for seat in game.leavers[: -1 if forfeited else None]]


def _without(game: Game, seats: list[int], gone: Sequence[Player | None]) -> list[int]:
    """Unless that leaves too few."""
    rest = [n for n in seats if (game.place(n).player or game.place(n).invited) not in gone]
    return rest if len(rest) >= min(PLAYER_COUNTS) else seats


def _require_among(person: Person, players: Sequence[Player | None]) -> None:
    if person not in players:
        raise NotYourSeat(
            phrase("You left, so the rematch is for those who stayed. Start a new game.")
        )


def _same_again(game: Game, seats: Sequence[int], creator: Person) -> Setup:
    old, kept = game.setup, [game.place(seat) for seat in seats]
    places = tuple(place.player or place.invited for place in kept)
    setup = Setup(creator, places, old.options, clock=old.clock)
    if old.guests and None in places:
        # No address is kept once a game has ended, so a link stands in for it.
        setup = setup._replace(guests=tuple(place.guest and Guest.BY_LINK for place in kept))
    return setup._replace(private=old.private, rated=old.rated, takebacks=old.takebacks)
