import json
import stat
from base64 import b64decode

import pytest

from tests.support.processes import Terminal, free_port


def test_exit_codes_tell_the_failures_apart(terminal_of, service, tmp_path):
    ana = terminal_of("ana")
    game = ana.out("new", "--bot", "easy", "--starter", "1")
    assert "You can't plant now" in ana.run("move", game, "plant O5", code=1).stderr
    assert (
        "not 1, so nothing" in ana.run("move", game, "draw deck", "--revision", "1", code=1).stderr
    )
    assert "None of your games" in ana.run("show", "uuu", code=2).stderr
    assert "--players" in ana.run("new", "--players", "9" * 30, code=2).stderr
    assert "Choose from: easy" in ana.run("new", "--bot", "genius", code=2).stderr
    assert "HOST:PORT" in ana.run("--server", "http://here", code=2).stderr
    assert "valid text" in ana.run("move", game, b"draw \xff", code=2).stderr
    stranger = Terminal(tmp_path / "stranger", ARBORETUM_SERVER=service.address)
    assert f"register NAME --server {service.address}" in stranger.run(code=3).stderr
    assert len(ana.out().splitlines()) == 1


@pytest.mark.slow
def test_an_unreachable_server_is_an_error_and_never_a_switch_to_the_local_one(tmp_path):
    address = f"127.0.0.1:{free_port()}"
    terminal = Terminal(tmp_path, ARBORETUM_SERVER=address, ARBORETUM_TOKEN="x" * 30)
    done = terminal.run("play", code=4)
    assert (
        done.stderr == f"error: Can't reach the server at {address}: nothing is listening there.\n"
    )
    assert not (tmp_path / "local").exists()


def test_loopback_calls_bypass_a_proxy(service, ana, tmp_path):
    proxy = f"http://127.0.0.1:{free_port()}"
    variables = {"ARBORETUM_SERVER": service.address, "ARBORETUM_TOKEN": service.tokens["ana"]}
    terminal = Terminal(tmp_path, https_proxy=proxy, no_proxy="", **variables)
    assert terminal.out("new") == next(ana.games()).id


def test_a_saved_token_is_private_and_goes_only_to_its_own_server(terminal_of, service):
    ana = terminal_of("ana")
    assert stat.S_IMODE((ana.home / "config.json").stat().st_mode) == 0o600
    assert "You have ana on" in ana.run("--server", f"localhost:{service.port}", code=3).stderr


def test_registering_never_loses_a_token(terminal_of, ben):
    ana = terminal_of("ana")
    game = ana.out("new")
    assert "is taken" in ana.run("register", "Ben", code=1).stderr
    ana.run("register", "anna")
    assert ana.out() == ""
    ana.run("register", "ANA")
    assert game in ana.out()
    assert len(json.loads((ana.home / "config.json").read_text())["logins"]) == 2


@pytest.mark.parametrize(
    ("text", "why"),
    [('{"format": 1, "log', "is damaged"), ("[]", "is damaged"), ('{"format": 2}', "newer")],
)
def test_a_config_that_cannot_be_read_is_left_as_it_is(service, tmp_path, text, why):
    (tmp_path / "config.json").write_text(text)
    assert (
        why in Terminal(tmp_path).run("register", "ana", "--server", service.address, code=2).stderr
    )
    assert (tmp_path / "config.json").read_text() == text


def test_control_characters_never_reach_the_terminal(terminal_of):
    ana = terminal_of("ana")
    game = ana.out("new", "--bot", "easy", "--starter", "me")
    nasty = "\x1b]0;x\x07\x9b\u202e"
    for code, *args in (
        (1, "move", game, nasty),
        (2, "show", nasty),
        (2, "score", nasty),
        (2, "register", nasty),
        (2, "new", "--invite", nasty),
        (2, "new", f"--{nasty}"),
    ):
        assert ana.run(*args, code=code).stderr.replace("\n", "").isprintable()


def test_joining_saves_the_seeds_hash_and_our_own_value(terminal_of):
    ana = terminal_of("ana")
    game = json.loads(ana.out("new", "--json"))
    [receipt] = (ana.home / "shuffles" / game["id"]).iterdir()
    saved = json.loads(receipt.read_text())
    assert bytes.fromhex(saved["seed_hash"]) == b64decode(game["setup"]["seedHash"])
    assert bytes.fromhex(saved["random_value"]) == b64decode(game["seats"][0]["randomValue"])
