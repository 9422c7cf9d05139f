"""What one seat can tell of the game's end, from its own hand and what is public."""

from math import sqrt

from arboretum_server.bots.fast.jit import Record, inner
from arboretum_server.bots.fast.masks import ALL, COUNT, EIGHT, ONE, SQUARES, SUM
from arboretum_server.rules.cards import HAND_SIZE


@inner
def look(t: Record, me: int, to_plant: bool) -> None:
    """Notes the unseen cards, and for each seat its share of them and its likely turns."""
    unseen = 0
    for species in range(t.species):
        seen = t.hand[me, species]
        for seat in range(t.players):
            seen |= t.shown[seat, species] | t.planted[seat, species] | t.discarded[seat, species]
        t.unseen[species] = ALL & ~seen
        unseen += COUNT[ALL & ~seen]
    # A turn takes about 1.6 cards from the deck.
    turns = (5 * t.deck_size + 7) // 8
    for later in range(1, t.players + 1):
        seat = (me + later) % t.players
        hidden = HAND_SIZE
        for species in range(t.species):
            hidden -= COUNT[t.shown[seat, species]]
        t.share[seat] = hidden / max(unseen, 1) if seat != me else 0.0
        t.turns[seat] = min(8, (turns + t.players - later) // t.players + (to_plant and seat == me))


@inner
def known(t: Record, me: int, seat: int, species: int) -> int:
    """The cards that `me` knows to be in a seat's hand."""
    return int(t.hand[me, species] if seat == me else t.shown[seat, species])


@inner
def in_pile(t: Record, pile: int, depth: int, species: int) -> int:
    """The card so deep in a pile, as a mask, if it is of this species."""
    if t.pile_size[pile] <= depth:
        return 0
    card = t.pile[pile, t.pile_size[pile] - 1 - depth]
    return int((card >> 3 == species) << (card & 7))


@inner
def weigh_claims(t: Record, me: int, species: int, keeping: float, drawing: float) -> None:
    """Estimates each hand's final sum, and the variance of that.

    `keeping` is how much likelier a seat is to hold a species that it has planted. `drawing` is
    the chance that a given unseen card joins a given hand in one turn.
    """
    unseen, ones = t.unseen[species], 0.0
    for seat in range(t.players):
        odds = t.share[seat] * (1 + keeping * (t.planted[seat, species] != 0))
        chance = min(max(t.share[seat], 0.9), odds + drawing * t.turns[seat])
        cards = known(t, me, seat, species)
        t.claim[seat] = SUM[cards] + chance * SUM[unseen]
        t.doubt[seat] = chance * (1 - chance) * SQUARES[unseen] + t.turns[seat]
        # Until `weigh_rights`, this is the chance that the seat holds the 1.
        t.right[seat] = (cards & ONE) + chance * (unseen & ONE)
        ones += t.right[seat]
    if t.one_cancels_eight:
        for seat in range(t.players):
            eight = 1.0 if known(t, me, seat, species) & EIGHT else t.share[seat] * (unseen >> 7)
            cancelled = eight * min(1.0, ones - t.right[seat])
            t.claim[seat] -= 8 * cancelled
            t.doubt[seat] += 32 * cancelled * (1 - cancelled)


@inner
def weigh_rights(t: Record, caution: float) -> None:
    """From the claims, each seat's chance of the right to score."""
    for seat in range(t.players):
        t.right[seat] = 1
    for seat in range(t.players):
        for other in range(seat):
            lead = t.claim[seat] - t.claim[other]
            doubt = caution * (t.doubt[seat] + t.doubt[other]) + 0.01
            # A tie is good for both.
            t.right[seat] *= 0.5 + 0.5 * (0.5 + lead) / sqrt((0.5 + lead) ** 2 + doubt)
            t.right[other] *= 0.5 + 0.5 * (0.5 - lead) / sqrt((0.5 - lead) ** 2 + doubt)
