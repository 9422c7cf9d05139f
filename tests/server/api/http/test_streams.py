import json
import socket
from contextlib import ExitStack
from urllib.parse import urlsplit

import pytest

from arboretum_server.api.http.server import HttpServer
from arboretum_server.api.http.settings import WebSettings
from arboretum_server.policy import Policy
from arboretum_server.serving import running as lifecycle
from tests.support.connect import Json, framed, path
from tests.support.processes import eventually
from tests.support.service import play_on, running_service, start_game


def revisions(message):
    return [event["revision"] for event in message["update"]["events"]]


def test_a_stream_resumes_beats_and_ends_with_the_game(http, ana, ben):
    game = ana.get(start_game(ana, ben))
    moved = ana.submit(game, "draw deck").game
    cursor = {"gameId": game.id, "afterRevision": game.revision, "afterTag": game.tag}
    with http.follow("WatchGame", cursor) as messages:
        assert revisions(next(messages)) == [moved.revision]
        assert next(messages) == {"heartbeat": {"revision": moved.revision, "tag": moved.tag}}
        ben.resign(game.id)
        *_, last, end = messages
    assert (last["update"]["game"]["status"], end) == ("STATUS_ENDED", {})


def test_a_refusal_is_the_streams_last_message(http, ana, ben):
    cursor = {"gameId": start_game(ana, ben), "afterRevision": 2, "afterTag": "other"}
    for request, reason in [(cursor, "HISTORY_CHANGED"), ({"game": "?"}, "INVALID_REQUEST")]:
        with http.follow("WatchGame", request) as messages:
            assert [end["error"]["reason"] for end in messages] == [f"ERROR_REASON_{reason}"]


def test_a_request_without_its_five_bytes_is_told_of_them(http):
    media = {"content-type": "application/connect+json"}
    response = http.post(path("WatchGames"), content="{}", headers=media)
    assert "five bytes" in json.loads(response.content[5:])["error"]["message"]


def test_a_stopping_server_ends_its_streams_with_the_reason(redis_url):
    with ExitStack() as outliving:
        with running_service(redis_url, web=WebSettings(port=0)) as service:
            service.player("ana")
            http = outliving.enter_context(Json(service.url, service.tokens["ana"]))
            messages = outliving.enter_context(http.follow("WatchGames", {}))
            assert next(messages) == {"heartbeat": {}}
        assert [end["error"]["reason"] for end in messages] == ["ERROR_REASON_SERVER_STOPPING"]


def test_hanging_up_frees_the_streams_place(redis_url):
    def first_message():
        with http.follow("WatchGames", {}) as messages:
            return next(messages)

    with running_service(redis_url, web=WebSettings(port=0), policy=Policy({"streams": 1})) as up:
        up.player("ana")
        with Json(up.url, up.tokens["ana"]) as http:
            with http.follow("WatchGames", {}) as messages:
                next(messages)
                assert first_message()["error"]["reason"] == "ERROR_REASON_TOO_MANY_STREAMS"
            eventually(lambda: first_message() == {"heartbeat": {}}, 5)


@pytest.mark.slow
def test_nothing_queues_up_for_a_stalled_reader_and_it_holds_up_no_stop(redis_url, monkeypatch):
    """The reader's window is tiny, and our own side's buffer in the kernel is made small too."""
    servers, start = [], HttpServer.start

    def start_with_small_buffers(server, listener):
        servers.append(server._server)
        listener.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, 4096)
        return start(server, listener)

    monkeypatch.setattr(HttpServer, "start", start_with_small_buffers)
    monkeypatch.setattr(lifecycle, "_GRACE_SECONDS", 0.2)
    with socket.socket() as reader, running_service(redis_url, web=WebSettings(port=0)) as up:
        ana, ben = up.player("ana"), up.player("ben")
        reader.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1024)
        reader.connect(("127.0.0.1", urlsplit(up.url).port))
        head = [f"POST {path('WatchGames')} HTTP/1.1", "host: localhost", "content-length: 7"]
        head += [
            "content-type: application/connect+json",
            f"authorization: Bearer {up.tokens['ana']}",
        ]
        reader.sendall("\r\n".join([*head, "", ""]).encode() + framed(b"{}"))
        assert reader.recv(12) == b"HTTP/1.1 200"
        [connection] = servers[0].server_state.connections
        queued = []
        for _ in range(2):  # One game is several hundred kilobytes of JSON.
            play_on([ana, ben], start_game(ana, ben))
            queued.append(connection.transport.get_write_buffer_size())
        assert 0 < queued[0] == queued[1] < 100_000
