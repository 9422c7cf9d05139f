"""`arboretum league`, as a script would use it."""

import json

import pytest

from arboretum_client import sdk
from arboretum_client.sdk import leagues as sdk_leagues
from tests.server.leagues.support import Served, bot, state_of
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


def test_a_league_is_edited_and_reported_and_a_correction_warns_and_is_undone(world, terminal, ben):
    league = terminal.out("league", "new", "Cup", "--double", "--description", "Tea and cake")
    said = terminal.out("league", "edit", league, "--format", "swiss", "--clock", "1d")
    assert "Swiss at tables of 2, 1 day a turn, 1 day to accept a pairing" in said
    assert "extra time" not in said
    assert (
        "isn't a date"
        in terminal.run("league", "edit", league, "--start-date", "soon", code=2).stderr
    )
    ana = sdk.Client(world.service.address, world.service.tokens["ana"])
    for player in (ana, ben):
        player.leagues.join(league)
    ana.leagues.start(league)
    world.settle()
    for player in (ana, ben):
        player.join(next(ben.games()).id)
    assert "still being played" in terminal.run("league", "correct", league, "1", "ben").stderr
    assert "> Tea and cake" in terminal.out("league", "show", league)
    assert "corrected" not in terminal.out("league", "correct", league, "1", "--undo")
    assert "The profile of ben was sent" in terminal.out("report", "--profile", "ben", "A", "pest")
    theirs = ben.leagues.create("Spam").id
    assert f"League {theirs} was sent" in terminal.out("report", "--league", theirs)


def test_all_pairings_are_accepted_at_once(world, terminal, ben, cam, dee, tmp_path):
    ana = sdk.Client(world.service.address, world.service.tokens["ana"])
    cup = Served(world, ana, ben, cam, dee)
    other = ben.create(invite=["ana"]).id
    ana.join(cup.between("ana", "dee").game_id)
    assert f"league pairings {cup.id} --accept" in terminal.run("league", "show", cup.id).stderr
    terminal.run("league", "pairings", cup.id, "--accept", "--round", "1", code=2)
    assert len(ben.leagues.accept_pairings(cup.id)) == 3
    lines = terminal.out("league", "pairings", cup.id, "--accept", "--json").splitlines()
    accepted = {json.loads(line)["gameId"] for line in lines}
    assert accepted == {cup.between("ana", name).game_id for name in ("ben", "cam")}
    assert state_of(cup.between("ana", "ben")) == "playing"
    assert accepted <= {receipt.parent.name for receipt in tmp_path.rglob("*.json")}
    assert not any(seat.player.name == "ana" for seat in ana.get(other).seats)
    assert "No pairing waits" in terminal.run("league", "pairings", cup.id, "--accept").stderr


def test_a_pairing_that_has_just_stopped_waiting_does_not_stop_the_others(
    world, ana, ben, cam, dee, monkeypatch
):
    cup = Served(world, ana, ben, cam, dee, world.player("eve"))
    listed = sdk_leagues.to_accept(ana.leagues.get(cup.id))
    monkeypatch.setattr(sdk_leagues, "to_accept", lambda _: listed)
    ana.resign(listed[0].game_id)
    ana.join(listed[1].game_id)
    cup.accept(listed[2])
    assert [game.id for game in ana.leagues.accept_pairings(cup.id)] == [listed[3].game_id]


def test_a_ladder_is_made_joined_shown_between_seasons_and_stopped(world, terminal, thinkers):
    flags = ["--bots-only", "--bot", "easy", "--bot", "hard", "--repeat", "1d"]
    league, rex = terminal.out("league", "new", "Ladder", *flags), bot(world, "rex")
    assert "arboretum account --bot" in terminal.run("league", "join", league, code=2).stderr
    said = terminal.out("league", "edit", league, "--bot", "easy")
    assert "the server's bots: easy-bot, at least 1 day between the starts of seasons" in said
    rex.leagues.join(league)
    terminal.run("league", "start", league)
    world.wait(60_000)
    shown = terminal.out("league", "show", "ladder")
    assert "Ladder, season 2: starts" in shown
    assert f"The last season, {league}: won by easy-bot" in shown
    terminal.run("league", "start", league)
    world.wait(60_000)
    assert "Wins in these 2 seasons: easy-bot 2" in terminal.out("league", "show", "ladder")
    for wrong, said in [("--repeat=daily", '"off"'), ("--bot=easy", "not both")]:
        assert said in terminal.run("league", "edit", league, "--bot=none", wrong, code=2).stderr
    said = terminal.out("league", "edit", league, "--repeat", "Off", "--bot", "none")
    assert "Ladder, season 3" in said
    assert "seasons" not in said
    assert "easy-bot" not in said


def test_the_usual_times_follow_whether_a_league_is_for_bots(terminal):
    league = terminal.out("league", "new", "Cup")
    assert "1 minute a turn, 1 minute to" in terminal.out("league", "edit", league, "--bots-only")
    said = terminal.out("league", "edit", league, "--anyone")
    assert "3 days a turn, 3 days to accept a pairing, 4 games at once, up to 14 days" in said
    terminal.out("league", "edit", league, "--clock", "5m")
    assert "5 minutes a turn" in terminal.out("league", "edit", league, "--bots-only")
