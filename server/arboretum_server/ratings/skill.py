"""Ratings by openskill's Plackett-Luce model, and the scale on which players see them."""

from collections.abc import Sequence
from functools import cache
from typing import TYPE_CHECKING

from arboretum_server.ratings.stored_pb2 import Part, Skill

if TYPE_CHECKING:
    from openskill.models import PlackettLuce

ESTABLISHED_AFTER = 10
"""Rated games. Until then a rating is provisional."""

_MU, _SIGMA = 25.0, 25 / 3
_UNIT = 1_000_000
"""Every result is rounded to millionths, so that the last bit of a machine's `exp` is lost."""
_FIRST_VALUE, _SCALE = 1500, 30
"""With this scale, a difference between two ratings means about what it does in Elo's."""
_NEWCOMER = Skill(mu=round(_MU * _UNIT), sigma=round(_SIGMA * _UNIT))


def or_newcomer(skill: Skill) -> Skill:
    return skill if skill.games else _NEWCOMER


def after_game(skills: Sequence[Skill], parts: Sequence[Part], at: int) -> Skill:
    """The new skill of the player at that index. Each who left is rated as last, alone."""
    ranks: list[float] = [part.rank for part in parts]
    if parts[at].leaving:
        ranks[at] = len(parts) + 1
    model = _model()
    teams = [[model.rating(s.mu / _UNIT, s.sigma / _UNIT)] for s in map(or_newcomer, skills)]
    [new] = model.rate(teams, ranks=ranks)[at]
    return Skill(
        mu=round(new.mu * _UNIT), sigma=round(new.sigma * _UNIT), games=skills[at].games + 1
    )


def value(skill: Skill) -> int:
    return round(_FIRST_VALUE + _SCALE * (skill.mu / _UNIT - _MU))


def deviation(skill: Skill) -> int:
    return round(_SCALE * skill.sigma / _UNIT)


def is_provisional(skill: Skill) -> bool:
    return skill.games < ESTABLISHED_AFTER


@cache
def _model() -> "PlackettLuce":
    from openskill.models import PlackettLuce  # Not needed until a rated game ends.

    return PlackettLuce(mu=_MU, sigma=_SIGMA, beta=_SIGMA / 2, tau=_SIGMA / 100)
