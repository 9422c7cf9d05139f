"""The programs and commands of docs/write-a-bot.md, as they stand there."""

import json
import re
import shlex
import subprocess
from pathlib import Path

import pytest

from arboretum.v1.scores_pb2 import ENDING_SCORED
from arboretum_client.sdk import Client
from tests.support.processes import BIN, Terminal, environment, eventually
from tests.support.service import play_on

PAGE = (Path(__file__).parents[3] / "docs/write-a-bot.md").read_text()
FIRST, BOT = re.findall(r"```js\n(.*?)```", PAGE, re.S)
FIRST_MATCH, MATCH, ONLINE, CHALLENGE = re.findall(r"```sh\n(.*?)```", PAGE, re.S)


@pytest.fixture(autouse=True)
def saved(tmp_path):
    (tmp_path / "first.js").write_text(FIRST)
    (tmp_path / "bot.js").write_text(BOT)


def standing(command, folder):
    program, *args = shlex.split(command)
    output = subprocess.check_output(
        [BIN / program, *args, "--json"], cwd=folder, env=environment()
    )
    return json.loads(output.splitlines()[0])


def test_the_first_bot_finishes_its_games(tmp_path):
    found = standing(FIRST_MATCH, tmp_path)
    assert found["games"] == 10
    assert [found[fault] for fault in ("crashes", "timeouts", "illegalMoves")] == [0, 0, 0]


def test_the_second_beats_easy(tmp_path):
    found = standing(MATCH, tmp_path)
    assert found["winShareLow"] > 0.5
    assert 0.6 < found["winShare"] < 0.72  # "about two games in three"


def test_it_goes_online_is_found_and_plays_a_game(service, tmp_path):
    terminal = Terminal(tmp_path / "home")

    def commands(block):
        lines = block.replace("127.0.0.1:50051", service.address).splitlines()
        return [shlex.split(line)[1:] for line in lines]

    *setting_up, run = commands(ONLINE)
    register, players, new = commands(CHALLENGE)
    for command in setting_up:
        terminal.run(*command)
    with terminal.start(*run, cwd=tmp_path) as bot:
        try:
            terminal.run(*register)
            assert "online" in eventually(lambda: terminal.out(*players))
            terminal.run(*new)
            with Client(service.address, terminal.out("new-token", "play")) as cam:
                [game] = cam.games()
                eventually(lambda: cam.get(game.id).HasField("turn"))
                assert play_on([cam], game.id).result.ending == ENDING_SCORED
        finally:
            bot.terminate()
