"""The easy bot: it grows paths one tree at a time, and keeps the cards that let it score them.

It pays no attention to its opponents.
"""

from collections import Counter
from random import Random

from arboretum_server.rules.arboretum import Arboretum, Tree, free_cells
from arboretum_server.rules.cards import Cards, Species, without
from arboretum_server.rules.commands import Action, Discard, Draw, Plant
from arboretum_server.rules.paths import path_through, rising_runs
from arboretum_server.rules.sight import View
from arboretum_server.rules.turn import legal_actions

_SAFE_HAND_SUM = 13
_WORTH_TAKING = 1.5
"""How much a pile's top card must add, to be preferred to an unknown card from the deck."""


def choose(view: View, chance: Random) -> Action:
    assert view.seat is not None, "a bot plays a seat"
    game = view.game
    hand, _, arboretum, _ = game.seat(view.seat)
    promise = _promise(arboretum)

    def worth(action: Action) -> float:
        match action:
            case Plant(card, cell):
                return _worth(_promise((*arboretum, Tree(card, cell))), without(hand, card))
            case Discard(card):
                return _worth(promise, without(hand, card))
            case Draw(pile):
                if pile is None:
                    return _worth(promise, hand) + _WORTH_TAKING
                card = game.seat(pile).pile[-1]
                planted = max(worth_with(Tree(card, cell)) for cell in free_cells(arboretum))
                return max(planted, _worth(promise, (*hand, card)))

    def worth_with(tree: Tree) -> float:
        return _worth(_promise((*arboretum, tree)), hand)

    actions = legal_actions(view)
    chance.shuffle(actions)
    return max(actions, key=worth)


def _promise(arboretum: Arboretum) -> dict[Species, float]:
    """For each species, the points that its best run has or is on the way to."""
    promise: dict[Species, float] = {}
    for cards in rising_runs(arboretum):
        species, room = cards[0].species, 8 - cards[-1].value
        points = path_through(cards).points
        if len(cards) > 1 and cards[-1].species == species:
            value = points + 0.25 * room
        else:
            value = (0.5 * points + 0.15 * room) if room else 0.3
        promise[species] = max(value, promise.get(species, 0))
    return promise


def _worth(promise: dict[Species, float], hand: Cards) -> float:
    sums: Counter[Species] = Counter()
    for card in hand:
        sums[card.species] += card.value
    expected = sum(
        points * (0.3 + 0.7 * min(1, sums[species] / _SAFE_HAND_SUM))
        for species, points in promise.items()
    )
    # Cards of a species that is being grown may extend its path later.
    return expected + 0.2 * sum(card.species in promise for card in hand)
