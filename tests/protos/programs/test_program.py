import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest
from google.protobuf.json_format import MessageToJson

from arboretum.programs.faults import Fault
from arboretum.programs.lines import question, read_reply
from arboretum.programs.process import how_to_run
from arboretum.programs.program import PlacementsWanted, Program
from arboretum.v1.game_pb2 import STEP_FIRST_DRAW, STEP_PLANT, GameView
from arboretum.v1.game_service_pb2 import Placement
from tests.support.processes import eventually
from tests.support.programs import command, living, sent


def view(game_id, step=STEP_FIRST_DRAW):
    return GameView(id=game_id, turn={"step": step}, legal_actions=[{"draw_deck": {}}])


@pytest.mark.parametrize(
    ("wants", "games", "left"), [("", ["aaa", "b", "c", "b"], 2), ("stayAlive", ["abacab"], 1)]
)
def test_games_share_a_process_only_if_it_asks_and_processes_are_bounded(
    tmp_path, wants, games, left
):
    with closing(Program(command(tmp_path, wants), 60, most=2)) as program:
        for game_id in "abacab":
            program.ask(view(game_id))
        assert sorted("".join(v["id"] for v in lines) for lines in sent(tmp_path)) == sorted(games)
        assert len(living(tmp_path)) == left
        program.end_game("b")
        assert len(living(tmp_path)) == 1
    assert living(tmp_path) == []


def test_each_seat_of_one_game_has_its_own_process(tmp_path):
    with closing(Program(command(tmp_path), 60, most=2)) as program:
        for seat in (1, 2, 1):
            program.ask(GameView(id="a", viewer_seat=seat, turn={}, legal_actions=[{}]))
    assert sorted([v["viewerSeat"] for v in lines] for lines in sent(tmp_path)) == [[1, 1], [2]]


def test_a_process_that_thinks_about_an_ended_game_takes_no_other_games_place(tmp_path):
    program = Program(command(tmp_path, "", "wait"), 60, most=2)
    with ThreadPoolExecutor() as threads, closing(program):
        program.ask(view("a"))
        thinking = threads.submit(program.ask, view("b", STEP_PLANT))
        eventually((tmp_path / "failed").exists)
        program.end_game("b")
        for game_id in "ca":
            program.ask(view(game_id))
        (tmp_path / "failed").unlink()
        thinking.result()
        assert len(living(tmp_path)) == 2
    assert sorted("".join(v["id"] for v in lines) for lines in sent(tmp_path)) == ["aa", "b", "c"]


def test_a_second_answer_is_not_played_in_another_game():
    twice = """while input(): print('{"wants": ["stayAlive"]}' + 2 * '\\n{"drawDeck": {}}')"""
    with closing(Program([sys.executable, "-uISc", twice], 60)) as program:
        eventually(program.ask(view("a")).instance.process.has_written_more)
        with pytest.raises(Fault, match="Does it answer twice"):
            program.ask(view("b"))
        assert program.ask(view("b")).action.HasField("draw_deck")


def test_a_file_in_this_folder_is_told_how_to_be_run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert "as one argument" in how_to_run("bot")
    (tmp_path / "bot").touch()
    assert "Make the file executable" in how_to_run("bot")
    (tmp_path / "bot").chmod(0o755)
    assert '"./bot"' in how_to_run("bot")


def test_placements_come_even_if_the_first_line_is_a_planting(tmp_path):
    best = Placement(tree={"card": {"value": 3}}, gain=2)
    with closing(Program(command(tmp_path, "placements"), 60)) as program:
        with pytest.raises(PlacementsWanted):
            program.ask(view("a", STEP_PLANT))
        assert program.ask(view("a", STEP_PLANT), [best]).action.plant.card.value == 3


def test_a_process_whose_answer_was_rejected_is_not_asked_again(tmp_path):
    with closing(Program(command(tmp_path, "stayAlive"), 60)) as program:
        program.reject(program.ask(view("a")), "No.")
        program.ask(view("a"))
    assert list(map(len, sent(tmp_path))) == [1, 1]


def test_the_line_is_the_views_json_with_zeros_written_out():
    game = view("a", STEP_PLANT)
    game.legal_actions.add(plant={"card": {"value": 3}, "cell": {}})
    game.deadline.overdue = True
    expected = MessageToJson(game, indent=None, always_print_fields_with_no_presence=True)
    assert question(game) == expected


def test_a_crash_is_told_by_the_line_that_names_the_error():
    as_node = r"import sys; sys.exit('bot.js:5\nTypeError: no x\n    at emit\n\nNode.js v20')"
    program = Program([sys.executable, "-ISc", as_node], 60)
    with pytest.raises(Fault, match="Its last error: TypeError: no x"):
        program.ask(view("a"))


@pytest.mark.parametrize(
    "line",
    [
        '{"wants": ["stayalive"]}',
        '{"wants": "placements"}',
        '{"wants": [{}]}',
        '{"wants": [], "drawDeck": {}}',
    ],
)
def test_a_wrong_want_is_told_the_right_ones(line):
    with pytest.raises(Fault) as caught:
        read_reply(line)
    assert '{"wants": ["stayAlive", "placements"]}' in caught.value.why
