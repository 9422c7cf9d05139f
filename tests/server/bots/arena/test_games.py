import json

import pytest
from google.protobuf import json_format

from arboretum.programs.faults import FaultKind
from arboretum.record.reading import read
from arboretum.v1.game_pb2 import GameView
from arboretum_server.bots.arena.games import play_game
from arboretum_server.games.replays.frames import unstored
from arboretum_server.rules.setup import Options, Person
from tests.server.bots.arena.support import eventually, program, running, terms


def imported(outcome):
    return unstored(outcome.record, Person("ana")).game


def test_each_deal_is_played_from_every_seat():
    match = terms("random", "easy", "random")
    *same, other = (read(play_game(match, number).record) for number in range(1, 5))
    assert len({(record.deck, record.starter) for record in same}) == 1
    assert other.deck != same[0].deck
    for seat in (1, 2, 3):
        assert {record.players[seat] for record in same} == {"random-1", "easy", "random-3"}


def test_a_record_replays_to_the_result_that_was_counted():
    outcome = play_game(terms("easy", "random", options=Options(False, True)), 2)
    game = imported(outcome)
    assert game.setup.options == Options(False, True)
    assert [s.score for s in outcome.showings] == [s.total for s in game.result.scores[::-1]]
    assert ([s.won for s in outcome.showings], game.result.ranks) == ([1, 0], (2, 1))
    assert sum(len(s.turn_seconds) for s in outcome.showings) == game.turns_played


def test_a_program_reads_the_apis_view_with_no_secret_in_it(tmp_path):
    log = tmp_path / "views"
    outcome = play_game(terms(program("spy", log), "random", seed="hush"), 1)
    assert outcome.showings[0].fault is None
    lines = log.read_text().splitlines()
    assert len(lines) == 4 * len(outcome.showings[0].turn_seconds)
    assert json.loads(lines[0])["seats"][0]["arboretum"] == []
    for view in (json_format.Parse(line, GameView()) for line in lines):
        mine, theirs = view.seats
        assert (view.viewer_seat, view.turn.seat, view.seed) == (1, 1, b"")
        assert len(mine.hand) == mine.hand_size
        assert len(theirs.hand) < theirs.hand_size or view.turn.number > 8
        draws = [event.drew for event in view.recent_events if event.drew.seat == 2]
        assert all(draw.HasField("card") == bool(draw.pile) for draw in draws)
        assert len(draws) == 2 or view.turn.number == 1
    assert "hush" not in "".join(lines)


def test_blank_lines_a_byte_order_mark_and_chatter_on_standard_error_are_harmless(capsys):
    tidy, untidy = (play_game(terms(program(m), "random"), 1) for m in ("tidy", "untidy"))
    assert untidy.showings[0].fault is None
    assert read(untidy.record).turns == read(tidy.record).turns
    assert capsys.readouterr().err.startswith("program: thinking thinking")


@pytest.mark.parametrize(
    ("manner", "kind", "why"),
    [
        (["crash"], FaultKind.CRASH, "It ended with code 1. Its last error: out of  [31mideas"),
        (["flood"], FaultKind.ILLEGAL_MOVE, "more than 64 KiB"),
        (["say", "plant \x1b"], FaultKind.ILLEGAL_MOVE, '"plant \\x1b" is not an Action in JSON'),
        (["say", "null"], FaultKind.ILLEGAL_MOVE, "Action"),
        (["say", "[" * 5000], FaultKind.ILLEGAL_MOVE, "not an Action"),
        (["say", "{}"], FaultKind.ILLEGAL_MOVE, "An action needs one of"),
        (["say", '{"plant": {}}'], FaultKind.ILLEGAL_MOVE, "A card needs a species"),
        (["say", '{"drawDeck": {}}'], FaultKind.ILLEGAL_MOVE, "You can't draw now"),
    ],
)
def test_a_fault_loses_the_game_and_says_why(manner, kind, why):
    outcome = play_game(terms(program(*manner), "random"), 1)
    faulty, other = outcome.showings
    assert (faulty.won, other.won, faulty.score, other.fault) == (0, 1, None, None)
    assert faulty.fault[0] is kind
    assert why in faulty.fault[1]
    assert imported(outcome).result.ranks == (2, 1)


def test_a_file_that_cant_be_started_is_a_crash(tmp_path):
    script = tmp_path / "my bot"
    script.write_text("no first line names an interpreter")
    script.chmod(0o755)
    fault = play_game(terms(str(script), "random"), 1).showings[0].fault
    assert fault == (FaultKind.CRASH, "It couldn't be started: Exec format error.")


@pytest.mark.slow
def test_a_program_that_hangs_is_ended_with_all_that_it_started(tmp_path):
    outcome = play_game(terms(program("hang", tmp_path), "random", timeout=4), 1)
    assert outcome.showings[0].fault[0] is FaultKind.TIMEOUT
    assert "seat 1 times out" in outcome.record
    eventually(lambda: not running(tmp_path))


def test_with_more_players_the_game_goes_on_after_a_fault():
    outcome = play_game(terms(program("crash"), "random", "random"), 1)
    faulty, *others = outcome.showings
    assert (faulty.won, faulty.score, sum(other.won for other in others)) == (0, None, 1)
    result = imported(outcome).result
    assert result.ranks[0] == 3
    assert [other.score for other in others] == [score.total for score in result.scores[1:]]
