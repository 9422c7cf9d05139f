"""The paths that an arboretum could have after a few more trees from the hand."""

from collections.abc import Iterator
from typing import NamedTuple

from arboretum_server.rules.arboretum import Arboretum, Cell, Tree, beside
from arboretum_server.rules.cards import Card, Cards, Species
from arboretum_server.rules.paths import Path, path_through


class Plan(NamedTuple):
    path: Path
    trees: tuple[Tree, ...]
    """Still to be planted. Each stands beside the arboretum or an earlier one."""


def plans(arboretum: Arboretum, hand: Cards, species: Species, most: int) -> Iterator[Plan]:
    """Every path of the species through a standing tree that needs at most so many new ones.

    A new tree of another species is tried only in a plan of one or two, to keep the search small.
    """
    standing: dict[tuple[int, int], Card] = {tree.cell: tree.card for tree in arboretum}
    own = sorted(card for card in hand if card.species == species)
    values = [card.value for card in (*own, *standing.values()) if card.species == species]
    if len(values) < 2:
        return
    lowest, highest = min(values), max(values)
    by_value = {c.value: c for c in sorted(hand) if c not in own and lowest < c.value < highest}
    others = list(by_value.values())

    def new_trees(end: Cell, new: tuple[Tree, ...], wanted: range) -> list[Tree]:
        mixed = any(tree.card.species != species for tree in new)
        if len(new) >= (min(most, 2) if mixed else most):
            return []
        cards = own if mixed or len(new) >= 2 else own + others
        taken = [tree.cell for tree in new]
        cells = [Cell(*at) for at in beside(end) if at not in standing and at not in taken]
        return [Tree(card, cell) for card in cards if card.value in wanted for cell in cells]

    def downward(run: Cards, end: Cell, new: tuple[Tree, ...]) -> Iterator[Plan]:
        if run[0].species == species:
            yield Plan(Path(run), new)
        if run[0].value > lowest:
            for tree in new_trees(end, new, range(run[0].value)):
                yield from downward((tree.card, *run), tree.cell, (*new, tree))

    def upward(run: Cards, end: Cell, new: tuple[Tree, ...]) -> Iterator[Plan]:
        if len(run) >= 2 and run[-1].species == species:
            yield Plan(path_through(run), new)
        if run[-1].value < highest:
            for cell in beside(end):
                if cell in standing and standing[cell].value > run[-1].value:
                    yield from upward((*run, standing[cell]), Cell(*cell), new)
            for tree in new_trees(end, new, range(run[-1].value + 1, highest + 1)):
                yield from upward((*run, tree.card), tree.cell, (*new, tree))

    # Each path is found from its lowest standing tree.
    for card, cell in sorted(arboretum):
        if lowest <= card.value <= highest:
            for start in downward((card,), cell, ()):
                yield from upward(start.path.cards, cell, start.trees)
