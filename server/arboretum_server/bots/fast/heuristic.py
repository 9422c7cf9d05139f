"""How `medium` judges a move: by the points that it expects to score, less its opponents'."""

from math import tanh

from arboretum_server.bots.fast.jit import Record, entry, inner
from arboretum_server.bots.fast.layout import DECK, FIRST_DRAW, NO_CARD, PLANT, POINTS, PURE
from arboretum_server.bots.fast.masks import ALL, COUNT, SUM
from arboretum_server.bots.fast.paths import reach, survey
from arboretum_server.bots.fast.placements import list_placements, offer
from arboretum_server.bots.fast.prospects import in_pile, known, look, weigh_claims, weigh_rights
from arboretum_server.bots.fast.table import flip, plant, put, take, uproot
from arboretum_server.bots.fast.weights import Weights


@inner
def _worth(t: Record, w: Weights, species: int) -> float:
    me = t.seat
    hand, unseen, lead = t.hand[me, species], t.unseen[species], t.outlook[me, species, PURE]
    gift = in_pile(t, me, 0, species) | in_pile(t, me, 1, species) if t.deck_size else 0
    gift *= t.step >= PLANT
    early = min(t.turns[me], 5) / 5
    weigh_claims(t, me, species, w.keeping, w.drawing)
    t.claim[me] -= w.spending * early * SUM[hand & lead & ALL]
    t.claim[(me + 1) % t.players] += w.gift_claim * SUM[gift]
    weigh_rights(t, w.caution)

    worth = early * (w.holding * SUM[hand] + w.holding_many * max(0, COUNT[hand] - 1))
    for seat in range(t.players):
        cards, turns = known(t, me, seat, species), t.turns[seat]
        points, sure = t.outlook[seat, species, POINTS], reach(t, seat, species, cards, turns)
        possible = reach(t, seat, species, cards | unseen, turns) - sure
        path = points + (w.in_hand + w.in_hand_early * early) * (sure - points)
        right = t.right[seat]
        if seat == me:
            path += w.unseen * early * possible
            if lead & (hand | unseen):
                room, trees = (lead >> 20 & 3) + (lead >> 18 & 3), COUNT[lead >> 8 & ALL]
                path += early * (w.room * room + w.run * min(3, trees) + w.long_run * (trees >= 3))
                path += early * w.openings * COUNT[lead & (hand | unseen)]
            worth += right * path
        else:
            path += w.threat * possible
            path += w.gift * (reach(t, seat, species, cards | gift, turns) - sure)
            worth -= w.denial * right * path / (t.players - 1)
    return float(worth)


@inner
def _standing(t: Record, w: Weights) -> float:
    total = 0.0
    for species in range(t.species):
        t.worth[species] = _worth(t, w, species)
        total += t.worth[species]
    return total


@inner
def _gain(t: Record, w: Weights, card: int) -> float:
    """What a card adds to the hand, after `_standing`. One that adds nothing is discarded."""
    species, unseen = card >> 3, t.unseen[card >> 3]
    flip(t, t.seat, card)
    t.unseen[species] &= ~(1 << (card & 7))
    after = _worth(t, w, species)
    flip(t, t.seat, card)
    t.unseen[species] = unseen
    return max(0.0, after - t.worth[species] - w.spare)


@inner
def _weigh_draws(t: Record, w: Weights, choices: Record) -> None:
    lead = _standing(t, w)
    if t.deck_size:
        gains, cards = 0.0, 0
        for card in range(8 * t.species):
            if t.unseen[card >> 3] >> (card & 7) & 1:
                gains, cards = gains + _gain(t, w, card), cards + 1
        timing = w.hurry * tanh(lead / 5) * (t.deck_size <= 5 * t.players)
        waiting = -t.turns[t.seat]
        for species in range(t.species):
            waiting += COUNT[t.hand[t.seat, species] & t.outlook[t.seat, species, PURE]]
        timing -= w.patience * max(0, waiting)
        if t.deck_size <= PLANT - t.step:
            timing += w.last_turn
        elif t.deck_size == 3:
            timing -= w.last_turn_given
        elif t.deck_size < 10:
            timing += w.even_deck * (1 - 2 * (t.deck_size & 1))
        offer(choices, DECK, gains / cards + w.deck + timing)
    for pile in range(t.players):
        if t.pile_size[pile]:
            gain = _gain(t, w, t.pile[pile, t.pile_size[pile] - 1])
            if t.step == FIRST_DRAW and t.pile_size[pile] > 1:
                gain += w.digging * _gain(t, w, t.pile[pile, t.pile_size[pile] - 2])
            offer(choices, pile + 1, gain)


@entry
def weigh_moves(t: Record, w: Weights, choices: Record, cells_per_card: int) -> None:
    me = t.seat
    choices.count = 0
    look(t, me, t.step < PLANT)
    if t.step < PLANT:
        _weigh_draws(t, w, choices)
        return
    list_placements(t, choices, cells_per_card)
    # The discard will cover the pile's top card.
    t.pile[me, t.pile_size[me]] = NO_CARD
    t.pile_size[me] += 1
    for at in range(choices.placements):
        placement = choices.placement[at]
        planted = placement & NO_CARD
        if planted != NO_CARD:
            plant(t, me, planted, placement >> 14)
        standing = _standing(t, w)
        for held in range(choices.cards):
            card = choices.card[held]
            if card != planted:
                kept = t.worth[card >> 3]
                put(t, me, me, card)
                offer(choices, placement | card << 7, standing - kept + _worth(t, w, card >> 3))
                take(t, me, me)
        if planted != NO_CARD:
            uproot(t, me)
    t.pile_size[me] -= 1
    survey(t, me)
