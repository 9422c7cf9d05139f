"""`export --public` and `export --examples`."""

import json
import signal

import pytest

from arboretum.record.reading import read
from arboretum_client.cli.bookmarks import bookmark_in
from arboretum_server.games.replays import public_order
from arboretum_server.views.programs import example_lines
from tests.support.records import shuffled_game, text_of
from tests.support.service import play_on, start_game


@pytest.fixture(autouse=True)
def no_settling(monkeypatch):
    monkeypatch.setattr(public_order, "SETTLING", 0)


def one_turn(ana, ben):
    game_id = start_game(ana, ben)
    play_on([ana, ben], game_id, actions=4)
    ben.resign(game_id)
    return game_id


def test_public_games_are_topped_up_and_read_back(terminal, ana, ben, tmp_path):
    file, bookmark = tmp_path / "games.txt", str(tmp_path / "bookmark")
    text = ""
    for games, said in ((2, "2 games"), (1, "1 more game"), (0, "0 more games")):
        for _ in range(games):
            one_turn(ana, ben)
        done = terminal.run("export", "--public", "--players", "2", "--resume", bookmark)
        assert done.stderr == f"Exported {said}.\n"
        text += done.stdout
    file.write_text(text)

    assert len(set(terminal.out("import", str(file)).split())) == 3
    verdicts = terminal.run("verify", str(file), code=6).stdout.splitlines()
    assert (len(verdicts), f"{file}, line 1: unprovable" in verdicts[0]) == (3, True)
    lines = terminal.out("export", str(file), "--examples").splitlines()
    assert [json.loads(line)["number"] for line in lines] == [1, 2, 3, 4] * 3
    assert sorted(terminal.out("export", "--public", "--examples").splitlines()) == sorted(lines)
    assert not any(name in "".join(lines) for name in ('"ana"', '"ben"', ana.account().id))
    as_json = terminal.out("export", "--public", "--json").splitlines()
    assert all(json.loads(line)["text"] in text for line in as_json)

    done = terminal.run("export", "--public", "--resume", str(file), code=2)
    assert ("a small file of its own" in done.stderr, file.read_text()) == (True, text)


def test_a_bookmark_moves_past_games_that_do_not_fit_and_is_named_when_it_does_not_fit(
    terminal, ana, ben, tmp_path
):
    one_turn(ana, ben)
    bookmark = tmp_path / "bookmark"
    resumed = ("export", "--public", "--resume", str(bookmark))
    assert not terminal.out(*resumed, "--players", "3")
    noted = bookmark.read_text()
    assert noted.startswith("arboretum export --public ")

    bookmark.write_text(noted, encoding="utf-8-sig", newline="\r\n")
    assert f"{bookmark}: That export can't be resumed" in terminal.run(*resumed, code=2).stderr
    assert bookmark.read_text(encoding="utf-8-sig") == noted


def test_examples_of_a_game_of_all_games_and_of_a_file(terminal, ana, ben):
    game_id = one_turn(ana, ben)
    ana.resign(ana.create().id)
    expected = list(example_lines(read(ana.replays.export(game_id).text)))
    assert terminal.out("export", game_id[:6], "--examples").splitlines() == expected
    done = terminal.run("export", "--all", "--examples")
    assert (done.stdout.splitlines(), "no move: 1" in done.stderr) == (expected, True)

    good = ana.replays.export(game_id).text
    second = good.count("\n") + 1
    for bad, line in (
        (text_of(shuffled_game(1)[:9], 1), second),
        (good.replace("[Player 1", "[Plover 1"), second + 2),
    ):
        done = terminal.run("export", "-", "--examples", stdin=good + bad, code=1)
        assert f"Line {line}: " in done.stderr


@pytest.mark.parametrize(
    ("flags", "saying"),
    [
        (["--public", "--all"], "Name one game"),
        (["--all", "--player", "ben"], "go with --public"),
        (["--public", "--resume", "-"], "a small file of its own"),
        (["--public", "--html"], "--html writes one game"),
        (["--public", "--comments"], "Leave out --comments"),
        (["--public", "--since", "2026-12-01T10:00"], "--since takes a date"),
    ],
)
def test_flags_that_do_not_go_together(terminal, flags, saying):
    assert saying in terminal.run("export", *flags, code=2).stderr


def test_ctrl_c_waits_until_the_bookmark_has_moved(tmp_path):
    name = str(tmp_path / "bookmark")
    with bookmark_in(name) as bookmark, pytest.raises(KeyboardInterrupt), bookmark.moving_to("t"):
        signal.raise_signal(signal.SIGINT)
    with bookmark_in(name) as bookmark:
        assert bookmark.token == "t"
