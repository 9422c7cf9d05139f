"""Every puzzle that ships is proved, and the quick search is held to the rules themselves."""

from collections import Counter
from hashlib import sha256
from random import Random

import pytest

from arboretum_server.policy import DAY
from arboretum_server.puzzles import collection
from arboretum_server.puzzles.collection import numbered, of_the_day, puzzles
from arboretum_server.puzzles.search import Grade, Theme, every_move, prove
from arboretum_server.rules.arboretum import free_cells
from arboretum_server.rules.cards import cards_in_play
from arboretum_server.rules.commands import Play
from arboretum_server.rules.decide import decide
from arboretum_server.rules.evolve import fold
from arboretum_server.rules.game import Step
from arboretum_server.rules.results import TieBreak
from arboretum_server.rules.setup import Options
from arboretum_server.rules.sight import see
from arboretum_server.rules.turn import legal_actions

RELEASED, DIGEST = 1100, "890125dbe58a46d6"


def kind(puzzle):
    return puzzle.game.turn.step


def endings(game, so_far=()):
    """Every way to finish the turn, with its result, by nothing but `decide`."""
    if game.result:
        yield so_far, game.result
    for action in legal_actions(see(game, 1)):
        yield from endings(fold(decide(game, Play(1, (action,))), game), (*so_far, action))


def paths_worth(result):
    return sum(line.path.points for line in result.scores[0].by_species)


def lead(result):
    own, other = result.scores
    return own.total - other.total, own.species_planted - other.species_planted


def prove_naively(puzzle):
    game = puzzle.game
    results = dict(endings(game))
    wins = {move: result for move, result in results.items() if result.ranks == (1, 2)}
    most = Counter()
    for move, result in results.items():
        most[move[:-2]] = max(most[move[:-2]], paths_worth(result))
    obvious = {m: result for m, result in results.items() if paths_worth(result) == most[m[:-2]]}
    assert 0 < len(wins) <= len(results) / 20
    assert not wins.keys() & obvious.keys()
    assert len({move[:-2] for move in wins}) == 1
    assert len(most) == (2 if kind(puzzle) is Step.SECOND_DRAW else 1)

    assert {m.actions: (m.lead, m.wins, m.obvious) for m in every_move(game)} == {
        move: (lead(result), move in wins, move in obvious) for move, result in results.items()
    }

    closest = max(map(lead, obvious.values()))
    pairs = [
        (w.scores, o.scores) for w in wins.values() for o in obvious.values() if lead(o) == closest
    ]
    plain = game._replace(setup=game.setup._replace(options=Options(one_cancels_eight=False)))
    holds = {
        Theme.KEEP_THE_RIGHT: all(
            any(
                a.may_score and a.path.points and not b.may_score
                for a, b in zip(won[0].by_species, failed[0].by_species, strict=True)
            )
            for won, failed in pairs
        ),
        Theme.DENY: all(won[1].total < failed[1].total for won, failed in pairs),
        Theme.ONE_AGAINST_EIGHT: all(
            decide(plain, Play(1, move))[-1].result.ranks != (1, 2) for move in wins
        ),
        Theme.TIE_BREAK: all(each.tie_break is TieBreak.MOST_SPECIES for each in wins.values()),
    }
    assert {theme for theme in Theme if holds[theme]} == set(puzzle.themes)


@pytest.mark.parametrize("theme", Theme)
def test_a_sample_is_proved_by_playing_every_move(theme):
    step = Step.SECOND_DRAW if theme is Theme.DENY else Step.PLANT
    fitting = [each for each in puzzles() if theme in each.themes]
    Random(28).shuffle(fitting)
    prove_naively(next(each for each in fitting if kind(each) is step))


@pytest.mark.slow
@pytest.mark.parametrize("part", range(4))
def test_every_puzzle_is_proved_and_has_its_grade_and_themes(part):
    for puzzle in puzzles()[part::4]:
        game = puzzle.game
        proof = prove(game)
        assert proof, puzzle.number
        assert (proof.grade, proof.themes) == (puzzle.grade, puzzle.themes), puzzle.number
        assert decide(game, Play(1, proof.solution))[-1].result.ranks == (1, 2)


def test_a_position_that_the_obvious_move_wins_or_that_none_does_is_no_puzzle():
    game = numbered(1).game
    own, other = game.seats
    assert prove(game._replace(seats=(own, other._replace(arboretum=())))) is None
    assert prove(game._replace(seats=(own._replace(arboretum=own.arboretum[:1]), other))) is None


def test_each_is_a_position_of_a_game_and_no_two_come_from_one():
    openings = set()
    for puzzle in puzzles():
        game = puzzle.game
        own, other = game.seats
        cards = [c for s in game.seats for c in (*s.hand, *s.pile, *(t.card for t in s.arboretum))]
        assert sorted(cards) == sorted(cards_in_play(2))
        assert (len(own.hand), len(other.hand)) in ((9, 7), (8, 7))
        assert len(other.arboretum) - len(own.arboretum) in (0, 1)
        assert collection.write_line(game, puzzle.grade, puzzle.themes).endswith(puzzle.position)
        openings.add(frozenset((own.arboretum[:5], other.arboretum[:5])))
        if puzzle.number % 10 == 0:
            for trees in (own.arboretum, other.arboretum):
                assert all(tree.cell in free_cells(trees[:at]) for at, tree in enumerate(trees))
    assert len(openings) == len(puzzles()) >= 1000


def test_kinds_grades_and_themes_are_mixed_from_the_first_on():
    for start in range(0, len(puzzles()), 20):
        some = puzzles()[start : start + 20]
        assert {each.grade for each in some} == set(Grade)
        assert set(map(kind, some)) == {Step.PLANT, Step.SECOND_DRAW}
    assert {theme for each in puzzles()[:30] for theme in each.themes} == set(Theme)
    assert min(Counter(theme for each in puzzles() for theme in each.themes).values()) >= 50


def test_a_number_and_a_day_keep_their_puzzles():
    """Links and stored progress depend on it. New puzzles go at the end."""
    positions = "\n".join(each.position for each in puzzles()[:RELEASED])
    assert sha256(positions.encode()).hexdigest()[:16] == DIGEST
    day = 20_819  # 1 January 2027
    assert [of_the_day(day * DAY + time).number for time in (-1, 0, DAY - 1)] == [295, 678, 678]
    assert len({of_the_day((day + later) * DAY) for later in range(1000)}) == 1000


@pytest.mark.slow
def test_the_miner_finds_puzzles_that_ship():
    from tools.mine_puzzles import mine, mixed

    assert set(mixed(list(mine(1, 3)))) & set(collection.FILE.read_text().splitlines())
