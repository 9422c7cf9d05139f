"""What is fixed once a league has started, but for `repeat`. Lengths of time are milliseconds."""

from enum import Enum, auto
from typing import NamedTuple

from arboretum_server.policy import DAY, HOUR, MINUTE
from arboretum_server.rules.setup import EXTRA_TURNS, Clock, Options


class Format(Enum):
    ROUND_ROBIN = auto()
    SWISS = auto()


MOST_PLAYERS = {Format.ROUND_ROBIN: 64, Format.SWISS: 1_000}
MOST_ROUNDS = 30
MOST_GAMES_AT_ONCE = 20
SHORTEST_REPEAT = HOUR
BOTS_PER_TURN = MINUTE
"""The usual clock of a league for bots, so that one that is offline isn't awaited for days."""


class Settings(NamedTuple):
    format: Format = Format.ROUND_ROBIN
    table_size: int = 2
    double: bool = False
    rounds: int = 0
    """Of a Swiss league. 0 lets the number of players decide."""
    games_at_once: int = 4
    per_turn: int = 3 * DAY
    options: Options = Options()
    rated: bool = False
    private: bool = False
    time_to_accept: int = 3 * DAY
    vacation_limit: int = 14 * DAY
    """For how long one player's vacations can hold up one game."""
    takebacks: bool = False
    skips_weekends: bool = False
    extra_time: int = EXTRA_TURNS * 3 * DAY
    """How much time one game can be given in all, by its players and the organiser."""
    levels: tuple[str, ...] = ()
    """Those of the server's own that play in it."""
    bots_only: bool = False
    repeat: int = 0
    """In a ladder, the least time from one season's start to the next's. Otherwise 0."""

    @property
    def for_bots(self) -> bool:
        return self.bots_only or bool(self.levels)

    @property
    def clock(self) -> Clock:
        return Clock(self.per_turn, strict=True, skips_weekends=self.skips_weekends)
