"""Turning the network's estimates into true chances.

It learns from the best of its own guesses, so it is too hopeful, the more so the longer the game
has to run. That is harmless in choosing a move, but not in a figure that a player reads.
"""

import json
from functools import cache
from importlib.resources import files

import numpy as np

from arboretum_server.bots.fast.jit import Array
from arboretum_server.rules.cards import HAND_SIZE, cards_in_play


def calibrated(estimates: Array, players: int, deck_size: int | Array) -> Array:
    """With an empty deck nothing changes, nor does a sure win or loss."""
    log_odds, terms = terms_of(estimates, players, deck_size)
    chances = 1 / (1 + np.exp(-log_odds - (terms * _weights(players)).sum(-1)))
    return np.where((estimates == 0) | (estimates == 1), estimates, chances)


def terms_of(estimates: Array, players: int, deck_size: int | Array) -> tuple[Array, Array]:
    """The estimates as log odds, and the terms whose weighted sum corrects those."""
    estimates = np.clip(estimates.astype(float), 1e-6, 1 - 1e-6)
    log_odds = np.log(estimates / (1 - estimates))
    left = np.zeros_like(log_odds) + deck_size / (len(cards_in_play(players)) - HAND_SIZE * players)
    return log_odds, np.stack([left, left**2, left * log_odds], -1)


@cache
def _weights(players: int) -> Array:
    file = files("arboretum_server.bots").joinpath(f"weights/chances-{players}.json")
    return np.array(json.loads(file.read_text()))
