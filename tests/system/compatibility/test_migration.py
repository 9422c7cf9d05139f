"""The migration of the release's data, as a server starts and in a restore."""

import asyncio
import threading
import time
from contextlib import contextmanager, suppress

import pytest

from arboretum.v1.game_service_pb2 import SHELF_IMPORTED, SHELF_OVERVIEW
from arboretum_client import sdk
from arboretum_server.accounts import keys as account_keys
from arboretum_server.cli.main import app
from arboretum_server.games import keys as game_keys
from arboretum_server.maintenance.copying import Copier
from arboretum_server.moderation import keys as moderation_keys
from arboretum_server.ratings import keys as rating_keys
from arboretum_server.ratings.hashes import Hashes
from arboretum_server.ratings.outcomes import outcome_of
from arboretum_server.ratings.stored_pb2 import Entry
from arboretum_server.store import formats, keys
from arboretum_server.store.errors import CannotStart
from arboretum_server.store.keys import Fate
from arboretum_server.store.stored_pb2 import Account
from tests.server.maintenance.stock import back_up, check, of_fate, restore
from tests.support.service import refused, running_service
from tests.support.stores import open_features
from tests.system.compatibility.capture import FIXTURES
from tests.system.compatibility.stored import Fixture

RELEASE = Fixture(FIXTURES / "release-0.1.jsonl")
[SHARED] = RELEASE.lines_of("shared")


@pytest.fixture
def old(redis):
    RELEASE.put_in(redis)
    return of_fate(redis, Fate.BACKED_UP)


def assert_migrated(redis, redis_url):
    assert redis.get(keys.data_format()) == formats.OURS
    assert "Mal-" not in str(redis.xrange(moderation_keys.audit()))
    with running_service(redis_url, clock=lambda: RELEASE.now) as service:
        ida, ivo, limited = (sdk.Client(service.address, t) for t in SHARED["tokens"].values())
        for game_id in (SHARED["import"], *SHARED["forks_of_import"]):
            assert ida.get(game_id).setup.private
            with refused("NO_SUCH_GAME"):
                ivo.get(game_id)
        assert [game.private for game in ida.games(SHELF_IMPORTED)] == [True]
        assert not any(ivo.get(game_id).setup.private for game_id in SHARED["public"])
        league = ida.leagues.get(SHARED["league"]["id"]).league
        assert (league.secret, league.replay_secret) == tuple(SHARED["league"].values())[1:]

        assert ida.insights.get().figures.tally.games == ida.players.profile().statistics.games > 0
        rae = ida.players.profile("rae")
        assert (rae.rating.value, rae.rating.games_needed) == (1500, 10)  # It was 1579.
        [loser] = rae.latest_changes[0].left_early
        assert ida.players.profile(loser.name).rating.value == 1421

        laptop = sdk.Client(service.address)
        laptop.log_in("ida", ida.accounts.login_code().code, sdk.new_token())
        [first] = [token.id for token in ida.accounts.tokens() if token.current]
        assert laptop.accounts.revoke(first) == []
        assert limited.account().name == "ida"


@pytest.mark.slow
def test_a_server_backs_up_and_then_migrates(redis, redis_url, old, start_server, tmp_path):
    code, log = start_server("--redis", redis_url, "--backup-dir", tmp_path).ready().finish()
    [backup] = tmp_path.glob("arboretum-before-format-3-*.backup")
    assert (code, str(backup) in log) == (0, True)
    assert_migrated(redis, redis_url)
    start_server("--redis", redis_url, "--backup-dir", "off").ready().finish()

    redis.flushall()
    assert restore(redis_url, backup.read_bytes()) == []
    assert_migrated(redis, redis_url)


def test_a_restore_takes_the_same_steps(redis, redis_url):
    assert restore(redis_url, RELEASE.backup, clock=lambda: RELEASE.now) == []
    assert_migrated(redis, redis_url)


def test_no_result_from_before_the_upgrade_is_news(redis, redis_url, old):
    RELEASE.migrate(redis_url)
    with running_service(redis_url, clock=lambda: RELEASE.now) as service:
        players = [sdk.Client(service.address, token) for token in SHARED["tokens"].values()][:2]

        def news():
            return [g.id for each in players for g in each.games(SHELF_OVERVIEW) if g.ending]

        assert news() == []
        redis.delete(*redis.keys(game_keys.seen.glob))
        assert news()


def test_push_keeps_the_switches_that_it_shared_with_mail(redis, redis_url, old):
    stored = ((k, Account.FromString(redis.get(k))) for k in redis.keys(account_keys.account.glob))
    key, account = next((key, account) for key, account in stored if account.name == "ida")
    account.mail.off[:] = ["reminder"]
    redis.set(key, account.SerializeToString())
    RELEASE.migrate(redis_url)
    assert Account.FromString(redis.get(key)).push.off == ["reminder"]


def test_with_nowhere_for_the_backup_nothing_changes(redis, redis_url, old, start_server):
    code, log = start_server("--redis", redis_url, "--backup-dir", "off").finish(sending=None)
    assert (code, "--backup-dir FOLDER" in log) == (1, True)
    assert of_fate(redis, Fate.BACKED_UP) == old


@contextmanager
def pulsing(redis):
    """As any server does."""
    stop = threading.Event()

    def pulse():
        while not stop.wait(0.02):
            redis.hincrby(keys.pulse(), "up", 1)

    redis.hset(keys.pulse(), "up", time.time_ns() // 10**6 + 10**9)
    (thread := threading.Thread(target=pulse)).start()
    yield
    stop.set()
    thread.join()


def test_it_waits_for_every_other_server_to_be_stopped(redis, redis_url, old):
    with pulsing(redis), pytest.raises(CannotStart, match="Stop every server"):
        RELEASE.migrate(redis_url)
    assert redis.get(keys.data_format()) == b"2"


def test_data_that_isnt_migrated_is_never_served(redis_url, old):
    with pytest.raises(CannotStart, match="format 2"), running_service(redis_url):
        pass


@pytest.mark.parametrize("games_done", range(4))
@pytest.mark.slow
def test_one_that_is_cut_short_goes_on(redis, redis_url, old, monkeypatch, games_done):
    put, done, backups = Copier.put, [], []

    async def failing(self, kind, item):
        if len(done) == games_done:
            raise asyncio.CancelledError
        done.append(item)
        await put(self, kind, item)

    async def take_backup():
        backups.append(redis.get(keys.data_format()))

    with monkeypatch.context() as patch, suppress(asyncio.CancelledError):
        patch.setattr(Copier, "put", failing)
        RELEASE.migrate(redis_url, take_backup)
    assert redis.get(keys.data_format()) == b"migrating:2"
    if games_done == 2:
        halfway = back_up(redis_url)
    RELEASE.migrate(redis_url, take_backup)
    assert backups == [b"2"]
    assert [finding for finding in check(redis_url) if "game" in finding.where] == []
    assert_migrated(redis, redis_url)
    if games_done == 2:
        redis.flushall()
        assert restore(redis_url, halfway) == []
        assert_migrated(redis, redis_url)


def test_the_releases_results_have_the_turns_that_ratings_need(redis, redis_url, old):
    def turns(outcome):
        return [len(part.turns) for part in outcome.parts]

    async def from_logs(game_ids):
        async with open_features(redis_url) as features:
            return [turns(outcome_of(await features.events.load(each))) for each in game_ids]

    stream = redis.xrange(rating_keys.results(0))
    entries = [Entry.FromString(fields[b"entry"]) for _, fields in stream]
    RELEASE.migrate(redis_url)
    kept = [turns(entry.outcome) for entry in entries]
    assert any(map(any, kept))
    assert kept == asyncio.run(from_logs([entry.game_id for entry in entries]))


def test_one_that_is_cut_short_among_the_ratings_goes_on(redis, redis_url, old, monkeypatch):
    write = Hashes.write

    async def failing(self, rows, guard=None):
        if any(kind is rating_keys.changes for kind, _, _ in rows):
            raise asyncio.CancelledError
        return await write(self, rows, guard)

    with monkeypatch.context() as patch, suppress(asyncio.CancelledError):
        patch.setattr(Hashes, "write", failing)
        RELEASE.migrate(redis_url)
    assert redis.get(keys.data_format()) == b"migrating:2"
    RELEASE.migrate(redis_url)
    assert check(redis_url) == []
    assert_migrated(redis, redis_url)


@pytest.mark.parametrize("found", ["2", "migrating:2"])
def test_until_it_is_migrated_the_operator_can_only_back_up(redis, redis_url, old, tmp_path, found):
    redis.set(keys.data_format(), found)
    for command in ("check", "reindex", "games"):
        with pytest.raises(SystemExit, match=r"format 2.*which migrates"):
            app([command, "--redis", redis_url], standalone_mode=False)
    app(["backup", str(tmp_path / "file"), "--redis", redis_url], standalone_mode=False)
    assert (tmp_path / "file").stat().st_size
