"""The same game again, with the cards that one viewer never saw in other places.

What counts as seen is worked out here from the rulebook, and not by asking `see`.
"""

from dataclasses import replace
from random import Random

from arboretum_server.rules.cards import cards_in_play
from arboretum_server.rules.events import Created, Dealt, Discarded, Drew, Planted


def reshuffled(events, viewer, seed):
    seen = set()
    for event in events:
        match event:
            case Dealt(hands, piles):
                seen |= {card for pile in piles for card in pile}
                seen |= set(hands[viewer - 1]) if viewer else set()
            case Drew(seat, card, pile) if seat == viewer or pile:
                seen.add(card)
            case Planted(_, card) | Discarded(_, card):
                seen.add(card)
    unseen = [card for card in cards_in_play(len(events[0].setup.places)) if card not in seen]
    swap = dict(zip(unseen, Random(seed).sample(unseen, len(unseen)), strict=True))

    def swapped(cards):
        return tuple(swap.get(card, card) for card in cards)

    def rewrite(event):
        match event:
            case Created(setup):
                return Created(setup._replace(seed=b"another seed"))
            case Dealt(hands, _, deck):
                return replace(event, hands=tuple(map(swapped, hands)), deck=swapped(deck))
            case Drew(_, card):
                return event._replace(card=swap.get(card, card))
        return event

    return [rewrite(event) for event in events]
