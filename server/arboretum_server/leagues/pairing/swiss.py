"""One Swiss round: players meet others with about as many points, whom they haven't met."""

from collections.abc import Iterator, Sequence
from itertools import islice
from random import Random
from typing import NamedTuple

from arboretum_server.leagues.pairing import Table

_NEIGHBOURS = 12
"""How many opponents are considered for each player at first."""
_REACH, _TRIES = 40, 100
"""At larger tables: how many tables away a player may be moved, and how often that may not help."""

# What a pair costs. Each fault outweighs any number of those below it.
_REPEAT, _THIRD_START, _POINTS_APART, _SAME_TURN = 10**15, 10**11, 10**4, 1


class Entrant(NamedTuple):
    points: float = 0
    met: frozenset[int] = frozenset()
    starts: int = 0
    """Twelfths of a game by which they have started more than their share."""
    byes: int = 0


def usual_rounds(players: int, table_size: int) -> int:
    """Enough to leave one unbeaten player, unless that would force repeats."""
    return max(1, min((players - 1).bit_length(), (players - 1) // (table_size - 1)))


def pair_round(entrants: Sequence[Entrant], table_size: int) -> list[Table]:
    """The entrants come from first to last, and the tables too. A table of one is a bye."""
    tables = _pairs(entrants) if table_size == 2 else _groups(entrants, table_size)
    tables.sort(key=lambda table: (len(table) == 1, min(table)))
    return [tuple(sorted(table, key=lambda n: (entrants[n].starts, -n))) for table in tables]


def _pairs(entrants: Sequence[Entrant]) -> list[Table]:
    """A matching of least cost. More opponents are considered until it has no serious fault."""
    import networkx

    count, reach = len(entrants), _NEIGHBOURS
    while True:
        costs = dict(_candidates(entrants, reach, with_faults=reach >= count))
        graph: networkx.Graph[int] = networkx.Graph()
        most = max(costs.values(), default=0) + 1
        graph.add_weighted_edges_from((a, b, most - cost) for (a, b), cost in costs.items())
        matching = networkx.max_weight_matching(graph, maxcardinality=True)
        if 2 * len(matching) >= count:
            return [tuple(n for n in pair if n < count) for pair in matching]
        reach *= 3


def _candidates(
    entrants: Sequence[Entrant], reach: int, *, with_faults: bool
) -> Iterator[tuple[tuple[int, int], int]]:
    """Pairs with their costs. The bye is one more player, whom only those with the fewest meet."""
    count = len(entrants)
    for a in range(count):
        below = (((a, b), _cost(entrants[a], entrants[b], b)) for b in range(a + 1, count))
        yield from islice((each for each in below if with_faults or each[1] < _THIRD_START), reach)
    if count % 2:
        fewest, lowest = min(each.byes for each in entrants), entrants[-1].points
        eligible = (n for n in reversed(range(count)) if entrants[n].byes == fewest)
        for n in islice(eligible, reach):
            yield (n, count), _apart(entrants[n].points, lowest) + 2 * (count - n)


def _cost(one: Entrant, other: Entrant, number_of_other: int) -> int:
    cost = _apart(one.points, other.points) + _REPEAT * (number_of_other in one.met)
    if one.starts * other.starts > 0:  # Both are due to start, or neither is.
        cost += _THIRD_START if min(abs(one.starts), abs(other.starts)) >= 12 else _SAME_TURN
    return cost


def _apart(points: float, other: float) -> int:
    return _POINTS_APART * round(2 * (points - other)) ** 2


def _groups(entrants: Sequence[Entrant], table_size: int) -> list[Table]:
    """Smaller tables take the place of byes. Each is filled from the top, and then mended."""
    count = -(-len(entrants) // table_size)
    size, larger = divmod(len(entrants), count)
    waiting, tables = list(range(len(entrants))), []
    for number in range(count):
        table = [waiting.pop(0)]
        while len(table) < size + (number < larger):
            strangers = (n for n in waiting if entrants[n].met.isdisjoint(table))
            table.append(next(strangers, waiting[0]))
            waiting.remove(table[-1])
        tables.append(table)
    return _with_fewer_repeats(entrants, tables)


def _with_fewer_repeats(entrants: Sequence[Entrant], tables: list[list[int]]) -> list[Table]:
    """A local search. Swaps that gain nothing are tried too, and kept only if they lead on."""

    def known(player: int, table: list[int], without: int) -> int:
        return sum(other in entrants[player].met for other in table if other != without)

    best, chance, tries = [tuple(table) for table in tables], Random(0), _TRIES
    while tries:
        repeats = [(at, n) for at, table in enumerate(tables) for n in table if known(n, table, n)]
        if not repeats:
            break
        at, mover = chance.choice(repeats)
        own, nearby = tables[at], range(max(0, at - _REACH), min(len(tables), at + _REACH))
        swaps = (
            (
                known(mover, tables[to], other)
                + known(other, own, mover)
                - known(other, tables[to], other)
                - known(mover, own, mover),
                abs(to - at) * chance.random(),
                to,
                other,
            )
            for to in nearby
            if to != at
            for other in tables[to]
        )
        change, _, to, other = min(swaps, default=(1, 0, at, mover))
        if change <= 0:
            own[own.index(mover)], tables[to][tables[to].index(other)] = other, mover
        if change < 0:
            best, tries = [tuple(table) for table in tables], _TRIES
        tries -= 1
    return best
