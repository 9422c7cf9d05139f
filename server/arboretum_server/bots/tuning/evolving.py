"""Tuning `medium`'s weights by self-play, with an evolution strategy."""

import numpy as np

from arboretum_server.bots.fast.jit import records
from arboretum_server.bots.fast.layout import CHOICES
from arboretum_server.bots.fast.weights import Weights
from arboretum_server.bots.tuning.games import deals, heuristic_games

_TRIALS, _DEALS = 60, 4
_SPREAD, _PACE = 0.4, 0.1
_SIGNED = ("in_hand_early", "long_run", "holding_many", "spending", "deck", "hurry", "even_deck")
_SCALE = np.abs(np.array(Weights()))
_FLOOR = np.array([-np.inf if name in _SIGNED else 0 for name in Weights._fields])


def evolve(weights: Weights, players: int, rounds: int, chance: np.random.Generator) -> Weights:
    """Plays opposite changes to the weights against each other, and moves towards the winners."""
    choices, centre = records(CHOICES, 1)[0], np.array(weights)
    history = []
    for _ in range(rounds):
        scale = _SPREAD * (_SCALE + np.abs(centre)) / 2
        step = np.zeros_like(centre)
        for change in chance.normal(0, scale, (_TRIALS, len(centre))):
            more, less = (
                Weights(*np.maximum(centre + c, _FLOOR).tolist()) for c in (change, -change)
            )
            # Each deal is played from every seat.
            tables = np.repeat(deals(chance, players, _DEALS), players)
            step += change * (heuristic_games(tables, more, less, choices) - 1 / players)
        centre = np.maximum(centre + step * _PACE, _FLOOR)
        history.append(centre)
    # Each round is noisy, and their mean much less so.
    return Weights(*np.mean(history[rounds // 2 :], axis=0).round(3).tolist())
