"""Who would have the right to score each species if the hands were shown now.

The hidden cards are guessed many times over, as `hard` guesses them: a player is likelier to hold
what suits their arboretum, and what they haven't been discarding.
"""

from collections.abc import Iterable

import numpy as np

from arboretum_server.bots.coach.reasons import Holding, Lead, Move
from arboretum_server.bots.coach.stakes import species_in_play, unseen
from arboretum_server.bots.fast.jit import Array
from arboretum_server.bots.fast.masks import EIGHT, ONE, SUM
from arboretum_server.bots.search import Search
from arboretum_server.rules.cards import HIDDEN, Card, Species
from arboretum_server.rules.commands import Discard, Draw, Plant
from arboretum_server.rules.sight import View

_GUESSES = 400
_DOUBT = 0.01
"""Only what follows from the rules is given as 0 or 1."""


class Odds:
    """Every answer is for the hands as they would be after a move, which may be empty."""

    def __init__(self, view: View, search: Search) -> None:
        assert view.seat
        self._game, self._me = view.game, view.seat - 1
        self._species = species_in_play(view.game)
        self._unseen = unseen(view.game)
        hidden = sum(HIDDEN in seat.hand for seat in view.game.seats) + bool(view.game.deck)
        self._all_known = hidden <= 1
        tables = search.guesses(1 if self._all_known else _GUESSES)
        self._hands = tables["hand"][:, : len(view.game.seats)].copy()
        self._top = tables["deck"][:, max(0, len(view.game.deck) - 1)].astype(int)

    def leads(self, move: Move = ()) -> tuple[Lead, ...]:
        return tuple(Lead(each, self.chance(move, each, self._me + 1)) for each in self._species)

    def chance(
        self,
        move: Move,
        species: Species,
        seat: int,
        *,
        planted: Iterable[Card] = (),
        taken: Card | None = None,
    ) -> float:
        """The mover has also `planted` some cards, or `seat` has `taken` one from a pile."""
        hands = self._after(move, species)
        for card in planted:
            hands[:, self._me] &= ~_mask(card, species)
        if taken:
            hands[:, seat - 1] |= _mask(taken, species)
        sums = self._sums(hands)
        share = float((sums[:, seat - 1] == sums.max(1)).mean())
        if share in (0, 1) and self._is_settled(hands[0], species, seat - 1, move):
            return share
        return round(min(max(share, _DOUBT), 1 - _DOUBT), 3)

    def holdings(self, move: Move, species: Species) -> tuple[Holding, ...]:
        """What each opponent's cards of the species probably add up to."""
        sums = self._sums(self._after(move, species))
        exact = self._all_known or all(card.species != species for card in self._unseen)
        return tuple(
            Holding(seat + 1, round(float(sums[:, seat].mean())), exact)
            for seat in range(sums.shape[1])
            if seat != self._me
        )

    def tied_with(self, move: Move, species: Species) -> tuple[int, float]:
        """The opponent likeliest to share the highest sum with the mover, and the chance of it."""
        sums = self._sums(self._after(move, species))
        highest = sums == sums.max(1, keepdims=True)
        shares = (highest & highest[:, [self._me]]).mean(0)
        shares[self._me] = -1
        share = float(shares.max())
        exact = self.holdings(move, species)[0].exact
        return int(shares.argmax()) + 1, share if exact else min(share, 1 - _DOUBT)

    def _after(self, move: Move, species: Species) -> Array:
        """By guess and seat, the cards of the species as a mask."""
        at = self._species.index(species)
        hands, left = self._hands[:, :, at].astype(int), [list(s.pile) for s in self._game.seats]
        for action in move:
            match action:
                case Plant(card, _) | Discard(card):
                    hands[:, self._me] &= ~_mask(card, species)
                case Draw(pile) if pile:
                    hands[:, self._me] |= _mask(left[pile - 1].pop(), species)
                case Draw():
                    hands[:, self._me] |= (self._top >> 3 == at) << (self._top & 7)
        return hands

    def _sums(self, hands: Array) -> Array:
        return hand_sums(hands, self._game.setup.options.one_cancels_eight)

    def _is_settled(self, guess: Array, species: Species, seat: int, move: Move) -> bool:
        """Whether the seat leads, or doesn't, wherever the unseen cards are."""
        rest = sum(_mask(card, species) for card in self._unseen)
        if self._all_known or not rest:
            return True
        known = guess & ~rest
        holders = [n for n in range(len(known)) if n != self._me or Draw() in move]
        # The extremes: one hand or none has the 1, and one or none has all the other cards.
        extremes = np.tile(known, ((len(holders) + 1) ** 2, 1))
        for at, hands in enumerate(extremes):
            for holder, cards in zip(
                divmod(at, len(holders) + 1), (rest & ONE, rest & ~ONE), strict=True
            ):
                if holder < len(holders):
                    hands[holders[holder]] |= cards
        sums = self._sums(extremes)
        return len(set(sums[:, seat] == sums.max(1))) == 1


def hand_sums(hands: Array, one_cancels_eight: bool) -> Array:
    """From masks of cards, whose second axis is the seat."""
    if one_cancels_eight:
        cancelled = (hands & ONE).any(1, keepdims=True) & (hands & ONE == 0)
        hands = np.where(cancelled, hands & ~EIGHT, hands)
    sums: Array = SUM[hands]
    return sums


def _mask(card: Card, species: Species) -> int:
    return (card.species == species) << card.value - 1
