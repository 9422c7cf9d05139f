"""Web Push, against a service on loopback that decrypts it."""

import time

import pytest

from arboretum.v1.notice_service_pb2 import NOTICE_CHANNEL_MAIL, NOTICE_KIND_TURN
from arboretum_client import sdk
from arboretum_server import limits
from arboretum_server.policy import Policy
from tests.support.hooks import hook_server
from tests.support.processes import eventually
from tests.support.push import Subscription, signed_claims
from tests.support.service import refused, running_service, start_game


@pytest.fixture
def service(redis_url):
    with running_service(redis_url, private_webhooks=True, policy=Policy(quiet=0)) as running:
        yield running


@pytest.fixture
def pushes():
    with hook_server() as server:
        yield server


def new_device(service, owner, label):
    device = sdk.Client(service.address)
    device.log_in("ana", owner.accounts.login_code().code, sdk.new_token(), label)
    return device


def test_a_turn_is_encrypted_for_the_device_and_signed_by_the_server(ana, ben, pushes):
    (device := Subscription(pushes.url)).subscribe(ana)
    game_id = start_game(ana, ben)
    [(headers, body)] = eventually(lambda: pushes.received)
    text = "It is your turn against ben."
    assert device.decrypt(body) == {"gameId": game_id, "kind": "turn", "text": text}
    assert (headers["content-encoding"], headers["topic"]) == ("aes128gcm", game_id)
    claims = signed_claims(headers["authorization"], ana.server().push_key)
    assert claims["aud"] == pushes.url.removesuffix("/hook")
    assert 0 < claims["exp"] - time.time() < 86_400


def test_it_follows_the_preferences_for_mail(ana, ben, pushes):
    (device := Subscription(pushes.url)).subscribe(ana)
    ana.notices.switch([NOTICE_KIND_TURN], NOTICE_CHANNEL_MAIL, on=False)
    waiting, ended = start_game(ana, ben), start_game(ana, ben)
    ben.resign(ended)
    eventually(lambda: pushes.received)
    ana.notices.switch([NOTICE_KIND_TURN], NOTICE_CHANNEL_MAIL, on=True)
    eventually(lambda: pushes.received[1:])
    told = [device.decrypt(call.body) for call in pushes.received]
    assert [(m["gameId"], m["kind"]) for m in told] == [(ended, "result"), (waiting, "turn")]


@pytest.mark.parametrize("status", [404, 410])
def test_a_subscription_that_is_gone_is_forgotten(ana, ben, pushes, status):
    pushes.status = status
    assert len(Subscription(pushes.url).subscribe(ana).push_devices) == 1
    start_game(ana, ben)
    eventually(lambda: not ana.notices.get().push_devices)


def test_a_failure_is_tried_again(ana, ben, pushes):
    pushes.status = 503
    Subscription(pushes.url).subscribe(ana)
    start_game(ana, ben)
    eventually(lambda: pushes.received[1:])
    assert len(ana.notices.get().push_devices) == 1


def test_a_subscription_ends_with_its_token_and_only_the_latest_ten_stay(service, ana, pushes):
    labels = [f"device {number}" for number in range(limits.PUSH_DEVICES + 1)]
    for label in labels:
        Subscription(f"{pushes.url}/{label[7:]}").subscribe(new_device(service, ana, label))
    assert ana.notices.get().push_devices == labels[1:]
    ana.accounts.revoke(list(ana.accounts.tokens())[-1].id)
    assert [token.label for token in ana.accounts.tokens() if token.push] == labels[1:-1]


@pytest.mark.parametrize(
    ("changes", "saying"),
    [
        ({"auth": b"short"}, "16 bytes"),
        ({"p256dh": b"\4" * 65}, "a point on P-256"),
        ({"p256dh": b""}, "a point on P-256"),
        ({"endpoint": "ftp://push.test/"}, "https://HOST"),
    ],
)
def test_a_malformed_subscription_is_refused(ana, pushes, changes, saying):
    vars(device := Subscription(pushes.url)).update(changes)
    with refused("INVALID_REQUEST", saying):
        device.subscribe(ana)


def test_an_endpoint_passes_the_address_guard_of_webhooks(redis_url, pushes):
    with running_service(redis_url) as service, refused("INVALID_REQUEST", "private address"):
        Subscription(pushes.url).subscribe(service.player("ana"))
