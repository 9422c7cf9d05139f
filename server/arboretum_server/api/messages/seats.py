"""One seat of a view, encoded."""

from functools import lru_cache

from arboretum.v1.game_pb2 import SeatView
from arboretum_server.api.messages import cards, scores
from arboretum_server.api.messages.encoded import Pieces
from arboretum_server.rules.arboretum import Arboretum, Cell, Tree, free_cells
from arboretum_server.rules.cards import Card
from arboretum_server.rules.game import Seat
from arboretum_server.rules.paths import Path, best_paths

_HAND = Pieces[Card](lambda card: SeatView(hand=cards.in_sight([card])))
_HAND_SIZE = Pieces[int](lambda size: SeatView(hand_size=size))
_PILE = Pieces[Card](lambda card: SeatView(pile=cards.in_sight([card])))
_TREES = Pieces[Tree](lambda tree: SeatView(arboretum=[cards.tree(tree)]), most=16384)
_FREE_CELLS = Pieces[Cell](lambda cell: SeatView(free_cells=[cards.cell(cell)]))
_PATHS = Pieces[Path](lambda path: SeatView(best_paths=[scores.path(path)]))


def cards_of(seat: Seat, playable: bool) -> bytes:
    hand = _HAND.join(sorted(seat.hand)) + _HAND_SIZE[len(seat.hand)]
    return hand + _PILE.join(seat.pile) + _arboretum(seat.arboretum, playable)


@lru_cache(maxsize=2048)
def _arboretum(trees: Arboretum, playable: bool) -> bytes:
    free = _FREE_CELLS.join(free_cells(trees) if playable else ())
    return _TREES.join(trees) + free + _PATHS.join(best_paths(trees))
