"""Starting a new game from a position of a finished one."""

import secrets
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import zip_longest
from typing import NamedTuple

from arboretum.text.language import phrase
from arboretum_server.access.games import load_for, viewer_for
from arboretum_server.accounts.repository import Accounts
from arboretum_server.games.commands import Commands
from arboretum_server.games.replays.frames import ends_of
from arboretum_server.games.starting.create import Creation, invites
from arboretum_server.games.starting.seating import start_if_full
from arboretum_server.rules.commands import Create, Join, Reshuffle
from arboretum_server.rules.decide import decide
from arboretum_server.rules.events import Dealt, Discarded, Drew, Ended, Event, Planted, Reshuffled
from arboretum_server.rules.evolve import fold
from arboretum_server.rules.refusals import InvalidSetup, NoSuchTurn, StillRunning
from arboretum_server.rules.setup import Bot, Guest, Origin, Parent, Person, Player, Setup
from arboretum_server.store.games.events import EventStore
from arboretum_server.store.games.ids import new_game_id
from arboretum_server.store.games.log import Log
from arboretum_server.store.ids import request_digest
from arboretum_server.store.store import Store
from arboretum_server.views.updates import Update, Views

Taker = Bot | Guest | str | None
"""Who gets a seat: a bot, a guest, an invited name, or None for the caller."""


class Fork(NamedTuple):
    parent_id: str
    turn: int
    seats: Sequence[Taker]
    """Empty gives the caller them all."""
    reshuffle: bool


@dataclass
class Forks:
    store: Store
    events: EventStore
    commands: Commands
    views: Views
    accounts: Accounts
    creation: Creation

    async def fork(self, person: Person, request_id: str, asked: Fork) -> Update:
        request = request_digest("fork", person, request_id)
        game_id = new_game_id(self.store, "fork", person, request_id)
        if await self.events.exists(game_id):
            log = await self.commands.created_before(game_id)
        else:
            parent = await load_for(self.events, person, asked.parent_id)
            opening = _opening(parent, asked)
            places = await self._places(person, asked.seats, len(parent.game.seats))
            origin = Parent(asked.parent_id, asked.turn)
            setup = Setup(
                person, places, parent.game.setup.options, None, Origin.FORKED, parent=origin
            )
            if None in places:
                guests = tuple(seat if isinstance(seat, Guest) else None for seat in asked.seats)
                setup = setup._replace(guests=guests)
            # It holds the parent's cards, so it is no more open than the parent.
            private = parent.game.setup.private or None in places or invites(places, person)
            setup = await self.creation.inviting(setup._replace(private=private, takebacks=True))
            # There is no shuffle to add a value to, so the creator needn't join in a second call.
            events = decide(None, Create(setup, opening))
            for _ in range(places.count(person)):
                events += decide(fold(events), Join(person))
            log = await self.creation.open_game(
                game_id, events + start_if_full(fold(events)), request
            )
        first = log.until(log.entries_of(request)[-1].revision)
        viewer = viewer_for(log.game, person, viewer_for(first.game, person, None))
        return await self.views.update(first, viewer, reader=person)

    async def _places(
        self, person: Person, seats: Sequence[Taker], players: int
    ) -> tuple[Player | None, ...]:
        places = tuple([await self._player(person, seat) for seat in seats])
        if places and (len(places) != players or person not in places):
            raise InvalidSetup(
                phrase(
                    "Name who gets each of the {players} seats, and keep one for yourself.",
                    players=players,
                )
            )
        return places or (person,) * players

    async def _player(self, person: Person, taker: Taker) -> Player | None:
        if isinstance(taker, Guest):
            return None
        return await self.accounts.find(taker) if isinstance(taker, str) else taker or person


def _opening(parent: Log, asked: Fork) -> tuple[Event, ...]:
    """The deal and the moves. Whoever had left by then is back, since the seats are given anew."""
    if not parent.game.result:
        raise StillRunning(
            phrase("A running game can't be forked, since that would show its secrets.")
        )
    if not parent.game.dealt:
        raise NoSuchTurn(phrase("This game was never dealt, so there is nothing to fork."))
    scored = any(isinstance(e.event, Ended) and e.event.result.scores for e in parent.entries)
    last = parent.game.turns_played - scored
    if asked.turn > last:
        raise NoSuchTurn(
            phrase("This game can be forked after turns 0 (the deal) to {last}.", last=last),
            most=last,
        )
    then = parent.until(ends_of(parent)[asked.turn])
    moves = Dealt | Reshuffled | Drew | Planted | Discarded
    opening: list[Event] = [e.event for e in then.line if isinstance(e.event, moves)]
    if asked.reshuffle:
        deck = secrets.SystemRandom().sample(then.game.deck, len(then.game.deck))
        opening += decide(then.game, Reshuffle(tuple(deck)))
    # Of several reshuffles in a row only the last has an effect, and a record may hold no more.
    return tuple(
        event
        for event, following in zip_longest(opening, opening[1:])
        if not (isinstance(event, Reshuffled) and isinstance(following, Reshuffled))
    )
