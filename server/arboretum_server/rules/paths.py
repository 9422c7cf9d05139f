"""Paths through an arboretum, and what they are worth."""

from collections.abc import Iterable, Iterator
from itertools import pairwise
from typing import NamedTuple

from arboretum_server.rules.arboretum import Arboretum, Tree, beside
from arboretum_server.rules.cards import Card, Cards, Species


class Path(NamedTuple):
    cards: Cards = ()
    points: int = 0
    same_species_bonus: int = 0
    start_bonus: int = 0
    end_bonus: int = 0


NO_PATH = Path()


def path_through(cards: Cards) -> Path:
    one_species = all(card.species == cards[0].species for card in cards)
    same_species = len(cards) if one_species and len(cards) >= 4 else 0
    start = 1 if cards[0].value == 1 else 0
    end = 2 if cards[-1].value == 8 else 0
    return Path(cards, len(cards) + same_species + start + end, same_species, start, end)


def rising_runs(arboretum: Arboretum, starts: Iterable[Tree] | None = None) -> Iterator[Cards]:
    """Every walk from tree to neighbouring tree on which the values rise, lone trees included."""
    card_at: dict[tuple[int, int], Card] = {tree.cell: tree.card for tree in arboretum}

    def runs_from(cell: tuple[int, int], so_far: Cards) -> Iterator[Cards]:
        yield so_far
        for neighbour in beside(cell):
            card = card_at.get(neighbour)
            if card and card.value > so_far[-1].value:
                yield from runs_from(neighbour, (*so_far, card))

    for card, cell in sorted(arboretum) if starts is None else starts:
        yield from runs_from(cell, (card,))


def best_paths(arboretum: Arboretum) -> tuple[Path, ...]:
    """The path worth most for each species that has one, by letter."""
    best: dict[Species, Path] = {}
    # A path ends on a higher tree of its species, so none begins at a species' highest.
    pairs = pairwise(sorted(arboretum))
    starts = [tree for tree, higher in pairs if tree.card.species == higher.card.species]
    for cards in rising_runs(arboretum, starts):
        species = cards[0].species
        if len(cards) >= 2 and cards[-1].species == species:
            path = path_through(cards)
            if path.points > best.get(species, NO_PATH).points:
                best[species] = path
    return tuple(best.values())
