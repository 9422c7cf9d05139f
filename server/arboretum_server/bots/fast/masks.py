"""Facts about every set of ranks, worked out once. The index is the set's mask."""

from collections.abc import Callable

import numpy as np

from arboretum_server.bots.fast.jit import Array
from arboretum_server.rules.cards import VALUES

ONE, EIGHT, ALL = 1, 128, 255


def _for_each_mask(fact: Callable[[list[int]], int]) -> Array:
    sets = ([value for value in VALUES if mask >> value - 1 & 1] for mask in range(ALL + 1))
    return np.array([fact(values) for values in sets], np.int16)


def _points(values: list[int], one_species: bool) -> int:
    each = 2 if one_species and len(values) >= 4 else 1
    return each * len(values) + (1 in values) + 2 * (8 in values) if len(values) >= 2 else 0


def _best(count: int) -> Array:
    def keep(values: list[int]) -> int:
        return sum(1 << value - 1 for value in sorted(values, key=lambda v: v % 8)[:count])

    return _for_each_mask(keep)


COUNT = _for_each_mask(len)
SUM = _for_each_mask(sum)
SQUARES = _for_each_mask(lambda values: sum(value**2 for value in values))
LOWEST = _for_each_mask(lambda values: min(values, default=1) - 1)
MIXED_POINTS = _for_each_mask(lambda values: _points(values, one_species=False))
PURE_POINTS = _for_each_mask(lambda values: _points(values, one_species=True))
WORTH_PLANTING = np.array([_best(turns) for turns in range(9)])
"""By the turns left, and then by mask: the cards to plant in that time. The 8 goes first."""
