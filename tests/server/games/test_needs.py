"""The overview of what needs a player, what they have seen, and the boards of a list."""

import json
from contextlib import contextmanager
from datetime import timedelta

import grpc
import pytest

from arboretum.v1 import game_pb2
from arboretum.v1 import game_service_pb2 as pb
from arboretum.v1.game_service_pb2_grpc import GameServiceStub
from arboretum_server.games import keys as game_keys
from arboretum_server.games.needs import overview
from arboretum_server.policy import DAY
from tests.support.service import play_on, refused, start_game
from tests.support.world import World


@contextmanager
def stub(service, name):
    with grpc.insecure_channel(service.address) as channel:
        yield GameServiceStub(channel), [("authorization", f"Bearer {service.tokens[name]}")]


def first_page(service, name, shelf=pb.SHELF_OVERVIEW, **fields):
    with stub(service, name) as (games, login):
        return games.ListGames(pb.ListGamesRequest(shelf=shelf, **fields), metadata=login)


def needs(client):
    return {
        game.id: [game_pb2.Need.Name(need).removeprefix("NEED_") for need in game.needs]
        for game in client.games(pb.SHELF_OVERVIEW)
    }


def unread(client, game_id):
    """The list and the chat must agree."""
    texts = [message.text for message in client.chat.messages(game_id) if message.unread]
    listed = client.games(pb.SHELF_OVERVIEW, id_prefix=game_id)
    assert sum(game.unread_messages for game in listed) == len(texts)
    return texts


def test_what_needs_me_is_counted_and_comes_first_and_the_inbox_is_as_it_was(service, ana, ben):
    quiet, said, ended, offered, asked = (start_game(ben, ana) for _ in range(5))
    ben.chat.send(said, "Hello")
    ben.resign(ended)
    ben.call_off(offered)
    play_on([ben, ana], asked, actions=4)
    ben.take_back(ben.get(asked))
    invited = ben.create(invite=["ana"]).id
    league = ben.leagues.create("Cup")
    ben.leagues.invite(league.id, ["ana"])

    assert list(needs(ana).items()) == [
        (asked, ["TURN", "TAKEBACK"]),
        (invited, ["INVITATION"]),
        (offered, ["CALL_OFF"]),
        (ended, ["RESULT"]),
        (said, ["CHAT"]),
        (quiet, []),
    ]
    page = first_page(service, "ana", page_size=4)
    assert (page.needs_size, page.total_size) == (6, 6)
    assert [(each.league_id, each.name) for each in page.league_invitations] == [(league.id, "Cup")]
    rest = first_page(service, "ana", page_token=page.next_page_token)
    assert ([game.id for game in rest.games], rest.HasField("needs_size")) == ([said, quiet], False)

    assert needs(ben)[offered] == ["TURN"]
    assert ended not in needs(ben)
    assert ana.count_waiting() == 2
    assert [game.id for game in ana.games()] == [asked, invited, quiet, said, offered]
    ben.leagues.cancel(league.id)
    assert first_page(service, "ana").needs_size == 5


def test_reading_only_moves_forward_and_never_past_the_end(ana, ben):
    game_id = start_game(ana, ben)
    for text in ("one", "two"):
        ben.chat.send(game_id, text)
    ana.chat.send(game_id, "mine")
    assert (unread(ana, game_id), unread(ben, game_id)) == (["one", "two"], ["mine"])
    for number, left in ((1, ["two"]), (1, ["two"]), (2**32 - 1, []), (1, [])):
        ana.chat.mark_seen(game_id, message=number)
        assert unread(ana, game_id) == left
    ben.chat.send(game_id, "later")
    assert (unread(ana, game_id), unread(ben, game_id)) == (["later"], ["mine"])


def test_a_result_is_news_until_it_is_looked_at_and_later_chat_brings_it_back(ana, ben):
    game_id = start_game(ana, ben)
    ana.chat.mark_seen(game_id, result=True)  # too early to count
    ben.resign(game_id)
    assert needs(ana) == {game_id: ["RESULT"]}
    ana.chat.mark_seen(game_id, result=True)
    assert needs(ana) == {}
    ben.chat.send(game_id, "Good game")
    assert needs(ana) == {game_id: ["CHAT"]}


def test_only_the_latest_ended_games_can_be_news(ana, ben, monkeypatch):
    monkeypatch.setattr(overview, "ENDED_GAMES", 2)
    ended = [ben.resign(start_game(ana, ben)).id for _ in range(3)]
    assert list(needs(ana)) == ended[1:]


def test_a_declined_invitation_is_news_to_its_creator_alone(ana, ben):
    game_id = ana.create(invite=["ben"]).id
    ana.join(game_id)
    ben.resign(game_id)
    ana.chat.send(game_id, "A pity")
    assert (needs(ana), needs(ben)) == ({game_id: ["RESULT"]}, {})


def test_nothing_from_a_blocked_player_is_counted(service, ana, ben, cam):
    game_id = start_game(ben, ana, cam)
    ben.chat.send(game_id, "rude")
    cam.chat.send(game_id, "kind")
    ana.privacy.block("ben")
    ben.create(invite=["ana"])
    ben.leagues.invite(ben.leagues.create("Cup").id, ["ana"])
    assert unread(ana, game_id) == ["kind"]
    assert first_page(service, "ana").needs_size == 1


def test_marks_are_only_a_players_and_are_downloaded_and_erased(redis, ana, ben, cam):
    game_id = start_game(ana, ben)
    ben.chat.send(game_id, "Hello")
    ben.resign(game_id)
    cam.chat.mark_seen(game_id, message=1, result=True)
    assert not redis.exists(game_keys.seen(game_id))
    with refused("NO_SUCH_GAME"):
        cam.chat.mark_seen(ana.create(invite=["ben"]).id)

    ana.chat.mark_seen(game_id, message=1, result=True)
    [game] = json.loads("".join(ana.privacy.download()))["ended_games"]
    assert game["seen"] == {"message": 1, "result": True}
    ana.accounts.delete("ana")
    assert not redis.exists(game_keys.seen(game_id))


@pytest.mark.parametrize("damage", ["a string", "a field"])
def test_a_damaged_mark_keeps_nobody_from_their_games(redis, ana, ben, damage):
    game_id = start_game(ana, ben)
    ben.chat.send(game_id, "Hello")
    if damage == "a string":
        redis.set(game_keys.seen(game_id), "x")
    else:
        redis.hset(game_keys.seen(game_id), ana.account().id, "1e99")
    assert unread(ana, game_id) == ["Hello"]


def test_the_stream_tells_those_who_ask_of_what_no_update_shows(service, ana, ben):
    game_id, league = start_game(ana, ben), ben.leagues.create("Cup").id
    with stub(service, "ana") as (games, login):
        asking, plain = (
            (each.WhichOneof("kind") for each in games.WatchGames(r, metadata=login, timeout=30))
            for r in (pb.WatchGamesRequest(needs=True), pb.WatchGamesRequest())
        )
        for stream in (asking, plain):
            assert [next(stream), next(stream)] == ["update", "heartbeat"]
        for change in (
            lambda: ben.chat.send(game_id, "Hello"),
            lambda: ana.chat.mark_seen(game_id, message=1),
            lambda: ben.leagues.invite(league, ["ana"]),
            lambda: ana.leagues.leave(league),
            lambda: ana.privacy.block("ben"),
        ):
            change()
            assert next(asking) == "needs_changed"
        ben.resign(game_id)
        assert next(plain) == "update"


def test_boards_are_what_a_spectator_sees_and_come_only_when_asked_for(ana, ben, cam):
    game_id = start_game(ana, ben)
    [fresh] = ana.games(boards=True)
    assert not fresh.HasField("last_move_time")
    play_on([ana, ben], game_id, actions=56)
    ben.call_off(game_id)
    view, [mine], [plain] = cam.get(game_id), ana.games(boards=True), ana.games()
    assert [seat.arboretum for seat in mine.seats] == [seat.arboretum for seat in view.seats]
    points = [sum(path.points for path in seat.best_paths) for seat in view.seats]
    assert [seat.path_points for seat in mine.seats] == points != [0, 0]
    assert mine.last_move_time == view.recent_events[-2].time
    assert not any(seat.arboretum for seat in plain.seats)


def test_the_scores_are_no_news_to_whoever_played_the_last_turn(ana, ben):
    game_id = play_on([ana, ben], start_game(ana, ben)).id
    [game] = ana.games(pb.SHELF_ENDED)
    last, other = (ana, ben) if game.last_move[0].planted.seat == 1 else (ben, ana)
    assert (needs(last), needs(other)) == ({}, {game_id: ["RESULT"]})


def test_an_overdue_opponent_needs_me(redis, redis_url, mail):
    world = World(redis, redis_url, mail)
    world.start()
    try:
        ana, ben = world.player("ana"), world.player("ben")
        game_id = world.game(ben, ana, clock=timedelta(days=1))
        assert needs(ana) == {game_id: []}
        world.wait(2 * DAY)
        assert (needs(ana), needs(ben)) == ({game_id: ["OVERDUE"]}, {game_id: ["TURN"]})
        ana.claim(game_id)
        assert needs(ben) == {game_id: ["RESULT"]}
    finally:
        world.stop()


@pytest.mark.parametrize("terminal_user", ["cam"])
def test_reading_in_the_terminal_counts(terminal, cam, ben):
    game_id = start_game(cam, ben)
    ben.chat.send(game_id, "Good luck")
    ben.resign(game_id)
    terminal.out("chat", game_id)
    assert needs(cam) == {game_id: ["RESULT"]}
    for command in ("show", "watch"):
        ben.chat.send(game_id, f"Before {command}")
        assert f"Before {command}" in terminal.out(command, game_id)
        assert needs(cam) == {}
