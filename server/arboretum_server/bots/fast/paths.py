"""What an arboretum scores, and which of its runs are worth growing.

Values rise along a run, so a mask of ranks describes it. For each species the outlook holds its
POINTS and three leads: the best run of that species alone (PURE), the best that starts with it
(RISING) and the best that ends with it (FALLING). A lead is one number, so `max` picks the better:

    merit << 24 | room above << 20 | room below << 18 | unfinished << 16 | run << 8 | openings

`openings` are the ranks that could be added at its ends. An unfinished lead has another species at
one end, and scores only when it grows there.
"""

from arboretum_server.bots.fast.jit import Record, inner
from arboretum_server.bots.fast.layout import CELLS, FALLING, POINTS, PURE, RISING, STEPS_ASIDE
from arboretum_server.bots.fast.masks import (
    ALL,
    COUNT,
    EIGHT,
    MIXED_POINTS,
    ONE,
    PURE_POINTS,
    WORTH_PLANTING,
)

_UNFINISHED = 1 << 16


@inner
def survey(t: Record, seat: int) -> None:
    """Walks every rising run, and rewrites the seat's outlook."""
    for species in range(t.species):
        for kind in range(4):
            t.outlook[seat, species, kind] = 0
    for tree in range(t.trees[seat]):
        room = higher = 0
        for step in STEPS_ASIDE:
            other = t.grid[seat, (t.tree_cell[seat, tree] + step) % CELLS] - 1
            if other < 0:
                room += 1
            elif t.tree_card[seat, other] & 7 > t.tree_card[seat, tree] & 7:
                higher += 1
                t.higher[tree, higher] = other
        t.room[tree], t.higher[tree, 0] = room, higher
        for species in range(16):
            t.run_from[tree, species] = t.run_to[tree, species] = 0
    for first in range(t.trees[seat]):
        # An entry is: mixed << 16 | the run before the tree << 8 | the tree.
        t.stack[0], waiting = first, 1
        while waiting:
            waiting -= 1
            entry = t.stack[waiting]
            last = entry & ALL
            card = t.tree_card[seat, last]
            run = entry >> 8 & ALL | 1 << (card & 7)
            mixed = entry >> 16 | (card >> 3 != t.tree_card[seat, first] >> 3)
            _note_run(t, seat, first, last, run, mixed)
            for at in range(t.higher[last, 0]):
                t.stack[waiting] = mixed << 16 | run << 8 | t.higher[last, at + 1]
                waiting += 1


@inner
def _note_run(t: Record, seat: int, first: int, last: int, run: int, mixed: int) -> None:
    start, end = t.tree_card[seat, first], t.tree_card[seat, last]
    a, b = start >> 3, end >> 3
    below = (1 << (start & 7)) - 1 if t.room[first] else 0
    above = ALL & -(2 << (end & 7)) if t.room[last] else 0
    length = COUNT[run]
    worth = length + (run & ONE) + (run >> 7) * 2
    t.run_from[last, a] = max(t.run_from[last, a], worth)
    t.run_to[first, b] = max(t.run_to[first, b], worth)
    if a == b:
        points = MIXED_POINTS[run] if mixed else PURE_POINTS[run]
        t.outlook[seat, a, POINTS] = max(t.outlook[seat, a, POINTS], points)

    openings = (below | above) & ~t.planted[seat, a]
    if not mixed:
        merit = 3 * (worth + length) + 2 * COUNT[openings]
        room = min(t.room[last], 3) * (above > 0) << 20 | min(t.room[first], 3) * (below > 0) << 18
        lead = merit << 24 | room | run << 8 | openings
        t.outlook[seat, a, PURE] = max(t.outlook[seat, a, PURE], lead)
        return
    shape = (a != b) * _UNFINISHED | run << 8
    if a == b or openings & above:
        merit = 3 * worth + COUNT[openings] + 3 * (openings >= EIGHT)
        t.outlook[seat, a, RISING] = max(t.outlook[seat, a, RISING], merit << 24 | shape | openings)
    openings = (below | above) & ~t.planted[seat, b]
    if a == b or openings & below:
        merit = 3 * worth + COUNT[openings] + 3 * (openings >= EIGHT)
        lead = merit << 24 | shape | openings
        t.outlook[seat, b, FALLING] = max(t.outlook[seat, b, FALLING], lead)


@inner
def reach(t: Record, seat: int, species: int, cards: int, turns: int) -> int:
    """The points that a species' path could grow to, given these of its cards and this long."""
    best = max(t.outlook[seat, species, POINTS], PURE_POINTS[WORTH_PLANTING[turns, cards]])
    lead = t.outlook[seat, species, PURE]
    best = max(best, PURE_POINTS[lead >> 8 & ALL | WORTH_PLANTING[turns, cards & lead]])

    lead = t.outlook[seat, species, RISING]
    run, added = lead >> 8 & ALL, WORTH_PLANTING[turns, cards & lead]
    finished = (lead & _UNFINISHED == 0) | (added > run)
    best = max(best, MIXED_POINTS[run | added] * finished)

    lead = t.outlook[seat, species, FALLING]
    run, added = lead >> 8 & ALL, WORTH_PLANTING[turns, cards & lead]
    finished = (lead & _UNFINISHED == 0) | (added & (run & -run) - 1 > 0)
    return int(max(best, MIXED_POINTS[run | added] * finished))
