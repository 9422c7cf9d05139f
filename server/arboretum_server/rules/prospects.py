"""How a seat stands for the right to score each species, by what it may see."""

from enum import Enum, auto
from functools import lru_cache
from typing import NamedTuple

from arboretum_server.rules.cards import VALUES, Cards, Species, species_in_play
from arboretum_server.rules.sight import View

_Values = frozenset[int]


class Prospect(Enum):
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
    planted = [_by_species(tuple(tree.card for tree in seat.arboretum)) for seat in game.seats]
    held = [_by_species(seat.hand) for seat in game.seats]
    own = held.pop(view.seat - 1)
    return [
        _right(
            species,
            own[species],
            tuple(hand[species] for hand in held),
            tuple(trees[species] for trees in planted),
            game.setup.options.one_cancels_eight,
        )
        for species in species_in_play(len(game.seats))
    ]


@lru_cache(maxsize=1024)
def _by_species(cards: Cards) -> dict[Species, _Values]:
    return {kind: frozenset(c.value for c in cards if c.species == kind) for kind in Species}


@lru_cache(maxsize=8192)
def _right(
    species: Species,
    own: _Values,
    shown: tuple[_Values, ...],
    planted: tuple[_Values, ...],
    one_cancels_eight: bool,
) -> Right:
    def worth(hand: _Values, against: _Values) -> int:
        return sum(hand) - 8 * (one_cancels_eight and 8 in hand and 1 in against)

    in_play = frozenset(VALUES).difference(*planted)
    others, within_reach = in_play - own, in_play.difference(*shown)
    best = worth(within_reach, in_play - within_reach)
    if worth(own, others) >= worth(others, own):
        prospect = Prospect.CERTAIN
    elif any(worth(hand, in_play - hand) > best for hand in shown):
        prospect = Prospect.LOST
    else:
        prospect = Prospect.OPEN
    return Right(species, prospect, sum(own))
