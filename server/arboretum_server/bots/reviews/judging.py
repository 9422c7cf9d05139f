"""Judging a seat's decisions, by what it could know when it made them.

    judged = [each for decisions in the seat's turns for each in judge_turn(decisions, chance)]
    worst = mistakes([recheck(each, chance) for each in suspects(judged)])

These functions are pure and need only views. Only `judge_turn`, `recheck` and `measure` load numba,
and each takes about a second. A chance is a share of the win, if all play on as `hard` would.
"""

from collections.abc import Iterator, Sequence
from random import Random
from typing import NamedTuple

from arboretum_server.rules.commands import Action, Plant
from arboretum_server.rules.sight import View
from arboretum_server.rules.turn import rehearse

ITERATIONS = 4000
"""The turns simulated for one decision: half to find a better move, and half to measure it."""

LEAST_COST = 0.04
"""Below this, the network's own errors are as large as the cost."""

_SURE = 3.0
"""How many standard errors above zero a confirmed cost must be."""
SUSPECTS, _SHOWN = 6, 3


class Decision(NamedTuple):
    view: View
    """`see(game, seat)` just before the action."""
    played: Action


class Judgement(NamedTuple):
    view: View
    """`view.game.turn` has the turn's number and the step. To try again, fork at the number - 1."""
    played: tuple[Action, ...]
    """One draw, or a plant with its discard: those two are chosen, and judged, together."""
    better: tuple[Action, ...]
    """The same as `played` if nothing better was found. Then the cost and its error are 0."""
    cost: float
    """The chance of winning that `played` gave up. On its own, a small one may be noise."""
    error: float
    """The cost's standard error."""
    chance: float
    """Of winning, after `played`."""


def judge_turn(
    decisions: Sequence[Decision], chance: Random, iterations: int = ITERATIONS
) -> tuple[Judgement, ...]:
    """Judges one turn of one seat, from its decisions in order: each draw, and then the rest.

    The turn may be cut short, as when the player left, but it has at least one decision. A plant
    with no discard after it is given the discard that suits it best.
    """
    turns = [decision.view.game.turn for decision in decisions]
    if not turns or not turns[0] or any(not t or t[:2] != turns[0][:2] for t in turns):
        raise ValueError("A review takes one or more decisions, all from the same turn.")
    return tuple(
        _judge(view, played, None, chance, iterations) for view, played in _moves(decisions, chance)
    )


def suspects(judged: Sequence[Judgement]) -> list[Judgement]:
    """The decisions that seem to have cost most."""
    costly = [each for each in judged if each.cost + each.error >= LEAST_COST]
    return sorted(costly, key=lambda each: each.cost, reverse=True)[:SUSPECTS]


def recheck(suspect: Judgement, chance: Random, iterations: int = ITERATIONS) -> Judgement:
    """The largest of many noisy costs is overstated, so each is measured again on new guesses."""
    return _judge(suspect.view, suspect.played, suspect.better, chance, 3 * iterations)


def mistakes(rechecked: Sequence[Judgement]) -> list[Judgement]:
    """Up to three costs that are beyond doubt, the worst first. A well-played game has none."""
    sure = [each for each in rechecked if is_clear(each.cost, each.error)]
    return sorted(sure, key=lambda each: each.cost, reverse=True)[:_SHOWN]


def is_clear(cost: float, error: float) -> bool:
    return cost >= max(LEAST_COST, _SURE * error)


def measure(view: View, moves: Sequence[tuple[Action, ...]], chance: Random) -> list[float]:
    """The chance after each of these legal moves, all on the same guesses."""
    from arboretum_server.bots.fast.loading import move_of
    from arboretum_server.bots.search import Search

    numbers = [move_of(view, move) for move in moves]
    results = Search(view, chance).measure(numbers, len(moves) * ITERATIONS)
    return [float(mean) for mean in results.mean(0)]


def _moves(
    decisions: Sequence[Decision], chance: Random
) -> Iterator[tuple[View, tuple[Action, ...]]]:
    from arboretum_server.bots import hard

    remaining = iter(decisions)
    for view, action in remaining:
        # Compiled code checks nothing, so the rules must.
        then = rehearse(view, [action])
        if isinstance(action, Plant):
            following = next(remaining, None)
            discard = following.played if following else hard.choose(then, chance)[0]
            rehearse(then, [discard])
            yield view, (action, discard)
        else:
            yield view, (action,)


def _judge(
    view: View,
    played: tuple[Action, ...],
    better: tuple[Action, ...] | None,
    chance: Random,
    iterations: int,
) -> Judgement:
    from arboretum_server.bots.fast.loading import actions_of, move_of
    from arboretum_server.bots.search import Search

    search, own = Search(view, chance), move_of(view, played)
    rival = move_of(view, better) if better else search.best(iterations // 2)
    # These playouts are new ones: those that picked the rival would flatter it.
    results = search.measure([own] if rival == own else [own, rival], iterations // 2)
    gaps, kept = results[:, -1] - results[:, 0], float(results[:, 0].mean())
    if gaps.mean() <= 0:
        return Judgement(view, played, played, 0.0, 0.0, kept)
    error = float(gaps.std(ddof=1) / len(gaps) ** 0.5)
    return Judgement(view, played, actions_of(view, rival), float(gaps.mean()), error, kept)
