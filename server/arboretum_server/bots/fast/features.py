"""One species as `hard`'s network sees it. Nothing here reads a hidden card.

Most features are zero, so they are listed as indexes (`picks`) and `amounts`. Changing any of them
means training the network again.
"""

from arboretum_server.bots.fast.jit import Record, inner
from arboretum_server.bots.fast.layout import FALLING, POINTS, PURE, RISING, SEATS
from arboretum_server.bots.fast.masks import ALL, COUNT, LOWEST, SUM
from arboretum_server.bots.fast.paths import reach
from arboretum_server.bots.fast.prospects import in_pile, known, weigh_claims, weigh_rights

# Feature 0 is always 1. The moment is the move just made.
_MOMENT, _PLAIN_SUMS, _DECK_SIZE, _DECK_LOW = 1, 6, 7, 8
_UNSEEN, _OWN_TOP, _OTHER_TOP, _UNDER_TOP, _OWN_RUN = 20, 28, 36, 44, 52
_OWN_PILE, _ALL_PILES = 60, 61
SHARED, PER_SEAT = 62, 30
FEATURES = SHARED + SEATS * PER_SEAT
TURN_ENDED = 4
"""A moment. Those before it are twice the draw's step, plus one if the card is still unseen."""


@inner
def _note(mind: Record, at: int, feature: int, amount: float) -> int:
    mind.picks[at], mind.amounts[at] = feature, amount
    return at + (amount != 0)


@inner
def _note_cards(mind: Record, at: int, first: int, cards: int) -> int:
    while cards:
        at = _note(mind, at, first + LOWEST[cards], 1.0)
        cards &= cards - 1
    return at


@inner
def describe(t: Record, mind: Record, me: int, species: int, moment: int) -> int:
    """Lists the features, after `look`, and returns how many there are."""
    at = _note(mind, 0, _MOMENT + moment, 1.0)
    at = _note(mind, at, _PLAIN_SUMS, 1.0 - t.one_cancels_eight)
    at = _note(mind, at, _DECK_SIZE, t.deck_size / (8 * t.players))
    at = _note(mind, at, _DECK_LOW + min(t.deck_size, 11), 1.0)
    unseen, tops, under, piled = t.unseen[species], 0, 0, 0
    for pile in range(t.players):
        tops |= in_pile(t, pile, 0, species)
        under |= in_pile(t, pile, 1, species)
        piled += t.pile_size[pile]
    at = _note(mind, at, _OWN_PILE, min(t.pile_size[me], 3) / 3)
    at = _note(mind, at, _ALL_PILES, min(piled, 8) / 4)
    own_top = in_pile(t, me, 0, species)
    at = _note_cards(mind, at, _UNSEEN, unseen)
    at = _note_cards(mind, at, _OWN_TOP, own_top)
    at = _note_cards(mind, at, _OTHER_TOP, tops & ~own_top)
    at = _note_cards(mind, at, _UNDER_TOP, under)
    at = _note_cards(mind, at, _OWN_RUN, t.outlook[me, species, PURE] >> 8 & ALL)

    weigh_claims(t, me, species, 0.4, 0.015)
    weigh_rights(t, 0.8)
    seat = me
    for later in range(t.players):
        first = SHARED + later * PER_SEAT
        cards, turns, right = known(t, me, seat, species), t.turns[seat], t.right[seat]
        lead, points = t.outlook[seat, species, PURE], t.outlook[seat, species, POINTS]
        sure = reach(t, seat, species, cards, turns)
        offered = reach(t, seat, species, cards | tops | under, turns) - sure
        possible = reach(t, seat, species, cards | unseen, turns) - sure
        soon = reach(t, seat, species, cards if seat == me else cards | unseen, min(turns, 1))
        at = _note_cards(mind, at, first, cards)
        amounts = (
            right * 1.0,
            t.claim[seat] / 10,
            points / 6,
            (soon - points) / 4,
            (sure - points) / 4,
            offered / 4,
            possible / 8,
            right * points / 4,
            right * (sure - points) / 4,
            right * possible / 8,
            right * offered / 4,
            COUNT[lead >> 8 & ALL] / 3,
            min(1, COUNT[t.planted[seat, species]]) * 1.0,
            COUNT[t.planted[seat, species]] / 3,
            (lead >> 20 & 3) / 3,
            (lead >> 18 & 3) / 3,
            COUNT[lead & cards] / 2,
            COUNT[lead & unseen] / 3,
            SUM[cards & ~lead] / 10,
            SUM[t.discarded[seat, species]] / 8 if seat != me else 0.0,
            t.share[seat] * 1.0,
            (t.outlook[seat, species, RISING] >> 24) / 24
            + (t.outlook[seat, species, FALLING] >> 24) / 24,
        )
        for offset in range(len(amounts)):
            at = _note(mind, at, first + 8 + offset, amounts[offset])
        seat = seat + 1 if seat + 1 < t.players else 0
    return at
