"""Schedules in which everybody meets everybody, plays equally often, and starts about as often."""

from collections import Counter
from functools import cache
from itertools import combinations

from arboretum_server.leagues.pairing import Table

# Multiplication in the fields of three and four elements.
_TIMES = {
    3: ((0, 0, 0), (0, 1, 2), (0, 2, 1)),
    4: ((0, 0, 0, 0), (0, 1, 2, 3), (0, 2, 3, 1), (0, 3, 1, 2)),
}


def schedule(players: int, table_size: int, *, double: bool) -> list[list[Table]]:
    """The tables of each round. There must be enough players for one table."""
    if table_size == 2:
        rounds = _berger(players)
        return rounds + [[table[::-1] for table in tables] for tables in rounds if double]
    rounds = _into_rounds(_covering(players, table_size)) * (2 if double else 1)
    ordered = iter(_with_even_starts([table for tables in rounds for table in tables], players))
    return [[next(ordered) for _ in tables] for tables in rounds]


def _berger(players: int) -> list[list[Table]]:
    """The circle method. Of an odd number, one sits out each round."""
    circle = players if players % 2 else players - 1
    rounds = []
    for centre in range(circle):
        tables: list[Table] = []
        if circle < players:
            tables.append((centre, circle) if centre % 2 else (circle, centre))
        for distance in range(1, circle // 2 + 1):
            pair = (centre + distance) % circle, (centre - distance) % circle
            tables.append(pair if distance % 2 else pair[::-1])
        rounds.append(tables)
    return rounds


@cache
def _covering(players: int, size: int) -> list[Table]:
    """Tables at which every two players meet. For most numbers, some must meet more than once."""
    if players == size * size:
        return _affine_plane(size)
    distances = set(range(1, players // 2 + 1))
    choices = [_cyclic(players, size, distances)]
    if players % size == 0:
        step = players // size
        spaced: list[Table] = [tuple(range(first, players, step)) for first in range(step)]
        choices.append(spaced + _cyclic(players, size, distances - _distances(spaced[0], players)))
    return min(choices, key=len)


def _affine_plane(size: int) -> list[Table]:
    """Nine at tables of three, or sixteen at tables of four, meet exactly once each."""
    field = range(size)

    def on_line(slope: int, offset: int, x: int) -> int:
        rise = _TIMES[size][slope][x]
        return x * size + ((rise + offset) % 3 if size == 3 else rise ^ offset)

    upright = [tuple(x * size + y for y in field) for x in field]
    return upright + [tuple(on_line(s, o, x) for x in field) for s in field for o in field]


def _cyclic(players: int, size: int, unmet: set[int]) -> list[Table]:
    """Seat the players round a circle. One table, moved to each place in turn, brings together
    all who are as far apart as any two at it are.
    """
    tables: list[Table] = []
    while unmet:
        pair = (0, max(unmet))
        rest = combinations([n for n in range(players) if n not in pair], size - 2)
        gains = {(*pair, *more): _distances((*pair, *more), players) for more in rest}
        base = max(gains, key=lambda table: (len(gains[table] & unmet), len(gains[table])))
        unmet = unmet - gains[base]
        tables += [tuple((n + shift) % players for n in base) for shift in range(players)]
    return tables


def _distances(table: Table, players: int) -> set[int]:
    return {min((a - b) % players, (b - a) % players) for a, b in combinations(table, 2)}


def _into_rounds(tables: list[Table]) -> list[list[Table]]:
    rounds: list[list[Table]] = []
    seated: list[set[int]] = []
    for table in tables:
        at = next((n for n, busy in enumerate(seated) if busy.isdisjoint(table)), len(rounds))
        if at == len(rounds):
            rounds.append([])
            seated.append(set())
        rounds[at].append(table)
        seated[at].update(table)
    return rounds


def _with_even_starts(tables: list[Table], players: int) -> list[Table]:
    """Turns the tables until nobody starts two games more than anybody else."""
    starts: Counter[int] = Counter()
    starters = []
    for table in tables:
        starters.append(min(table, key=starts.__getitem__))
        starts[starters[-1]] += 1
    while any(
        _pass_on_a_start(giver, tables, starters, starts)
        for giver in range(players)
        if starts[giver] > min(starts[n] for n in range(players)) + 1
    ):
        pass
    turns = [table.index(starter) for table, starter in zip(tables, starters, strict=True)]
    return [table[turn:] + table[:turn] for table, turn in zip(tables, turns, strict=True)]


def _pass_on_a_start(
    giver: int, tables: list[Table], starters: list[int], starts: Counter[int]
) -> bool:
    """Along a chain of tables, to somebody who has at least two fewer: an augmenting path."""
    reached_at: dict[int, int] = {}
    queue = [giver]
    for player in queue:
        if starts[player] < starts[giver] - 1:
            starts.update({giver: -1, player: 1})
            taker = player
            while taker != giver:
                at = reached_at[taker]
                starters[at], taker = taker, starters[at]
            return True
        for at in (n for n, starter in enumerate(starters) if starter == player):
            new = [other for other in tables[at] if other != giver and other not in reached_at]
            reached_at |= dict.fromkeys(new, at)
            queue += new
    return False
