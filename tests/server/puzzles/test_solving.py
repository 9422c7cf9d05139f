"""The two calls, an account's progress, and the command."""

import json
import os
import pty

import pytest

from arboretum.v1 import puzzle_service_pb2 as pb
from arboretum.v1.account_service_pb2 import PERMISSION_PLAY, PERMISSION_READ
from arboretum.v1.game_pb2 import STEP_PLANT, STEP_SECOND_DRAW
from arboretum_client import sdk
from arboretum_server.api.http.settings import WebSettings
from arboretum_server.notation.moves import write_action
from arboretum_server.policy import DAY, Policy
from arboretum_server.puzzles import keys
from arboretum_server.puzzles.collection import numbered, of_the_day, puzzles
from arboretum_server.puzzles.progress import Attempt, Outcome, Progress, next_puzzle
from arboretum_server.puzzles.search import Grade, Theme, every_move, prove
from arboretum_server.rules.game import Step
from arboretum_server.views.cards import action
from tests.server.maintenance.stock import check, reindex
from tests.support.service import refused, running_service

WITH_DRAW = next(each.number for each in puzzles() if each.game.turn.step is Step.SECOND_DRAW)


def typed(actions):
    return ", ".join(map(write_action, actions))


def right(number):
    return typed(prove(numbered(number).game).solution)


def wrong(number):
    return typed(prove(numbered(number).game).obvious)


@pytest.fixture
def service(redis_url, clock):
    with running_service(redis_url, clock=clock, web=WebSettings(port=0)) as running:
        yield running


@pytest.fixture
def visitor(service):
    return sdk.Client(service.address).puzzles


def test_a_puzzle_is_the_solvers_view_with_the_other_hand(visitor, service, clock):
    found = visitor.get(1)
    game = found.puzzle.game
    assert not found.HasField("progress")
    assert (game.viewer_seat, game.deck_size, game.turn.step) == (1, 0, STEP_PLANT)
    assert [len(seat.hand) for seat in game.seats] == [9, 7]
    assert len(game.legal_actions) == 9 * len(game.seats[0].free_cells)
    assert found.puzzle.placements[0].gain == max(m.gain for m in every_move(numbered(1).game))

    before, after = (visitor.get(WITH_DRAW, after_pile=pile).puzzle.game for pile in (0, 2))
    assert before.turn.step == STEP_SECOND_DRAW
    assert [each.draw_pile.seat for each in before.legal_actions] == [1, 2]
    assert before.seats[1].pile[-1] in after.seats[0].hand

    today = visitor.get().puzzle
    assert (today.daily, today.number) == (True, of_the_day(clock.now).number)
    assert today.url.endswith(f"/puzzle/{today.number}")
    clock.now += DAY
    later = visitor.get(today.number).puzzle
    assert (later.game, later.daily) == (today.game, False)


@pytest.mark.parametrize("number", [1, WITH_DRAW])
def test_any_winning_move_counts_and_another_is_told_its_score(visitor, number):
    moves = list(every_move(numbered(number).game))
    for move in [each for each in moves if each.wins][:20] + moves[::150]:
        answer = visitor.attempt(number, list(map(action, move.actions)))
        assert answer.solved == move.wins
        assert tuple(player.total for player in answer.game.result.players) == move.totals
        assert "{} to {}".format(*move.totals) in answer.explanation
        assert ("adds most to your paths" in answer.explanation) == move.wins
    shown = visitor.give_up(number)
    assert not shown.solved
    assert visitor.attempt(number, shown.actions).solved


def test_a_shared_win_is_not_enough(visitor):
    ties = ((p, m) for p in puzzles() for m in every_move(p.game) if m.lead == (0, 0))
    puzzle, move = next(ties)
    answer = visitor.attempt(puzzle.number, typed(move.actions))
    assert not answer.solved
    assert "The win is shared" in answer.explanation


@pytest.mark.parametrize(
    ("theme", "said"),
    [
        (pb.PUZZLE_THEME_KEEP_THE_RIGHT, "You keep the right to score"),
        (pb.PUZZLE_THEME_DENY, "Your hand stops your opponent's"),
        (pb.PUZZLE_THEME_ONE_AGAINST_EIGHT, "1 cancels their"),
        (pb.PUZZLE_THEME_TIE_BREAK, "wins on species planted"),
    ],
)
def test_a_solution_is_explained_by_its_theme(visitor, theme, said):
    number = 0
    for _ in range(3):
        puzzle = visitor.next(number, theme).puzzle
        assert puzzle.number > number
        number = puzzle.number
        assert said in visitor.give_up(number).explanation


def test_what_is_refused_is_no_try(ana):
    plant, theirs = right(1).rpartition(", ")[0], numbered(1).game.seat(2).hand[0]
    for reason, move in [
        ("CARD_NOT_IN_HAND", f"{plant}, discard {theirs}"),
        ("WRONG_STEP", "draw pile 2"),
        ("INCOMPLETE_MOVE", plant),
        ("UNREADABLE_MOVE", "win"),
        ("GAME_OVER", right(1) + ", draw deck"),
        ("INVALID_REQUEST", ""),
        ("TOO_LARGE", "x" * 1001),
    ]:
        with refused(reason):
            ana.puzzles.attempt(1, move)
    with refused("NOTHING_TO_DRAW"):
        ana.puzzles.attempt(WITH_DRAW, "draw deck")
    with refused("NO_SUCH_PUZZLE", f"from 1 to {len(puzzles())}"):
        ana.puzzles.get(len(puzzles()) + 1)
    with refused("INVALID_REQUEST", "no such theme"):
        ana.puzzles.next(0, 99)
    assert ana.puzzles.attempt(1, right(1)).progress.at_first_try == 1


def test_progress_is_kept_once_and_is_downloaded_and_erased(ana, ben, clock, redis, redis_url):
    for number, move in [
        (1, right),
        (1, right),
        (1, wrong),
        (2, wrong),
        (2, right),
        (3, None),
        (3, right),
    ]:
        clock.now += 1
        ana.puzzles.attempt(number, move(number)) if move else ana.puzzles.give_up(number)
    done = ana.puzzles.get().progress
    assert (done.solved, done.at_first_try, done.total) == (2, 1, len(puzzles()))
    assert [ana.puzzles.get(number).puzzle.solved for number in (1, 2, 3)] == [True, True, False]
    assert ben.puzzles.get().progress.solved == 0
    held = json.loads("".join(ana.privacy.download()))["puzzles"]
    assert [(each["number"], each["outcome"]) for each in held[:2]] == [
        (1, "solved"),
        (1, "missed"),
    ]

    assert check(redis_url, clock=clock) == []
    key = keys.progress(ana.account().id)
    redis.zadd(key, {"nonsense": 1})
    assert [each.what for each in check(redis_url, clock=clock)] == ["an entry can't be read"]
    assert ana.puzzles.get().progress == done
    ana.accounts.delete("ana")
    assert not redis.exists(key)
    redis.zadd(key, {"1:solved": 1})
    assert "the account is gone" in [each.what for each in reindex(redis_url)]
    assert not redis.exists(key)


def test_only_a_token_that_may_play_adds_to_progress(service, ana):
    for permission, solved in ((PERMISSION_READ, 0), (PERMISSION_PLAY, 1)):
        ana.accounts.create_token(token := sdk.new_token(), permission)
        answer = sdk.Client(service.address, token).puzzles.attempt(1, right(1))
        assert (answer.solved, answer.progress.solved) == (True, solved)


def test_the_next_puzzle_follows_how_the_last_ones_went():
    attempts, number, grades = [], 0, []
    for outcome in [Outcome.SOLVED] * 10 + [Outcome.MISSED, Outcome.SHOWN] * 4:
        puzzle = next_puzzle(number, None, Progress(attempts))
        attempts.append(Attempt(number := puzzle.number, outcome, len(attempts)))
        grades.append(puzzle.grade)
    assert "".join(str(grade.value) for grade in grades) == "111222333333322211"
    assert len({each.number for each in attempts}) == len(attempts)

    everything = [Attempt(each.number, Outcome.SOLVED, 1) for each in puzzles() if each.number != 1]
    assert next_puzzle(7, None, Progress([Attempt(1, Outcome.MISSED, 0), *everything])).number == 1
    assert Theme.TIE_BREAK in next_puzzle(0, Theme.TIE_BREAK, Progress(everything)).themes
    assert next_puzzle(len(puzzles()), None, None) == puzzles()[0]
    assert puzzles()[0].grade is Grade.EASY


def test_tries_are_limited_by_address(redis_url, clock):
    with running_service(redis_url, clock=clock, policy=Policy({"costly": 2})) as service:
        visitor = sdk.Client(service.address).puzzles
        visitor.give_up(1)
        visitor.get(1)
        with refused("RATE_LIMITED"):
            visitor.attempt(1, right(1))


def test_a_private_server_serves_its_owner_as_a_visitor(redis_url):
    with running_service(redis_url) as service:
        service.player("ana")
    with running_service(redis_url, web=WebSettings(port=0, private=True)) as private:
        owner = sdk.Client(private.address, service.tokens["ana"])
        assert owner.puzzles.attempt(1, right(1)).progress.solved == 1
        with refused("NO_SUCH_LEAGUE"):
            owner.leagues.get("0" * 12)
        with refused("NOT_LOGGED_IN"):
            sdk.Client(private.address).puzzles.get()


@pytest.mark.parametrize("terminal_user", [None])
def test_the_command_needs_no_account_and_asks_nothing_in_a_pipe(terminal):
    shown = terminal.run("puzzle", str(WITH_DRAW))
    assert "Draw your second card from a pile, plant and discard to win." in shown.stdout
    assert f"To answer: arboretum puzzle {WITH_DRAW} draw pile N" in shown.stderr
    assert json.loads(terminal.out("puzzle", "--json"))["puzzle"]["daily"]
    assert "Not solved" in terminal.run("puzzle", "1", *wrong(1).split(), code=1).stdout
    assert json.loads(terminal.out("puzzle", "1", right(1), "--json"))["solved"]
    assert f"A solution: {right(1)}" in terminal.out("puzzle", "1", "--give-up")
    assert "no puzzle -1" in terminal.run("puzzle", "-1", code=2).stderr
    assert "no option --nxet" in terminal.run("puzzle", "--nxet", code=2).stderr


def test_on_a_terminal_the_command_asks_until_it_is_solved(terminal):
    keyboard, screen = pty.openpty()
    running = terminal.start("puzzle", "--next", stdin=screen, stdout=screen, stderr=screen)
    os.close(screen)
    os.write(keyboard, f"nonsense\n{wrong(1)}\n{right(1)}\n".encode())
    said = b""
    while b"For another" not in said:
        said += os.read(keyboard, 4096)
    assert running.wait() == 0
    os.close(keyboard)
    assert said.index(b"isn't a move") < said.index(b"Not solved") < said.index(b"have solved 1 of")
