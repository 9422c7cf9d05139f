import json
import re

from tests.support.service import start_game


def test_blocking_choosing_inviters_and_downloading(terminal, ben):
    assert terminal.out("block", "ben") == "ben is blocked, and isn't told."
    assert terminal.out("privacy", "--inviters", "Opponents").splitlines() == [
        "Only those whom you have played may invite you.",
        "You have blocked ben.",
    ]
    assert json.loads(terminal.out("download"))["account"]["inviters"] == "INVITERS_OPPONENTS"
    assert json.loads(terminal.out("unblock", "ben", "--json"))["blocked"] == []
    assert "opponents or nobody" in terminal.run("privacy", "--inviters", "all", code=2).stderr


def test_calling_a_game_off(terminal, ana, ben):
    game_id = start_game(ana, ben)
    ben.call_off(game_id)
    assert "ben would like to call the game off" in terminal.out("show", game_id)
    assert "calling off is offered" in terminal.out()
    assert terminal.out("call-off", game_id[:5]).startswith("The game was called off")
    assert "called off" in terminal.out("history")
    assert terminal.out("replay", game_id, "--turn", "0")


def test_a_rated_game_shows_its_changes_with_its_result(terminal, ben):
    game_id = terminal.out("new", "--rated", "--invite", "ben")
    ben.resign(ben.join(game_id).id)
    shown = terminal.out("show", game_id).splitlines()
    assert "This game is rated." in shown
    assert re.fullmatch(r"Ratings: ana \d+\? \(\+\d+\), ben \d+\? \(-\d+\)", shown[-1])
