"""A reason: its kind, and the facts that the rules engine can check. See reasons.proto."""

from enum import Enum, auto
from typing import NamedTuple

from arboretum_server.rules.arboretum import Cell, Tree
from arboretum_server.rules.cards import Card, Cards, Species
from arboretum_server.rules.paths import NO_PATH, Path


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

    @property
    def estimate(self) -> bool:
        return self.kind is Kind.NONE_FOUND

    @property
    def about_other_move(self) -> bool:
        return self.kind in (Kind.GIVES_CARD, Kind.GIVES_RIGHT, Kind.IDLE_DRAW, Kind.DRAW_CAN_WAIT)
