"""One player's running totals. They don't grow with the number of games."""

from collections.abc import Iterable, MutableSequence
from itertools import accumulate

from arboretum_server.ratings import stored_pb2 as stored
from arboretum_server.ratings.outcomes import SPECIES, turn_length
from arboretum_server.ratings.skill import ESTABLISHING_OPPONENTS
from arboretum_server.rules.cards import Species

CHART_POINTS = 100
LATEST_CHANGES = 10


def add_game(
    totals: stored.Totals, game_id: str, outcome: stored.Outcome, part: stored.Part
) -> None:
    totals.games += 1
    totals.wins += part.rank == 1 and not part.leaving
    totals.games_with_bots += outcome.with_bots
    totals.timeouts += part.leaving == stored.LEAVING_TIMED_OUT
    totals.resignations += part.leaving == stored.LEAVING_RESIGNED
    totals.scored_games += part.HasField("total")
    totals.points += part.total
    if part.best_path.points > totals.best_path.points:
        totals.best_path.CopyFrom(part.best_path)
        totals.best_path_game = game_id
    for at, points in enumerate(part.species_points):
        _increase(totals.species_points, at, points)
    for step in part.turns:
        _increase(totals.turns, step, 1)


def add_opponents(totals: stored.Totals, accounts: Iterable[str]) -> None:
    for account in accounts:
        if len(totals.opponents) < ESTABLISHING_OPPONENTS and account not in totals.opponents:
            totals.opponents.append(account)


def add_change(totals: stored.Totals, change: stored.Change) -> None:
    totals.skill.CopyFrom(change.after)
    totals.latest.append(change)
    del totals.latest[:-LATEST_CHANGES]
    if change.after.games % 2**totals.thinned == 0:
        totals.chart.add(time=change.time, skill=change.after)
    if len(totals.chart) > CHART_POINTS:
        del totals.chart[::2]
        totals.thinned += 1


def chart(totals: stored.Totals) -> list[stored.Point]:
    if not totals.latest:
        return []
    last = stored.Point(time=totals.latest[-1].time, skill=totals.skill)
    earlier = [point for point in totals.chart if point.skill.games < last.skill.games]
    return [*earlier[: CHART_POINTS - 1], last]


def favourite_species(totals: stored.Totals) -> Species | None:
    points = list(totals.species_points)
    return SPECIES[points.index(max(points))] if any(points) else None


def usual_turn(totals: stored.Totals) -> int:
    """The median, in milliseconds, or 0. A mean would tell mostly of nights and vacations."""
    half = sum(totals.turns) / 2
    steps = (step for step, so_far in enumerate(accumulate(totals.turns)) if so_far >= half)
    return next(map(turn_length, steps), 0)


def _increase(counts: MutableSequence[int], at: int, by: int) -> None:
    if at >= len(counts):
        counts.extend([0] * (at + 1 - len(counts)))
    counts[at] += by
