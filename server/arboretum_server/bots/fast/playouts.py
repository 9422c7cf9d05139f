"""Guessing the hidden cards, and playing a move out in each guess."""

from math import exp

from arboretum_server.bots.fast.jit import Array, Record, entry, inner
from arboretum_server.bots.fast.layout import OVER, PLANT
from arboretum_server.bots.fast.masks import COUNT
from arboretum_server.bots.fast.placements import best_choice
from arboretum_server.bots.fast.policy import QUICK_CELLS, QUICK_DISCARDS, rate_moves
from arboretum_server.bots.fast.prospects import look
from arboretum_server.bots.fast.table import flip, play
from arboretum_server.rules.cards import HAND_SIZE

_SWAPS_PER_CARD = 40


@inner
def _random(state: Array) -> float:
    """From 0 up to 1. It is Knuth's 64-bit linear congruential generator."""
    state[0] = state[0] * 6364136223846793005 + 1442695040888963407
    return float((state[0] >> 32 & 0xFFFFFFFF) / 2**32)


@inner
def _holder(t: Record, position: int) -> int:
    """Who gets the card at this place among the unseen: a seat, or `players` for the deck."""
    position -= t.deck_size
    for seat in range(t.players):
        if position >= 0 and seat != t.seat:
            position -= HAND_SIZE
            for species in range(t.species):
                position += COUNT[t.shown[seat, species]]
            if position < 0:
                return seat
    return int(t.players)


@entry
def deal_unseen(t: Record, log_odds: Array, state: Array) -> None:
    """Deals the cards that the mover hasn't seen, favouring the likelier hands.

    `log_odds` is by seat and card, with a row of zeros for the deck after the seats' rows.
    """
    look(t, t.seat, t.step < PLANT)
    count = 0
    for card in range(8 * t.species):
        if t.unseen[card >> 3] >> (card & 7) & 1:
            other = int(_random(state) * (count + 1))
            t.deck[count] = t.deck[other]
            t.deck[other] = card
            t.holder[count] = _holder(t, count)
            count += 1
    # Metropolis swaps, which leave every hand its size.
    for _ in range(_SWAPS_PER_CARD * (count - t.deck_size)):
        a = t.deck_size + int(_random(state) * (count - t.deck_size))
        b = int(_random(state) * count)
        gain = log_odds[t.holder[a], t.deck[b]] - log_odds[t.holder[a], t.deck[a]]
        gain += log_odds[t.holder[b], t.deck[a]] - log_odds[t.holder[b], t.deck[b]]
        if _random(state) < exp(gain):
            t.deck[a], t.deck[b] = t.deck[b], t.deck[a]
    for position in range(t.deck_size, count):
        flip(t, t.holder[position], t.deck[position])


@entry
def play_out(
    tables: Array,
    net: Record,
    mind: Record,
    choices: Record,
    log_odds: Array,
    state: Array,
    moves: Array,
    horizon: int,
    results: Array,
) -> int:
    """Fills `results`, by guess and move, with the mover's wins. Returns the turns simulated.

    `tables` is the position and two spares. All moves meet the same guesses, so that luck cancels.
    Each simulated player sees only its own hand. After `horizon` more turns of the mover's own,
    the network's estimate stands for the result.
    """
    me, turns = tables[0].seat, 0
    for guess in range(len(results)):
        tables[1] = tables[0]
        deal_unseen(tables[1], log_odds, state)
        for at in range(len(moves)):
            tables[2] = tables[1]
            t = tables[2]
            left = horizon + (t.step < PLANT)
            play(t, moves[at])
            while t.step != OVER:
                rate_moves(t, net, mind, choices, QUICK_CELLS, QUICK_DISCARDS)
                best = best_choice(choices)
                turns += t.step == PLANT
                left -= t.step == PLANT and t.seat == me
                if not left and t.deck_size:
                    results[guess, at] = 1 / (1 + exp(-choices.worth[best]))
                    break
                play(t, choices.move[best])
            if t.step == OVER:
                results[guess, at] = t.won[me]
    return turns
