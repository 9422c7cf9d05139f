"""Whose language a call is answered in."""

import json
from contextlib import contextmanager

import grpc
import pytest
from google.protobuf.json_format import MessageToDict, ParseDict
from google.protobuf.message_factory import GetMessageClass

from arboretum.text.language import ENGLISH, spoken
from arboretum_server import languages
from arboretum_server.api.http.settings import WebSettings
from arboretum_server.games import keys as game_keys
from arboretum_server.migrations.removed_messages import empty_removed_messages
from arboretum_server.store.worker import Worker
from tests.support.connect import METHODS, Json, path
from tests.support.processes import eventually
from tests.support.service import running_service, start_game
from tests.support.stores import open_features

NO_GAME = {"gameId": "?"}
REMOVED = {"en": "(removed by the operator)", "cs": "(odstraněno správcem serveru)"}


class OverHttp:
    """All of its calls share one connection. A refusal is given as {"message": ...}."""

    def __init__(self, http):
        self.http = http

    def call(self, name, request, **headers):
        if isinstance(request, bytes):
            headers = {key.replace("_", "-"): value for key, value in headers.items()}
            headers["content-type"] = "application/proto"
            return self.http.post(path(name), content=request, headers=headers).json()
        return self.http.call(name, request, **headers).json()

    @contextmanager
    def follow(self, name, request, **headers):
        with Json(self.http.base_url) as http:
            http.headers.update({key.replace("_", "-"): value for key, value in headers.items()})
            with http.follow(name, request) as messages:
                yield (message.get("error", message) for message in messages)


class OverGrpc:
    def __init__(self, channel):
        self.channel = channel

    def call(self, name, request, **headers):
        with self.follow(name, request, **headers) as messages:
            return next(messages)

    @contextmanager
    def follow(self, name, request, **headers):
        def messages():
            try:
                for data in replies:
                    yield MessageToDict(GetMessageClass(method.output_type).FromString(data))
            except grpc.RpcError as error:
                yield {"message": error.details()}

        method = METHODS[name]
        if not isinstance(request, bytes):
            request = ParseDict(request, GetMessageClass(method.input_type)()).SerializeToString()
        metadata = [(key.replace("_", "-"), value) for key, value in headers.items()]
        replies = self.channel.unary_stream(path(name))(request, metadata=metadata, timeout=30)
        yield messages()
        replies.cancel()


@pytest.fixture
def service(redis_url):
    with running_service(redis_url, web=WebSettings(port=0)) as running:
        yield running


@pytest.fixture(params=["grpc", "http"])
def api(request, service):
    with grpc.insecure_channel(service.address) as channel, Json(service.url) as http:
        yield OverGrpc(channel) if request.param == "grpc" else OverHttp(http)


@pytest.fixture
def login(service, ana):
    return {"authorization": f"Bearer {service.tokens['ana']}"}


def language_of(refusal):
    return "cs" if set(refusal["message"]) & set("áčéěířšůýž") else "en"


def choose(api, login, language):
    account = api.call("UpdateAccount", {"language": language}, **login)["account"]
    assert account.get("language", "") == language


@pytest.mark.parametrize(
    ("header", "expected"),
    [
        ("cs-CZ,cs;q=0.9,en;q=0.8", "cs"),
        ("de, en;q=0.5, cs;q=0.7", "cs"),
        ("en-GB, cs", "en"),
        ("cs;q=0", "en"),
        ("cs;q=x, ;;, *", "en"),
    ],
)
def test_a_header_prefers_one_language(header, expected):
    assert (languages.accepted(header) or ENGLISH).code == expected


@pytest.mark.parametrize(
    ("name", "request_"),
    [
        ("GetGame", NO_GAME),
        ("GetGame", b"\xff\xff\xff"),
        ("GetReplay", {"source": NO_GAME}),
        ("ScorePosition", {"text": "O9"}),
        ("Register", {"name": "x", "token": "t" * 30}),
    ],
)
def test_the_accounts_choice_wins_and_otherwise_the_header(api, login, name, request_):
    def languages_by_header(**headers):
        asked = [{"accept_language": "cs"}, {}, {"accept_language": "en"}]
        return [language_of(api.call(name, request_, **headers, **each)) for each in asked]

    by_header = ["cs", "en", "en"]
    assert languages_by_header(**login) == by_header
    choose(api, login, "cs")
    assert languages_by_header(**login) == ["cs"] * 3
    assert languages_by_header() == by_header
    assert languages_by_header(authorization="Bearer unknown") == by_header
    choose(api, login, "en")
    assert languages_by_header(**login) == ["en"] * 3
    choose(api, login, "")
    assert languages_by_header(**login) == by_header


def test_only_the_message_differs(service, ana, ben):
    game = ben.get(start_game(ana, ben))
    move = {"gameId": game.id, "requestId": "1", "text": "draw deck"}
    move |= {"expectedRevision": game.revision, "expectedTag": game.tag}
    with Json(service.url, service.tokens["ben"]) as http:
        czech, english = (http.call("Submit", move, accept_language=c).json() for c in ("cs", "en"))
    assert czech.pop("message").startswith("Nejste na tahu: ana (místo 1) má teď dobrat dvě karty.")
    assert english.pop("message").startswith("It isn't your turn: ana (seat 1) is to draw two")
    assert czech == english
    assert czech["facts"] == {"seat": "1", "step": "STEP_FIRST_DRAW"}


async def test_a_disabled_account_is_told_in_its_language(api, login, redis_url):
    choose(api, login, "cs")
    with api.follow("WatchGames", {}, **login) as messages:
        next(messages)
        async with open_features(redis_url) as features:
            await features.closing.set_disabled(await features.accounts.find("ana"), True)
        assert "deaktivován" in list(messages)[-1]["message"]
    assert "deaktivován" in api.call("GetAccount", {}, **login)["message"]


def test_what_is_refused_before_any_call_follows_the_header(service):
    with Json(service.url) as http:
        for language in ("cs", "en"):
            asked = {"accept-language": language}
            refused = [
                http.get(path("Submit"), headers=asked),
                http.post(path("Submit"), content="{}", headers=asked),
                http.call("Submit", {"text": "x" * 270_000}, **asked),
                http.call("GetServer", origin="https://other.example", **asked),
                http.post("/session", headers=asked),
                http.post("/nothing", headers=asked),
            ]
            assert {language_of(each.json()) for each in refused} == {language}


def test_a_call_with_no_request_follows_the_header(service):
    with grpc.insecure_channel(service.address) as channel:
        for name in (path("GetGame"), "/grpc.health.v1.Health/Check"):
            with pytest.raises(grpc.RpcError, match="Volání neobsahuje"):
                channel.stream_unary(name)(iter([]), metadata=[("accept-language", "cs")])


@pytest.mark.parametrize(("choice", "then"), [("", "cs"), ("en", "en")])
def test_an_open_stream_follows_the_choice(api, login, ana, ben, redis, choice, then):
    game_id = start_game(ana, ben)

    def next_removed(number):
        # Without a wake-up, which the message after it brings.
        fields = {"request": number, "account": ben.account().id, "time": number, "text": ""}
        redis.xadd(game_keys.chat(game_id), fields, id=f"{number}-0")
        ben.chat.send(game_id, "Hello")
        said = (
            each for message in messages for each in message.get("chat", {}).get("messages", ())
        )
        return next(each["text"] for each in said if each.get("removed"))

    choose(api, login, before := "en" if then == "cs" else "cs")
    request = {"gameId": game_id, "afterMessage": 0}
    with api.follow("WatchGame", request, accept_language="cs", **login) as messages:
        assert next_removed(1) == REMOVED[before]
        choose(api, login, choice)
        assert next_removed(3) == REMOVED[then]


def test_a_bad_language_changes_nothing(api, login):
    choose(api, login, "cs")
    before = api.call("GetAccount", {}, **login)
    change = {"name": "anna", "timeZone": "Europe/Prague", "isBot": True, "language": "xx"}
    assert "„xx“" in api.call("UpdateAccount", change, **login)["message"]
    assert api.call("GetAccount", {}, **login) == before


def test_the_download_has_both_languages(api):
    token = "t" * 30
    api.call("Register", {"name": "dana", "token": token}, accept_language="cs")
    choose(api, login := {"authorization": f"Bearer {token}"}, "en")
    page = api.call("DownloadData", {}, **login)
    account = json.loads(page["text"] + "]}")["account"]
    assert (account["language"], account["device_language"]) == ("en", "cs")


def test_work_that_a_call_starts_doesnt_speak_its_language(api, login, ana, ben, monkeypatch):
    heard, do = [], Worker._do

    async def listening(*arguments):
        heard.append(spoken())
        await do(*arguments)

    monkeypatch.setattr(Worker, "_do", listening)
    choose(api, login, "cs")
    api.call("Resign", {"gameId": start_game(ana, ben), "requestId": "1"}, **login)
    eventually(lambda: heard)
    assert set(heard) == {ENGLISH}


async def test_a_message_that_the_release_removed_is_flagged(api, login, ana, ben, redis_url):
    game_id = start_game(ana, ben)

    def chat():
        said = api.call("ListMessages", {"gameId": game_id}, accept_language="cs", **login)
        return [(each["text"], "removed" in each) for each in said["messages"]]

    for text in ("Hello", REMOVED["en"]):
        ben.chat.send(game_id, text)
    assert chat() == [("Hello", False), (REMOVED["en"], False)]
    async with open_features(redis_url) as features:
        for _ in range(2):
            await empty_removed_messages(features.store)
            assert chat() == [("Hello", False), (REMOVED["cs"], True)]
