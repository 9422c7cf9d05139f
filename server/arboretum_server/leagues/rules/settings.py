"""What is fixed once a league has started. Lengths of time are milliseconds."""

from enum import Enum, auto
from typing import NamedTuple

from arboretum_server.policy import DAY
from arboretum_server.rules.setup import EXTRA_TURNS, Clock, Options


class Format(Enum):
    ROUND_ROBIN = auto()
    SWISS = auto()


MOST_PLAYERS = {Format.ROUND_ROBIN: 64, Format.SWISS: 1_000}
MOST_ROUNDS = 30
MOST_GAMES_AT_ONCE = 20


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

    @property
    def clock(self) -> Clock:
        return Clock(self.per_turn, strict=True, skips_weekends=self.skips_weekends)
