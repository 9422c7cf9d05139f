"""What a viewer may see. Everything that leaves the server, or goes to a bot, comes from `see`."""

from dataclasses import replace
from enum import Enum, auto
from typing import NamedTuple, overload

from arboretum_server.rules.cards import HIDDEN, Cards
from arboretum_server.rules.events import (
    Annulled,
    CallOffDeclined,
    CallOffOffered,
    Created,
    DeadlineMoved,
    Dealt,
    Discarded,
    Drew,
    Ended,
    Event,
    Joined,
    LeagueChanged,
    Left,
    Overdue,
    Planted,
    Reminded,
    Reshuffled,
    SeatFreed,
    TakebackAgreed,
    TakebackAsked,
    TakebackDeclined,
    TookBack,
)
from arboretum_server.rules.game import Game, Seat
from arboretum_server.rules.setup import Person


class Hindsight(Enum):
    OPEN = auto()
    """Sees everything. Only a game that has ended may be looked at in this way."""


Viewer = int | Hindsight | None
"""A seat, hindsight, or None for a spectator."""


class View(NamedTuple):
    """A game in which every card that the viewer may not see is HIDDEN."""

    game: Game
    seat: int | None


class VisibleEvent(NamedTuple):
    """An event in which every card that the viewer may not see is HIDDEN."""

    event: Event


@overload
def see(subject: Game, viewer: Viewer) -> View: ...
@overload
def see(subject: Event, viewer: Viewer) -> VisibleEvent: ...
def see(subject: Game | Event, viewer: Viewer) -> View | VisibleEvent:
    """Hands, the deck's order and the seed are secret. The ending reveals hands and seed."""
    return _see_game(subject, viewer) if isinstance(subject, Game) else _see_event(subject, viewer)


def _see_game(game: Game, viewer: Viewer) -> View:
    if viewer is Hindsight.OPEN:
        return View(game, None)
    if game.result:
        return View(game._replace(deck=_hide(game.deck), opening=()), viewer)
    seats = tuple(s if n == viewer else _covered(s) for n, s in enumerate(game.seats, 1))
    setup = game.setup._replace(seed=b"")
    return View(game._replace(setup=setup, seats=seats, deck=_hide(game.deck), opening=()), viewer)


def _see_event(event: Event, viewer: Viewer) -> VisibleEvent:
    if viewer is Hindsight.OPEN:
        return VisibleEvent(event)
    match event:
        case Drew():
            in_sight = event.seat == viewer or event.pile is not None
            return VisibleEvent(event if in_sight else Drew(event.seat, HIDDEN, None))
        # Listed one by one, so that a new kind of event can't be public by default.
        case Planted() | Discarded() | Joined() | SeatFreed() | Left() | Ended():
            return VisibleEvent(event)
        case DeadlineMoved() | Reminded() | Overdue() | LeagueChanged():
            return VisibleEvent(event)
        case CallOffOffered() | CallOffDeclined() | Annulled():
            return VisibleEvent(event)
        case TakebackAsked() | TakebackAgreed() | TakebackDeclined() | TookBack():
            return VisibleEvent(event)
        case Created(setup):
            return VisibleEvent(Created(setup._replace(seed=b"")))
        case Dealt(hands, _, deck):
            hands = tuple(h if seat == viewer else _hide(h) for seat, h in enumerate(hands, 1))
            return VisibleEvent(replace(event, hands=hands, deck=_hide(deck)))
        case Reshuffled(deck):
            return VisibleEvent(Reshuffled(_hide(deck)))


def viewers_for(game: Game, person: Person) -> list[int]:
    """The seats through which a person may look. A leaver has none until the game ends."""
    seats = game.seats_of(person)
    return seats if game.result else [seat for seat in seats if seat not in game.leavers]


def _covered(seat: Seat) -> Seat:
    hand, shown, arboretum, pile = seat
    return Seat(shown + _hide(hand[len(shown) :]), shown, arboretum, pile)


def _hide(cards: Cards) -> Cards:
    return (HIDDEN,) * len(cards)
