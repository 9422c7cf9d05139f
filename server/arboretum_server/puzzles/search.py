"""Every move of a last turn, and what makes a position a puzzle.

Paths don't depend on the discard, nor the right to score on the cell. So the rules work each out
once, and the thousands of moves only combine them.
"""

from collections.abc import Iterator, Mapping, Sequence
from enum import IntEnum, StrEnum
from functools import cache
from itertools import combinations, product
from typing import NamedTuple

from arboretum_server.rules.arboretum import Tree, free_cells
from arboretum_server.rules.cards import Cards, Species, species_in_play, without
from arboretum_server.rules.commands import Action, Discard, Draw, Plant, Play
from arboretum_server.rules.decide import decide
from arboretum_server.rules.evolve import fold
from arboretum_server.rules.game import Game, Step
from arboretum_server.rules.paths import Path, best_paths
from arboretum_server.rules.placements import placements
from arboretum_server.rules.results import Result
from arboretum_server.rules.scoring import score
from arboretum_server.rules.setup import Options
from arboretum_server.rules.sight import see
from arboretum_server.rules.turn import legal_actions

SOLVER, OPPONENT = 1, 2
MOST_THAT_WIN = 0.05

_SPECIES = species_in_play(2)


class Grade(IntEnum):
    EASY = 1
    MEDIUM = 2
    HARD = 3


class Theme(StrEnum):
    """Each holds for every winning move. A file of puzzles has the letters."""

    KEEP_THE_RIGHT = "k"
    """It scores a species to which the best obvious moves give up the right."""
    DENY = "d"
    """It leaves the opponent fewer points than the best obvious moves do."""
    ONE_AGAINST_EIGHT = "e"
    """It wouldn't win if a 1 didn't cancel an 8."""
    TIE_BREAK = "t"
    """It ties on points, and wins by species planted."""


class Move(NamedTuple):
    """The rest of the turn, and how the game then ends."""

    actions: tuple[Action, ...]
    gain: int
    """What it adds to the solver's best paths."""
    obvious: bool
    """No planting after the same draw adds more. The discard can be any."""
    totals: tuple[int, int]
    """The solver's, and the opponent's."""
    lead: tuple[int, int]
    """The solver's in points, and in species planted."""
    rights: frozenset[Species]
    """The species that the solver may score."""
    points: Mapping[Species, int]
    """What the solver's best paths are worth."""

    @property
    def wins(self) -> bool:
        return self.lead > (0, 0)


class Proof(NamedTuple):
    solution: tuple[Action, ...]
    """The winning move with the greatest lead."""
    obvious: tuple[Action, ...]
    """The obvious move that comes closest to winning."""
    grade: Grade
    themes: tuple[Theme, ...]


def after(game: Game, actions: Sequence[Action]) -> Game:
    """Raises the rules' refusal of an illegal move."""
    return fold(decide(game, Play(SOLVER, tuple(actions))), game)


def result_of(game: Game, actions: Sequence[Action]) -> Result:
    result = after(game, actions).result
    assert result is not None, "the actions finish the last turn"
    return result


def is_won(result: Result) -> bool:
    """A shared win doesn't count."""
    return result.ranks == (1, 2)


def every_move(game: Game) -> list[Move]:
    if not _begins_with_draw(game):
        return [*_plantings(game, ())]
    draws = legal_actions(see(game, SOLVER))
    return [move for draw in draws for move in _plantings(after(game, [draw]), (draw,))]


def prove(game: Game) -> Proof | None:
    """None unless few moves win, no obvious one does, and a theme tells why.

    If there is a card to draw, both piles must offer one, and only one of them may lead to a win.
    """
    if _begins_with_draw(game) and not all(seat.pile for seat in game.seats):
        return None
    moves = every_move(game)
    wins = [move for move in moves if move.wins]
    if not 0 < len(wins) <= MOST_THAT_WIN * len(moves) or any(move.obvious for move in wins):
        return None
    if len({move.actions[:-2] for move in wins}) > 1:
        return None
    closest = max(move.lead for move in moves if move.obvious)
    obvious = [move for move in moves if move.obvious and move.lead == closest]
    if not (themes := _themes(game, wins, obvious)):
        return None
    solution = max(wins, key=lambda move: (move.lead, move.gain))
    return Proof(solution.actions, obvious[0].actions, _grade(moves, wins, themes), themes)


def _begins_with_draw(game: Game) -> bool:
    return game.turn is not None and game.turn.step is Step.SECOND_DRAW


def _plantings(game: Game, drawn: tuple[Action, ...]) -> Iterator[Move]:
    own, other = game.seats
    hand, cancels = tuple(sorted(own.hand)), game.setup.options.one_cancels_eight
    gaining = {each.tree: each for each in placements(own.arboretum, hand)}
    most = max((each.gain for each in gaining.values()), default=0)
    paths, their_points = best_paths(own.arboretum), _points(best_paths(other.arboretum))
    planted = {tree.card.species for tree in own.arboretum}
    their_species = len({tree.card.species for tree in other.arboretum})

    by_pair, theirs = {}, _by_species(other.hand)
    for pair in combinations(hand, 2):
        kept = _by_species(without(without(hand, pair[0]), pair[1]))
        may_score = {each: _may_score(each, kept[each], theirs[each], cancels) for each in _SPECIES}
        by_pair[pair] = by_pair[pair[::-1]] = (
            frozenset(each for each in _SPECIES if may_score[each][0]),
            sum(their_points[each] for each in _SPECIES if may_score[each][1]),
        )
    for cell, card in product(free_cells(own.arboretum), hand):
        _, gain, better = gaining.get(Tree(card, cell), (None, 0, ()))
        points, plant = _points([*paths, *better]), Plant(card, cell)
        more_species = len(planted | {card.species}) - their_species
        for spare in without(hand, card):
            rights, against = by_pair[card, spare]
            total = sum(map(points.__getitem__, rights))
            actions, lead = (*drawn, plant, Discard(spare)), (total - against, more_species)
            yield Move(actions, gain, gain == most, (total, against), lead, rights, points)


def _by_species(hand: Cards) -> dict[Species, Cards]:
    held: dict[Species, Cards] = dict.fromkeys(_SPECIES, ())
    for card in hand:
        held[card.species] += (card,)
    return held


@cache
def _may_score(species: Species, own: Cards, other: Cards, cancels: bool) -> tuple[bool, ...]:
    scores = score([own, other], [(), ()], [species], one_cancels_eight=cancels)
    return tuple(each.by_species[0].may_score for each in scores)


def _points(paths: Sequence[Path]) -> dict[Species, int]:
    return dict.fromkeys(_SPECIES, 0) | {path.cards[0].species: path.points for path in paths}


def _themes(game: Game, wins: list[Move], obvious: list[Move]) -> tuple[Theme, ...]:
    holds = {
        Theme.KEEP_THE_RIGHT: all(
            any(win.points[species] for species in win.rights - failed.rights)
            for win, failed in product(wins, obvious)
        ),
        Theme.DENY: max(m.totals[1] for m in wins) < min(m.totals[1] for m in obvious),
        Theme.ONE_AGAINST_EIGHT: not any(_wins_by_plain_sums(game, move) for move in wins),
        Theme.TIE_BREAK: all(move.lead[0] == 0 for move in wins),
    }
    return tuple(theme for theme in Theme if holds[theme])


def _wins_by_plain_sums(game: Game, move: Move) -> bool:
    plain = game._replace(setup=game.setup._replace(options=Options(one_cancels_eight=False)))
    return is_won(result_of(plain, move.actions))


def _grade(moves: list[Move], wins: list[Move], themes: tuple[Theme, ...]) -> Grade:
    """By how many things stand between the solver and the answer."""
    gain = max(move.gain for move in wins)
    tempting = {move.actions[-2][0] for move in moves if move.gain > gain}
    obstacles = [
        2 * isinstance(wins[0].actions[0], Draw),  # A draw doubles the moves, so is never easy.
        len({move.actions[-1] for move in wins}) == 1,  # Only one discard will do.
        len(tempting) >= 4,  # So many cards would add more than the winning one.
        max(move.lead[0] for move in wins) <= 1,  # Every point has to be counted.
        len(themes) > 1,
    ]
    return Grade(min(max(sum(obstacles), Grade.EASY), Grade.HARD))
