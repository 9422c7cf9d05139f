"""A hint's three best moves, each with its chance and its reasons."""

from collections.abc import Hashable
from random import Random
from typing import NamedTuple

from arboretum_server.bots.coach.comparing import Move, why_good
from arboretum_server.bots.coach.reasons import Reason
from arboretum_server.rules.arboretum import Tree
from arboretum_server.rules.commands import Plant
from arboretum_server.rules.paths import best_paths
from arboretum_server.rules.sight import View

_SHOWN = 3


class Candidate(NamedTuple):
    actions: Move
    chance: float
    reasons: tuple[Reason, ...]


def candidates(view: View, chance: Random) -> list[Candidate]:
    """The first is the move that `hard` would make with the same source of chance."""
    from arboretum_server.bots import hard

    distinct: dict[Hashable, tuple[Move, float]] = {}
    for move, win_chance in hard.rank(view, chance):
        distinct.setdefault(_effect(view, move), (move, win_chance))
        if len(distinct) == _SHOWN:
            break
    moves = [move for move, _ in distinct.values()]
    return [
        Candidate(move, win_chance, why_good(view, move, [m for m in moves if m != move]))
        for move, win_chance in distinct.values()
    ]


def _effect(view: View, move: Move) -> Hashable:
    """Two cells are the same to a player if the tree makes the same paths in both."""
    first, *rest = move
    if not isinstance(first, Plant):
        return first
    assert view.seat
    return (
        first.card,
        *rest,
        frozenset(best_paths((*view.game.seat(view.seat).arboretum, Tree(*first)))),
    )
