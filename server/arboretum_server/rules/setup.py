"""What is fixed when a game is created."""

from dataclasses import dataclass
from enum import Enum, auto
from typing import NamedTuple


@dataclass(frozen=True, slots=True)
class Person:
    account: str


@dataclass(frozen=True, slots=True)
class Bot:
    level: str


Player = Person | Bot


class Options(NamedTuple):
    one_cancels_eight: bool = True
    opening_discards: bool = False


class Origin(Enum):
    """Where the deal comes from. Unless it is fair, somebody may know the deck."""

    FAIR = auto()
    SEEDED = auto()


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
