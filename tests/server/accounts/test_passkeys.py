"""Passkeys, against an authenticator in software."""

import asyncio
import json
import time
from contextlib import ExitStack

import grpc
import httpx
import pytest

from arboretum.v1.server_service_pb2 import FEATURE_PASSKEYS
from arboretum_client import sdk
from arboretum_server import limits
from arboretum_server.accounts.passkeys import site
from arboretum_server.accounts.passkeys.challenges import LIFETIME
from arboretum_server.api.http.settings import WebSettings
from arboretum_server.links import Links
from arboretum_server.policy import Policy, RegistrationMode
from arboretum_server.rules.setup import Person
from tests.support.calls import OK, make
from tests.support.connect import path
from tests.support.passkeys import Authenticator
from tests.support.processes import operate
from tests.support.service import refused, running_service
from tests.support.stores import open_features

URL = "https://trees.example"


class Site:
    """A server, on a clock that can be put ahead."""

    def __init__(self, redis_url):
        self.redis_url, self.running, self.tokens, self.ahead = redis_url, ExitStack(), {}, 0

    def start(self, url=URL, **settings):
        self.running.close()
        web = WebSettings(port=0, url=url)
        service = running_service(self.redis_url, web=web, clock=self.now, **settings)
        self.service = self.running.enter_context(service)
        self.service.tokens = self.tokens
        self.channel = self.running.enter_context(grpc.insecure_channel(self.service.address))

    def now(self):
        return int(time.time() * 1000) + self.ahead

    def client(self, name):
        return sdk.Client(self.service.address, self.tokens[name])

    def call(self, call, name=None, **fields):
        outcome, [answer] = make(self.channel, call, fields, {}, self.tokens.get(name))
        return answer if outcome == OK else outcome

    def add(self, name, **options):
        key = Authenticator(URL, **options)
        answer = key.create(self.call("BeginPasskey", name).options)
        assert self.call("AddPasskey", name, credential=answer, label="Phone").passkey.works
        return key

    def answer(self, key):
        return key.get(self.call("BeginPasskeyLogin").options)

    def log_in(self, answer, token=None):
        """The account's name, or the reason for the refusal."""
        got = self.call("LogInWithPasskey", credential=answer, token=token or sdk.new_token())
        return got if isinstance(got, str) else got.account.name


@pytest.fixture
def up(redis, redis_url):
    up = Site(redis_url)
    with up.running:
        up.start()
        up.service.player("ana")
        yield up


def test_a_passkey_logs_in_with_no_name_also_after_a_new_name_and_on_a_closed_server(up):
    key, token = up.add("ana"), sdk.new_token()
    up.client("ana").accounts.update(name="Anna")
    up.start(policy=Policy(registration=RegistrationMode.INVITE))
    answer = up.answer(key)
    assert [up.log_in(answer, token), up.log_in(answer, token)] == ["Anna", "Anna"]
    laptop = sdk.Client(up.service.address, token)
    ways = laptop.accounts.recovery()
    assert (ways.by_mail, ways.passkeys, ways.other_devices) == (False, 1, 1)
    assert laptop.accounts.passkeys()[0].HasField("use_time")


def test_a_challenge_works_once_for_its_own_purpose_and_not_for_long(up):
    key, token = up.add("ana"), sdk.new_token()
    answer, late = up.answer(key), up.answer(key)
    assert up.log_in(answer, token) == "ana"
    assert up.log_in(answer) == "WRONG_PASSKEY"
    up.client("ana").accounts.revoke([*up.client("ana").accounts.tokens()][-1].id)
    assert up.log_in(answer, token) == "WRONG_PASSKEY"
    for options in (up.call("BeginPasskey", "ana").options, '{"challenge": "AAAA"}'):
        assert up.log_in(key.get(options)) == "WRONG_PASSKEY"
    up.ahead += LIFETIME
    assert up.log_in(late) == "WRONG_PASSKEY"
    assert up.log_in(up.answer(key)) == "ana"


def test_a_passkey_is_added_once_and_only_to_the_account_that_asked(up):
    up.service.player("ben")
    options = up.call("BeginPasskey", "ana").options
    first, second = (Authenticator(URL).create(options) for _ in range(2))
    assert up.call("AddPasskey", "ben", credential=first) == "WRONG_PASSKEY"
    added = up.call("AddPasskey", "ana", credential=first)
    assert up.call("AddPasskey", "ana", credential=first) == added
    assert up.call("AddPasskey", "ana", credential=second) == "WRONG_PASSKEY"
    assert up.client("ana").accounts.passkeys() == [added.passkey]
    assert len(json.loads(up.call("BeginPasskey", "ana").options)["excludeCredentials"]) == 1


def test_an_answer_counts_only_from_its_own_key_account_origin_and_host(up):
    ben, key = up.service.player("ben").account(), up.add("ana", counts=True)
    up.add("ben")
    assert up.log_in(up.answer(key)) == "ana"
    faults = {
        "key": Authenticator(URL).key,
        "user": ben.id.encode(),
        "origin": "https://other.trees.example",
        "host": "example",
        "count": 0,
    }
    for part, wrong in faults.items():
        right = getattr(key, part)
        setattr(key, part, wrong)
        assert up.log_in(up.answer(key)) == "WRONG_PASSKEY", part
        setattr(key, part, right)
    assert up.log_in(up.answer(key)) == "ana"


def test_no_header_chooses_the_host(up):
    headers = {"host": "other.example", "origin": "https://other.example"}
    with httpx.Client(trust_env=False, verify=False, headers=headers) as http:
        got = http.post(up.service.url + path("BeginPasskeyLogin"), json={})
    assert json.loads(got.json()["options"])["rpId"] == "trees.example"


def test_an_unreadable_answer_is_refused_and_tries_are_counted(up):
    good = json.loads(up.answer(up.add("ana")))
    bad = ["", "[]", "[" * 5_000, json.dumps(good | {"rawId": "?"})]
    for part in good["response"]:
        for value in (None, "", "_w", "e30"):
            bad.append(json.dumps(good | {"response": good["response"] | {part: value}}))
    for answer in bad:
        assert up.log_in(answer) == "WRONG_PASSKEY", answer
        assert up.call("AddPasskey", "ana", credential=answer) == "WRONG_PASSKEY"
    assert up.log_in(" " * 20_001) == "TOO_LARGE"
    up.start(policy=Policy({"logins": 1}))
    assert up.log_in(json.dumps(good)) == "RATE_LIMITED"
    assert up.call("AddPasskey", "ana", credential="") == "RATE_LIMITED"


def test_passkeys_are_named_limited_downloaded_and_removed(up, monkeypatch):
    key, ana, ben = up.add("ana"), up.client("ana"), up.service.player("ben")
    [passkey] = ana.accounts.passkeys()
    assert ana.accounts.rename_passkey(passkey.id, "Old\nphone").label == "Old phone"
    with refused("INVALID_REQUEST"):
        ben.accounts.rename_passkey(passkey.id, "Mine")
    ben.accounts.remove_passkey(passkey.id)
    text = up.call("DownloadData", "ana").text
    [held] = json.loads(text + "]}")["account"]["passkeys"]
    assert set(held) == {"host", "label", "created"}
    monkeypatch.setattr(limits, "PASSKEYS", 1)
    assert up.call("BeginPasskey", "ana") == "TOO_LARGE"
    ana.accounts.remove_passkey(passkey.id)
    assert up.log_in(up.answer(key)) == "WRONG_PASSKEY"


def test_a_disabled_or_deleted_account_cant_log_in(up, redis):
    key, ana = up.add("ana"), up.client("ana")
    person = Person(ana.account().id)

    async def set_disabled(disabled):
        async with open_features(up.redis_url) as features:
            await features.closing.set_disabled(person, disabled)

    asyncio.run(set_disabled(True))
    assert up.log_in(up.answer(key)) == "ACCOUNT_DISABLED"
    asyncio.run(set_disabled(False))
    assert up.log_in(up.answer(key)) == "ana"
    ana.accounts.delete("ana")
    assert up.log_in(up.answer(key)) == "WRONG_PASSKEY"
    assert redis.keys("*token-used*") == []


def test_a_passkey_outlasts_a_restore(up, redis, tmp_path):
    key, backup = up.add("ana"), str(tmp_path / "backup")
    up.running.close()
    for command in (["backup", backup], ["restore", backup], ["check"]):
        if command[0] == "restore":
            redis.flushall()
        done = operate(*command, ARBORETUM_REDIS=up.redis_url)
        assert done.returncode == 0, done.stderr
    up.start()
    assert up.log_in(up.answer(key)) == "ana"


@pytest.mark.parametrize("url", ["https://moved.example", "http://club.lan:8050"])
def test_a_passkey_for_an_old_address_is_no_means_of_recovery(up, url):
    up.add("ana")
    up.start(url)
    ana, offered = up.client("ana"), url.startswith("https")
    assert (ana.accounts.recovery().passkeys, ana.accounts.passkeys()[0].works) == (0, False)
    assert (FEATURE_PASSKEYS in ana.server().features) == offered
    assert ana.server().passkey_origin == url * offered
    assert offered or up.call("BeginPasskeyLogin") == "PASSKEYS_OFF"


@pytest.mark.parametrize(
    ("origin", "named", "expected"),
    [
        ("https://trees.example:8443", True, "https://trees.example:8443"),
        ("https://trees.example:443", False, "https://trees.example"),
        ("http://127.0.0.1:8050", False, "http://localhost:8050"),
        ("http://[::1]:8050", True, "http://localhost:8050"),
        ("http://laptop:8050", False, "http://localhost:8050"),
        ("http://trees.localhost", True, "http://trees.localhost"),
        ("http://trees.example", True, None),
        ("https://192.0.2.1", True, None),
        ("", False, None),
    ],
)
def test_where_passkeys_work(origin, named, expected):
    found = site.site_of(Links(origin, named))
    assert (found and found.origin) == expected


def test_a_server_without_the_package_takes_none(monkeypatch):
    monkeypatch.setattr(site, "find_spec", lambda _: None)
    assert site.site_of(Links(URL, True)) is None
