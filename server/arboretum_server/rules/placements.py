"""What planting a card would add to an arboretum's best paths."""

from typing import NamedTuple

from arboretum_server.rules.arboretum import Arboretum, Tree, beside, free_cells
from arboretum_server.rules.cards import Cards, Species
from arboretum_server.rules.paths import Path, best_paths, path_through, rising_runs


class Placement(NamedTuple):
    tree: Tree
    gain: int
    paths: tuple[Path, ...]
    """Those that would become the best of their species."""


def placements(arboretum: Arboretum, hand: Cards) -> list[Placement]:
    """Every one that gains something, the greatest gain first.

    A new path is a rising run that ends beside the new tree, the tree, and one that starts there.
    """
    worth = {path.cards[0].species: path.points for path in best_paths(arboretum)}
    runs = list(rising_runs(arboretum))
    found = []
    for cell in free_cells(arboretum):
        neighbours = {tree.card for tree in arboretum if tree.cell in beside(cell)}
        ending = [run for run in runs if run[-1] in neighbours]
        starting = [run for run in runs if run[0] in neighbours]
        for card in sorted(hand):
            better: dict[Species, Path] = {}
            for before in [(), *(run for run in ending if run[-1].value < card.value)]:
                for after in [(), *(run for run in starting if run[0].value > card.value)]:
                    cards = (*before, card, *after)
                    species = cards[0].species
                    if len(cards) >= 2 and cards[-1].species == species:
                        to_beat = (
                            better[species].points if species in better else worth.get(species, 0)
                        )
                        if (path := path_through(cards)).points > to_beat:
                            better[species] = path
            if gain := sum(path.points - worth.get(species, 0) for species, path in better.items()):
                found.append(Placement(Tree(card, cell), gain, tuple(sorted(better.values()))))
    return sorted(found, key=lambda placement: -placement.gain)
