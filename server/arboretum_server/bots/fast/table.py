"""The rules again, for speed. Tests hold them to the rules engine. No move is checked here."""

from arboretum_server.bots.fast.jit import Record, entry, inner
from arboretum_server.bots.fast.layout import DECK, FIRST_DRAW, NO_CARD, OVER, PLANT, POINTS
from arboretum_server.bots.fast.masks import EIGHT, ONE, SUM
from arboretum_server.bots.fast.paths import survey


@inner
def planting(card: int, cell: int, discard: int) -> int:
    """The second half of a turn as one move. The card is NO_CARD if the tree already stands."""
    return card | discard << 7 | cell << 14


@inner
def flip(t: Record, seat: int, card: int) -> None:
    """Puts a card into a hand, or takes it out."""
    t.hand[seat, card >> 3] ^= 1 << (card & 7)


@inner
def plant(t: Record, seat: int, card: int, cell: int) -> None:
    tree = t.trees[seat]
    t.tree_card[seat, tree], t.tree_cell[seat, tree] = card, cell
    t.trees[seat] = t.grid[seat, cell] = tree + 1
    t.planted[seat, card >> 3] ^= 1 << (card & 7)
    flip(t, seat, card)
    survey(t, seat)


@inner
def uproot(t: Record, seat: int) -> None:
    """Takes back the last `plant`, but leaves the outlook stale."""
    t.trees[seat] -= 1
    card = t.tree_card[seat, t.trees[seat]]
    t.grid[seat, t.tree_cell[seat, t.trees[seat]]] = 0
    t.planted[seat, card >> 3] ^= 1 << (card & 7)
    flip(t, seat, card)


@inner
def take(t: Record, seat: int, pile: int) -> int:
    t.pile_size[pile] -= 1
    card: int = t.pile[pile, t.pile_size[pile]]
    t.discarded[pile, card >> 3] ^= 1 << (card & 7)
    flip(t, seat, card)
    return card


@inner
def put(t: Record, seat: int, pile: int, card: int) -> None:
    t.pile[pile, t.pile_size[pile]] = card
    t.pile_size[pile] += 1
    t.discarded[pile, card >> 3] ^= 1 << (card & 7)
    flip(t, seat, card)


@entry
def play(t: Record, move: int) -> None:
    seat = t.seat
    if t.step < PLANT:
        t.step += 1
        if move == DECK:
            t.deck_size -= 1
            flip(t, seat, t.deck[t.deck_size])
        else:
            card = take(t, seat, move - 1)
            t.shown[seat, card >> 3] |= 1 << (card & 7)
        return
    if move & NO_CARD != NO_CARD:
        plant(t, seat, move & NO_CARD, move >> 14)
    put(t, seat, seat, move >> 7 & NO_CARD)
    for species in range(t.species):
        t.shown[seat, species] &= t.hand[seat, species]
    t.seat, t.step = (seat + 1) % t.players, FIRST_DRAW
    if not t.deck_size:
        t.step = OVER
        score(t)


@inner
def score(t: Record) -> None:
    """Players who share a win get equal parts of it."""
    for seat in range(t.players):
        t.total[seat] = t.won[seat] = 0
    for species in range(t.species):
        held = highest = 0
        for seat in range(t.players):
            held |= t.hand[seat, species]
        for seat in range(t.players):
            hand = t.hand[seat, species]
            cancelled = t.one_cancels_eight and held & ~hand & ONE
            t.scored[seat, species] = SUM[hand & ~EIGHT if cancelled else hand]
            highest = max(highest, t.scored[seat, species])
        for seat in range(t.players):
            points = t.outlook[seat, species, POINTS] * (t.scored[seat, species] == highest)
            t.scored[seat, species] = points
            t.total[seat] += points
            # A species planted is the tie-break, so all of them weigh less than a point.
            t.won[seat] += 16 * points + (t.planted[seat, species] != 0)
    best, winners = 0.0, 0
    for seat in range(t.players):
        best = max(best, t.won[seat])
    for seat in range(t.players):
        winners += t.won[seat] == best
    for seat in range(t.players):
        t.won[seat] = (t.won[seat] == best) / winners


@entry
def survey_all(t: Record) -> None:
    for seat in range(t.players):
        survey(t, seat)
