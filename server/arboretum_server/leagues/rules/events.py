"""The facts in a league's log. A pairing is named by its number, counted from 1."""

from dataclasses import dataclass
from enum import Enum, auto

from arboretum_server.leagues.rules.settings import Settings
from arboretum_server.rules.setup import Person


class Membership(Enum):
    INVITED = auto()
    PLAYING = auto()
    WITHDRAWN = auto()
    REMOVED = auto()
    ABSENT = auto()
    """Withdrawn by the server, for missing two pairings in a row."""


@dataclass(frozen=True, slots=True)
class Created:
    name: str
    organiser: Person
    settings: Settings
    season: int = 1
    previous: str = ""
    players: tuple[Person, ...] = ()
    """Those who come from the season before."""


@dataclass(frozen=True, slots=True)
class Invited:
    person: Person
    blocked: bool = False
    """They have blocked the organiser. Neither side is ever told."""


@dataclass(frozen=True, slots=True)
class Joined:
    person: Person


@dataclass(frozen=True, slots=True)
class Left:
    person: Person
    membership: Membership
    reason: str = ""


@dataclass(frozen=True, slots=True)
class Started:
    rounds: int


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
class Extended:
    pairing: int
    """0 for every open one."""
    time: int
    reason: str = ""


@dataclass(frozen=True, slots=True)
class Corrected:
    pairing: int
    ranks: tuple[int, ...]
    """For each of the pairing's players. Empty if nobody is to score."""
    reason: str = ""


@dataclass(frozen=True, slots=True)
class Ended:
    pass


@dataclass(frozen=True, slots=True)
class Cancelled:
    reason: str = ""
    """The organiser's own words."""
    organiser_gone: bool = False
    """Their account was closed before the start."""


@dataclass(frozen=True, slots=True)
class Continued:
    """The next season was created."""

    league_id: str


@dataclass(frozen=True, slots=True)
class LinkReplaced:
    pass


OfPairing = Offered | WalkedOver | Played | Voided | Reopened | Corrected
OfPlayer = Invited | Joined | Left
OfLeague = Created | Started | Paired | Extended | Ended | Cancelled | Continued | LinkReplaced
Event = OfLeague | OfPlayer | OfPairing
