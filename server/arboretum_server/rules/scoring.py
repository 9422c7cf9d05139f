"""Who may score each species, and for how much."""

from collections.abc import Sequence
from typing import NamedTuple

from arboretum_server.rules.arboretum import Arboretum
from arboretum_server.rules.cards import Card, Cards, Species
from arboretum_server.rules.paths import NO_PATH, Path, best_paths


class SpeciesScore(NamedTuple):
    species: Species
    hand_sum: int
    eight_cancelled: bool
    may_score: bool
    path: Path


class Score(NamedTuple):
    by_species: tuple[SpeciesScore, ...]
    species_planted: int
    total: int


def score(
    hands: Sequence[Cards],
    arboretums: Sequence[Arboretum],
    in_play: Sequence[Species],
    *,
    one_cancels_eight: bool,
) -> tuple[Score, ...]:
    """One score for each player, in the order of the hands."""

    def cancelled(hand: Cards, species: Species) -> bool:
        opponent_holds_one = any(Card(species, 1) in other for other in hands if other != hand)
        return one_cancels_eight and Card(species, 8) in hand and opponent_holds_one

    def hand_sum(hand: Cards, species: Species) -> int:
        plain = sum(card.value for card in hand if card.species == species)
        return plain - 8 if cancelled(hand, species) else plain

    def score_of(hand: Cards, arboretum: Arboretum) -> Score:
        paths = {path.cards[0].species: path for path in best_paths(arboretum)}
        lines = tuple(
            SpeciesScore(
                species,
                hand_sum(hand, species),
                eight_cancelled=cancelled(hand, species),
                may_score=all(hand_sum(hand, species) >= hand_sum(h, species) for h in hands),
                path=paths.get(species, NO_PATH),
            )
            for species in in_play
        )
        return Score(
            lines,
            species_planted=len({tree.card.species for tree in arboretum}),
            total=sum(line.path.points for line in lines if line.may_score),
        )

    return tuple(score_of(*player) for player in zip(hands, arboretums, strict=True))
