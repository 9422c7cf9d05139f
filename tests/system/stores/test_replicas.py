"""What a failover can lose, by default and with `?replicas=0`."""

import asyncio
from contextlib import contextmanager, suppress

import pytest

from arboretum_server.accounts import keys as account_keys
from arboretum_server.games import keys as game_keys
from arboretum_server.games.play import Submission
from arboretum_server.games.starting.create import GameOptions
from arboretum_server.moderation import keys as moderation_keys
from arboretum_server.moderation.report_store import ReportStore
from arboretum_server.moderation.reporting import PlayerReports
from arboretum_server.policy import Policy
from arboretum_server.refusals import HistoryChanged
from arboretum_server.rules.commands import Draw
from arboretum_server.store import keys
from arboretum_server.store.errors import StoreUnavailable, TooFewReplicas
from arboretum_server.store.redis import durable, topology
from arboretum_server.store.redis.connection import connected
from arboretum_server.store.redis.replicas import Waits, waiting_for_replicas
from arboretum_server.store.redis.scripts import Script
from tests.support.stores import append, open_features
from tests.support.tables import ANA, dealt
from tests.system.stores.clusters import Cluster
from tests.system.stores.nodes import PATIENCE, Node, Single, patiently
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


@contextmanager
def silent(*replicas):
    """They stay connected, so the master takes writes, but they confirm none."""
    for replica in replicas:
        replica.pause()
    try:
        yield
    finally:
        for replica in replicas:
            replica.resume()


@pytest.fixture
def short_wait(monkeypatch):
    monkeypatch.setattr(durable, "_WAIT_MS", 200)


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
    return features.games.moves.submit(ANA, Submission(GAME, request_id, None, head, (Draw(),)))


async def test_with_no_wait_a_move_can_be_lost_and_its_player_is_told(deployment):
    async with open_features(deployment.url + "?replicas=0") as features:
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
    async with open_features(deployment.url) as features:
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
        return features.games.creation.create(ANA, "request", GameOptions())

    async with open_features(deployment.url) as features:
        await answered(create)
        for master in deployment.masters():
            isolate(deployment, master)
        with pytest.raises(TooFewReplicas):
            await create()


async def test_a_players_list_of_games_waits_too(deployment):
    async with open_features(deployment.url) as features:
        isolate(deployment, deployment.master_of(game_keys.open_games(ANA.account)))
        for _ in range(2):
            with pytest.raises(TooFewReplicas):
                await features.games.indexes.add(ANA, GAME)


async def test_a_batched_read_waits_for_no_replica(deployment):
    async with open_features(deployment.url) as features:
        isolate(deployment, deployment.master_of(account_keys.account(ANA.account)))
        with pytest.raises(TooFewReplicas):
            await features.games.indexes.add(ANA, GAME)
        assert not (await features.accounts.get(ANA)).claimed


async def test_a_report_and_its_repeat_wait_for_the_replica(deployment):
    # Each try counts, and the replica may take any number of them to come back.
    async with open_features(deployment.url, policy=Policy({"reports": 10**6})) as features:
        await append(features, GAME, None, DEALT)
        store, chats = features.store, features.games.chat_store
        others = features.events, chats, features.accounts, features.deletions, features.rates
        reporting = PlayerReports(store, ReportStore(store.redis), *others, league=None)
        master = deployment.master_of(moderation_keys.reports())
        replica = isolate(deployment, master)
        for _ in range(2):
            with pytest.raises(TooFewReplicas):
                await reporting.report(ANA, GAME, "1", "Rude", "")
        replica.regain_touch()
        report_id, _ = await answered(lambda: reporting.report(ANA, GAME, "1", "Rude", ""))
        lose(deployment, master, replica)
        assert (await answered(lambda: reporting.reports.get(report_id))).reason == "Rude"


KEY = "arboretum:key"
WRITES = {
    "command": lambda redis: redis.set(KEY, "new", nx=True),
    "pipeline": lambda redis: redis.pipeline().get(KEY).set(KEY, "new", nx=True).execute(),
    "script": lambda redis: Script(redis, "return redis.call('SETNX', KEYS[1], 'new')")([KEY]),
}


@pytest.mark.parametrize("write", WRITES.values(), ids=WRITES)
async def test_nothing_is_written_while_no_replica_is_connected(deployment, write):
    isolate(deployment, deployment.master_of(KEY))
    async with connected(deployment.url) as redis:
        with pytest.raises(TooFewReplicas, match="replicas=0"):
            await write(redis)
        assert await redis.get(KEY) is None


@pytest.mark.parametrize("write", WRITES.values(), ids=WRITES)
@pytest.mark.usefixtures("short_wait")
async def test_a_repeat_that_changes_nothing_waits_for_its_first_try(deployment, write):
    replica = deployment.replica_of(deployment.master_of(KEY))
    async with connected(deployment.url) as one, connected(deployment.url) as other:
        with silent(replica):
            for server in (one, other):
                with pytest.raises(TooFewReplicas):
                    await write(server)
            assert await other.get(KEY) == b"new"
        await answered(lambda: write(other))


@pytest.mark.usefixtures("short_wait")
async def test_so_does_a_repeat_that_only_reads(deployment):
    replica = deployment.replica_of(deployment.master_of(KEY))
    async with connected(deployment.url) as one, connected(deployment.url) as other:
        with silent(replica):
            with pytest.raises(TooFewReplicas):
                await one.set(KEY, "new")
            with waiting_for_replicas(Waits.EVERYTHING), pytest.raises(TooFewReplicas):
                await other.get(KEY)


@pytest.mark.parametrize("expiry", [None, -1, 4_000_000_000_123])
async def test_waiting_leaves_a_key_as_it_was(deployment, expiry):
    master = deployment.master_of(KEY).redis
    if expiry:
        master.set(KEY, "old", pxat=expiry if expiry > 0 else None)
    async with connected(deployment.url) as redis:
        with waiting_for_replicas(Waits.EVERYTHING):
            assert await answered(lambda: redis.get(KEY)) == (expiry and b"old")
    assert (master.get(KEY), master.pexpiretime(KEY)) == (expiry and b"old", expiry or -2)


def follower(deployment):
    [master] = deployment.masters()
    replica = Node(deployment, f"replicaof 127.0.0.1 {master.port}")
    online = lambda: topology.online_replicas(master.redis.info("replication"))  # noqa: E731
    patiently(lambda: ("127.0.0.1", replica.port) in online())
    replica.catch_up_with(master)
    return replica


class TestAMasterNamedByItsAddress:
    @pytest.fixture
    def deployment(self, tmp_path):
        with Single(tmp_path, "valkey") as running:
            yield running

    @pytest.mark.usefixtures("short_wait")
    async def test_a_write_waits_for_every_replica_that_is_connected(self, deployment):
        _, second = follower(deployment), follower(deployment)
        url = deployment.url
        async with connected(url) as redis, connected(f"{url}?replicas=1") as content_with_one:
            with silent(second):
                with pytest.raises(TooFewReplicas, match="2 replicas"):
                    await redis.set(KEY, 1)
                assert await answered(lambda: content_with_one.set(KEY, 2))
            second.kill()
            assert await answered(lambda: redis.set(KEY, 3))
        second.start()

    async def test_a_replica_is_noticed_and_remembered_until_the_operator_gives_it_up(
        self, deployment, monkeypatch
    ):
        monkeypatch.setattr(topology, "_LOOK_EVERY_SECONDS", 0.02)
        async with connected(deployment.url) as redis, asyncio.timeout(PATIENCE):
            replica = follower(deployment)
            while not durable.replicas_of(redis):
                await asyncio.sleep(0.02)
        replica.lose_touch_with(deployment.nodes[0])
        async with connected(deployment.url) as redis:
            with pytest.raises(TooFewReplicas):
                await redis.set(KEY, 1)
        for options in ("?replicas=0", ""):
            async with connected(deployment.url + options) as redis:
                assert await redis.set(KEY, 1)

    async def test_with_no_replica_a_write_is_one_command(self, deployment, monkeypatch):
        monkeypatch.setattr(topology, "_LOOK_EVERY_SECONDS", PATIENCE)
        master = deployment.nodes[0].redis
        async with connected(deployment.url) as redis:
            master.config_resetstat()
            with waiting_for_replicas(Waits.EVERYTHING):
                await redis.set(KEY, 1)
            assert set(master.info("commandstats")) == {"cmdstat_config|resetstat", "cmdstat_set"}
