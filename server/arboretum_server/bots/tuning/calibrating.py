"""Fitting the correction in `bots.chances` to what happens in the network's own games."""

import numpy as np

from arboretum_server.bots.chances import terms_of
from arboretum_server.bots.fast.jit import Array
from arboretum_server.bots.fast.layout import PLANT
from arboretum_server.bots.search import network
from arboretum_server.bots.tuning.learning import GAMES_PER_ROUND, play_round


def observe(players: int, games: int, chance: np.random.Generator) -> tuple[Array, Array, Array]:
    """For each turn: the estimate, the deck's size, and the mover's share of the win."""
    rounds = []
    for _ in range(games // GAMES_PER_ROUND):
        tables, _, notes = play_round(network(players), players, 0, chance)
        turns = notes[notes["step"] == PLANT]
        won = tables["won"][turns["game"], turns["seat"]]
        rounds.append([turns["best"], turns["deck_size"], won])
    estimates, deck_sizes, wins = np.concatenate(rounds, axis=1)
    return estimates, deck_sizes, wins


def fit(players: int, estimates: Array, deck_sizes: Array, wins: Array) -> list[float]:
    """A logistic regression, by Newton's method."""
    log_odds, terms = terms_of(estimates, players, deck_sizes)
    weights = np.zeros(terms.shape[1])
    for _ in range(10):
        chances = 1 / (1 + np.exp(-log_odds - terms @ weights))
        curvature = terms.T * (chances * (1 - chances)) @ terms
        weights += np.linalg.solve(curvature, terms.T @ (wins - chances))
    return [round(float(weight), 3) for weight in weights]
