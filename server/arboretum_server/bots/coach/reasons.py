"""A reason: its kind, and the facts that the rules engine can check. See reasons.proto."""

from enum import Enum, auto
from typing import NamedTuple

from arboretum_server.rules.arboretum import Cell, Tree
from arboretum_server.rules.cards import Card, Cards, Species
from arboretum_server.rules.commands import Action
from arboretum_server.rules.paths import NO_PATH, Path

Move = tuple[Action, ...]
"""One draw, or a plant with its discard, or a discard."""


class Kind(Enum):
    NONE_FOUND = auto()
    MAKES_PATH = auto()
    OPENS_PATH = auto()
    LEAVES_ROOM = auto()
    KEEPS_RIGHT = auto()
    CONTESTS_RIGHT = auto()
    CANCELS_EIGHT = auto()
    PROTECTS_EIGHT = auto()
    GIVES_CARD = auto()
    SPARE_DISCARD = auto()
    IDLE_DRAW = auto()
    ENDS_GAME = auto()
    PROLONGS_GAME = auto()
    USEFUL_UNSEEN = auto()
    GIVES_RIGHT = auto()
    DRAW_CAN_WAIT = auto()
    HASTENS_END = auto()
    ONLY_MOVE = auto()
    PLAYED_OUT = auto()
    TIED_SUM = auto()
    WINS_TIE_BREAK = auto()
    LOSES_TIE_BREAK = auto()
    OUTWEIGHED = auto()
    CLOSE_CALL = auto()
    GETS_PLANTED = auto()
    ENDS_IN_HAND = auto()


class Lead(NamedTuple):
    species: Species
    chance: float
    """Of the right to score it, if the hands were shown now. Only a certainty is 0 or 1."""


class Holding(NamedTuple):
    seat: int
    likely_sum: int
    exact: bool


class Figures(NamedTuple):
    """One estimate, after the move that is explained and after the other."""

    seat: int
    this: float
    other: float


class Reason(NamedTuple):
    kind: Kind
    species: Species | None = None
    card: Card | None = None
    cell: Cell | None = None
    seat: int | None = None
    path: Path = NO_PATH
    gain: int = 0
    own_sum: int = 0
    known_sum: int = 0
    certain: bool = False
    plan: tuple[Tree, ...] = ()
    cards: Cards = ()
    against: bool = False
    """It speaks for the other move. Its facts are then as if the two had changed places."""
    points: float = 0
    holdings: tuple[Holding, ...] = ()
    right: Figures | None = None
    scored: Figures | None = None
    turns: Figures | None = None
    fate: Figures | None = None
    chance: float = 0
    lead: int = 0

    @property
    def estimate(self) -> bool:
        if self.kind in (Kind.TIED_SUM, Kind.WINS_TIE_BREAK, Kind.LOSES_TIE_BREAK):
            return self.chance < 1
        return bool(self.scored) or self.kind in (Kind.NONE_FOUND, Kind.OUTWEIGHED, Kind.CLOSE_CALL)

    @property
    def about_other_move(self) -> bool:
        return self.kind in _FAULTS


_FAULTS = (
    Kind.GIVES_CARD,
    Kind.GIVES_RIGHT,
    Kind.IDLE_DRAW,
    Kind.DRAW_CAN_WAIT,
    Kind.LOSES_TIE_BREAK,
)
