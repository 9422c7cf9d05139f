"""The network's opinion of each move, with no looking ahead. It reads no hidden card."""

from arboretum_server.bots.fast.features import TURN_ENDED
from arboretum_server.bots.fast.jit import Record, entry, inner
from arboretum_server.bots.fast.layout import DECK, NO_CARD, PLANT
from arboretum_server.bots.fast.network import (
    CHANGED,
    DISCARDED,
    NARROW,
    SPARE,
    appraise,
    log_odds,
    summarise,
)
from arboretum_server.bots.fast.placements import list_placements, offer
from arboretum_server.bots.fast.table import plant, put, take, uproot

QUICK_CELLS, QUICK_DISCARDS = 2, 4
"""How many cells for each card, and how many discards, a simulated player considers."""


@entry
def rate_moves(
    t: Record, net: Record, mind: Record, choices: Record, cells_per_card: int, discards: int
) -> None:
    """Fills `choices` with moves, and the log odds of winning after each."""
    me = t.seat
    choices.count = 0
    if t.step >= PLANT:
        list_placements(t, choices, cells_per_card)
        _rate_plantings(t, net, mind, choices, discards)
        return
    if t.deck_size:
        t.deck_size -= 1
        offer(choices, DECK, appraise(t, net, mind, me, 2 * t.step + 1, t.step < PLANT))
        t.deck_size += 1
    for pile in range(t.players):
        if t.pile_size[pile]:
            card = take(t, me, pile)
            offer(choices, pile + 1, appraise(t, net, mind, me, 2 * t.step, t.step < PLANT))
            put(t, me, pile, card)


@inner
def _rate_plantings(t: Record, net: Record, mind: Record, choices: Record, discards: int) -> None:
    me = t.seat
    # The discard will cover the pile's top card, whichever it is.
    t.pile[me, t.pile_size[me]] = NO_CARD
    t.pile_size[me] += 1
    appraise(t, net, mind, me, TURN_ENDED, t.step < PLANT)
    for unit in range(NARROW):
        mind.whole[unit] = mind.trial[unit]
    for species in range(t.species):
        for kind in range(4):
            mind.outlook[species, kind] = t.outlook[me, species, kind]
    for held in range(choices.cards):
        card = choices.card[held]
        _summarise_discard(t, net, mind, card, DISCARDED + held)
        mind.spare_worth[held] = _with_row(net, mind, card >> 3, DISCARDED + held)
    for held in range(choices.cards):
        better = 0
        for other in range(choices.cards):
            better += mind.spare_worth[other] > mind.spare_worth[held]
        mind.worth_discarding[held] = better < discards

    for at in range(choices.placements):
        _rate_placement(t, net, mind, choices, choices.placement[at])
    t.pile_size[me] -= 1
    for species in range(t.species):
        for kind in range(4):
            t.outlook[me, species, kind] = mind.outlook[species, kind]


@inner
def _rate_placement(t: Record, net: Record, mind: Record, choices: Record, placement: int) -> None:
    me, planted = t.seat, placement & NO_CARD
    if planted != NO_CARD:
        plant(t, me, planted, placement >> 14)
    for unit in range(NARROW):
        mind.whole[unit] = 0
    for species in range(t.species):
        changed = species == planted >> 3
        for kind in range(4):
            changed |= mind.outlook[species, kind] != t.outlook[me, species, kind]
        mind.changed[species] = changed
        row = species + CHANGED * changed
        if changed:
            summarise(t, net, mind, me, species, TURN_ENDED, row)
        for unit in range(NARROW):
            mind.whole[unit] += mind.summary[row, unit]
    for held in range(choices.cards):
        card = choices.card[held]
        if card != planted and mind.worth_discarding[held]:
            old, new = card >> 3, DISCARDED + held
            if mind.changed[old]:
                old, new = old + CHANGED, SPARE
                _summarise_discard(t, net, mind, card, new)
            offer(choices, placement | card << 7, _with_row(net, mind, old, new))
    if planted != NO_CARD:
        uproot(t, me)


@inner
def _summarise_discard(t: Record, net: Record, mind: Record, card: int, row: int) -> None:
    me = t.seat
    t.pile_size[me] -= 1
    put(t, me, me, card)
    summarise(t, net, mind, me, card >> 3, TURN_ENDED, row)
    take(t, me, me)
    t.pile[me, t.pile_size[me]] = NO_CARD
    t.pile_size[me] += 1


@inner
def _with_row(net: Record, mind: Record, old: int, new: int) -> float:
    for unit in range(NARROW):
        mind.trial[unit] = mind.whole[unit] - mind.summary[old, unit] + mind.summary[new, unit]
    return log_odds(net, mind)
