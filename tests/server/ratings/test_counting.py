"""Each result counts once, and everything else can be made again from the results."""

import asyncio
from contextlib import contextmanager

import pytest

from arboretum_server.ratings import counting, keys, results
from arboretum_server.ratings.results import IndexLost
from arboretum_server.ratings.skill import value
from arboretum_server.store import keys as store_keys
from arboretum_server.store.keys import Fate
from tests.server.maintenance.stock import back_up, check, of_fate, reindex, restore
from tests.server.ratings.stock import settle
from tests.server.ratings.support import beat, counting_of, entry, folded, projection_in
from tests.support import stores
from tests.support.service import running_service, start_game


@pytest.fixture(autouse=True)
def short_parts(monkeypatch):
    monkeypatch.setattr(results, "IN_A_PART", 3)


def on_features(url, work):
    async def run():
        async with stores.open_features(url) as features:
            return await work(features)

    return asyncio.run(run())


def standing(*clients):
    return [client.players.profile() for client in clients]


def values(*clients):
    return [(seen.rating.value, seen.statistics.games) for seen in standing(*clients)]


def values_after(*games):
    """Of the accounts a, b and c."""
    records = folded(entry(str(n), *game, left=game[1:]) for n, game in enumerate(games)).records
    return [(value(records[who].public.skill), records[who].public.games) for who in "abc"]


@contextmanager
def without_jobs(monkeypatch):
    """As if the jobs that count games were lost."""
    with monkeypatch.context() as patch:
        patch.setattr(counting, "PLAYED_HERE", ())
        yield


async def test_racing_servers_count_each_game_once(features, other_server, redis):
    ana, ben = [await stores.register(features, name) for name in ("ana", "ben")]
    games = [await stores.forfeited(features, ana, ben) for _ in range(8)]
    servers = [counting_of(each) for each in (features, other_server, features)]

    async def count(server, game_id):
        await server.count(game_id)
        assert await server.projection.catch_up()

    await asyncio.gather(*(count(server, game_id) for game_id in games for server in servers))
    entries = [each async for _, each in servers[0].results.read(0, 100)]
    assert sorted(each.game_id for each in entries) == sorted(games)
    assert len(redis.keys(keys.results.glob)) == 3
    wanted = folded(entries).value(keys.records, ben.account)
    assert redis.hget(keys.records(), ben.account) == wanted


async def test_a_slow_worker_cannot_count_a_game_that_has_been_annulled(features):
    ana, ben = [await stores.register(features, name) for name in ("ana", "ben")]
    game_id, counting = await stores.forfeited(features, ana, ben), counting_of(features)
    seen = await counting.results.counted(game_id)
    await features.games.endings.annul(game_id, "A mistake")
    await counting.count(game_id)
    assert not await counting.results.add(entry(game_id, ben.account, ana.account), seen)


async def test_nothing_is_counted_while_the_index_of_results_is_lost(features, redis):
    ana, ben = [await stores.register(features, name) for name in ("ana", "ben")]
    game_id, counting = await stores.forfeited(features, ana, ben), counting_of(features)
    await counting.count(game_id)
    redis.delete(keys.counted())
    with pytest.raises(IndexLost, match="reindex"):
        await counting.count(game_id)


def test_an_annulled_game_is_as_if_it_had_never_been(ana, ben, cam, redis, redis_url):
    beat(redis, ana, ben)
    annulled = beat(redis, cam, ana)
    beat(redis, ben, cam)
    later = beat(redis, ana, ben)
    on_features(redis_url, lambda features: features.games.endings.annul(annulled, "Cheating"))
    settle(redis)
    assert values(ana, ben, cam) == values_after("ab", "bc", "ab")
    assert not ana.players.rating_changes(annulled).changes
    assert ana.players.rating_changes(later).changes[0].before == 1579
    assert ana.players.profile("cam").head_to_head.losses == 0
    assert check(redis_url) == []
    beat(redis, cam, ben)
    assert values(ana, ben, cam) == values_after("ab", "bc", "ab", "cb")


def test_reindex_and_restore_give_the_same_digits(redis, redis_url):
    with running_service(redis_url) as service:
        ana, ben, cam = map(service.player, ("ana", "ben", "cam"))
        ana.players.update_settings(listed=True)
        for players in ((ana, ben), (cam, ana, ben), (ben, cam), (ana, cam)):
            beat(redis, *players)
        beat(redis, ben, ana, invite=["ana"], private=True)
    before, backup = projection_in(redis), back_up(redis_url)
    listed = redis.zrange(keys.players(), 0, -1)
    redis.delete(*(key for key in of_fate(redis, Fate.REBUILT) if "{ratings}" in key))
    assert reindex(redis_url)
    assert (projection_in(redis), redis.zrange(keys.players(), 0, -1)) == (before, listed)
    redis.flushall()
    assert restore(redis_url, backup) == []
    assert (projection_in(redis), redis.zrange(keys.players(), 0, -1)) == (before, listed)
    assert check(redis_url) == []


def test_reindex_voids_what_no_log_holds_and_adds_the_missing_in_order(
    ana, ben, cam, redis, redis_url, monkeypatch
):
    shortened, gone = beat(redis, ana, ben), beat(redis, cam, ben)
    with without_jobs(monkeypatch):
        for players in ((ben, cam), (ana, ben), (cam, ana)):
            beat(redis, *players)
    log = store_keys.log(shortened)
    kept = redis.xrange(log)[:-2]
    redis.delete(log, store_keys.log(gone), store_keys.summary(gone))
    for entry_id, fields in kept:
        redis.xadd(log, fields, entry_id)
    found = [finding.what for finding in reindex(redis_url)]
    assert found.count("its log no longer holds the result that was counted") == 2
    assert found.count("its result isn't counted") == 3
    assert values(ana, ben, cam) == values_after("bc", "ab", "ca")
    assert check(redis_url) == []
    ana.resign(shortened)
    settle(redis)
    assert values(ana, ben, cam) == values_after("bc", "ab", "ca", "ba")


def test_a_game_that_ends_again_after_a_failover_replaces_its_result(ana, ben, cam, redis):
    game_id = beat(redis, ana, ben)
    beat(redis, cam, ana)
    kept = redis.xrange(log := store_keys.log(game_id))[:-2]
    redis.delete(log, store_keys.summary(game_id))
    for entry_id, fields in kept:
        redis.xadd(log, fields, entry_id)
    ana.resign(game_id)
    settle(redis)
    assert values(ana, ben, cam) == values_after("ca", "ba")


@pytest.mark.parametrize(
    "harm",
    [
        lambda r, account: r.hset(keys.records(), account, b"\xff"),
        lambda r, _: r.hset(keys.records(), b"\xfe", b"x"),
        lambda r, _: r.hset(keys.records(), keys.POSITION, "rebuilding:dead"),
        lambda r, _: r.hset(keys.counted(), keys.POSITION, "junk"),
        lambda r, _: r.hset(keys.counted(), "nosuchgame00", "tag"),
        lambda r, account: r.hset(keys.ranks(), account, "0"),
        lambda r, _: r.zadd(keys.players(), {b"r\xff": 0}),
        lambda r, _: r.xdel(keys.results(0), "2-0"),
        lambda r, _: r.delete(keys.results(0)),
    ],
)
def test_damage_is_found_and_repaired(redis, redis_url, harm):
    with running_service(redis_url) as service:
        ana, ben = service.player("ana"), service.player("ben")
        ana.players.update_settings(listed=True)
        for players in ((ana, ben), (ben, ana)):
            beat(redis, *players, turns=0)
        account = ana.account().id
    before = projection_in(redis)
    harm(redis, account)
    assert check(redis_url)
    assert all(finding.repairable for finding in reindex(redis_url))
    assert (check(redis_url), projection_in(redis)) == ([], before)


def test_games_that_ended_before_there_were_ratings_are_counted(
    ana, ben, redis, redis_url, monkeypatch
):
    with without_jobs(monkeypatch):
        for _ in range(20):
            ben.resign(start_game(ana, ben))
    assert redis.keys(keys.results.glob) == []
    assert [finding.what for finding in reindex(redis_url)] == ["its result isn't counted"] * 20
    assert ana.players.profile().statistics.wins == 20


def test_check_finds_nothing_while_rated_games_end(ana, ben, redis_url):
    async def checking_during_play():
        def play():
            for _ in range(20):
                ben.resign(start_game(ana, ben, rated=True))

        ana.players.update_settings(listed=True)
        playing, found = asyncio.create_task(asyncio.to_thread(play)), []
        while not playing.done():
            found += await asyncio.to_thread(check, redis_url)
        await playing
        return found

    assert asyncio.run(checking_during_play()) == []
