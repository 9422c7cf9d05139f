"""Ratings by openskill's partial Bradley-Terry model, and the scale on which players see them.

At a table of up to five, the model moves a player by the mean of what a game of two against each
opponent would. So one opponent's share can be left out, or limited.
"""

from collections.abc import Mapping, Sequence
from functools import cache
from typing import TYPE_CHECKING, NamedTuple

from arboretum_server.ratings.stored_pb2 import Part, Skill

if TYPE_CHECKING:
    from openskill.models import BradleyTerryPart

FEWEST_TURNS = 4
"""Whoever leaves with fewer turns of their own has hardly played."""
MOST_FROM_ONE = 200
"""The points that one opponent can add to a rating, beyond those that were lost to them."""
ESTABLISHING_GAMES = 10
ESTABLISHING_OPPONENTS = 5

_MU, _SIGMA = 25.0, 25 / 3
_UNIT = 1_000_000
"""Every result is rounded to millionths, so that the last bit of a machine's `exp` is lost."""
_FIRST_VALUE, _SCALE = 1500, 30
"""With this scale, a difference between two ratings means about what it does in Elo's."""
_NEWCOMER = Skill(mu=round(_MU * _UNIT), sigma=round(_SIGMA * _UNIT))


class Rated(NamedTuple):
    """What a game does to one player. Opponents are given by seat."""

    after: Skill
    gains: dict[int, int]
    """The change of `mu` that each opponent accounts for."""
    left_early: list[int]
    at_limit: list[int]


def or_newcomer(skill: Skill) -> Skill:
    return skill if skill.games else _NEWCOMER


def hardly_played(part: Part) -> bool:
    return bool(part.leaving) and len(part.turns) < FEWEST_TURNS


def played_against(parts: Sequence[Part], own: Part) -> list[Part]:
    """The opponents through whom this game helps to establish a player's rating."""
    others = [part for part in parts if part.seat != own.seat and not hardly_played(part)]
    return [] if hardly_played(own) else others


def rate(
    skills: Mapping[int, Skill], parts: Sequence[Part], own: Part, gained: Mapping[int, int]
) -> Rated:
    """`skills` are by seat, and so is what the player has `gained` from each opponent so far.

    Whoever left is rated as last, alone, against everybody. Whoever stayed is rated as if those who
    hardly played had not been at the table.
    """
    others = [part for part in parts if part.seat != own.seat]
    left_early = [part.seat for part in others if hardly_played(part) and not own.leaving]
    table = {p.seat: (skills[p.seat], p.rank) for p in others if p.seat not in left_early}
    after = Skill()
    after.CopyFrom(or_newcomer(skills[own.seat]))
    after.games += 1
    if not table:
        return Rated(after, {}, left_early, [])

    player = (skills[own.seat], len(parts) + 1 if own.leaving else own.rank)
    whole = _first_after(player, *table.values())
    earned = {}
    for seat, other in table.items():
        alone = _first_after(player, other) if len(table) > 1 else whole
        earned[seat] = round((alone.mu - after.mu) / len(table))
    most = MOST_FROM_ONE * _UNIT // _SCALE
    gains = {seat: min(gain, most - gained[seat]) for seat, gain in earned.items()}
    after.mu += sum(gains.values())
    after.sigma = whole.sigma
    after.played += bool(played_against(parts, own))
    return Rated(after, gains, left_early, [seat for seat in gains if gains[seat] < earned[seat]])


def value(skill: Skill) -> int:
    return round(_FIRST_VALUE + _SCALE * (skill.mu / _UNIT - _MU))


def deviation(skill: Skill) -> int:
    return round(_SCALE * skill.sigma / _UNIT)


def games_needed(skill: Skill) -> int:
    return max(ESTABLISHING_GAMES - skill.played, 0)


def opponents_needed(skill: Skill) -> int:
    return max(ESTABLISHING_OPPONENTS - skill.opponents, 0)


def is_provisional(skill: Skill) -> bool:
    return bool(games_needed(skill) or opponents_needed(skill))


def _first_after(*table: tuple[Skill, int]) -> Skill:
    """The model's two numbers for the first of these players, each of whom comes with a rank."""
    model, skills = _model(), [or_newcomer(skill) for skill, _ in table]
    teams = [[model.rating(skill.mu / _UNIT, skill.sigma / _UNIT)] for skill in skills]
    [new] = model.rate(teams, ranks=[float(rank) for _, rank in table])[0]
    return Skill(mu=round(new.mu * _UNIT), sigma=round(new.sigma * _UNIT))


@cache
def _model() -> "BradleyTerryPart":
    from openskill.models import BradleyTerryPart  # Not needed until a rated game ends.

    return BradleyTerryPart(mu=_MU, sigma=_SIGMA, beta=_SIGMA / 2, tau=_SIGMA / 100, window_size=4)
