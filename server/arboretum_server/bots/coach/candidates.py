"""A hint's three best moves, each with its chance, and explained against its rival."""

from collections.abc import Hashable
from random import Random
from typing import NamedTuple

from arboretum_server.bots.coach.comparing import Comparison, Estimates, why_good
from arboretum_server.bots.coach.reasons import Lead, Move, Reason
from arboretum_server.rules.arboretum import Tree
from arboretum_server.rules.commands import Plant
from arboretum_server.rules.paths import best_paths
from arboretum_server.rules.sight import View

_SHOWN = 3
_EXPLAINING = 0.15
"""The turns simulated for the reasons, as a share of those for the choice."""


class Candidate(NamedTuple):
    actions: Move
    chance: float
    reasons: tuple[Reason, ...]
    rival: int = 0
    """The place of the move that the reasons compare it with, from 1. 0 if it is the only one."""


class Advice(NamedTuple):
    candidates: list[Candidate]
    leads: tuple[Lead, ...]


def advise(view: View, chance: Random) -> Advice:
    """The first move is the one that `hard` would make with the same source of chance."""
    from arboretum_server.bots import hard
    from arboretum_server.bots.coach.endings import Endings
    from arboretum_server.bots.coach.odds import Odds
    from arboretum_server.bots.search import Search

    search = Search(view, chance)
    distinct: dict[Hashable, tuple[Move, float]] = {}
    for move, win_chance in hard.rank(view, search):
        distinct.setdefault(_effect(view, move), (move, win_chance))
        if len(distinct) == _SHOWN:
            break
    moves, chances = zip(*distinct.values(), strict=True)
    odds = Odds(view, search)
    estimates = Estimates(odds, Endings(view, search, moves, _EXPLAINING * search.iterations))

    def explained(at: int) -> Candidate:
        if len(moves) == 1:
            return Candidate(moves[at], chances[at], why_good(view, moves[at], estimates))
        rival = 0 if at else 1
        comparison = Comparison(view, moves[at], moves[rival], estimates)
        ahead_by = chances[at] - chances[rival]
        reasons = comparison.reasons(ahead_by, place=at + 1)
        return Candidate(moves[at], chances[at], reasons, rival + 1)

    return Advice([*map(explained, range(len(moves)))], odds.leads())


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
