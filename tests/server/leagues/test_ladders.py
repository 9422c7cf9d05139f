"""A league whose seasons follow by themselves."""

import json
from datetime import timedelta

import pytest

from arboretum.v1 import league_service_pb2 as service_pb
from arboretum.v1 import leagues_pb2 as pb
from arboretum.v1.account_service_pb2 import PERMISSION_PLAY
from arboretum.v1.setup_pb2 import BOT_LEVEL_EASY
from arboretum_client import sdk
from arboretum_server.leagues import codec, keys
from arboretum_server.leagues.rules import ladder
from arboretum_server.leagues.rules.standings import standings
from arboretum_server.policy import DAY, HOUR, MINUTE, Policy, RegistrationMode
from tests.server.leagues.support import Pure, Served, bot
from tests.server.maintenance.stock import check
from tests.support.service import refused
from tests.support.world import words_of

pytestmark = pytest.mark.usefixtures("thinkers")
HOURLY = {"bots": [BOT_LEVEL_EASY], "bots_only": True, "repeat": timedelta(hours=1)}


@pytest.fixture
def policy():
    return Policy({"leagues": 6})


@pytest.fixture
def rex(world):
    return bot(world, "rex")


def current(cup):
    return cup.organiser.leagues.get(cup.get().league.current_league_id)


def names(found):
    return {line.player.name for line in found.standings}


def lose_all(world, *clients):
    """Each takes the invitations that it has, as any program would, and resigns."""
    world.settle()
    for client in clients:
        for game in list(client.games()):
            if any(seat.invited.name == client.account().name for seat in game.seats):
                client.resign(client.join(game.id).id)
    world.settle()


def test_seasons_follow_at_their_time_and_no_list_grows(world, redis, redis_url, ana):
    rex = bot(world, "rex", by_mail=True)
    cup = Served(world, rex, **HOURLY)
    start = world.letter("rex")
    for season in range(2, 10):
        started = world.now
        lose_all(world, rex)
        world.wait(HOUR - 1)
        league = current(cup).league
        assert (league.season, league.status) == (season, pb.LEAGUE_STATUS_FORMING)
        assert league.start_time.ToMilliseconds() == started + HOUR
        world.wait(1)
    assert current(cup).league.status == pb.LEAGUE_STATUS_RUNNING
    assert not world.letters("rex")
    world.reply(start, "standings")
    assert "The standings of Cup, season 9" in words_of(world.letter("rex"))
    assert [each.season for each in rex.leagues.list()] == [9]
    assert [each.season for each in ana.leagues.list(service_pb.LEAGUE_SHELF_OPEN)] == [9]
    assert not list(ana.leagues.list(service_pb.LEAGUE_SHELF_STARTED))
    assert rex.leagues.extend(cup.id).season == 9
    assert redis.zcard(keys.of_account(rex.account().id)) == 1
    assert len(json.loads("".join(rex.privacy.download()))["leagues"]) == 9
    assert not check(redis_url, clock=lambda: world.now)

    assert rex.leagues.cancel(cup.id).season == 9
    world.wait(DAY)
    assert current(cup).league.status == pb.LEAGUE_STATUS_CANCELLED


def test_a_newcomer_joins_at_any_time_with_the_first_id_and_a_limited_token(world, rex):
    cup, elm, ash = Served(world, rex, **HOURLY), bot(world, "elm"), bot(world, "ash")
    elm.accounts.create_token(token := sdk.new_token(), PERMISSION_PLAY)
    elm = sdk.Client(world.service.address, token)
    assert elm.leagues.join(cup.id).in_next_season
    assert names(current(cup)) == {"easy-bot", "rex"}
    lose_all(world, rex)
    assert ash.leagues.join(cup.id).season == 2
    for leaver in (ash, rex):
        leaver.leagues.leave(cup.id)
    world.wait(HOUR)
    lose_all(world, elm)
    last = elm.leagues.get(current(cup).league.previous_league_id)
    assert [(line.player.name, line.walkovers) for line in last.standings] == [
        ("easy-bot", 0),
        ("elm", 0),
    ]


def test_an_offline_bot_stays_for_three_days_and_the_ladder_then_waits_for_it(world, ana):
    rex = bot(world, "rex", by_mail=True)
    settings = HOURLY | {
        "repeat": timedelta(days=1),
        "double_round_robin": True,
        "games_at_once": 1,
    }
    cup = Served(world, rex, **settings)
    for _ in range(4):
        assert names(current(cup)) == {"easy-bot", "rex"}
        for time in (MINUTE, MINUTE, DAY - 2 * MINUTE):
            world.wait(time)
    told = [words_of(each) for each in world.letters("rex")]
    assert sum("still entered for the next season" in each for each in told) == 1
    assert sum("season 1 has ended" in each and "follows by itself" in each for each in told) == 1
    assert sum("You can join again" in each for each in told) == 1
    world.wait(30 * DAY)
    league = current(cup).league
    assert (league.season, league.players, league.start_missed) == (5, 1, True)
    rex.leagues.join(cup.id)
    assert current(cup).league.status == pb.LEAGUE_STATUS_RUNNING


def test_its_organiser_lets_it_end_and_cannot_hurry_it_without_limit(world, rex):
    cup = Served(world, rex, **HOURLY)
    for _ in range(5):
        lose_all(world, rex)
        rex.leagues.start(cup.id)
    lose_all(world, rex)
    with refused("RATE_LIMITED", "new leagues"):
        rex.leagues.start(cup.id)
    world.wait(HOUR)
    settings = current(cup).league.settings
    settings.ClearField("repeat")
    rex.leagues.update(cup.id, settings)
    lose_all(world, rex)
    league = current(cup).league
    assert (league.season, league.status, league.next_league_id) == (7, pb.LEAGUE_STATUS_ENDED, "")


def test_ladders_are_few_and_their_seasons_far_enough_apart(ana):
    with refused("INVALID_REQUEST", "every hour"):
        ana.leagues.create("Cup", pb.LeagueSettings(repeat=timedelta(minutes=59)))
    for _ in range(5):
        ana.leagues.create("Cup", pb.LeagueSettings(**HOURLY))
    with refused("TOO_LARGE", "at most 5"):
        ana.leagues.create("Cup", pb.LeagueSettings(**HOURLY))
    large = Pure(20, repeat=HOUR).league
    created = ladder.next_season(large, "cup", standings(large), (), 0)
    assert created.start.at == 190 * MINUTE
    assert codec.decode(codec.encode(created)) == created


def test_one_link_serves_every_season_until_a_removal_which_lasts(world, rex):
    elm, ash = bot(world, "elm"), bot(world, "ash")
    cup = Served(world, rex, private=True, **HOURLY)
    lose_all(world, rex)
    with refused("NO_SUCH_LEAGUE", cup.id):
        elm.leagues.join(cup.id)
    assert elm.leagues.join(cup.id, secret=cup.secret).season == 2
    secret = rex.leagues.remove(cup.id, "elm").secret
    world.wait(HOUR)
    lose_all(world, rex)
    for call in (ash.leagues.get, ash.leagues.join):
        with refused("NO_SUCH_LEAGUE"):
            call(cup.id, secret=cup.secret)
        call(cup.id, secret=secret)
    with refused("NOT_IN_LEAGUE", "removed"):
        elm.leagues.join(cup.id, secret=secret)


def past_seasons(client, league_id, secret=""):
    found = client.leagues.get(league_id, secret=secret, past_seasons=True).past_seasons
    return [(each.title, [winner.name for winner in each.winners]) for each in found]


def test_past_seasons_go_back_only_as_far_as_the_reader_may_see(world, rex, monkeypatch):
    cup, elm = Served(world, rex, private=True, **HOURLY), bot(world, "elm")
    lose_all(world, rex)
    elm.leagues.join(cup.id, secret=cup.secret)
    world.wait(HOUR)
    world.wait(MINUTE)
    now = current(cup).league.id
    both = [("Cup, season 2", ["easy-bot"]), ("Cup, season 1", ["easy-bot"])]
    assert past_seasons(rex, now) == past_seasons(elm, now, cup.secret) == both
    assert past_seasons(elm, now) == both[:1]
    rex.leagues.replace_link(cup.id)
    assert past_seasons(elm, now, cup.secret) == both[:1]
    monkeypatch.setattr("arboretum_server.leagues.api.queries._PAST_PAIRINGS", 3)
    assert past_seasons(rex, now) == both[:1]


def test_on_a_closed_server_only_a_link_opens_past_seasons(world, rex):
    public, private = (Served(world, rex, private=each, **HOURLY) for each in (False, True))
    lose_all(world, rex)
    public_id, private_id = (current(cup).league.id for cup in (public, private))
    world.restart(policy=Policy(registration=RegistrationMode.INVITE))
    stranger = sdk.Client(world.service.address)
    assert past_seasons(stranger, private_id, private.secret) == [("Cup, season 1", ["easy-bot"])]
    for league_id in (public.id, public_id, private.id, private_id):
        with refused("NOT_LOGGED_IN"):
            past_seasons(stranger, league_id)


def test_whoever_waits_for_the_next_season_is_told_that_there_is_none(world, rex):
    cup = Served(world, rex, **HOURLY)
    elm = bot(world, "elm", by_mail=True)
    with refused("LEAGUE_STARTED", "only between seasons"):
        rex.leagues.invite(cup.id, ["elm"])
    elm.leagues.join(cup.id)
    settings = cup.get().league.settings
    settings.ClearField("repeat")
    rex.leagues.update(cup.id, settings)
    lose_all(world, rex)
    world.wait(Policy().quiet)
    assert "No season of Cup follows this one." in words_of(world.letter("elm"))


def test_it_ends_with_its_organisers_account_and_keeps_no_deleted_one(world, redis, redis_url, rex):
    elm, ash = bot(world, "elm"), bot(world, "ash")
    cup = Served(world, rex, elm, **HOURLY)
    ash.leagues.join(cup.id)
    ash.accounts.delete("ash")
    rex.accounts.delete("rex")
    lose_all(world, elm)
    [league] = elm.leagues.list()
    assert (league.season, league.status, league.players) == (2, pb.LEAGUE_STATUS_CANCELLED, 2)
    assert len(redis.keys(keys.of_account.glob)) == 1
    assert not check(redis_url, clock=lambda: world.now)


def test_reindex_brings_back_a_season_whose_job_was_lost(world, redis, redis_url, rex, monkeypatch):
    async def forget(*_):
        return None

    cup = Served(world, rex, **HOURLY)
    with monkeypatch.context() as patched:
        patched.setattr("arboretum_server.leagues.ladders.Ladders.follow", forget)
        lose_all(world, rex)
    assert current(cup).league.season == 1
    assert len(check(redis_url, repair=True, clock=lambda: world.now)) == 1
    assert current(cup).league.season == 2
