"""What is fixed when a game is created."""

from dataclasses import dataclass
from enum import Enum, auto
from typing import NamedTuple

EXTRA_TURNS = 3
"""How many turns' time a league's game can be given, unless its league says otherwise."""


class Person(NamedTuple):
    account: str


@dataclass(frozen=True, slots=True)
class Bot:
    level: str


@dataclass(frozen=True, slots=True)
class Label:
    """A player of an imported game: only a name, whoever else may have it."""

    name: str
    bot_level: str = ""


Player = Person | Bot | Label


def is_bot(player: Player | None) -> bool:
    return isinstance(player, Bot) or (isinstance(player, Label) and bool(player.bot_level))


class Guest(Enum):
    """Somebody who is known by the invitation that they bring, since they may have no account."""

    BY_LINK = auto()
    BY_MAIL = auto()


class Options(NamedTuple):
    one_cancels_eight: bool = True
    opening_discards: bool = False


class Clock(NamedTuple):
    per_turn: int
    """Milliseconds."""
    strict: bool = False
    """Whether a late player is timed out without anybody's claim."""
    skips_weekends: bool = False


class Origin(Enum):
    """Where the deal comes from. Unless it is fair, somebody may know the deck."""

    FAIR = auto()
    SEEDED = auto()
    IMPORTED = auto()
    FORKED = auto()


class Parent(NamedTuple):
    """Where a fork comes from. It is only a note: the fork has its own copy of the turns."""

    game_id: str
    turn: int


class Metadata(NamedTuple):
    """What an imported record says beyond its moves. Times are milliseconds since 1970."""

    started: int | None = None
    ended: int | None = None
    comments: tuple[tuple[int, str], ...] = ()
    """Each with its turn's number."""


class Pairing(NamedTuple):
    """A competition has made this game, and has chosen its players."""

    competition: str
    """Its id."""
    name: str
    """The competition's, as its organiser gave it."""
    vacation_limit: int | None = None
    """For how many milliseconds in all each player's vacations can pause this game."""
    season: int = 1
    round: int = 0
    extra_time: int | None = None
    """How many milliseconds this game can be given in all. None is EXTRA_TURNS turns' time."""
    detached: bool = False
    """The game goes on as an ordinary one, and its competition no longer waits for it."""
    among_bots: bool = False
    """A competition with bots has made it, and seated no person."""


class Setup(NamedTuple):
    creator: Person
    places: tuple[Player | None, ...]
    """By seat: the person it is kept for, the bot that has it, or None if anyone may take it."""
    options: Options = Options()
    starter: int | None = None
    """None lets the shuffle pick."""
    origin: Origin = Origin.FAIR
    seed: bytes = b""
    """Secret until the game ends."""
    seed_hash: bytes = b""
    parent: Parent | None = None
    metadata: Metadata = Metadata()
    clock: Clock | None = None
    private: bool = False
    rematch_of: str = ""
    guests: tuple[Guest | None, ...] = ()
    """By seat, or empty: the guest for whom a seat with nobody in `places` is kept."""
    rated: bool = False
    pairing: Pairing | None = None
    expires: int | None = None
    """When its invitations run out, in milliseconds since 1970."""
    blocked_by: tuple[int, ...] = ()
    """The seats of invited people who had blocked the creator. Neither side is ever told."""
    takebacks: bool = False

    def guest(self, seat: int) -> Guest | None:
        return self.guests[seat - 1] if self.guests else None

    @property
    def extra_time(self) -> int | None:
        """How much time the game can be given in all. None if there is no such limit."""
        if not (self.pairing and self.clock) or self.pairing.detached:
            return None
        chosen = self.pairing.extra_time
        return EXTRA_TURNS * self.clock.per_turn if chosen is None else chosen

    @property
    def among_bots(self) -> bool:
        return self.pairing is not None and self.pairing.among_bots

    @property
    def has_free_seat(self) -> bool:
        return any(not who and not self.guest(n) for n, who in enumerate(self.places, 1))
