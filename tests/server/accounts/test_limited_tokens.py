"""tests/server/access/test_table.py has which calls they may make."""

from datetime import timedelta

import pytest

from arboretum.v1.account_service_pb2 import PERMISSION_PLAY, PERMISSION_READ
from arboretum.v1.game_service_pb2 import SHELF_LOBBY
from arboretum_client import sdk
from arboretum_server import limits
from arboretum_server.policy import HOUR, Policy
from tests.support.service import refused, running_service, start_game


@pytest.fixture
def service(redis_url, clock):
    policy = Policy({"logins": 1000}, heartbeat=100)
    with running_service(redis_url, clock=clock, policy=policy) as running:
        yield running


@pytest.fixture
def limited(service, ana):
    def client(permission=PERMISSION_PLAY, **scope):
        ana.accounts.create_token(secret := sdk.new_token(), permission, **scope)
        return sdk.Client(service.address, secret)

    return client


def test_the_owner_and_the_holder_both_see_its_scope(ana, ben, limited, clock):
    game_id = start_game(ana, ben)
    holder = limited(PERMISSION_READ, game_id=game_id, lifetime=timedelta(hours=2), label="wall")
    own, made = ana.accounts.tokens()
    assert (own.HasField("scope"), ana.accounts.scope()) == (False, None)
    assert (made.label, made.scope.permission, made.scope.game_id) == (
        "wall",
        PERMISSION_READ,
        game_id,
    )
    assert made.scope.expire_time.ToMilliseconds() == clock.now + 2 * HOUR
    assert holder.accounts.scope() == made.scope


def test_a_token_for_one_game_lists_and_follows_no_other(ana, ben, limited):
    its, other = start_game(ana, ben), start_game(ana, ben)
    ben.create()
    holder = limited(game_id=its)
    assert [game.id for game in holder.games()] == [its]
    assert (holder.count_waiting(), holder.count(SHELF_LOBBY)) == (1, 0)
    assert list(holder.games(id_prefix=other)) == []

    updates = holder.watch_all(cursors=[sdk.Cursor(game_id=other)])
    assert next(updates).game.id == its
    for game_id in (other, start_game(ana, ben), its):
        ana.submit(ana.get(game_id), "draw deck")
    assert next(updates).game.id == its


def test_it_expires_with_its_streams_and_leaves_the_list(ana, ben, limited, clock):
    holder = limited(lifetime=timedelta(hours=1))
    updates = holder.watch(start_game(ana, ben))
    next(updates)
    clock.now += HOUR - 1
    assert holder.account().name == "ana"
    clock.now += 1
    for call in (holder.account, lambda: next(updates)):
        with refused("NOT_LOGGED_IN", "expired"):
            call()
    assert len(list(ana.accounts.tokens())) == 1


def test_revoking_it_ends_it_and_spares_the_owners_login_codes(service, ana, ben, limited):
    holder, code = limited(), ana.accounts.login_code().code
    updates = holder.watch(start_game(ana, ben))
    next(updates)
    ana.accounts.revoke([*ana.accounts.tokens()][1].id)
    with refused("NOT_LOGGED_IN"):
        next(updates)
    assert sdk.Client(service.address).log_in("ana", code, sdk.new_token()).name == "ana"


@pytest.fixture
def laptop(service, ana):
    """Ana's other device, with the id of its token and a token that it has made."""
    device, secret = sdk.Client(service.address), sdk.new_token()
    device.log_in("ana", ana.accounts.login_code().code, sdk.new_token())
    made = device.accounts.create_token(secret, PERMISSION_PLAY, label="bot")
    return device, made.maker_id, sdk.Client(service.address, secret)


def test_it_ends_when_its_maker_is_revoked_from_another_device(ana, limited, laptop):
    (_, maker, bot), own = laptop, limited()
    assert [token.label for token in ana.accounts.revoke(maker)] == ["bot"]
    with refused("NOT_LOGGED_IN"):
        bot.create()
    assert own.create().id
    assert len(list(ana.accounts.tokens())) == 2


def test_it_outlives_logging_out_until_the_maker_is_revoked_all_the_same(ana, laptop):
    device, maker, bot = laptop
    assert device.accounts.revoke(maker) == []
    assert bot.create().id
    assert len(ana.accounts.revoke(maker)) == 1
    with refused("NOT_LOGGED_IN"):
        bot.create()


def test_a_late_repeat_of_its_making_does_not_revive_it(service, ana, monkeypatch):
    monkeypatch.setattr(limits, "TOKENS", 2)
    for _ in range(3):
        made = ana.accounts.create_token(secret := sdk.new_token(), PERMISSION_PLAY)
        ana.accounts.revoke(made.id)
        with refused("TOKEN_IN_USE"):
            ana.accounts.create_token(secret, PERMISSION_PLAY)
        with refused("NOT_LOGGED_IN"):
            sdk.Client(service.address, secret).account()


def test_it_ends_with_the_account(ana, limited):
    holder = limited()
    ana.accounts.delete("ana")
    with refused("NOT_LOGGED_IN"):
        holder.account()


def test_a_repeat_changes_nothing_and_widens_nothing(service, ana):
    secret = sdk.new_token()
    first = ana.accounts.create_token(secret, PERMISSION_READ)
    assert ana.accounts.create_token(secret, PERMISSION_PLAY) == first
    assert len(list(ana.accounts.tokens())) == 2


def test_no_secret_serves_as_two_tokens(service, ana, ben):
    ana.accounts.create_token(secret := sdk.new_token(), PERMISSION_READ)
    stranger = sdk.Client(service.address)
    for call in (
        lambda: stranger.register("ana", secret),
        lambda: stranger.register("eve", secret),
        lambda: stranger.log_in("ana", ana.accounts.login_code().code, secret),
        lambda: ben.accounts.create_token(secret, PERMISSION_PLAY),
        lambda: ana.accounts.create_token(service.tokens["ana"], PERMISSION_READ),
        lambda: ana.accounts.create_token(service.tokens["ben"], PERMISSION_READ),
    ):
        with refused("TOKEN_IN_USE"):
            call()


def test_bad_limits_are_refused(ana, ben, cam, limited):
    with refused("INVALID_REQUEST", "PERMISSION_READ or"):
        limited(0)
    for lifetime in (timedelta(0), timedelta(-1), timedelta(3651)):
        with refused("INVALID_REQUEST", "lifetime"):
            limited(lifetime=lifetime)
    with refused("NO_SUCH_GAME"):
        limited(game_id=start_game(ben, cam, invite=["cam"]))
    assert len(list(ana.accounts.tokens())) == 1


def test_only_working_ones_count_and_they_never_push_out_a_login(ana, limited, clock, monkeypatch):
    monkeypatch.setattr(limits, "TOKENS", 2)
    limited(), limited(lifetime=timedelta(hours=1))
    with refused("TOO_LARGE", "Revoke one"):
        limited()
    clock.now += HOUR
    limited()
    assert [token.HasField("scope") for token in ana.accounts.tokens()] == [False, True, True]
