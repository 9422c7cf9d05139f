"""What a player's games add up to, and that it stays so whatever happens to the store."""

import asyncio
import json
from datetime import UTC, datetime

import pytest

from arboretum.v1 import insight_service_pb2 as pb
from arboretum.v1.game_service_pb2 import GAME_OUTCOME_LOST, SHELF_ENDED
from arboretum.v1.review_service_pb2 import MOVE_VERDICT_BEST
from arboretum.v1.setup_pb2 import BOT_LEVEL_EASY
from arboretum_client import sdk
from arboretum_server.bots.reviews.keys import review_of
from arboretum_server.games import keys as game_keys
from arboretum_server.insights import keys
from arboretum_server.insights.entries import GameList
from arboretum_server.insights.reading import InsightReader
from arboretum_server.insights.recording import Recorder
from arboretum_server.insights.repository import Stored
from arboretum_server.insights.stored_pb2 import Entry
from arboretum_server.policy import DAY
from arboretum_server.refusals import InvalidRequest
from tests.server.insights.stock import review, settle, stored_review
from tests.server.maintenance.stock import back_up, check, reindex, restore
from tests.support import stores
from tests.support.blunders import SEAT, thrown_away, thrown_away_alone
from tests.support.service import play_on, refused, running_service, start_game


def scored(*clients, **setup):
    return play_on(list(clients), start_game(*clients, **setup)).id


def resigned(loser, *others, **setup):
    loser.resign(game_id := start_game(loser, *others, **setup), seat=1)
    return game_id


def tally(of):
    return of.games, of.won, of.shared, of.lost


def ids(client, which):
    return [game.game_id for game in client.insights.games(which)]


def losses(of):
    return pytest.approx((of.losses.draws, of.losses.plants, of.losses.discards))


def annul(url, game_id):
    async def run():
        async with stores.open_features(url) as features:
            await features.games.endings.annul(game_id, "A mistake")

    asyncio.run(run())


def test_losses_are_per_reviewed_game_and_each_figure_leads_to_its_games(ana, ben, redis):
    first, second, third = games = [scored(ana, ben, seed=seed) for seed in "abc"]
    settle(redis)
    assert not ana.insights.get().figures.HasField("losses")
    review(redis, ana, first, draw=0.3, both=0.1)
    review(redis, ana, second, plant=0.25, discard=0.05, draw=0.03)
    review(redis, ana, third, seat=2, draw=0.9)

    found = ana.insights.get()
    of = found.figures
    assert (of.scored_games, of.reviewable_games, of.reviewed_games) == (3, 3, 2)
    assert losses(of) == (0.15, 0.15, 0.05), "a cost that isn't clear is left out"
    assert [losses(game) for game in found.reviewed] == [(0, 0.25, 0.05), (0.3, 0.05, 0.05)]
    assert [game.game_id for game in found.unreviewed] == [third]
    assert ids(ana, pb.INSIGHT_LIST_DRAWS) == [first, second]
    assert ids(ana, pb.INSIGHT_LIST_PLANTS) == [second, first]
    assert losses(ben.insights.get().figures) == (0.9, 0, 0)

    lines = {game: ana.get(game).result.players[0].species for game in games}
    unscored = {g: sum(x.path_points for x in lines[g] if not x.may_score) for g in games}
    assert of.unscored_points == pytest.approx(sum(unscored.values()) / 3)
    assert of.path_points == pytest.approx(sum(x.path_points for g in games for x in lines[g]) / 3)
    listed = [game.unscored_points for game in ana.insights.games(pb.INSIGHT_LIST_UNSCORED)]
    assert listed == sorted(unscored.values(), reverse=True) != [0, 0, 0]


def test_which_games_count(ana, ben, cam, redis, redis_url):
    resigned(ana, ben, seed="seeded")
    resigned(ben, ana)
    resigned(ana, bots=[BOT_LEVEL_EASY, BOT_LEVEL_EASY])
    with_hint = start_game(ana, bots=[BOT_LEVEL_EASY])
    redis.set(game_keys.hinted(with_hint), 1)
    won = play_on([ana], with_hint).result.players[0].winner
    review(redis, ana, with_hint, draw=0.5)
    annulled = scored(ana, cam)
    review(redis, ana, annulled, draw=0.5)
    assert ana.insights.get().open_mistakes == 2
    annul(redis_url, annulled)
    ana.resign(ana.join(ana.join(ana.create().id).id, seat=2).id, seat=1)
    ana.resign(ana.join(ana.create().id).id)
    thrown_away_alone(ana)
    settle(redis)

    found = ana.insights.get()
    of = found.figures
    assert tally(of.tally) == (4, 1 + won, 0, 3 - won)
    assert of.tally.games == ana.players.profile().statistics.games
    assert (of.scored_games, of.reviewable_games, of.reviewed_games) == (1, 0, 0)
    assert ids(ana, pb.INSIGHT_LIST_MISTAKES) == [with_hint]
    records = {each.player.name: each.tally for each in (*found.bots, *found.opponents)}
    assert {name: tally(each) for name, each in records.items()} == {
        "easy-bot": (2, won, 0, 2 - won),
        "ben": (2, 1, 0, 1),
    }
    for name, each in records.items():
        lost = ana.games(SHELF_ENDED, opponent=name, outcome=GAME_OUTCOME_LOST, counted=True)
        assert len(list(lost)) == each.lost
    assert cam.insights.get() == pb.Insights(figures=pb.InsightFigures(tally=pb.Tally()))
    assert check(redis_url) == []


def test_a_mistake_is_offered_until_its_own_player_finds_the_best_move(ana, redis):
    game_id = thrown_away_alone(ana)
    *_, made = ana.reviews.follow(game_id)
    list(ana.reviews.follow(thrown_away(ana), SEAT))
    settle(redis)
    [game], [mistake] = ana.insights.games(pb.INSIGHT_LIST_MISTAKES), made.mistakes
    [offered] = game.mistakes
    assert (game.game_id, game.seat) == (game_id, SEAT)
    assert (offered.revision, offered.turn, offered.kind) == (mistake.revision, 20, mistake.kind)
    assert offered.cost == pytest.approx(mistake.cost, abs=1e-4)

    ana.reviews.judge(game_id, mistake.revision, mistake.played)
    with refused("UNREADABLE_MOVE"):
        ana.reviews.judge(game_id, mistake.revision, "plant the lot")
    assert ana.insights.get().open_mistakes == 1
    for _ in range(2):
        judged = ana.reviews.judge(game_id, mistake.revision, mistake.better)
        assert judged.verdict == MOVE_VERDICT_BEST

    redis.delete(review_of(game_id, SEAT))
    list(ana.reviews.follow(game_id))
    settle(redis)
    found = ana.insights.get()
    assert (found.open_mistakes, found.solved_mistakes, found.figures.tally.games) == (0, 1, 0)
    assert ids(ana, pb.INSIGHT_LIST_MISTAKES) == []


async def test_an_opponent_who_finds_the_best_move_solves_nothing(features, redis):
    ana, ben = [await stores.register(features, name) for name in ("ana", "ben")]
    log = await features.events.load(await stores.forfeited(features, ana, ben))
    redis.set(review_of(log.game_id, 1), stored_review(log.head.tag, draw=0.5))
    await features.others.reviewed(log)
    await features.others.found_best(ben, log.game_id, 10)
    assert (await reader_of(features).insights(ana)).open_mistakes == 1
    await features.others.found_best(ana, log.game_id, 10)
    assert (await reader_of(features).insights(ana)).open_mistakes == 0


def test_insights_are_rebuilt_restored_downloaded_and_erased(redis, redis_url):
    with running_service(redis_url) as service:
        ana, ben = map(service.player, ("ana", "ben"))
        game_id, lost, account = scored(ana, ben), resigned(ana, ben), ana.account().id
        review(redis, ana, game_id, draw=0.25)
        before = ana.insights.get()

        for damage in (
            lambda: redis.delete(*(kind(account) for kind in keys.KINDS)),  # As before the upgrade.
            *(lambda kind=kind: redis.delete(kind(account)) for kind in keys.KINDS),
            lambda: redis.zincrby(keys.totals(account), 3, "all:won"),
            lambda: redis.hset(keys.entries(account), lost, b"\xff"),
            lambda: redis.hset(keys.entries(account), "0" * 12, b"\x08\x01"),
        ):
            damage()
            assert reindex(redis_url)
            assert ana.insights.get() == before
        assert check(redis_url) == []
        [reviewed] = json.loads("".join(ana.privacy.download()))["reviewed_games"]
        assert (reviewed["gameId"], reviewed["losses"]["draws"]) == (game_id, 0.25)
        backup, tokens = back_up(redis_url), service.tokens

    redis.flushall()
    assert restore(redis_url, backup) == []
    with running_service(redis_url) as service:
        ana, ben = (sdk.Client(service.address, tokens[name]) for name in ("ana", "ben"))
        assert ana.insights.get() == before
        start_game(ana, ben)
        ana.accounts.delete("ana")
        review(redis, ben, game_id, draw=0.5)
        assert not redis.keys(f"*insights:{{{account}}}*")
        assert ben.insights.get().opponents[0].player.deleted
        assert check(redis_url) == []


def reader_of(features):
    recorder = Recorder(features.store.redis, features.events)
    return InsightReader(recorder.store, features.profiles, features.store.clock)


async def record(features, loser, winner):
    log = await features.events.load(await stores.forfeited(features, loser, winner))
    await features.others.reviewed(log)
    return log


async def test_racing_servers_add_a_game_once_to_the_month_in_which_it_ended(
    features, other_server, clock
):
    ana, ben = [await stores.register(features, name) for name in ("ana", "ben")]
    for days in (0, 400, 31, 0):
        clock.now += days * DAY
        log = await features.events.load(await stores.forfeited(features, ana, ben))
        await asyncio.gather(*(each.others.reviewed(log) for each in (features, other_server) * 2))
    found = await reader_of(features).insights(ben)
    assert tally(found.figures.tally) == (4, 4, 0, 0)
    assert [(m.start_time.ToDatetime(UTC), m.figures.tally.won) for m in found.months] == [
        (datetime(2028, 3, 1, tzinfo=UTC), 2),
        (datetime(2028, 2, 1, tzinfo=UTC), 1),
    ]


async def test_the_cost_does_not_grow_with_the_games_and_pages_miss_none(features, redis):
    ana, ben = [await stores.register(features, name) for name in ("ana", "ben")]
    store, reader = Recorder(features.store.redis, features.events).store, reader_of(features)

    async def add(numbers):
        for n in numbers:
            entry = Entry(time=features.store.clock() - n, seat=1, outcome="won", counted=True)
            entry.scored = entry.reviewable = True
            entry.opponents.add(account=f"{n:016d}")
            if n % 2:
                entry.findings.mistakes.add(cost=500)
            await store.replace(ana, f"{n:012d}", Stored(), Stored(b"", entry.SerializeToString()))

    async def cost():
        features.accounts.forget(None)
        before = redis.info("stats")
        await reader.insights(ana)
        await reader.games(ana, GameList.DRAWS, 20)
        await record(features, ana, ben)
        after = redis.info("stats")
        return [
            after[n] - before[n] for n in ("total_commands_processed", "total_net_output_bytes")
        ]

    await record(features, ana, ben)
    await add(range(50))
    few = await cost()
    await add(range(50, 400))
    many = await cost()
    assert many[0] <= few[0] + 10
    assert many[1] <= 1.2 * few[1]

    seen, token = [], ""
    while token or not seen:
        page = await reader.games(ana, GameList.UNSCORED, 90, token)
        seen, token = seen + [int(game.game_id) for game in page.games], page.next_page_token
    assert seen == list(range(400))
    with pytest.raises(InvalidRequest):
        await reader.games(ana, GameList.DRAWS, 1, f"plants:{0:07}:{0:014}:{0:012}")


def test_a_list_must_be_named(ana):
    with refused("INVALID_REQUEST", "which list"):
        ids(ana, pb.INSIGHT_LIST_UNSPECIFIED)
