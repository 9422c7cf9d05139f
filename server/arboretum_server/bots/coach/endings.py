"""How the game ends after each of some moves, when all play on as the network would.

The search says which move wins more often. This says in which species the points differ.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from arboretum_server.bots.coach.odds import hand_sums
from arboretum_server.bots.coach.reasons import Figures, Kind, Move, Reason
from arboretum_server.bots.coach.stakes import species_in_play
from arboretum_server.bots.fast.jit import Array
from arboretum_server.bots.fast.layout import POINTS
from arboretum_server.bots.fast.loading import move_of
from arboretum_server.bots.search import Search
from arboretum_server.rules.cards import Card, Species
from arboretum_server.rules.commands import Draw
from arboretum_server.rules.sight import View

_MOST_GUESSES = 500
_TELLING = 0.25
"""By how much the chance of something must differ between two moves, to be named as a cause."""


class Difference(NamedTuple):
    """What one move gains over another in one species, in points of the mover's lead."""

    by_seat: dict[int, float]
    """The mover's part is what it scores more, and an opponent's what they score less."""
    error: float

    @property
    def points(self) -> float:
        return sum(self.by_seat.values())


class Endings:
    def __init__(self, view: View, search: Search, moves: Sequence[Move], turns: float) -> None:
        """It simulates about so many turns. All moves meet the same guesses."""
        assert view.seat
        self._game, self._me, self._species = view.game, view.seat - 1, species_in_play(view.game)
        players, numbers = len(view.game.seats), [move_of(view, move) for move in moves]
        self._exact = players == 2 and not view.game.deck
        limit, rows = search.iterations + turns, [search.endings(numbers)]
        while not self._exact and search.iterations < limit and len(rows) < _MOST_GUESSES:
            rows.append(search.endings(numbers))

        def of_each_move(field: str) -> dict[Move, Array]:
            """By guess and seat, and then as the field is."""
            by_move = np.stack([row[field][:, :players] for row in rows], 1)
            return dict(zip(moves, by_move, strict=True))

        self._scored, self._won, self._trees = map(of_each_move, ("scored", "won", "trees"))
        self._hands, self._planted, self._outlook = map(
            of_each_move, ("hand", "planted", "outlook")
        )

    def differences(self, move: Move, other: Move) -> dict[Species, Difference]:
        """Half of an opponent's weight is for how often it is the one to beat."""
        totals = np.concatenate([self._scored[move], self._scored[other]]).sum(2)
        totals[:, self._me] = -1
        best = totals == totals.max(1, keepdims=True)
        weights = -((best / best.sum(1, keepdims=True)).mean(0) + 1 / (best.shape[1] - 1)) / 2
        weights[self._me] = 1
        gaps = (self._scored[move] - self._scored[other]) * weights[:, None]
        means, count = gaps.mean(0), len(gaps)
        # The added term is for the rare deal that hasn't come up yet.
        errors = np.sqrt(gaps.sum(1).var(0) / count + (6 / count) ** 2) * (not self._exact)
        return {
            species: Difference(dict(enumerate(means[:, at].tolist(), 1)), float(errors[at]))
            for at, species in enumerate(self._species)
        }

    def is_about_the_right(self, move: Move, other: Move, species: Species, seat: int) -> bool:
        """Whether the seat's points differ more by its right to score than by its path."""
        rights, paths = (
            [of(m, species, seat) for m in (move, other)] for of in (self._right, self._path)
        )
        by_right = ((rights[0] - rights[1]) * (paths[0] + paths[1])).mean()
        by_path = ((paths[0] - paths[1]) * (rights[0] + rights[1])).mean()
        return bool((by_right - by_path) * (by_right + by_path) > 0)

    def cause(self, move: Move, other: Move, species: Species, seat: int) -> Reason:
        """The card that accounts for a difference in the seat's points, if one card does."""
        at, moves = self._species.index(species), (move, other)
        this, that = (float(self._scored[m][:, seat - 1, at].mean()) for m in moves)
        plain = Reason(
            Kind.PLAYED_OUT, species, scored=Figures(seat, round(this, 1), round(that, 1))
        )
        of_right = self.is_about_the_right(move, other, species, seat)
        masks = self._hands if of_right else self._planted
        has = [masks[m][:, :, at, None] >> np.arange(8) & 1 for m in moves]
        # By seat and value. A card helps the seat that has it, and in another's hand it hinders.
        helps = np.where(np.arange(len(self._game.seats)) == seat - 1, 1, -1 * of_right)
        gaps = (has[0] - has[1]).mean(0) * helps[:, None] * np.sign(this - that)
        sizes = (gaps >= _TELLING) * gaps * (np.array([8, 2, 3, 4, 5, 6, 7, 8]) if of_right else 1)
        for card in (*self._handled(move), *self._handled(other)):
            sizes[:, card.value - 1] *= 4 if card.species == species else 1
        if not sizes.any():
            return plain
        holder, rank = map(int, np.unravel_index(sizes.argmax(), sizes.shape))
        fate = Figures(holder + 1, *(self._share(each[:, holder, rank]) for each in has))
        found = plain._replace(card=Card(species, rank + 1), fate=fate)
        return found._replace(kind=Kind.ENDS_IN_HAND if of_right else Kind.GETS_PLANTED)

    def turns(self, move: Move, seat: int) -> float:
        """How many the seat has after the present one, on average."""
        planted = len(self._game.seat(seat).arboretum) + (seat - 1 == self._me)
        return round(float(self._trees[move][:, seat - 1].mean()) - planted, 1)

    def lead(self, move: Move) -> float:
        """The mover's final points, less the best opponent's."""
        return float(self._leads(move).mean())

    def tie_break(self, move: Move, *, won: bool) -> float:
        """The chance that the points end level, and the tie-break wins the game, or loses it."""
        return self._share((self._leads(move) == 0) & (self._won[move][:, self._me] == won))

    def _handled(self, move: Move) -> Iterator[Card]:
        """The cards that a move plants, discards, takes or uncovers: the likeliest causes."""
        for action in move:
            if not isinstance(action, Draw):
                yield action.card
            elif action.pile:
                yield from self._game.seat(action.pile).pile[-2:]

    def _right(self, move: Move, species: Species, seat: int) -> Array:
        hands = self._hands[move][:, :, self._species.index(species)]
        sums = hand_sums(hands, self._game.setup.options.one_cancels_eight)
        rights: Array = (sums[:, seat - 1] == sums.max(1)).astype(int)
        return rights

    def _path(self, move: Move, species: Species, seat: int) -> Array:
        return self._outlook[move][:, seat - 1, self._species.index(species), POINTS]

    def _leads(self, move: Move) -> Array:
        totals = self._scored[move].sum(2)
        leads: Array = totals[:, self._me] - np.delete(totals, self._me, 1).max(1)
        return leads

    def _share(self, games: Array) -> float:
        """As if two more games had gone one each way, so that a few prove nothing."""
        if self._exact:
            return float(games.mean())
        return min(max(round(float(games.sum() + 1) / (len(games) + 2), 3), 0.01), 0.99)
