"""A card's letter that may be the initial of a species in the writer's language.

For a Czech, D7 may be our dogwood or "dub", the oak, and V3 can only be "vrba", the willow.
"""

import re
from collections.abc import Iterable, Mapping

from arboretum_server.notation.prose.vocabulary import Vocabulary, plain
from arboretum_server.rules.cards import HIDDEN
from arboretum_server.rules.sight import View

# After a space, a small letter is more likely a preposition, and a number may begin a cell.
_CARD = re.compile(r"(?<![\w'])([^\W\d_])(?:-?|(?<![a-z]) (?![1-8] ?, ?-?[0-9]))([1-8])\b")
_MOST_IN_DOUBT = 5

Swaps = Mapping[str, str]
"""Our names for cards, by how they were typed, such as "O7" by "d7"."""


def ways_to_read(text: str, view: View | None, languages: Iterable[Vocabulary]) -> list[Swaps]:
    """The first takes every card as typed, unless only the other card is at hand."""
    initials = [each.initials for each in languages if each.initials]
    if not (initials and view and view.seat):
        return [{}]
    own = view.game.seat(view.seat)
    cards = [*own.hand, *(tree.card for tree in own.arboretum)]
    cards += [card for seat in view.game.seats for card in seat.pile[-2:]]
    at_hand = {str(card) for card in cards if card != HIDDEN}
    swaps = {
        typed: card
        for typed in map(_typed, _CARD.finditer(text))
        for each in initials
        if (card := f"{each.get(typed[:-1], '')}{typed[-1]}") in at_hand
    }
    in_doubt = [typed for typed in swaps if typed.upper() in at_hand][:_MOST_IN_DOUBT]
    needed = {typed: card for typed, card in swaps.items() if typed.upper() not in at_hand}
    singly = [needed | {typed: swaps[typed]} for typed in in_doubt]
    return [needed, *singly, swaps] if len(singly) > 1 else [needed, *singly]


def swapped(line: str, swaps: Swaps) -> str:
    return _CARD.sub(lambda card: swaps.get(_typed(card), card[0]), line) if swaps else line


def _typed(card: re.Match[str]) -> str:
    return plain(card[1]) + card[2]
