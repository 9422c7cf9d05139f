"""The facts in a league's log. A pairing is named by its number, counted from 1."""

from dataclasses import dataclass
from enum import Enum, auto
from typing import NamedTuple

from arboretum_server.leagues.rules.settings import Settings
from arboretum_server.rules.setup import Person


class Membership(Enum):
    INVITED = auto()
    PLAYING = auto()
    WITHDRAWN = auto()
    REMOVED = auto()
    ABSENT = auto()
    """Withdrawn by the server, for missing two pairings in a row."""


class Start(NamedTuple):
    """When a league starts by itself. With neither, only its organiser starts it."""

    at: int = 0
    when_answered: bool = False
    """As soon as no invitation awaits its answer."""


BY_HAND = Start()


class Inherited(NamedTuple):
    """What a ladder's season has from those before it, so that none of them need be read."""

    ladder: str = ""
    """The id of its first season."""
    links_replaced: int = 0
    by_itself: bool = False
    """Whether the server created it."""
    away: tuple[tuple[Person, int], ...] = ()
    """Each who never came to the last season, with the start of the first such season in a row."""
    removed: tuple[Person, ...] = ()


NOTHING_INHERITED = Inherited()


@dataclass(frozen=True, slots=True)
class Created:
    name: str
    organiser: Person
    settings: Settings
    season: int = 1
    previous: str = ""
    players: tuple[Person, ...] = ()
    """Those who are in it from the beginning."""
    about: str = ""
    start: Start = BY_HAND
    inherited: Inherited = NOTHING_INHERITED


@dataclass(frozen=True, slots=True)
class Described:
    name: str
    about: str


@dataclass(frozen=True, slots=True)
class SettingsChanged:
    settings: Settings
    start: Start


@dataclass(frozen=True, slots=True)
class StartMissed:
    """It was to start by itself, and had too few players. It now waits for its organiser, or if it
    is a ladder, for more players."""

    players: int
    least: int


@dataclass(frozen=True, slots=True)
class Invited:
    person: Person
    blocked: bool = False
    """They have blocked the organiser. Neither side is ever told."""


@dataclass(frozen=True, slots=True)
class Joined:
    person: Person


@dataclass(frozen=True, slots=True)
class JoinedNext:
    """They are to play in the next season of a ladder that is running."""

    person: Person


@dataclass(frozen=True, slots=True)
class Left:
    person: Person
    membership: Membership
    reason: str = ""
    unmarked: bool = False
    """The league is for bots, and their account no longer says that it is one."""


@dataclass(frozen=True, slots=True)
class AccountClosed:
    """A player's account was disabled or deleted while the league ran."""

    person: Person


@dataclass(frozen=True, slots=True)
class Started:
    rounds: int
    by_itself: bool = False


@dataclass(frozen=True, slots=True)
class Paired:
    round: int
    tables: tuple[tuple[Person, ...], ...]
    """The first at each starts. A table of one is a bye."""


@dataclass(frozen=True, slots=True)
class Offered:
    """The pairing's players who haven't walked over are to be invited to this game."""

    pairing: int
    game_id: str


@dataclass(frozen=True, slots=True)
class WalkedOver:
    pairing: int
    people: tuple[Person, ...]
    missed: bool = False
    """Whether they let the deadline pass. Otherwise they declined, or had left the league."""


@dataclass(frozen=True, slots=True)
class Played:
    """The game's result, by seat. It replaces any that was recorded before."""

    pairing: int
    ranks: tuple[int, ...]
    totals: tuple[int, ...] = ()
    """Empty if the game was forfeited."""
    left: tuple[int, ...] = ()
    """The seats whose totals are a bot's, since their players had left. In ascending order."""


@dataclass(frozen=True, slots=True)
class Voided:
    """The game was called off or annulled."""

    pairing: int
    annulled: bool
    note: str = ""


@dataclass(frozen=True, slots=True)
class Reopened:
    """The game's log no longer holds the ending that was recorded, as after a failover."""

    pairing: int


@dataclass(frozen=True, slots=True)
class Rescheduled:
    """Its game was cancelled for a correction that has been undone, so it needs another."""

    pairing: int


@dataclass(frozen=True, slots=True)
class TimeGiven:
    """By one player of the pairing's game to another."""

    pairing: int
    giver: Person
    receiver: Person
    time: int


@dataclass(frozen=True, slots=True)
class GameRecounted:
    """The pairing's running game became an ordinary one, or counts again."""

    pairing: int
    game_id: str
    people: tuple[Person, ...]
    """Those who still play in it."""
    counts: bool


@dataclass(frozen=True, slots=True)
class Extended:
    pairing: int
    """0 for every open one."""
    time: int
    reason: str = ""
    cut: tuple[tuple[int, int], ...] = ()
    """The pairings that could be given less, each with what it got."""


@dataclass(frozen=True, slots=True)
class Corrected:
    pairing: int
    ranks: tuple[int, ...]
    """For each of the pairing's players. Empty if nobody is to score."""
    reason: str = ""


@dataclass(frozen=True, slots=True)
class Uncorrected:
    """The pairing is again what its game, or its lack of one, makes it."""

    pairing: int
    reason: str = ""


@dataclass(frozen=True, slots=True)
class Ended:
    first_edition: bool = False
    """It ended under the standings' rules of version 0.1, and keeps them."""


@dataclass(frozen=True, slots=True)
class Cancelled:
    reason: str = ""
    """The organiser's own words."""
    organiser_gone: bool = False
    """Their account was closed before the start."""
    first_edition: bool = False


@dataclass(frozen=True, slots=True)
class Continued:
    """The next season was created."""

    league_id: str
    by_itself: bool = False
    dropped: tuple[Person, ...] = ()
    """Those who aren't in it, since they have been away for too long."""


@dataclass(frozen=True, slots=True)
class LinkReplaced:
    pass


OfPairing = (
    Offered | WalkedOver | Played | Voided | Reopened | Rescheduled | Corrected | Uncorrected
)
OfGame = TimeGiven | GameRecounted
OfPlayer = Invited | Joined | JoinedNext | Left | AccountClosed
OfPlan = Created | Described | SettingsChanged | StartMissed
OfLeague = Started | Paired | Extended | Ended | Cancelled | Continued | LinkReplaced
Event = OfPlan | OfLeague | OfPlayer | OfPairing | OfGame
