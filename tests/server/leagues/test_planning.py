"""A league before its start: its description, its date, its settings and the next season."""

import json
from datetime import UTC, datetime, timedelta

import pytest

from arboretum.v1 import league_service_pb2 as service_pb
from arboretum.v1 import leagues_pb2 as pb
from arboretum_client import sdk
from arboretum_server.leagues import jobs
from arboretum_server.policy import DAY, HOUR, MINUTE
from arboretum_server.store import keys
from arboretum_server.store.jobs import Job
from tests.server.leagues.support import SWISS, Served
from tests.server.maintenance.stock import check
from tests.support.service import refused
from tests.support.world import words_of


@pytest.fixture
def ana(world):
    return world.player("ana", by_mail=True)


def ahead(world, time):
    return datetime.fromtimestamp((world.now + time) // 1000, UTC)


def test_a_league_starts_by_itself_at_its_date_even_if_its_job_was_lost(world, redis_url, ana, ben):
    cup = Served(world, ana, ben, start=False)
    ana.leagues.update(cup.id, start_time=ahead(world, DAY))
    ana.leagues.update(cup.id, start_time=ahead(world, 2 * DAY))
    world.wait(DAY + HOUR)
    assert world.redis.zrem(keys.jobs(keys.partition_of(cup.id)), str(Job(jobs.START, cup.id)))
    assert len(check(redis_url, repair=True, clock=lambda: world.now)) == 1
    assert cup.get().league.status == pb.LEAGUE_STATUS_FORMING
    world.wait(DAY)
    league = cup.get().league
    assert (league.status, league.HasField("start_time")) == (pb.LEAGUE_STATUS_RUNNING, False)
    assert not next(ben.leagues.history(cup.id)).by_organiser


def test_with_too_few_players_at_its_date_it_waits_and_tells_its_organiser(world, ana, ben):
    league_id = ana.leagues.create("Cup", start_time=ahead(world, DAY)).id
    ben.leagues.join(league_id)
    world.wait(DAY)
    assert "it needed 2 players, and had 1" in words_of(world.letter("ana"))
    league = ana.leagues.join(league_id)
    assert (league.start_missed, league.HasField("start_time")) == (True, False)
    world.wait(DAY)
    assert not ana.leagues.update(league_id, start_time=ahead(world, DAY)).start_missed
    assert not ana.leagues.update(league_id, no_start_time=True).HasField("start_time")
    world.wait(2 * DAY)
    assert ana.leagues.get(league_id).league.status == pb.LEAGUE_STATUS_FORMING


def test_settings_change_until_the_start_and_the_players_are_told_once(world, ana, ben):
    cup = Served(world, ben, ana, start=False)
    for time in (-HOUR, 400 * DAY):
        with refused("INVALID_REQUEST", "in the future"):
            ben.leagues.update(cup.id, start_time=ahead(world, time))
    with refused("TOO_LARGE", "description"):
        ben.leagues.update(cup.id, about="x" * 1001)
    ben.accounts.update(is_bot=True)
    with refused("INVALID_SETUP", "ben"):
        ben.leagues.update(cup.id, pb.LeagueSettings(rated=True))
    ben.leagues.update(cup.id, pb.LeagueSettings(table_size=3))
    ben.leagues.update(cup.id, pb.LeagueSettings(format=SWISS, private=True), name="Vase")
    assert not list(ana.leagues.list(service_pb.LEAGUE_SHELF_OPEN))
    world.wait(5 * MINUTE)
    assert "The settings of Vase have changed." in (told := words_of(world.letter("ana")))
    assert "Swiss at tables of 2" in told
    ben.leagues.start(cup.id)
    with refused("LEAGUE_STARTED", "only its description"):
        ben.leagues.update(cup.id, pb.LeagueSettings())
    assert ben.leagues.update(cup.id, about="On Fridays").about == "On Fridays"


def test_a_description_is_text_and_is_no_longer_shown_once_its_writer_has_gone(world, ana, ben):
    league = ben.leagues.create("Cup", about="<b>Tea</b>\n\x1b[2Jand cake")
    assert league.about.startswith("<b>Tea</b>\n")
    assert "\x1b" not in league.about
    ben.leagues.invite(league.id, "ana")
    letter = world.letter("ana")
    assert "<b>Tea</b>" in words_of(letter)
    assert "<b>Tea" not in letter.get_body(["html"]).get_content()
    assert json.loads("".join(ben.privacy.download()))["leagues"][0]["description"] == league.about
    ben.accounts.delete("ben")
    assert not ana.leagues.get(league.id).league.about


def test_the_next_season_asks_those_who_played_and_pairs_only_those_who_agree(
    world, ana, ben, cam, dee
):
    cup = Served(world, ben, ana, cam, dee)
    for names in (("ana", "ben"), ("ana", "cam"), ("ben", "cam")):
        cup.win(*names)
    world.wait(3 * DAY)
    world.letters("ana")
    settings = pb.LeagueSettings(clock={"per_turn": timedelta(days=1)})
    season = ben.leagues.next_season(cup.id, settings, start=True)
    assert (season.title, season.players, season.starts_when_answered) == ("Cup, season 2", 1, True)
    assert ben.leagues.next_season(cup.id).id == cup.get().league.next_league_id == season.id
    assert {player.name for player in ben.leagues.get(season.id).invited} == {"ana", "cam"}
    invitation = world.letter("ana")
    assert "1 day a turn" in words_of(invitation)
    world.reply(invitation, "yes")
    assert not list(ana.games())
    cam.leagues.leave(season.id)
    world.settle()
    assert [len(list(player.games())) for player in (ana, ben, cam, dee)] == [1, 1, 0, 0]


def test_standings_have_the_ratings_that_the_reader_may_see(world, ana, ben, cam):
    cup = Served(world, ana, ben, rated=True)
    cup.win("ana", "ben")

    def rated(reader):
        lines = reader.leagues.get(cup.id).standings
        return {line.player.name: line.rating for line in lines if line.HasField("rating")}

    own = ben.players.profile().rating
    assert rated(cam)["ben"] == own
    assert not rated(sdk.Client(world.service.address))
    ben.players.update_settings(hide_rating_from_others=True)
    assert ("ben" in rated(cam), rated(ben)["ben"]) == (False, own)
