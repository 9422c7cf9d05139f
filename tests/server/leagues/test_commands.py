"""`arboretum league`, as a script would use it."""

import json

import pytest

from tests.support.processes import Terminal


@pytest.fixture
def service(world):
    return world.service


def test_a_league_is_made_joined_started_corrected_and_exported(world, terminal, ben, tmp_path):
    league = terminal.out("league", "new", "Cup", "--format", "round-robin", "--clock", "3d")
    assert "You are in Cup." in terminal.out("league", "join", "cup")
    ben.leagues.join(league)
    assert json.loads(terminal.out("--json", "league", "start", league))["pairings"] == 1
    world.settle()
    shown = terminal.run("league", "show", league)
    assert f"arboretum join {next(ben.games()).id}" in shown.stderr
    wrong = terminal.run("league", "correct", league, "1", "cam", code=2)
    assert '"cam" isn\'t in pairing 1' in wrong.stderr
    terminal.run("league", "correct", league, "1", "ben")
    world.settle()

    anybody = Terminal(tmp_path / "anybody", ARBORETUM_SERVER=world.service.address)
    rows = anybody.out("league", "show", league, "--csv").splitlines()
    assert [row.split(",")[:3] for row in rows] == [
        ["rank", "name", "points"],
        ["1", "ben", "1"],
        ["2", "ana", "0"],
    ]


def test_a_private_league_is_joined_by_its_link(world, terminal, ben):
    world.serve_page()
    link = ben.leagues.create("Family", {"private": True}).url
    terminal.run("league", "join", link.partition("#")[0], code=2)
    terminal.run("league", "join", link)
    assert json.loads(terminal.out("league", "show", "family", "--json"))["league"]["players"] == 1
