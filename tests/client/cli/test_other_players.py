import json
import threading

from tests.support.service import start_game
from tests.support.world import play_turn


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


def test_taking_a_turn_back(terminal, ana, ben):
    assert not ana.get(terminal.out("new", "--no-takebacks")).setup.takebacks
    league = terminal.out("league", "new", "Family", "--takebacks")
    assert ana.leagues.get(league).league.settings.takebacks
    game_id = start_game(ana, ben)
    play_turn(ana, game_id)
    assert "Waiting for ben to agree." in terminal.out("take-back", game_id)
    assert "Nothing is taken back." in terminal.out("take-back", game_id, "--decline")
    ana.take_back(game_id)
    ben.take_back(game_id)
    play_turn(ana, game_id)
    ben.take_back(play_turn(ben, game_id))
    assert "ben asks to take back planting" in terminal.out("show", game_id)
    assert "a takeback awaits your answer" in terminal.out()
    assert terminal.out("take-back", game_id).startswith("ben took back planting")


def test_the_line_prompt_answers_a_takeback_out_of_turn(terminal, ana, ben, cam):
    game_id = start_game(ben, cam, ana)
    ben.take_back(play_turn(ben, game_id))
    cam.take_back(game_id)
    cam.call_off(game_id)
    ben.call_off(game_id)
    ending = threading.Thread(target=lambda: call_off_after_takeback(ana, game_id))
    ending.start()
    played = terminal.run("play", game_id, "--plain", stdin="undo\n")
    ending.join()
    assert "ben took back planting" in played.stdout


def call_off_after_takeback(client, game_id):
    """So that the prompt, which then waits for its turn, has an end."""
    next(u for u in client.watch(game_id) if u.game.turn.seat == 1)
    client.call_off(game_id)


def test_a_rated_game_shows_its_changes_with_its_result(terminal, ben):
    game_id = terminal.out("new", "--rated", "--invite", "ben")
    ben.resign(ben.join(game_id).id)
    shown = terminal.out("show", game_id).splitlines()
    assert "This game is rated." in shown
    assert shown[-2:] == [
        "Ratings: ana 1500? (+0), ben 1421? (-79)",
        "ana gains nothing from ben, who left before playing 4 turns.",
    ]
