import pytest
from grpc import insecure_channel
from grpc_health.v1 import health_pb2, health_pb2_grpc

from arboretum.v1.setup_pb2 import BOT_LEVEL_EASY
from arboretum_server.accounts import keys as account_keys
from arboretum_server.bots.reviews import keys as review_keys
from arboretum_server.bots.turns import BotTurns
from arboretum_server.games import keys as game_keys
from arboretum_server.rules.events import Dealt, Drew
from arboretum_server.serving import SCHEMA
from arboretum_server.store import formats, keys
from arboretum_server.store.errors import CannotStart
from arboretum_server.store.games import codec
from arboretum_server.store.games.summaries import decode_summary
from arboretum_server.store.keys import Fate
from tests.server.maintenance.stock import back_up, check, of_fate, reindex
from tests.server.maintenance.test_restoring import lists
from tests.support.processes import eventually
from tests.support.service import await_turn, play_on, running_service, start_game, write_log

REBUILT = [kind for kind in SCHEMA.kinds.values() if kind.fate is Fate.REBUILT]


def keys_of(redis, kind):
    return sorted(key for key in redis.scan_iter(count=1000) if SCHEMA.kind_of(key)[0] is kind)


def test_a_sound_store_has_no_findings_and_check_writes_nothing(stocked, redis):
    for key in redis.scan_iter(keys.rate.glob):
        redis.persist(key)  # Or one could run out meanwhile.
    before = of_fate(redis, *Fate)
    assert check(stocked) == []
    assert of_fate(redis, *Fate) == before


@pytest.mark.parametrize("kind", REBUILT, ids=lambda kind: kind.name)
@pytest.mark.parametrize("harm", ["lost", "of the wrong type"])
def test_any_index_can_be_rebuilt(stocked, redis, kind, harm):
    primary, harmed = of_fate(redis, Fate.BACKED_UP), keys_of(redis, kind)
    redis.delete(*harmed)
    for key in harmed if harm != "lost" else ():
        redis.rpush(key, "junk")
    found = check(stocked)
    assert found
    assert all(finding.repairable for finding in found + reindex(stocked))
    assert check(stocked) == []
    assert of_fate(redis, Fate.BACKED_UP) == primary


def test_players_see_the_same_lists_after_every_index_was_lost(stock, stocked, redis):
    before = lists(stocked, stock.tokens)
    redis.delete(*of_fate(redis, Fate.REBUILT, Fate.PASSING))
    reindex(stocked)
    assert lists(stocked, stock.tokens) == before


def test_what_does_not_belong_in_an_index_is_removed(stocked, redis):
    first, second, *_ = keys_of(redis, keys.summary)
    right = decode_summary("", redis.get(first))  # Its bytes differ by how it was written.
    redis.set(first, redis.get(second))
    redis.set(keys.summary("gone"), redis.get(second))
    for kind in (keys.lobby, game_keys.ended_games, game_keys.imported_games):
        redis.zadd(keys_of(redis, kind)[0], {b"1:\xff": 0})
    redis.set(review_keys.review_of("gone", 1), b"\xff")
    assert len(reindex(stocked)) == 6
    assert decode_summary("", redis.get(first)) == right
    assert not redis.exists(keys.summary("gone"))
    assert check(stocked) == []


def test_a_bot_whose_job_was_lost_moves_after_a_reindex(redis, redis_url, monkeypatch):
    async def never(*_):
        raise InterruptedError

    with monkeypatch.context() as patch:
        patch.setattr(BotTurns, "play_bots", never)
        with running_service(redis_url) as service:
            ana = service.player("ana")
            game_id = start_game(ana, bots=[BOT_LEVEL_EASY], starter=2)
    redis.delete(keys.jobs(keys.partition_of(game_id)))
    with running_service(redis_url, port=service.port):
        assert [finding.what for finding in reindex(redis_url)] == ["its bot job isn't queued"]
        assert await_turn(ana, game_id).turn.number == 2


def double_a_card(redis, game_id):
    events = [codec.decode(fields[b"event"]) for _, fields in redis.xrange(keys.log(game_id))]
    dealt = next(event for event in events if isinstance(event, Dealt))
    write_log(redis, game_id, [*events[:4], Drew(1, dealt.hands[1][0], None)], "0badf00d")


@pytest.mark.parametrize(
    ("harm", "told"),
    [
        (lambda r, game, _: r.xdel(keys.log(game), "5-0"), "gap"),
        (lambda r, game, _: r.xtrim(keys.log(game), 0, approximate=False), "is empty"),
        (lambda r, game, _: r.xadd(keys.log(game), {"junk": 1}, "8-0"), "can't be read"),
        (lambda r, game, _: r.set(keys.log(game), "junk"), "not a stream"),
        (lambda r, game, _: r.delete(keys.log(game)), "has no log"),
        (lambda r, game, _: double_a_card(r, game), "loses or doubles a card"),
        (lambda r, _, account: r.delete(account_keys.account(account)), "is missing"),
        (lambda r, _, account: r.set(account_keys.account(account), b"\xff"), "can't be read"),
        (lambda r, *_: r.set("arboretum:stray", 1), "no such key"),
    ],
)
def test_damaged_primary_data_is_named_and_never_touched(redis, redis_url, harm, told):
    with running_service(redis_url) as service:
        ana, ben = service.player("ana"), service.player("ben")
        game_id, account = start_game(ana, ben), ben.account().id
        play_on([ana, ben], game_id, actions=3)
        ana.chat.send(game_id, "Hello")
    harm(redis, game_id, account)
    indexes = (b"summary", b"jobs", b"finished", b"attention", b"roster")
    before = {key: redis.dump(key) for key in redis.scan_iter() if not key.endswith(indexes)}
    assert any(told in found.what and not found.repairable for found in reindex(redis_url))
    assert {key: redis.dump(key) for key in before} == before


@pytest.mark.parametrize("command", [back_up, check, reindex])
def test_a_store_that_is_new_or_newer_is_refused_and_left_alone(redis, redis_url, command):
    with pytest.raises(CannotStart, match="holds no games"):
        command(redis_url)
    assert redis.dbsize() == 0
    redis.set(keys.data_format(), formats.FORMAT + 1)
    with pytest.raises(CannotStart, match="Upgrade the server"):
        command(redis_url)
    assert redis.dbsize() == 1


def test_a_running_server_reports_ill_health_once_the_data_is_newer(service, redis):
    redis.set(keys.data_format(), formats.FORMAT + 1)
    with insecure_channel(service.address) as channel:
        ask = health_pb2_grpc.HealthStub(channel).Check
        ill = health_pb2.HealthCheckResponse.NOT_SERVING
        eventually(lambda: ask(health_pb2.HealthCheckRequest()).status == ill)
