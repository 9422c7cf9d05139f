"""Which trees a seat could plant, and where. A quick look picks the cells worth a long one."""

from arboretum_server.bots.fast.jit import Record, inner
from arboretum_server.bots.fast.layout import CELLS, DISCARD, NO_CARD, PURE, STEPS_ASIDE
from arboretum_server.bots.fast.masks import ALL, LOWEST
from arboretum_server.bots.fast.paths import survey
from arboretum_server.bots.fast.table import planting

EVERY = 99
_COST_OF_CROWDING = (0.0, 2.0, 0.6, 0.2, 0.0)
"""By the free cells that a neighbour has left."""


@inner
def list_placements(t: Record, choices: Record, cells_per_card: int) -> None:
    """Fills in the hand's cards, and the placements: moves that lack only their discard."""
    seat = t.seat
    choices.cards = choices.placements = 0
    for species in range(t.species):
        hand = t.hand[seat, species]
        while hand:
            choices.card[choices.cards] = 8 * species + LOWEST[hand]
            choices.cards += 1
            hand &= hand - 1
    if t.step == DISCARD:
        choices.placement[0], choices.placements = NO_CARD, 1
        return
    survey(t, seat)
    cells = _list_free_cells(t, choices)
    for held in range(choices.cards):
        card = choices.card[held]
        for at in range(cells):
            choices.fit[at] = _fit(t, card, choices.cell[at])
        for _ in range(min(cells, cells_per_card)):
            best = 0
            for at in range(cells):
                if choices.fit[at] > choices.fit[best]:
                    best = at
            choices.placement[choices.placements] = planting(card, choices.cell[best], 0)
            choices.placements += 1
            fit = choices.fit[best]
            # Cells that fit equally well are mostly mirror images, so try another kind next.
            for at in range(cells):
                choices.fit[at] -= 50 * (choices.fit[at] == fit)
            choices.fit[best] = -1e9


@inner
def _list_free_cells(t: Record, choices: Record) -> int:
    seat, cells = t.seat, 0
    choices.cell[0] = 0
    for tree in range(t.trees[seat]):
        for step in STEPS_ASIDE:
            cell = (t.tree_cell[seat, tree] + step) % CELLS
            if not t.grid[seat, cell]:
                t.grid[seat, cell] = -1
                choices.cell[cells] = cell
                cells += 1
    for at in range(cells):
        t.grid[seat, choices.cell[at]] = 0
    return max(cells, 1)


@inner
def _fit(t: Record, card: int, cell: int) -> float:
    seat, species, rank = t.seat, card >> 3, card & 7
    lead = t.outlook[seat, species, PURE]
    fit = from_below = from_above = 0.0
    for step in STEPS_ASIDE:
        tree = t.grid[seat, (cell + step) % CELLS] - 1
        if tree < 0:
            continue
        other = t.tree_card[seat, tree]
        gap = rank - (other & 7)
        fit -= _COST_OF_CROWDING[t.room[tree]]
        if gap == 0:
            continue
        own, theirs = t.run_from[tree, species], t.run_from[tree, other >> 3]
        if gap < 0:
            own, theirs = t.run_to[tree, species], t.run_to[tree, other >> 3]
        link = own + (1.0 + 0.3 * theirs) / abs(gap)
        if other >> 3 == species:
            link += 1.0 + 2.0 * (lead >> rank & lead >> 8 + (other & 7) & 1)
        elif t.outlook[seat, other >> 3, PURE] & ALL:
            link -= 0.2
        if gap > 0:
            from_below = max(from_below, link)
        else:
            from_above = max(from_above, link)
    return fit + from_below + from_above


@inner
def offer(choices: Record, move: int, worth: float) -> None:
    choices.move[choices.count], choices.worth[choices.count] = move, worth
    choices.count += 1


@inner
def best_choice(choices: Record) -> int:
    best = 0
    for at in range(choices.count):
        if choices.worth[at] > choices.worth[best]:
            best = at
    return best
