"""What can happen in a game. Each event records an outcome, so a replay decides nothing again."""

from dataclasses import dataclass
from enum import Enum, auto
from typing import NamedTuple

from arboretum_server.rules.arboretum import Cell
from arboretum_server.rules.cards import Card, Cards
from arboretum_server.rules.pauses import Span, Zone
from arboretum_server.rules.results import DeclineReason, Result
from arboretum_server.rules.setup import Person, Setup


class Cause(Enum):
    RESIGNED = auto()
    TIMED_OUT = auto()


class Delay(Enum):
    GIVEN = auto()
    VACATION = auto()
    OUTAGE = auto()
    DISABLED = auto()
    """The player is shut out, so their time is up."""
    HOLD = auto()
    """A mailed reading began, or ceased, to await its "yes"."""


@dataclass(frozen=True, slots=True)
class Created:
    setup: Setup
    opening: tuple["Event", ...] = ()
    """A fork's deal and turns. They happen when its seats are full."""


@dataclass(frozen=True, slots=True)
class Joined:
    seat: int
    person: Person
    random_value: bytes


@dataclass(frozen=True, slots=True)
class SeatFreed:
    """Someone left before the deal."""

    seat: int
    person: Person | None
    """None for a guest who declined."""
    reason: DeclineReason | None = None


@dataclass(frozen=True, slots=True)
class Dealt:
    hands: tuple[Cards, ...]
    piles: tuple[Cards, ...]
    deck: Cards
    starter: int
    zones: tuple[Zone, ...] = ()
    """By seat, if the clock skips weekends."""


@dataclass(frozen=True, slots=True)
class Reshuffled:
    deck: Cards


class Drew(NamedTuple):
    seat: int
    card: Card
    pile: int | None
    """The seat whose pile it came from, or None for the deck."""


class Planted(NamedTuple):
    seat: int
    card: Card
    cell: Cell


class Discarded(NamedTuple):
    seat: int
    card: Card


@dataclass(frozen=True, slots=True)
class Left:
    """Someone left after the deal. A bot plays the seat on."""

    seat: int
    cause: Cause


@dataclass(frozen=True, slots=True)
class DeadlineMoved:
    seat: int
    deadline: int
    """Milliseconds since 1970."""
    cause: Delay
    giver: int | None = None
    given: int = 0
    """What a giver added to the turn's allowance."""
    hold: Span | None = None
    """The turn's hold from now on, if this changes it."""


@dataclass(frozen=True, slots=True)
class Reminded:
    """The deadline is near. With no clock, this is the warning that sets one."""

    seat: int
    deadline: int


@dataclass(frozen=True, slots=True)
class Overdue:
    seat: int


@dataclass(frozen=True, slots=True)
class LeagueChanged:
    """The game ceased to count for its league, or counts again. Its clock is no longer strict."""

    counts: bool


@dataclass(frozen=True, slots=True)
class CallOffOffered:
    """Or agreed to, if another seat had offered it."""

    seat: int


@dataclass(frozen=True, slots=True)
class CallOffDeclined:
    """Or withdrawn, if this seat had offered it."""

    seat: int


@dataclass(frozen=True, slots=True)
class TakebackAsked:
    seat: int


@dataclass(frozen=True, slots=True)
class TakebackAgreed:
    seat: int


@dataclass(frozen=True, slots=True)
class TakebackDeclined:
    """Or withdrawn, if this seat had asked."""

    seat: int


@dataclass(frozen=True, slots=True)
class TookBack:
    seat: int
    undone: tuple["Move", ...]
    """The game's latest moves, in the order of play. None of them is a draw from the deck."""
    time_left: int = 0
    """On the seat's clock, if the turn had ended."""

    @property
    def reopens_turn(self) -> bool:
        return isinstance(self.undone[-1], Discarded)


@dataclass(frozen=True, slots=True)
class Ended:
    result: Result
    hands: tuple[Cards, ...]
    seed: bytes


@dataclass(frozen=True, slots=True)
class Annulled:
    """The operator took away the result of a game that had ended."""

    note: str


Move = Drew | Planted | Discarded
Tick = DeadlineMoved | Reminded | Overdue
Aside = Tick | LeagueChanged
"""What changes the clock, and nothing at the table."""
Offer = CallOffOffered | CallOffDeclined
Takeback = TakebackAsked | TakebackAgreed | TakebackDeclined | TookBack
Seating = Created | Joined | SeatFreed
Event = Seating | Dealt | Reshuffled | Move | Aside | Offer | Takeback | Left | Ended | Annulled
