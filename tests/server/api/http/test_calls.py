"""Calls with one answer. The tests of access and of secrecy run over HTTP too."""

import gzip
import socket

import pytest
from connectrpc.client import ConnectClientSync
from connectrpc.code import Code
from connectrpc.compat import google_protobuf_binary_codec, google_protobuf_json_codec
from connectrpc.errors import ConnectError
from connectrpc.method import IdempotencyLevel, MethodInfo, StreamType

from arboretum.v1 import game_service_pb2 as pb
from arboretum_server.api.http import connections
from arboretum_server.api.http.settings import WebSettings
from arboretum_server.policy import Policy
from tests.support.connect import METHODS, Json, path
from tests.support.service import play_on, running_service, service_over, start_game

JSON = {"content-type": "application/json"}


@pytest.mark.parametrize(
    ("body", "named"),
    [
        ('{"requestId": "1", "bots": ["EASY"]}', "EASY"),
        ('{"requestId": "1", "bot": ["BOT_LEVEL_EASY"]}', '"bot"'),
        ('{"requestId": "1", "clock": {"perTurn": "3 days"}}', "perTurn"),
        ('{"requestId": "1", "options": {"oneCancels": true}}', "oneCancels"),
        ('{"requestId": "1", "players": -1}', "players"),
        ('{"requestId": "1", "requestId": "2"}', "duplicate key requestId"),
        ('{"requestId": "1",}', "line 1 column"),
        ('{"requestId": "\\ud800"}', "requestId"),
        ('["requestId"]', "an object"),
        ('{"options": ' * 2000, "JSON"),
        (b'{"requestId": "\xff"}', "utf-8"),
    ],
    ids=lambda value: str(value)[:40],
)
def test_json_is_read_strictly(http, ana, body, named):
    response = http.post(path("CreateGame"), content=body, headers=JSON)
    assert (response.status_code, response.json()["reason"]) == (
        400,
        "ERROR_REASON_INVALID_REQUEST",
    )
    assert named in response.json()["message"]
    assert list(ana.games()) == []


@pytest.mark.parametrize("body", ["", " {}\r\n", "\ufeff{}"])
@pytest.mark.parametrize("media", ["application/json", "Application/JSON; charset=utf-8"])
def test_an_empty_request_may_be_written_in_any_usual_way(http, body, media):
    response = http.post(path("GetAccount"), content=body, headers={"content-type": media})
    assert response.json()["account"]["name"] == "ana"


def test_an_error_shows_its_reason_and_its_facts(http, ana, ben):
    game = ana.get(start_game(ana, ben))
    move = {"game_id": game.id, "request_id": "1", "expected_revision": 1, "text": "draw deck"}
    tag = next(ana.replays.events(game.id)).tag
    response = http.call("Submit", move | {"expectedTag": tag})
    assert response.status_code == 409
    assert (
        response.json().items()
        >= {
            "code": "aborted",
            "reason": "ERROR_REASON_STALE_REVISION",
            "facts": {"revision": str(game.revision)},
        }.items()
    )


def test_a_request_that_is_no_call_is_told_what_one_is(http):
    for response, status, advice in [
        (http.post("/arboretum.v1.GameService/Play", json={}), 404, "SERVICE/METHOD"),
        (http.post(path("Submit"), data={"text": "draw"}), 415, "application/json"),
        (http.post(path("WatchGame"), json={}), 415, "application/connect+json"),
        (http.get(path("Submit")), 405, "POST"),
        (http.get(path("GetAccount")), 400, "encoding=json"),
        (http.get(path("GetAccount"), params={"encoding": "xml"}), 415, "encoding=json"),
        (http.call("GetAccount", connect_timeout_ms="soon"), 400, "Connect-Timeout-Ms"),
        (http.call("GetAccount", authorization=""), 401, "Bearer"),
        (
            http.post(
                path("GetAccount"), content=b"\xff", headers={"content-type": "application/proto"}
            ),
            400,
            "corrupt",
        ),
        (http.call("GetAccount", content_encoding="br"), 501, "gzip"),
        (http.call("GetAccount", content_encoding="gzip"), 400, "it isn't"),
    ]:
        assert (response.status_code, response.json()["reason"][:13]) == (status, "ERROR_REASON_")
        assert advice in response.json()["message"]


def test_sizes_and_rates_apply(redis_url):
    policy = Policy({"message-bytes": 5000, "registrations": 1})
    with (
        running_service(redis_url, policy=policy, web=WebSettings(port=0)) as up,
        Json(up.url) as http,
    ):
        for body, headers in [
            (b" " * 5001, JSON),
            (iter([b" " * 4000] * 2), JSON),
            (gzip.compress(b" " * 1_000_000), JSON | {"content-encoding": "gzip"}),
        ]:
            large = http.post(path("GetServer"), content=body, headers=headers).json()
            assert (large["reason"], large["facts"]) == ("ERROR_REASON_TOO_LARGE", {"most": "5000"})
        up.player("ana")
        limited = http.call("Register", {"name": "ben", "token": "b" * 30})
    assert (limited.status_code, limited.json()["reason"]) == (429, "ERROR_REASON_RATE_LIMITED")
    assert int(limited.headers["retry-after"]) > 0


def test_endless_headers_are_cut_off_and_many_requests_are_not(service, http):
    with socket.create_connection(("127.0.0.1", http.base_url.port)) as connection:
        connection.sendall(b"POST / HTTP/1.1\r\nhost: localhost\r\nlong: ")
        with pytest.raises(ConnectionError):
            connection.sendall(b"x" * 50_000_000)
    for _ in range(30):
        assert http.post(path("GetServer"), content=b" " * 100_000, headers=JSON).is_success


@pytest.mark.parametrize("sent", [b"", b"POST / HTT"])
def test_a_connection_without_a_whole_request_is_closed(http, monkeypatch, sent):
    monkeypatch.setattr(connections, "_HEAD_SECONDS" if sent else "KEEP_ALIVE_SECONDS", 0.1)
    with socket.create_connection(("127.0.0.1", http.base_url.port), 30) as connection:
        connection.sendall(sent)
        assert connection.recv(1) == b""


@pytest.mark.slow
def test_a_game_is_finished_on_a_flaky_server(redis_url, caplog):
    caplog.set_level("INFO", "arboretum_server.api.flaky")
    with service_over("json", redis_url, flaky="1", heartbeat=0.1) as service:
        ana, ben = service.player("ana"), service.player("ben")
        last = play_on([ana, ben], start_game(ana, ben))
        seen = [event.revision for update in ana.watch(last.id) for event in update.events]
    assert seen == [*range(1, last.revision + 1)]
    assert "lost a reply" in caplog.text


@pytest.mark.parametrize("use_get", [False, True])
@pytest.mark.parametrize("codec", [google_protobuf_binary_codec, google_protobuf_json_codec])
def test_connects_own_client_calls_streams_and_reads_an_error(service, ana, ben, codec, use_get):
    def method(name):
        return MethodInfo(
            name=name,
            service_name="arboretum.v1.GameService",
            input=getattr(pb, f"{name}Request"),
            output=getattr(pb, f"{name}Response"),
            stream_type=StreamType.SERVER_STREAM if name == "WatchGame" else StreamType.UNARY,
            idempotency_level=IdempotencyLevel.NO_SIDE_EFFECTS,
        )

    game = ana.resign(start_game(ana, ben))
    login = {"authorization": f"Bearer {service.tokens['ana']}"}
    with ConnectClientSync(service.url, codec=codec()) as client:

        def get(game_id):
            request = pb.GetGameRequest(game_id=game_id)
            return client.execute_unary(
                request=request, method=method("GetGame"), headers=login, use_get=use_get
            )

        assert get(game.id).game == game
        with pytest.raises(ConnectError, match="no game") as caught:
            get("0" * 12)
        request = pb.WatchGameRequest(game_id=game.id)
        messages = client.execute_server_stream(
            request=request, method=method("WatchGame"), headers=login
        )
        assert [message.update.game for message in messages] == [game]
    assert caught.value.code is Code.NOT_FOUND


def test_every_call_but_one_is_marked_as_safe_to_repeat():
    levels = {name: method.GetOptions().idempotency_level for name, method in METHODS.items()}
    assert {name for name, level in levels.items() if not level} == {"CreateLoginCode"}
