"""Teaching `hard`'s network from its own games."""

from collections.abc import Iterator

import numpy as np

from arboretum_server.bots.fast.features import PER_SEAT, SHARED
from arboretum_server.bots.fast.jit import Array, Record, records
from arboretum_server.bots.fast.layout import CHOICES
from arboretum_server.bots.fast.network import MIND, NETWORK
from arboretum_server.bots.tuning.games import NOTES, deals, look_back, self_play

GAMES_PER_ROUND = 100
_BATCH = 256
_CARRY = 0.8
_NOISE = 0.03
_MARGIN_WEIGHT, _POINTS_WEIGHT, _HOLDER_WEIGHT = 0.1, 0.02, 0.02


def untrained(chance: np.random.Generator) -> Array:
    net = records(NETWORK, 1)
    for name, scale in (("first", 0.2), ("second", 0.1), ("third", 0.1), ("outcome", 0.05)):
        net[name][0, 1:] = chance.normal(0, scale, net[name][0, 1:].shape)
    return net


def with_another_seat(net: Array, players: int) -> Array:
    """A start for `players`, from the network for one fewer: the last opponent is split in two."""
    fewer, net = net, records(NETWORK, 1)
    net[:] = fewer
    first, new = net["first"][0], SHARED + (players - 1) * PER_SEAT
    first[new - PER_SEAT : new] /= 2
    first[new : new + PER_SEAT] = first[new - PER_SEAT : new]
    holder = net["holder"][0].reshape(-1, 8, 3)
    holder[..., players - 2] = holder[..., players - 3]
    return net


def play_round(
    net: Array, players: int, noise: float, chance: np.random.Generator
) -> tuple[Array, Array, Array]:
    """The finished games, and the features and the notes of each move."""
    tables = deals(chance, players, GAMES_PER_ROUND)
    most = 3 * GAMES_PER_ROUND * int(tables["deck_size"][0])
    seen = np.zeros((most, tables["species"][0], SHARED + players * PER_SEAT), np.float32)
    notes, thinking = np.zeros(most, NOTES), (records(MIND, 1)[0], records(CHOICES, 1)[0])
    moves = self_play(tables, net[0], *thinking, chance.gumbel(0, noise, 100_003), seen, notes)
    return tables, seen[:moves], notes[:moves]


def learn(net: Array, players: int, rates: Array, chance: np.random.Generator) -> Iterator[int]:
    """One round of games and of Adam's steps for each rate. Yields the games so far."""
    slope = records(NETWORK, 1)
    weights, slopes = (each.view(np.float32) for each in (net, slope))
    mean, square, steps = np.zeros_like(weights), np.zeros_like(weights), 0
    for done, rate in enumerate(rates, 1):
        tables, seen, notes = play_round(net, players, _NOISE, chance)
        look_back(tables, notes, _CARRY)
        for batch in np.array_split(chance.permutation(len(notes)), len(notes) // _BATCH):
            ends = tables[["total", "scored"]]
            _find_slope(net[0], slope[0], players, seen[batch], notes[batch], ends)
            steps += 1
            mean += 0.1 * (slopes - mean)
            square += max(0.002, 1 / steps) * (slopes**2 + 1e-16 - square)
            weights -= np.float32(rate) * mean / np.sqrt(square)
            # Left to fade, these would become denormal numbers, which are very slow.
            mean[np.abs(mean) < 1e-20] = 0
        yield done * GAMES_PER_ROUND


def _find_slope(
    net: Record, slope: Record, players: int, seen: Array, notes: Array, ends: Array
) -> None:
    """Back-propagation, through the layers of `fast.network`."""
    size, species, width = seen.shape

    def forward(name: str, inputs: Array) -> Array:
        outputs: Array = inputs @ net[name][1 : 1 + inputs.shape[1]]
        outputs += net[name][0]
        return outputs

    def backward(name: str, inputs: Array, error: Array) -> Array:
        error = error.astype(np.float32, copy=False)
        slope[name][0] = np.ones(len(error), np.float32) @ error
        slope[name][1 : 1 + inputs.shape[1]] = inputs.T @ error
        return error if name == "first" else error @ net[name][1:].T

    features = seen.reshape(-1, width)[:, 1:]
    detail = np.maximum(forward("first", features), 0)
    summary = np.maximum(forward("second", detail), 0)
    whole = summary.reshape(size, species, -1).sum(1)
    verdict = np.maximum(forward("third", whole), 0)

    mine = notes["seat"][:, None] == np.arange(4)
    total, scored = ends["total"][notes["game"]], ends["scored"][notes["game"], :, :species]
    outcome = forward("outcome", verdict)
    outcome[:, 0] = 1 / (1 + np.exp(-outcome[:, 0])) - notes["target"]
    outcome[:, 1] -= (total[mine] - (total * ~mine).max(1)) / 8
    outcome[:, 1] *= _MARGIN_WEIGHT
    points = np.stack([scored[mine], scored.sum(1) - scored[mine]], -1).reshape(-1, 2) / 4

    error = backward("third", whole, backward("outcome", verdict, outcome) * (verdict > 0))
    error = np.repeat(error, species, 0)
    error += backward("points", summary, _POINTS_WEIGHT * (forward("points", summary) - points))
    error = backward("second", detail, error * (summary > 0))
    holder = _holder_error(forward("holder", detail), notes, species, players)
    error += backward("holder", detail, holder)
    backward("first", features, error * (detail > 0))


def _holder_error(log_odds: Array, notes: Array, species: int, players: int) -> Array:
    def bits(masks: Array) -> Array:
        return np.unpackbits(masks.reshape(-1, 1), axis=1, bitorder="little")

    log_odds = log_odds.reshape(-1, 8, 3)
    error = np.zeros_like(log_odds)
    odds = [np.exp(np.minimum(log_odds[..., other], 20)) for other in range(players - 1)]
    weight = np.float32(_HOLDER_WEIGHT) * bits(notes["unseen"][:, :species])
    for other in range(players - 1):
        held = bits(notes["hands"][:, :species, other])
        error[..., other] = weight * (odds[other] / (1 + sum(odds)) - held)
    return error.reshape(len(error), -1)
