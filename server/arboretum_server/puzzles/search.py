"""Every move of a last turn, and what makes a position a puzzle.

Paths don't depend on the discard, nor the right to score on the cell. So the rules work each out
once, and the thousands of moves only combine them.
"""

from collections.abc import Iterator, Sequence
from enum import IntEnum, StrEnum
from itertools import combinations
from typing import NamedTuple

from arboretum_server.rules.arboretum import Tree, free_cells
from arboretum_server.rules.cards import Species, species_in_play, without
from arboretum_server.rules.commands import Action, Discard, Draw, Plant, Play
from arboretum_server.rules.decide import decide
from arboretum_server.rules.evolve import fold
from arboretum_server.rules.game import Game, Step
from arboretum_server.rules.paths import Path, best_paths
from arboretum_server.rules.placements import placements
from arboretum_server.rules.results import Result, TieBreak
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


def every_move(game: Game, *, only_obvious: bool = False) -> Iterator[Move]:
    if not _begins_with_draw(game):
        return _plantings(game, (), only_obvious)
    draws = legal_actions(see(game, SOLVER))
    return (m for draw in draws for m in _plantings(after(game, [draw]), (draw,), only_obvious))


def prove(game: Game) -> Proof | None:
    """None unless few moves win, no obvious one does, and a theme tells why.

    If there is a card to draw, both piles must offer one, and only one of them may lead to a win.
    """
    if _begins_with_draw(game) and not all(seat.pile for seat in game.seats):
        return None
    if any(move.wins for move in every_move(game, only_obvious=True)):
        return None
    moves = list(every_move(game))
    wins = [move for move in moves if move.wins]
    if not 0 < len(wins) <= MOST_THAT_WIN * len(moves):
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


def _plantings(game: Game, drawn: tuple[Action, ...], only_obvious: bool) -> Iterator[Move]:
    own, other = game.seats
    hand, cancels = tuple(sorted(own.hand)), game.setup.options.one_cancels_eight
    gaining = {each.tree: each for each in placements(own.arboretum, hand)}
    most = max((each.gain for each in gaining.values()), default=0)
    trees = [Tree(card, cell) for cell in free_cells(own.arboretum) for card in hand]
    if only_obvious and most:
        trees = [tree for tree, each in gaining.items() if each.gain == most]
    paths, their_points = best_paths(own.arboretum), _points(best_paths(other.arboretum))
    planted = {tree.card.species for tree in own.arboretum}
    their_species = len({tree.card.species for tree in other.arboretum})

    rights, plantable = {}, {tree.card for tree in trees}
    for pair in combinations(hand, 2):
        if plantable.intersection(pair):
            kept = without(without(hand, pair[0]), pair[1])
            mine, theirs = score([kept, other.hand], [(), ()], _SPECIES, one_cancels_eight=cancels)
            rights[pair] = rights[pair[::-1]] = (
                [line.species for line in mine.by_species if line.may_score],
                sum(their_points[line.species] for line in theirs.by_species if line.may_score),
            )
    for tree in trees:
        _, gain, better = gaining.get(tree, (tree, 0, ()))
        points, plant = _points([*paths, *better]), Plant(*tree)
        more_species = len(planted | {tree.card.species}) - their_species
        for spare in without(hand, tree.card):
            scoring, against = rights[tree.card, spare]
            total = sum(map(points.__getitem__, scoring))
            actions, lead = (*drawn, plant, Discard(spare)), (total - against, more_species)
            yield Move(actions, gain, gain == most, (total, against), lead)


def _points(paths: Sequence[Path]) -> dict[Species, int]:
    return dict.fromkeys(_SPECIES, 0) | {path.cards[0].species: path.points for path in paths}


def kept_rights(won: Result, obvious: Result) -> list[Species]:
    """The species that the solver scores in the first result, and may not in the second."""
    return _scored_only_in(won, obvious, SOLVER)


def denied_rights(won: Result, obvious: Result) -> list[Species]:
    """The species that the opponent scores in the second result, and may not in the first."""
    return _scored_only_in(obvious, won, OPPONENT)


def _scored_only_in(one: Result, other: Result, seat: int) -> list[Species]:
    lines = zip(one.scores[seat - 1].by_species, other.scores[seat - 1].by_species, strict=True)
    return [a.species for a, b in lines if a.may_score and a.path.points and not b.may_score]


def _themes(game: Game, wins: list[Move], obvious: list[Move]) -> tuple[Theme, ...]:
    won, failed = ([result_of(game, move.actions) for move in each] for each in (wins, obvious))
    plain = game._replace(setup=game.setup._replace(options=Options(one_cancels_eight=False)))
    holds = {
        Theme.KEEP_THE_RIGHT: all(kept_rights(one, other) for one in won for other in failed),
        Theme.DENY: max(m.totals[1] for m in wins) < min(m.totals[1] for m in obvious),
        Theme.ONE_AGAINST_EIGHT: not any(is_won(result_of(plain, m.actions)) for m in wins),
        Theme.TIE_BREAK: all(result.tie_break is TieBreak.MOST_SPECIES for result in won),
    }
    return tuple(theme for theme in Theme if holds[theme])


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
