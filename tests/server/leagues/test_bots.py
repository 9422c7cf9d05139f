"""A league that seats the server's levels, or is for bots only."""

import asyncio
import csv
from collections import Counter
from types import SimpleNamespace

import pytest

from arboretum.v1 import leagues_pb2 as pb
from arboretum.v1.setup_pb2 import BOT_LEVEL_EASY, BOT_LEVEL_HARD, BOT_LEVEL_MEDIUM
from arboretum_server.bots import availability
from arboretum_server.leagues import keys
from arboretum_server.leagues.repository import Leagues
from arboretum_server.store.games.events import EventStore
from arboretum_server.store.opening import open_store
from tests.server.leagues.support import SWISS, Served, bot, state_of
from tests.server.maintenance.stock import back_up, check, restore
from tests.support.service import refused
from tests.support.world import words_of
from tests.system.faults.checks import leagues as checker

EASY, MEDIUM, HARD = BOT_LEVEL_EASY, BOT_LEVEL_MEDIUM, BOT_LEVEL_HARD


async def miscounted(redis_url, cup):
    """What the faults harness finds, which works the standings out from the games' logs."""
    async with open_store(redis_url, lambda: cup.world.now, may_be_new=False) as store:
        log, events = await Leagues(store).load(cup.id), EventStore(store.redis)
        games = {game_id: await events.load(game_id) for game_id in log.league.games}
    outcome = checker.Outcome({}, {cup.id: await asyncio.to_thread(cup.get)}, games)
    return list(checker._points(outcome, log, SimpleNamespace(failovers=()), Counter()))


def test_levels_play_each_other_and_are_named_everywhere(world, redis, redis_url, thinkers):
    ana = world.player("ana", by_mail=True)
    cup = Served(world, ana, bots=[HARD, EASY, EASY])
    alone = cup.between("easy-bot", "hard-bot")
    assert state_of(alone) == "played"
    assert all(seat.HasField("total") for seat in alone.seats)
    assert set(thinkers) == {"background"}
    for level in ("easy-bot", "hard-bot"):
        ana.resign(ana.join(cup.between("ana", level).game_id).id)
    players = {line.player.name: line.player for line in cup.get().standings}
    assert {name: (each.is_bot, each.bot_level) for name, each in players.items()} == {
        "easy-bot": (True, EASY),
        "hard-bot": (True, HARD),
        "ana": (False, 0),
    }
    assert len({each.account_id for each in players.values()}) == 3
    assert any(
        "-bot: " in words_of(each) and "has ended" in words_of(each)
        for each in world.letters("ana")
    )
    rows = csv.DictReader(ana.leagues.export(cup.id).splitlines())
    assert {row["name"]: row["bot"] for row in rows} == {
        "easy-bot": "yes",
        "hard-bot": "yes",
        "ana": "no",
    }
    assert len(cup.pairings(player="hard-bot")) == 2
    assert not asyncio.run(miscounted(redis_url, cup))
    ana.leagues.correct(cup.id, alone.number, None)
    assert "hard-bot" in next(ana.leagues.history(cup.id)).text
    with refused("INVALID_REQUEST", "can't be removed"):
        ana.leagues.remove(cup.id, "hard-bot")
    assert [each.name for each in ana.leagues.list()] == ["Cup"]
    assert len(redis.keys(keys.of_account.glob)) == 1

    before = cup.get(cross_table=True).standings
    assert not check(redis_url, clock=lambda: world.now)
    world.stop()
    saved = back_up(redis_url, clock=lambda: world.now)
    redis.flushall()
    restore(redis_url, saved, clock=lambda: world.now)
    world.start()
    assert cup.get(cross_table=True).standings == before
    assert [
        line.player.name for line in ana.leagues.get(ana.leagues.next_season(cup.id).id).standings
    ] == ["easy-bot", "hard-bot", "ana"]


@pytest.mark.parametrize(("is_bot", "pool"), [(False, "hard"), (True, "background")])
def test_only_a_game_with_no_person_is_played_in_the_background(world, ana, thinkers, is_bot, pool):
    ana.accounts.update(is_bot=is_bot)
    cup = Served(world, ana, bots=[HARD], format=SWISS)
    game = ana.join(cup.pairings()[0].game_id)
    while game.legal_actions:
        game = ana.submit(game, game.legal_actions[0]).game
    world.settle()
    assert set(thinkers) == {pool}
    assert not game.setup.rated


def test_levels_are_never_rated_never_alone_and_must_be_able_to_play(world, ana, monkeypatch):
    for bots in ({"bots": [EASY]}, {"bots_only": True}):
        with refused("INVALID_SETUP", "can't be rated"):
            ana.leagues.create("Cup", pb.LeagueSettings(rated=True, **bots))
    with refused("INVALID_REQUEST", "easy, medium, hard"):
        ana.leagues.create("Cup", pb.LeagueSettings(bots=[99]))
    league = ana.leagues.create("Cup", pb.LeagueSettings(bots=[EASY, MEDIUM]))
    with refused("TOO_FEW_PLAYERS", "alone"):
        ana.leagues.start(league.id)
    monkeypatch.setattr(availability, "_is_missing", lambda _: True)
    monkeypatch.setattr(availability, "why_not", availability.why_not.__wrapped__)
    with refused("BOT_UNAVAILABLE", "The easy bot can play"):
        ana.leagues.create("Cup", pb.LeagueSettings(bots=[HARD]))
    assert ana.leagues.update(league.id, pb.LeagueSettings(bots=[EASY])).players == 1


def test_a_league_for_bots_admits_no_person_and_withdraws_an_unmarked_account(world, ana):
    rex, elm = bot(world, "rex", by_mail=True), bot(world, "elm")
    league = ana.leagues.create("Cup").id
    ana.leagues.join(league)
    with refused("INVALID_SETUP", "ana isn't marked as a bot"):
        ana.leagues.update(league, pb.LeagueSettings(bots_only=True))
    cup = Served(world, elm, rex, bots_only=True, start=False)
    assert cup.get().league.settings.clock.per_turn.seconds == 60
    with refused("INVALID_SETUP", "for bots only"):
        ana.leagues.join(cup.id)
    with refused("NOT_INVITABLE", "for bots only"):
        elm.leagues.invite(cup.id, ["ana"])
    rex.accounts.update(is_bot=False)
    elm.leagues.start(cup.id)
    assert cup.points() == {"elm": 1, "rex": 0}
    assert any("no longer a bot" in words_of(each) for each in world.letters("rex"))
