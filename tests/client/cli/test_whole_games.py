import json
import os
import pty
import re
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import pytest

from tests.support.processes import alive, eventually


def play_through(terminal, *args):
    """Answers each of `play`'s questions with the first legal move. Returns all that it printed."""
    said = []
    with terminal.start("play", *args) as playing:
        asked = False
        for line in playing.stdout:
            said.append(line)
            if line.startswith("Your turn"):
                asked = True
                print("moves", file=playing.stdin, flush=True)
            elif asked and re.match("draw|plant|discard", line):
                asked = False
                print(line, file=playing.stdin, flush=True)
        assert playing.stderr.read() == ""
    assert playing.returncode == 0
    return "".join(said)


@pytest.mark.slow
def test_a_newcomer_plays_a_bot_with_no_set_up_and_the_local_server_then_goes(alone):
    said = play_through(alone)
    assert "easy-bot wins with" in said
    assert "\x1b" not in said
    redis = int((alone.home / "local" / "redis" / "redis.pid").read_text())
    eventually(lambda: not alive(redis))


@pytest.mark.slow
@pytest.mark.parametrize("players", [2, 4])
def test_people_at_different_terminals_play_to_the_same_score(terminal_of, players):
    terminals = [terminal_of(name) for name in ("ana", "ben", "cam", "dee")[:players]]
    game = terminals[0].out("new", "--players", str(players), "--invite", "ben")
    with ThreadPoolExecutor(players) as pool:
        screens = list(pool.map(lambda terminal: play_through(terminal, game), terminals))
    assert len({screen[screen.index("Totals") :] for screen in screens}) == 1


@pytest.mark.slow
def test_a_script_plays_a_whole_game_with_moves_and_move(terminal_of):
    ana, ben = terminal_of("ana"), terminal_of("ben")
    game = ana.out("new", "--starter", "me", "--opening-discards", "--no-one-cancels-eight")
    assert re.fullmatch("[0-9a-z]{12}", game)
    ben.run("join", game.upper())
    assert ben.out("moves", game) == ""
    with ben.start("watch", game, "--json") as watching:
        for turn in range(17):
            mover = (ana, ben)[turn % 2]
            draws = "draw deck, draw deck" if turn < 16 else "draw deck, draw ben"
            mover.run("move", game, *draws.split())
            plantings = mover.out("moves", game).splitlines()
            westmost = min(plantings[:30], key=lambda move: int(re.search(r"at (-?\d+)", move)[1]))
            spare = plantings[-1].split()[1]
            last = mover.out("move", game, *westmost.split(), f"discard {spare}")
        events = [json.loads(line) for line in watching.stdout]
    assert re.search("wins|share the win", last)
    assert [event["revision"] for event in events] == list(range(1, 17 * 4 + 6))
    assert events[0]["created"]["setup"]["options"] == {
        "oneCancelsEight": False,
        "openingDiscards": True,
    }
    assert (
        events[-1]["ended"]["result"] == json.loads(ana.out("show", game[:6], "--json"))["result"]
    )


def test_play_goes_on_with_the_unfinished_game_and_survives_mistakes(alone):
    game = alone.out("new", "--bot", "easy", "--starter", "me")
    done = alone.run("play", stdin="dance\nhelp\ndraw deck\nquit\n")
    assert '"dance" isn\'t a move' in done.stderr
    assert f"arboretum play {game}" in done.stderr
    assert "Your turn: draw a second card." in alone.out("play")
    assert "easy-bot wins by forfeit" in alone.run("play", stdin="resign\n").stdout
    assert game not in alone.out("play")


def test_on_a_terminal_plain_play_opens_the_waiting_game_and_uses_colour(alone):
    game = alone.out("new", "--bot", "easy", "--starter", "me")

    def screen(typed, *flags, **variables):
        ours, theirs = pty.openpty()
        alone.env |= {"TERM": "xterm"} | variables
        with alone.start("play", "--plain", *flags, stdin=theirs, stdout=theirs, stderr=theirs):
            os.close(theirs)
            os.write(ours, typed.encode())
            chunks = []
            with suppress(OSError):
                while chunk := os.read(ours, 4096):
                    chunks.append(chunk)
        os.close(ours)
        return b"".join(chunks).decode()

    resumed = screen("quit\n")
    assert f"Game {game}" in resumed
    assert re.search(r"\x1b\[\d+m[A-Z]\d", resumed)
    fresh = screen("quit\n", "--new", NO_COLOR="1")
    assert f"Game {game}" not in fresh
    assert not re.search(r"\x1b\[\d+m", fresh)


def test_two_terminals_share_the_local_server(alone):
    for registering in [alone.start("register", name) for name in ("ana", "ben")]:
        _, said = registering.communicate()
        assert (registering.returncode, "Traceback" in said) == (0, False), said
    game = alone.out("--account", "ana", "new", "--invite", "ben", "--starter", "ben")
    assert "you are invited" in alone.out("--account", "BEN")
    alone.run("join", game, "--account", "ben")
    assert alone.out("moves", game, "--account", "ben") == "draw deck"
    assert alone.out("moves", game, "--account", "ana") == ""


@pytest.mark.slow
def test_play_starts_the_local_server_again_after_a_long_think(alone):
    game = alone.out("new", "--bot", "easy", "--starter", "me")
    with alone.start("play", game) as playing:
        next(line for line in playing.stdout if line.startswith("Your turn"))
        eventually(lambda: not (alone.home / "local" / "address").exists())
        said, _ = playing.communicate("draw deck\n")
    assert "draw a second card" in said
