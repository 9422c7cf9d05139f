"""How a seat stands for the right to score each species, by what it may see."""

from enum import IntEnum, auto
from functools import lru_cache
from itertools import repeat
from typing import NamedTuple

from arboretum_server.rules.arboretum import Arboretum
from arboretum_server.rules.cards import VALUES, Cards, Species, species_in_play
from arboretum_server.rules.sight import View

_Values = int
"""Some cards of one species: bit N stands for the value N."""
_ALL, _ONE, _EIGHT = sum(1 << value for value in VALUES), 1 << 1, 1 << 8
_SUMS = [sum(value for value in VALUES if values >> value & 1) for values in range(_ALL + 1)]


class Prospect(IntEnum):
    CERTAIN = auto()
    """If the seat keeps its cards, no opponent can gather more."""
    OPEN = auto()
    LOST = auto()
    """If an opponent keeps the cards that they were seen to take, the seat can't match them."""


class Right(NamedTuple):
    species: Species
    prospect: Prospect
    hand_sum: int


def rights(view: View) -> list[Right]:
    game = view.game
    if view.seat is None or game.turn is None:
        return []
    players = len(game.seats)
    held = [_by_species(seat.hand, players) for seat in game.seats]
    own, shown = held.pop(view.seat - 1), zip(*held, strict=True)
    in_play = _unplanted(tuple([seat.arboretum for seat in game.seats]))
    option = repeat(game.setup.options.one_cancels_eight)
    return list(map(_right, species_in_play(players), own, shown, in_play, option))


@lru_cache(maxsize=2048)
def _by_species(cards: Cards, players: int) -> list[_Values]:
    found = dict.fromkeys(species_in_play(players), 0)
    for species, value in cards:
        if species in found:
            found[species] |= 1 << value
    return list(found.values())


@lru_cache(maxsize=1024)
def _unplanted(arboretums: tuple[Arboretum, ...]) -> list[_Values]:
    planted = tuple([tree.card for trees in arboretums for tree in trees])
    return [_ALL & ~values for values in _by_species(planted, len(arboretums))]


@lru_cache(maxsize=32768)
def _right(
    species: Species,
    own: _Values,
    shown: tuple[_Values, ...],
    in_play: _Values,
    one_cancels_eight: bool,
) -> Right:
    def worth(hand: _Values) -> int:
        """Against an opponent who holds all the rest."""
        cancelled = one_cancels_eight and hand & _EIGHT and in_play & ~hand & _ONE
        return _SUMS[hand] - (8 if cancelled else 0)

    if worth(own) >= worth(in_play & ~own):
        prospect = Prospect.CERTAIN
    elif max(map(worth, shown)) > worth(in_play & ~sum(shown)):
        prospect = Prospect.LOST
    else:
        prospect = Prospect.OPEN
    return Right(species, prospect, _SUMS[own])
