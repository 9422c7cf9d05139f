import sys
from contextlib import closing

import pytest
from google.protobuf.json_format import MessageToJson

from arboretum.programs.faults import Fault
from arboretum.programs.lines import question, read_reply
from arboretum.programs.program import PlacementsWanted, Program
from arboretum.v1.game_pb2 import STEP_FIRST_DRAW, STEP_PLANT, GameView
from arboretum.v1.game_service_pb2 import Placement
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
