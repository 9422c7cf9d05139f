"""Comparing moves by playing them out. `hard` and the review both think with this."""

from collections import Counter
from collections.abc import Iterator
from functools import cache
from importlib.resources import files
from random import Random
from typing import NamedTuple

import numpy as np

from arboretum_server.bots.chances import calibrated
from arboretum_server.bots.fast.features import TURN_ENDED
from arboretum_server.bots.fast.jit import Array, records
from arboretum_server.bots.fast.layout import CHOICES, FIRST_DRAW, NO_CARD, PLANT
from arboretum_server.bots.fast.loading import listed, load
from arboretum_server.bots.fast.network import MIND, NETWORK, appraise
from arboretum_server.bots.fast.placements import EVERY
from arboretum_server.bots.fast.playouts import deal_unseen, play_out
from arboretum_server.bots.fast.policy import rate_moves
from arboretum_server.rules.sight import View

_TRUST_IN_HABITS = 0.85
"""The network learnt what its own kind keeps in hand. Other players differ a little."""
_PRIOR_GUESSES = 30
"""The network's own estimate of a move counts as much as this many playouts."""
_CLEARLY_WORSE = 2.3
"""In standard errors."""
_NEGLIGIBLE = 0.003
_FINALISTS = 60
_TO_THE_END = 99
"""A horizon that no game reaches."""
_SCORINGS_PER_TURN = 25
"""A playout with nothing left to play costs a small part of an iteration."""


class Phase(NamedTuple):
    candidates: int
    cells: int
    """How many of the candidates may differ only in their cell."""
    margin: float
    """How far a candidate's log odds may trail the favourite's."""
    horizon: int
    """The mover's further turns in a playout."""
    guesses: int
    """Before any candidate drops out."""


MIDDLE = Phase(candidates=8, cells=2, margin=0.25, horizon=1, guesses=24)
ENDGAME = Phase(candidates=12, cells=2, margin=1.2, horizon=3, guesses=32)
LAST_MOVE = Phase(candidates=2000, cells=EVERY, margin=np.inf, horizon=1, guesses=32)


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
        self._log_odds = self._beliefs()
        self.phase = MIDDLE if t["deck_size"] > 4 + t["players"] else ENDGAME
        if t["step"] >= PLANT and not t["deck_size"]:
            self.phase = LAST_MOVE
        self.iterations = 0.0
        """The turns simulated so far."""
        self._raced: dict[int, Array] = {}
        """Each candidate's results, for as long as it stayed in the race."""
        # On the last move the playouts are exact, and the network only breaks ties.
        self._trust = 1e-3 if self.phase is LAST_MOVE else _PRIOR_GUESSES

    def best(self, iterations: int) -> int:
        """Races the candidates: those that fall clearly behind drop out."""
        moves, prior = self._candidates()
        results = np.empty((0, len(moves)))
        limit, guesses, trust = self.iterations + iterations, 2, self._trust
        while len(moves) > 1 and guesses > 0:
            before = self.iterations
            results = np.concatenate([results, self._play_out(moves, guesses)])
            self._raced.update(zip(moves.tolist(), results.T, strict=True))
            cost, count = (self.iterations - before) / guesses / len(moves), len(results)
            worth = (results.sum(0) + trust * prior) / (count + trust)
            kept = np.argsort(-worth, kind="stable")
            if count >= self.phase.guesses:
                gaps = results[:, kept[:1]] - results[:, kept]
                # The added term is for the rare, decisive deal that hasn't come up yet.
                error = np.sqrt(gaps.var(0) / count + (0.5 / count) ** 2)
                close = worth[kept[0]] - worth[kept] + _NEGLIGIBLE < _CLEARLY_WORSE * error
                close[0] = True
                kept = kept[close][:_FINALISTS]
            if self.iterations > limit - 0.6 * iterations:
                kept = kept[: max(2, 2 * len(moves) // 3)]
            moves, prior, results = moves[kept], prior[kept], results[:, kept]
            affordable = int((limit - self.iterations) / cost / len(moves))
            guesses = min(affordable, count // 2 if count >= self.phase.guesses else count)
        return int(moves[0])

    def ranking(self, iterations: int) -> Iterator[tuple[int, float]]:
        """The best move and then the others, each with its chance, from the playouts of `best`.

        A move that dropped out is set against the winner on the guesses that both met. Those that
        weren't in the race come last, by the network's estimate alone.
        """
        winner, trust = self.best(iterations), self._trust
        rate_moves(self._t, self._net, self._mind, self._choices, EVERY, EVERY)
        moves, worth = listed(self._choices)
        estimates = calibrated(1 / (1 + np.exp(-worth)), *self._size())
        prior = dict(zip(moves.tolist(), estimates.tolist(), strict=True))
        raced = self._raced or {winner: np.empty(0)}
        won = self._as_chances(raced[winner])
        chance = (won.sum() + trust * prior[winner]) / (len(won) + trust)

        def behind(move: int) -> float:
            own = self._as_chances(raced[move]) if move in raced else won[:0]
            gap = (won[: len(own)] - own).sum() + trust * (prior[winner] - prior[move])
            return float(gap / (len(own) + trust))

        rest = [move for move in sorted(prior, key=lambda m: -prior[m]) if move not in raced]
        gap = 0.0
        for move in [winner, *sorted(raced.keys() - {winner}, key=behind), *rest]:
            gap = max(gap, behind(move))
            # The rounding takes the network's tie-break out of a result that is exact.
            yield move, round(max(0.0, float(chance) - gap), 3)

    def measure(self, moves: list[int], iterations: int) -> Array:
        """The mover's share of the win, by guess at the hidden cards and by move."""
        before = self.iterations
        first = self._play_out(np.array(moves), MIDDLE.guesses)
        affordable = int(len(first) * iterations / (self.iterations - before))
        more = max(0, min(affordable, iterations) - len(first))
        return self._as_chances(np.concatenate([first, self._play_out(np.array(moves), more)]))

    def guesses(self, count: int) -> Array:
        """So many tables, each with the unseen cards dealt as the network thinks likely."""
        tables = np.repeat(self._tables[:1], count)
        for table in tables:
            deal_unseen(table, self._log_odds, self._state)
        return tables

    def endings(self, moves: list[int]) -> Array:
        """One guess at the hidden cards, played to the end after each move: the final tables."""
        ended, start = np.repeat(self._tables[:1], len(moves)), self._state[0]
        thinking = self._net, self._mind, self._choices, self._log_odds, self._state
        for at, move in enumerate(moves):
            self._state[0] = start
            one, result = np.array([move]), np.zeros((1, 1))
            self.iterations += 1 + play_out(self._tables, *thinking, one, _TO_THE_END, result)
            ended[at] = self._tables[2]
        return ended

    def _size(self) -> tuple[int, int]:
        return int(self._t["players"]), int(self._t["deck_size"])

    def _as_chances(self, results: Array) -> Array:
        # A playout that doesn't end the game stops about a card from the deck later for each turn.
        players, deck_size = self._size()
        return calibrated(results, players, max(0, deck_size - self.phase.horizon * players - 1))

    def _play_out(self, moves: Array, guesses: int) -> Array:
        results = np.zeros((guesses, len(moves)))
        thinking = self._net, self._mind, self._choices, self._log_odds, self._state
        turns = play_out(self._tables, *thinking, moves, self.phase.horizon, results)
        self.iterations += turns + results.size / _SCORINGS_PER_TURN
        return results

    def _candidates(self) -> tuple[Array, Array]:
        """The network's favourites, best first, and its estimates of them."""
        rate_moves(self._t, self._net, self._mind, self._choices, EVERY, EVERY)
        moves, worth = listed(self._choices)
        order = np.argsort(-worth, kind="stable")
        kept: dict[float, int] = {}  # Equal estimates mean mirror images.
        cells: Counter[int] = Counter()
        for at in order[worth[order] >= worth.max() - self.phase.margin].tolist():
            cards = int(moves[at]) & (NO_CARD << 7 | NO_CARD)
            if worth[at] not in kept and cells[cards] < self.phase.cells:
                kept[worth[at]] = int(moves[at])
                cells[cards] += 1
            if len(kept) == self.phase.candidates:
                break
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
