import json
import re
import shlex
import signal
import subprocess
import sys
from itertools import pairwise

import pytest
from typer.testing import CliRunner

from arboretum_server.bots.arena.standings import wilson_interval
from arboretum_server.cli.main import app
from tests.server.bots.arena.support import eventually, program, running
from tests.support.programs import command, sent


def arena(*arguments):
    return CliRunner().invoke(app, ["arena", *map(str, arguments)])


def standings(*arguments, jobs=1):
    ran = arena(*arguments, "--json", "--jobs", jobs)
    assert ran.exit_code == 0, ran.output
    return [json.loads(line) for line in ran.stdout.splitlines()]


@pytest.mark.parametrize(
    ("wins", "games", "interval"),
    [(81, 263, (0.2553, 0.3662)), (0, 20, (0, 0.1611)), (29, 29, (0.8830, 1))],
)
def test_the_interval_is_wilsons(wins, games, interval):
    assert wilson_interval(wins, games) == pytest.approx(interval, abs=1e-4)


@pytest.mark.slow
def test_a_seed_fixes_the_match_however_many_processes_play_it():
    def match(seed, jobs):
        played = standings("easy", "random", "easy", "--games", 6, "--seed", seed, jobs=jobs)
        return [(each["name"], each["wins"], each["meanScore"]) for each in played]

    alone = match("a", jobs=1)
    assert match("a", jobs=2) == alone != match("b", jobs=1)
    assert sum(wins for _, wins, _ in alone) == pytest.approx(6)


def test_a_match_can_be_written_as_examples(tmp_path):
    file = tmp_path / "examples.jsonl"
    [first, _] = standings("easy", "random", "--games", 2, "--examples", file)
    lines = [json.loads(line) for line in file.read_text().splitlines()]
    assert all(line["action"] in line["view"]["legalActions"] for line in lines)
    starts = [line for line in lines if line["number"] == 1]
    assert [line["view"]["id"] for line in starts] == ["arena-1", "arena-2"]
    totals = [p["total"] for s in starts for p in s["result"]["players"] if p["name"] == "easy"]
    assert sum(totals) / 2 == first["meanScore"]
    assert "isn't empty" in arena("easy", "easy", "--examples", file).stderr
    assert len(file.read_text().splitlines()) == len(lines)


def test_the_table_counts_faults_and_every_game_is_saved(tmp_path):
    ran = arena(program("crash"), "Easy", "--games", 3, "--jobs", 1, "--records", tmp_path / "a")
    assert ran.exit_code == 0
    assert re.search(r"program +0/4 +0\.0% +0\.0% to 49\.0% +- .* crash: 4", ran.stdout)
    assert re.search(r"easy +4/4 +100\.0% +51\.0% to 100\.0% .* none", ran.stdout)
    assert "Playing 4 games" in ran.stderr
    assert "To repeat this match, add --seed" in ran.stderr
    assert "program, game 1, crash: It ended with code 1" in ran.stderr
    assert sorted(p.name for p in (tmp_path / "a").iterdir()) == [f"game-{n}.txt" for n in "1234"]
    assert "another match's games" in arena("easy", "easy", "--records", tmp_path / "a").stderr


@pytest.mark.parametrize(
    ("arguments", "why"),
    [
        (["easy"], "2, 3 or 4 contestants, not 1"),
        (["easy"] * 5, "not 5"),
        (["easy", "hrad"], '"hrad" is not one of easy, medium, hard, random'),
        (["easy", ""], "is not one of"),
        (["easy", "python 'bot"], "no closing quotation"),
        (["easy", "easy", "--games", 0], "--games"),
        (["easy", "easy", "--timeout", "nan"], "--timeout"),
        (["easy", "easy", "--records", __file__], "can't be a folder"),
    ],
)
def test_a_wrong_call_is_explained(arguments, why):
    ran = arena(*arguments)
    assert ran.exit_code == 2
    assert why in ran.stderr


@pytest.mark.slow
@pytest.mark.parametrize(
    ("jobs", "how"), [(1, signal.SIGTERM), (2, signal.SIGINT), (2, signal.SIGKILL)]
)
def test_stopping_a_match_leaves_no_program_running(tmp_path, jobs, how):
    call = [sys.executable, "-m", "arboretum_server", "arena", program("hang", tmp_path), "easy"]
    with subprocess.Popen(
        [*call, "--jobs", str(jobs), "--timeout", "170"],
        stderr=subprocess.PIPE,
        text=True,
    ) as match:
        try:
            eventually(lambda: len(list(tmp_path.iterdir())) == jobs)
        finally:
            match.send_signal(how)
        errors = match.communicate(timeout=60)[1]
    if how != signal.SIGKILL:
        assert match.returncode == 130
        assert errors.splitlines()[1:] == ["Stopped after 0 of 120 games."]
    eventually(lambda: not running(tmp_path))


def test_a_program_written_from_the_released_docs_plays_whole_games(tmp_path):
    (tmp_path / "bot.py").write_text(
        "import json, random, sys\n"
        "for line in sys.stdin:\n"
        "    print(json.dumps(random.choice(json.loads(line)['legalActions'])), flush=True)\n"
    )
    mine, _ = standings(f"'{sys.executable}' '{tmp_path}/bot.py'", "random", "--games", 2)
    assert mine["meanScore"] is not None
    assert mine["crashes"] + mine["timeouts"] + mine["illegalMoves"] == 0


@pytest.mark.parametrize("jobs", [1, pytest.param(2, marks=pytest.mark.slow)])
def test_a_program_can_stay_alive_and_be_told_the_gains(tmp_path, jobs):
    call = shlex.join(command(tmp_path, "stayAlive placements"))
    mine, _ = standings(call, "random", "--games", 4, "--seed", 1, jobs=jobs)
    assert mine["crashes"] + mine["timeouts"] + mine["illegalMoves"] == 0
    assert len(sent(tmp_path)) == len(list(tmp_path.glob("*.finished"))) <= jobs

    def points(view):
        return sum(path["points"] for path in view["seats"][view["viewerSeat"] - 1]["bestPaths"])

    gains = [
        (view["placements"][0]["gain"], points(after) - points(view))
        for lines in sent(tmp_path)
        for view, after in pairwise(lines)
        if view.get("placements")
    ]
    assert gains
    assert all(promised == got for promised, got in gains)
