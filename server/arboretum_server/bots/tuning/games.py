"""Whole games in compiled code, some hundreds a second."""

from math import exp

import numpy as np

from arboretum_server.bots.fast.features import TURN_ENDED, describe
from arboretum_server.bots.fast.heuristic import weigh_moves
from arboretum_server.bots.fast.jit import Array, Record, entry, records
from arboretum_server.bots.fast.layout import DECK, OVER, PLANT, TABLE
from arboretum_server.bots.fast.network import appraise
from arboretum_server.bots.fast.placements import best_choice
from arboretum_server.bots.fast.policy import QUICK_CELLS, QUICK_DISCARDS, rate_moves
from arboretum_server.bots.fast.table import play
from arboretum_server.bots.fast.weights import Weights
from arboretum_server.rules.cards import HAND_SIZE, species_in_play


def deals(chance: np.random.Generator, players: int, count: int) -> Array:
    """New games, one in seven with plain sums. Seat 0 starts."""
    tables = records(TABLE, count)
    species, games = len(species_in_play(players)), np.arange(count)
    tables["players"], tables["species"] = players, species
    tables["one_cancels_eight"] = chance.random(count) > 1 / 7
    cards = chance.permuted(np.tile(np.arange(8 * species), (count, 1)), axis=1)
    tables["deck"][:, : 8 * species] = cards
    tables["deck_size"] = 8 * species - HAND_SIZE * players
    for dealt in range(HAND_SIZE * players):
        card = cards[:, -1 - dealt]
        tables["hand"][games, dealt % players, card >> 3] |= (1 << (card & 7)).astype("i2")
    return tables


@entry
def heuristic_games(tables: Array, one: Weights, rest: Weights, choices: Record) -> float:
    """The share of wins of `one`, which moves on by a seat with each game."""
    wins = 0.0
    for game in range(len(tables)):
        t = tables[game]
        while t.step != OVER:
            weigh_moves(t, one if t.seat == game % t.players else rest, choices, QUICK_CELLS)
            play(t, choices.move[best_choice(choices)])
        wins += t.won[game % t.players]
    return wins / len(tables)


@entry
def network_games(tables: Array, net: Record, rest: Weights, mind: Record, c: Record) -> float:
    """The share of wins of the network alone, with no search, against the heuristic."""
    wins = 0.0
    for game in range(len(tables)):
        t = tables[game]
        while t.step != OVER:
            if t.seat == game % t.players:
                rate_moves(t, net, mind, c, QUICK_CELLS, QUICK_DISCARDS)
            else:
                weigh_moves(t, rest, c, QUICK_CELLS)
            play(t, c.move[best_choice(c)])
        wins += t.won[game % t.players]
    return wins / len(tables)


@entry
def self_play(
    tables: Array, net: Record, mind: Record, c: Record, noise: Array, seen: Array, notes: Array
) -> int:
    """Plays the network against itself, and returns the number of moves.

    For each move, `seen` gets the mover's features after it, and `notes` gets a row of NOTES.
    Adding `noise` to the log odds makes it try moves that it thinks a little worse.
    """
    moves = drawn = 0
    for game in range(len(tables)):
        t = tables[game]
        while t.step != OVER:
            me, step, note = t.seat, t.step, notes[moves]
            rate_moves(t, net, mind, c, QUICK_CELLS, QUICK_DISCARDS)
            note.step, note.deck_size = step, t.deck_size
            note.best = 1 / (1 + exp(-c.worth[best_choice(c)]))
            for at in range(c.count):
                c.worth[at] += noise[drawn % len(noise)] * (3 if step < PLANT else 1)
                drawn += 1
            move = c.move[best_choice(c)]
            blind = step < PLANT and move == DECK
            moment = 2 * step + blind if step < PLANT else TURN_ENDED
            if blind:
                t.deck_size -= 1
            else:
                play(t, move)
            note.chosen = 1 / (1 + exp(-appraise(t, net, mind, me, moment, step < PLANT)))
            note.game, note.seat = game, me
            for species in range(t.species):
                for at in range(describe(t, mind, me, species, moment)):
                    seen[moves, species, mind.picks[at]] = mind.amounts[at]
                note.unseen[species] = t.unseen[species]
                for later in range(1, t.players):
                    note.hands[species, later - 1] = t.hand[(me + later) % t.players, species]
            if blind:
                t.deck_size += 1
                play(t, move)
            moves += 1
    return moves


@entry
def look_back(tables: Array, notes: Array, carry: float) -> None:
    """Sets each move's target, by TD(lambda): its seat's later estimates, and then the result."""
    for at in range(len(notes) - 1, -1, -1):
        note = notes[at]
        t = tables[note.game]
        note.target = t.won[note.seat]
        # The luck that followed the next move counts. Its having been an experiment doesn't.
        t.won[note.seat] = note.best + carry * (note.target - note.chosen)


NOTES = np.dtype(
    [
        ("game", "i8"),
        ("seat", "i8"),
        ("step", "i8"),
        ("deck_size", "i8"),
        ("best", "f4"),
        ("chosen", "f4"),
        ("target", "f4"),
        ("unseen", "u1", 10),
        ("hands", "u1", (10, 3)),
    ],
    align=True,
)
