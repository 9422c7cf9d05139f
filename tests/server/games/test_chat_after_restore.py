"""A restore loses the last chat messages, and their numbers are used again."""

from contextlib import closing

import grpc
import pytest

from arboretum.v1.game_service_pb2 import WatchGameRequest
from arboretum.v1.game_service_pb2_grpc import GameServiceStub
from arboretum_client import sdk
from arboretum_client.cli.plain_chat import PlainChat
from arboretum_client.tui.live import LiveGame
from arboretum_server.games import keys as game_keys
from arboretum_server.games.chat.repository import ChatCursor
from arboretum_server.games.watch import Heads
from arboretum_server.store.entries import StreamPosition
from arboretum_server.store.store import open_store
from tests.support.proxy import Proxy
from tests.support.service import running_service, start_game


@pytest.fixture
def game_id(ana, ben):
    return start_game(ana, ben)


@pytest.fixture
def restore(redis, ben, game_id):
    """The chat is "kept", "lost", "lost too". This takes it back to "kept", and adds to it."""
    ben.chat.send(game_id, "kept")
    backup = redis.dump(game_keys.chat(game_id))
    for text in ("lost", "lost too"):
        ben.chat.send(game_id, text)

    def restore(*added):
        redis.restore(game_keys.chat(game_id), 0, backup, replace=True)
        redis.delete(game_keys.seen(game_id))  # A backup holds a game's keys as of one moment.
        for text in added:
            ben.chat.send(game_id, text)

    return restore


def texts(messages):
    return [message.text for message in messages]


def watched(service, game_id, **cursor):
    with grpc.insecure_channel(service.address) as channel:
        login = [("authorization", f"Bearer {service.tokens['ana']}")]
        request = WatchGameRequest(game_id=game_id, **cursor)
        yield from GameServiceStub(channel).WatchGame(request, metadata=login, timeout=30)


def next_chat(stream):
    return next(message.chat for message in stream if message.HasField("chat"))


@pytest.mark.parametrize("added", ["a", "ab", "abc"])
def test_a_watcher_that_was_away_hears_each_new_message_once(service, ben, game_id, restore, added):
    heard = []
    with Proxy(service.port) as proxy:
        away = sdk.Client(proxy.address, service.tokens["ana"])
        updates = away.watch(game_id, on_chat=heard.append)
        game = next(updates).game
        service.player("ana").submit(game, "draw deck")
        next(updates)
        proxy.deaf = True
        restore(*added)
        ben.resign(game_id)
        proxy.cut()
        list(updates)
    assert texts(heard) == ["kept", "lost", "lost too", *added]


def test_a_copy_of_the_chat_can_be_kept_across_calls(ana, ben, game_id, restore):
    copy = list(ana.chat.messages(game_id))
    restore("a", "b", "c")
    ben.resign(game_id)
    cursor = {"after_message": 3, "message_tag": copy[-1].tag}
    list(ana.watch(game_id, on_chat=copy.append, on_chat_restart=copy.clear, **cursor))
    assert copy == list(ana.chat.messages(game_id))


def test_a_bare_number_past_the_end_starts_the_chat_again(service, game_id, restore):
    restore("a")
    with closing(watched(service, game_id, after_message=3)) as stream:
        chat = next_chat(stream)
    assert (chat.restarted, texts(chat.messages)) == (True, ["kept", "a"])


def test_an_open_stream_finds_the_loss_with_no_tag_and_no_wake_up(
    service, redis, redis_url, ben, game_id, restore
):
    before = redis.dump(game_keys.chat(game_id))
    restore("a", "b")
    after = redis.dump(game_keys.chat(game_id))
    redis.restore(game_keys.chat(game_id), 0, before, replace=True)
    with running_service(redis_url, heartbeat=0.05) as quick:
        quick.tokens = service.tokens
        with closing(watched(quick, game_id, after_message=3)) as stream:
            assert [next(stream).WhichOneof("kind") for _ in range(2)] == ["update", "heartbeat"]
            redis.restore(game_keys.chat(game_id), 0, after, replace=True)
            assert texts(next_chat(stream).messages) == ["kept", "a", "b"]
            redis.delete(game_keys.chat(game_id))
            chat = next_chat(stream)
            assert (chat.restarted, texts(chat.messages)) == (True, [])
            ben.chat.send(game_id, "c")
            chat = next_chat(stream)
            assert (chat.restarted, texts(chat.messages)) == (False, ["c"])


async def test_a_chat_that_has_not_changed_needs_no_reading(ana, redis_url, game_id, restore):
    game, last = ana.get(game_id), list(ana.chat.messages(game_id))[-1]
    head = StreamPosition(game.revision, game.tag)
    async with open_store(redis_url) as store:
        assert await Heads(store.redis).unchanged(game_id, head, ChatCursor(3, last.tag))
        assert await Heads(store.redis).unchanged(game_id, head, None)
        assert not await Heads(store.redis).unchanged(game_id, head, ChatCursor())


def test_a_list_starts_again_only_for_a_tag_that_was_lost(ana, game_id, restore):
    kept, _, lost = ana.chat.messages(game_id)
    restore("a", "b")
    assert texts(ana.chat.messages(game_id, 3, lost.tag)) == ["kept", "a", "b"]
    assert texts(ana.chat.messages(game_id, 1, kept.tag)) == ["a", "b"]
    assert texts(ana.chat.messages(game_id, 50)) == []


def test_the_prompt_shows_what_is_new(ana, game_id, restore):
    talk, game = PlainChat(ana), ana.get(game_id)
    assert "lost too" in "".join(talk.news(game))
    restore("afterwards")
    shown = "".join(talk.news(game))
    assert ("afterwards" in shown, "lost" in shown) == (True, False)
    assert talk.news(game) == []


async def test_the_table_fetches_what_is_new(service, game_id, restore):
    async with sdk.AsyncClient(service.address, service.tokens["ana"]) as client:
        live = LiveGame(client, game_id, lambda: None)
        await live.fetch_chat()
        live.mark_read()
        restore("a")
        await live.fetch_chat()
    assert (texts(live.chat), texts(live.unread)) == (["kept", "a"], ["a"])
