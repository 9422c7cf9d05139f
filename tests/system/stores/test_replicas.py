"""What a failover can lose, with and without `?replicas=1`."""

import asyncio
from contextlib import suppress

import pytest

from arboretum_server.accounts import keys as account_keys
from arboretum_server.games import keys as game_keys
from arboretum_server.games.create import GameOptions
from arboretum_server.games.play import Submission
from arboretum_server.moderation import keys as moderation_keys
from arboretum_server.moderation.report_store import ReportStore
from arboretum_server.moderation.reporting import Reporting
from arboretum_server.refusals import HistoryChanged
from arboretum_server.rules.commands import Draw
from arboretum_server.store import keys
from arboretum_server.store.errors import StoreUnavailable, TooFewReplicas
from tests.support.stores import append, open_features
from tests.support.tables import ANA, dealt
from tests.system.stores.clusters import Cluster
from tests.system.stores.nodes import PATIENCE
from tests.system.stores.sentinels import Sentinels

GAME = "g" * 12
DEALT = dealt("O1 O2", "M1", deck="W1 W2 W3 W4")


@pytest.fixture(scope="module", params=["sentinel", "cluster"])
def deployment(request, tmp_path_factory):
    folder, cluster = tmp_path_factory.mktemp("replicated"), request.param == "cluster"
    with Cluster(folder, "redis-8", replicated=True) if cluster else Sentinels(folder) as running:
        yield running


@pytest.fixture(autouse=True)
def _mended(deployment):
    yield
    for node in deployment.nodes:
        node.regain_touch()
    deployment.settle()
    for master in deployment.masters():
        master.redis.flushall()


def isolate(deployment, master):
    replica = deployment.replica_of(master)
    replica.catch_up_with(master)
    replica.lose_touch_with(master)
    return replica


def lose(deployment, master, replica):
    master.kill()
    replica.regain_touch()
    deployment.promote(replica)
    master.start()
    master.wait_until_up()


async def answered(call):
    async with asyncio.timeout(PATIENCE):
        while True:
            with suppress(StoreUnavailable):
                return await call()
            await asyncio.sleep(0.05)


def draw(features, request_id, head):
    return features.moves.submit(ANA, Submission(GAME, request_id, None, head, (Draw(),)))


async def test_with_no_wait_a_move_can_be_lost_and_its_player_is_told(deployment):
    async with open_features(deployment.url) as features:
        log, master = (
            await append(features, GAME, None, DEALT),
            deployment.master_of(keys.log(GAME)),
        )
        replica = isolate(deployment, master)
        acknowledged = await draw(features, "first", log.head)
        lose(deployment, master, replica)
        with pytest.raises(HistoryChanged):
            await answered(lambda: draw(features, "second", acknowledged.position))
        assert await features.events.load(GAME) == log


async def test_a_move_that_no_replica_has_is_not_acknowledged_even_to_a_retry(deployment):
    async with open_features(deployment.url + "?replicas=1") as features:
        log, master = (
            await append(features, GAME, None, DEALT),
            deployment.master_of(keys.log(GAME)),
        )
        replica = isolate(deployment, master)
        for _ in range(2):
            with pytest.raises(TooFewReplicas):
                await draw(features, "first", log.head)
        replica.regain_touch()
        acknowledged = await answered(lambda: draw(features, "first", log.head))
        replica.lose_touch_with(master)
        lose(deployment, master, replica)
        after = await answered(lambda: features.events.load(GAME))
        assert after.head == acknowledged.position
        assert after.head.revision == log.head.revision + 1


async def test_a_repeated_creation_waits_too(deployment):
    def create():
        return features.creation.create(ANA, "request", GameOptions())

    async with open_features(deployment.url + "?replicas=1") as features:
        await answered(create)
        for master in deployment.masters():
            isolate(deployment, master)
        with pytest.raises(TooFewReplicas):
            await create()


async def test_a_players_list_of_games_waits_too(deployment):
    async with open_features(deployment.url + "?replicas=1") as features:
        isolate(deployment, deployment.master_of(game_keys.open_games(ANA.account)))
        for _ in range(2):
            with pytest.raises(TooFewReplicas):
                await features.indexes.add(ANA, GAME)


async def test_a_batched_read_waits_for_no_replica(deployment):
    async with open_features(deployment.url + "?replicas=1") as features:
        isolate(deployment, deployment.master_of(account_keys.account(ANA.account)))
        with pytest.raises(TooFewReplicas):
            await features.indexes.add(ANA, GAME)
        assert not (await features.accounts.get(ANA)).claimed


async def test_a_report_and_its_repeat_wait_for_the_replica(deployment):
    async with open_features(f"{deployment.url}?replicas=1") as features:
        await append(features, GAME, None, DEALT)
        store, chats = features.store, features.chat_store
        others = features.events, chats, features.accounts, features.deletions, features.rates
        reporting = Reporting(store, ReportStore(store.redis), *others)
        master = deployment.master_of(moderation_keys.reports())
        replica = isolate(deployment, master)
        for _ in range(2):
            with pytest.raises(TooFewReplicas):
                await reporting.report(ANA, GAME, "1", "Rude", "")
        replica.regain_touch()
        report_id, _ = await answered(lambda: reporting.report(ANA, GAME, "1", "Rude", ""))
        lose(deployment, master, replica)
        assert (await answered(lambda: reporting.reports.get(report_id))).reason == "Rude"
