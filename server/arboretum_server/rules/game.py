"""The state of a game."""

from enum import Enum, auto
from typing import NamedTuple

from arboretum_server.rules.arboretum import Arboretum
from arboretum_server.rules.cards import Cards
from arboretum_server.rules.events import Event, Left, Move
from arboretum_server.rules.pauses import Zone
from arboretum_server.rules.results import Result
from arboretum_server.rules.setup import Bot, Guest, Person, Player, Setup
from arboretum_server.rules.timer import Timer


class Step(Enum):
    FIRST_DRAW = auto()
    SECOND_DRAW = auto()
    PLANT = auto()
    DISCARD = auto()


class Place(NamedTuple):
    """Who has a seat."""

    player: Player | None = None
    invited: Person | None = None
    random_value: bytes = b""
    guest: Guest | None = None


class Seat(NamedTuple):
    """A seat's cards."""

    hand: Cards = ()
    shown: Cards = ()
    """The part of the hand that everyone has seen: it came from a pile, or was taken back."""
    arboretum: Arboretum = ()
    pile: Cards = ()
    """The top card is the last."""


class Turn(NamedTuple):
    number: int
    """One player's turn, counted from 1."""
    seat: int
    step: Step


class Game(NamedTuple):
    """Seats count from 1 everywhere; `place` and `seat` do the lookup."""

    setup: Setup
    places: tuple[Place, ...]
    seats: tuple[Seat, ...]
    deck: Cards = ()
    """The top card is the first."""
    turn: Turn | None = None
    """None unless somebody is to move."""
    turns_played: int = 0
    starter: int | None = None
    """None until the deal."""
    departures: tuple[Left, ...] = ()
    result: Result | None = None
    opening: tuple[Event, ...] = ()
    """What a fork begins with, in place of a new deal."""
    timer: Timer | None = None
    """None unless a person is to move, and has a clock or keeps another person waiting."""
    call_off: tuple[int, ...] = ()
    """The seats that want to call the game off, in the order of saying so."""
    undoable: tuple[Move, ...] = ()
    """The latest turn's moves since its last draw from the deck: what a takeback would undo."""
    takeback: tuple[int, ...] = ()
    """The seat that asks to take them back, and then those that have agreed."""
    askers: tuple[int, ...] = ()
    """The seat of each request for a takeback so far."""
    zones: tuple[Zone, ...] = ()
    """By seat, as they were at the deal. Empty unless the clock skips weekends."""
    given: int = 0
    """How much time it has been given while it counted for a league."""

    @property
    def time_to_give(self) -> int | None:
        """How much more it can be given. None if there is no limit."""
        most = self.setup.extra_time
        return None if most is None else max(0, most - self.given)

    @property
    def seat_numbers(self) -> range:
        return range(1, len(self.seats) + 1)

    @property
    def dealt(self) -> bool:
        return self.starter is not None

    @property
    def players(self) -> list[Player | None]:
        return [place.player for place in self.places]

    @property
    def full(self) -> bool:
        return all(self.players)

    @property
    def leavers(self) -> tuple[int, ...]:
        """In the order of leaving."""
        return tuple([left.seat for left in self.departures]) if self.departures else ()

    @property
    def waits_for_bot(self) -> bool:
        if self.turn is None:
            return False
        return self.turn.seat in self.leavers or isinstance(self.place(self.turn.seat).player, Bot)

    @property
    def people(self) -> list[Person]:
        """Everyone who has a seat, or has been told of one that is kept for them, once each."""
        untold = self.setup.blocked_by
        found = (
            place.player or (seat not in untold and place.invited)
            for seat, place in enumerate(self.places, 1)
        )
        return list(dict.fromkeys(who for who in found if isinstance(who, Person)))

    @property
    def rivals(self) -> list[int]:
        """The seats of the other people who wait for this turn, and so may claim or give time."""
        mover = self.place(self.turn.seat).player if self.turn else None
        return [
            seat
            for seat, who in enumerate(self.players, 1)
            if isinstance(who, Person) and who != mover and seat not in self.leavers
        ]

    @property
    def open_to_all(self) -> bool:
        return not self.result and Place() in self.places

    @property
    def unanswered(self) -> tuple[int, ...]:
        """The seats that are still kept for somebody."""
        return tuple(n for n, place in enumerate(self.places, 1) if place.invited or place.guest)

    @property
    def not_calling_off(self) -> list[int]:
        """The seats of the people who still play, and haven't asked to call the game off."""
        return self._people_but(self.call_off)

    @property
    def takeback_awaits(self) -> list[int]:
        """The seats of the people who have yet to answer the request for a takeback."""
        return self._people_but(self.takeback) if self.takeback else []

    def _people_but(self, seats: tuple[int, ...]) -> list[int]:
        willing = {self.place(seat).player for seat in seats}
        return [
            seat
            for seat, who in enumerate(self.players, 1)
            if isinstance(who, Person) and who not in willing and seat not in self.leavers
        ]

    def place(self, seat: int) -> Place:
        return self.places[seat - 1]

    def seat(self, seat: int) -> Seat:
        return self.seats[seat - 1]

    def seats_of(self, person: Person) -> list[int]:
        return [seat for seat, place in enumerate(self.places, 1) if place.player == person]

    def invitations_of(self, person: Person) -> list[int]:
        return [seat for seat in self.seat_numbers if self.place(seat).invited == person]

    def seats_kept_for(self, guest: Guest) -> list[int]:
        return [seat for seat in self.seat_numbers if self.place(seat).guest is guest]
