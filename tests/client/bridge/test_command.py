import shlex
import signal

import pytest

from arboretum.v1.account_service_pb2 import PERMISSION_PLAY
from arboretum.v1.game_pb2 import STATUS_ENDED
from arboretum_client import sdk
from tests.support.processes import eventually
from tests.support.programs import command, living
from tests.support.service import await_turn, start_game


@pytest.mark.slow
def test_it_marks_a_new_account_and_survives_being_killed(
    service, terminal, ana, ben, cam, tmp_path
):
    """Ana is the bot."""
    game_id = ben.join(ben.create(invite=["ana"], starter=2).id).id
    with terminal.start("bot", "run", shlex.join(command(tmp_path, "", "hang"))) as first:
        try:
            eventually(lambda: list(tmp_path.glob("*.child")))
        finally:
            first.kill()
        assert "ana is now marked as a bot" in first.stderr.read()
    eventually(lambda: not living(tmp_path))

    ana.accounts.create_token(token := sdk.new_token(), PERMISSION_PLAY)
    terminal.env["ARBORETUM_TOKEN"] = token
    (tmp_path / "failed").unlink()
    program = shlex.join(command(tmp_path, "placements", "crash"))
    with terminal.start("bot", "run", program, "--from", "Ben") as second:
        try:
            game = await_turn(ben, game_id)
            assert await_turn(cam, cam.create(invite=["ana"]).id).status == STATUS_ENDED
        finally:
            second.send_signal(signal.SIGTERM)
        log = second.communicate(timeout=60)[1]
    assert (game.turn.number, len(game.seats[1].arboretum), second.returncode) == (2, 1, 0)
    assert "program: out of \\x1b[31mideas" in log
    assert "from cam: that player isn't among --from" in log
    assert living(tmp_path) == []


def test_an_account_that_has_played_is_not_taken_for_a_bot(terminal, ana, ben):
    ana.resign(start_game(ana, ben))
    assert "arboretum account --bot" in terminal.run("bot", "run", "cat", code=1).stderr
    assert not ana.account().is_bot


def test_a_wrong_call_is_explained_and_marks_nothing(terminal, ana):
    for arguments, why in [
        (["nod bot.js"], '"nod" is not a program that can be run'),
        (["node 'bot"], "no closing quotation"),
        (["cat", "--timeout", "nan"], "--timeout is above 0"),
        (["cat", "--players", "5"], "--players needs a whole number from 2 to 4"),
        (["cat", "--max-clock", "30s"], "--min-clock is 1m, and --max-clock is 30s"),
        (["cat", "--from", "nobody"], "nobody"),
        (["cat", "--from", ""], "--from needs a player's name"),
    ]:
        assert why in terminal.run("bot", "run", *arguments, code=2).stderr
    assert not ana.account().is_bot
