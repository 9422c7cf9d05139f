"""What can be asked of a game."""

from dataclasses import dataclass
from typing import NamedTuple

from arboretum_server.rules.arboretum import Cell
from arboretum_server.rules.cards import Card, Cards
from arboretum_server.rules.events import Cause, Event
from arboretum_server.rules.pauses import Pauses
from arboretum_server.rules.results import DeclineReason
from arboretum_server.rules.setup import Person, Setup


class Draw(NamedTuple):
    pile: int | None = None
    """The seat whose pile to draw from, or None for the deck."""


class Plant(NamedTuple):
    card: Card
    cell: Cell


class Discard(NamedTuple):
    card: Card


Action = Draw | Plant | Discard


@dataclass(frozen=True, slots=True)
class Create:
    setup: Setup
    opening: tuple[Event, ...] = ()


@dataclass(frozen=True, slots=True)
class Join:
    person: Person
    random_value: bytes = b""
    seat: int | None = None
    """Naming a seat is the only way to take a second one."""
    opens: tuple[int, ...] = ()
    """The guests' seats that the person has brought an invitation for."""


@dataclass(frozen=True, slots=True)
class Deal:
    shuffled: Cards
    starter: int
    """The shuffle's pick. It counts unless the creator named a starter."""


@dataclass(frozen=True, slots=True)
class Reshuffle:
    deck: Cards


@dataclass(frozen=True, slots=True)
class Play:
    """The actions succeed or fail together."""

    seat: int
    actions: tuple[Action, ...]


@dataclass(frozen=True, slots=True)
class Leave:
    seat: int
    cause: Cause = Cause.RESIGNED
    reason: DeclineReason | None = None
    """It counts only if this declines an invitation."""


@dataclass(frozen=True, slots=True)
class CallOff:
    seat: int
    wanted: bool = True
    """False declines an offer, or withdraws one."""
    absent: tuple[Person, ...] = ()
    """Those who can't be asked, and so needn't agree."""


@dataclass(frozen=True, slots=True)
class TakeBack:
    """Asks to take one's turn back, or agrees to another's request."""

    seat: int
    wanted: bool = True
    """False declines a request, or withdraws one."""
    time_left: int = 0
    """What the asker's clock had left when they ended that turn."""


@dataclass(frozen=True, slots=True)
class Expire:
    """Cancels a game that still waits for its players."""

    not_needed: bool = False


@dataclass(frozen=True, slots=True)
class Annul:
    note: str


@dataclass(frozen=True, slots=True)
class CountForLeague:
    """False turns a league's running game into an ordinary one."""

    counts: bool


@dataclass(frozen=True, slots=True)
class KeepTime:
    """Records what the passing of time has caused."""

    pauses: Pauses
    now: int


@dataclass(frozen=True, slots=True)
class GiveTime:
    giver: int | None
    """A seat, or None for a league's organiser."""
    time: int
    pauses: Pauses
    now: int


@dataclass(frozen=True, slots=True)
class Hold:
    """Stops the clock while a mailed reading awaits its "yes"."""

    since: int
    pauses: Pauses


@dataclass(frozen=True, slots=True)
class Release:
    """Ends the hold, since the reading has had its answer."""

    pauses: Pauses
    now: int


@dataclass(frozen=True, slots=True)
class CutShort:
    """Ends the time of a player who has been shut out."""

    now: int


@dataclass(frozen=True, slots=True)
class MoveDeadline:
    """Puts right a deadline that was set while the host's clock was wrong."""

    deadline: int
    given: int = 0


ClockCommand = KeepTime | GiveTime | Hold | Release | CutShort | MoveDeadline
PlayerCommand = Join | Play | Leave | CallOff | TakeBack
Command = Create | Deal | Reshuffle | PlayerCommand | Expire | Annul | CountForLeague | ClockCommand
