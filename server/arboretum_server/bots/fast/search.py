"""Comparing moves by playing them out. `hard` and the review both think with this."""

from collections import Counter
from functools import cache
from importlib.resources import files
from random import Random

import numpy as np

from arboretum_server.bots.fast.features import TURN_ENDED
from arboretum_server.bots.fast.jit import Array, records
from arboretum_server.bots.fast.layout import CHOICES, FIRST_DRAW, NO_CARD, PLANT
from arboretum_server.bots.fast.loading import listed, load
from arboretum_server.bots.fast.network import MIND, NETWORK, appraise
from arboretum_server.bots.fast.placements import EVERY
from arboretum_server.bots.fast.playouts import play_out
from arboretum_server.bots.fast.policy import rate_moves
from arboretum_server.rules.sight import View

_TRUST_IN_HABITS = 0.85
"""The network learnt what its own kind keeps in hand. Other players differ a little."""
_ENDGAME = 6
"""With this many cards in the deck or fewer, a playout runs to the final score."""
_CANDIDATES, _LAST_TURN_CANDIDATES = 10, 120
_HOPELESS = 0.8
"""How far a move's log odds may trail the best's, for it to be played out."""
_FIRST_GUESSES, _LAST_TURN_GUESSES = 24, 400
_PRIOR_GUESSES = 12
"""The network's own estimate of a move counts as much as this many playouts."""
_CLEARLY_WORSE = 2.3
_NEGLIGIBLE = 0.002
_SCORINGS_PER_TURN = 25


@cache
def network(players: int) -> Array:
    net = records(NETWORK, 1)
    with files("arboretum_server.bots").joinpath(f"weights/hard-{players}.npy").open("rb") as file:
        net[:] = np.load(file)
    return net


class Search:
    """One decision, as the seat to move sees it."""

    def __init__(self, view: View, chance: Random) -> None:
        assert view.game.turn, "somebody is to move"
        assert view.game.turn.seat == view.seat, "a seat thinks only of its own move"
        self._tables = np.repeat(load(view), 3)
        self._t = t = self._tables[0]
        self._net = network(int(t["players"]))[0]
        self._mind, self._choices = records(MIND, 1)[0], records(CHOICES, 1)[0]
        self._state = np.array([chance.getrandbits(63)], np.int64)
        self._last = t["step"] >= PLANT and not t["deck_size"]
        self._log_odds = self._beliefs()
        self.iterations = 0.0
        """The turns simulated so far."""

    def best(self, iterations: int) -> int:
        """Races the candidates: those that fall clearly behind drop out."""
        moves, prior = self._candidates()
        results = np.empty((0, len(moves)))
        cost = self._cost_of_a_playout()
        most = _LAST_TURN_GUESSES if self._last else _FIRST_GUESSES
        guesses = max(2, min(most, int(iterations / 3 / cost / len(moves))))
        limit = self.iterations + iterations
        while len(moves) > 1 and guesses:
            before = self.iterations
            results = np.concatenate([results, self.play_out(moves, guesses)])
            worth = (results.sum(0) + _PRIOR_GUESSES * prior) / (len(results) + _PRIOR_GUESSES)
            order = np.argsort(-worth, kind="stable")
            gaps = results[:, order[:1]] - results[:, order]
            # The added term is for the rare, decisive deal that hasn't come up yet.
            error = np.sqrt(gaps.var(0) / len(results) + (0.5 / len(results)) ** 2)
            open_yet = worth[order[0]] - worth[order] + _NEGLIGIBLE < _CLEARLY_WORSE * error
            open_yet[0] = True
            cost = (self.iterations - before) / guesses / len(moves)
            kept = order[open_yet]
            if self.iterations > limit - iterations / 2 and not self._last:
                kept = kept[: max(2, 2 * len(moves) // 3)]
            moves, prior, results = moves[kept], prior[kept], results[:, kept]
            affordable = int((limit - self.iterations) / cost / len(moves))
            guesses = max(0, min(len(results) // 2, affordable))
        return int(moves[0])

    def measure(self, moves: list[int], iterations: int) -> Array:
        """As `play_out`, with as many guesses as the iterations allow."""
        before = self.iterations
        first = self.play_out(np.array(moves), _FIRST_GUESSES)
        affordable = int(_FIRST_GUESSES * iterations / (self.iterations - before))
        more = max(0, min(affordable, iterations) - _FIRST_GUESSES)
        return np.concatenate([first, self.play_out(np.array(moves), more)])

    def play_out(self, moves: Array, guesses: int) -> Array:
        """The mover's share of the win, by guess at the hidden cards and by move."""
        results = np.zeros((guesses, len(moves)))
        thinking = self._net, self._mind, self._choices, self._log_odds, self._state
        turns = play_out(self._tables, *thinking, moves.astype(np.int64), self._horizon(), results)
        self.iterations += turns + results.size / _SCORINGS_PER_TURN
        return results

    def _cost_of_a_playout(self) -> float:
        """Roughly, in iterations."""
        turns = self._t["players"] * self._horizon() + (self._t["step"] < PLANT)
        return float(
            min(turns, self._t["deck_size"] + 1) if not self._last else 1 / _SCORINGS_PER_TURN
        )

    def _horizon(self) -> int:
        return 1 if self._t["deck_size"] > _ENDGAME else 3

    def _candidates(self) -> tuple[Array, Array]:
        """The network's favourites, best first, and its estimates of them."""
        rate_moves(self._t, self._net, self._mind, self._choices, EVERY, EVERY)
        moves, worth = listed(self._choices)
        order = np.argsort(-worth, kind="stable")
        kept: dict[float, int] = {}  # Equal estimates mean mirror images.
        cells: Counter[int] = Counter()
        if not self._last:
            margin = _HOPELESS * (1 + (self._t["deck_size"] <= _ENDGAME))
            order = order[worth[order] >= worth.max() - margin]
        for at in order.tolist():
            if len(kept) == (_LAST_TURN_CANDIDATES if self._last else _CANDIDATES):
                break
            cards = int(moves[at]) & (NO_CARD << 7 | NO_CARD)
            if worth[at] not in kept and (cells[cards] < 2 or self._last):
                kept[worth[at]] = moves[at]
                cells[cards] += 1
        return np.array(list(kept.values())), 1 / (1 + np.exp(-np.array(list(kept), float)))

    def _beliefs(self) -> Array:
        """By seat and card, the log odds that the seat holds it. A last row is for the deck."""
        t, holder = self._t, self._net["holder"]
        players, species, me, step = (int(t[f]) for f in ("players", "species", "seat", "step"))
        moment = TURN_ENDED if step == FIRST_DRAW else 2 * (min(step, PLANT) - 1)
        appraise(t, self._net, self._mind, me, moment, FIRST_DRAW < step <= PLANT)
        # Not a matrix product, which would wake a thread on every core.
        by_card = (self._mind["detail"][:species, :, None] * holder[1:]).sum(1) + holder[0]
        log_odds = np.zeros((players + 1, 8 * species))
        for later in range(1, players):
            log_odds[(me + later) % players] = by_card.reshape(8 * species, -1)[:, later - 1]
        return _TRUST_IN_HABITS * log_odds
