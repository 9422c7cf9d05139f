"""Finding one's own account again, and not making a second."""

from urllib.parse import parse_qsl

import pytest

from arboretum.v1.account_service_pb2 import PERMISSION_READ
from arboretum_client import sdk
from arboretum_server.accounts.activity import PRECISION
from arboretum_server.policy import MINUTE, Policy
from tests.support.service import refused
from tests.support.world import code_in, link_in, words_of

ANA = "ana@example.org"


def stranger(world):
    return sdk.Client(world.service.address)


def log_in(world, name, code):
    return stranger(world).log_in(name, code, sdk.new_token()).name


def share_address(world, name):
    client = world.player(name)
    client.notices.set_address(ANA)
    client.notices.confirm(code_in(world.letter("ana")))
    return client


def test_a_name_is_found_as_it_was_typed(world, ana, ben):
    ana.accounts.update(name="Ana-Silva")
    typed = " ana \u00a0SILVA "
    stranger(world).accounts.send_login_code(typed)
    assert log_in(world, typed, code_in(world.letter("ana"))) == "Ana-Silva"
    game = ben.join(ben.create(invite=[typed]).id)
    assert game.seats[1].invited.name == "Ana-Silva"
    assert [each.id for each in ben.games(opponent=typed)] == [game.id]
    assert ben.players.profile(typed).player.name == "Ana-Silva"
    assert [each.name for each in ben.privacy.block(typed).blocked] == ["Ana-Silva"]
    assert not ben.privacy.unblock(typed).blocked
    ana.accounts.delete(typed)
    with refused("NO_SUCH_ACCOUNT"):
        ben.privacy.block(typed)


def test_an_address_logs_in_once_it_is_confirmed(world, ana, ben):
    ben.notices.set_address("ben@example.org")
    pending = code_in(world.letter("ben"))
    for address in (" Ana@Example.org", "ben@example.org"):
        stranger(world).accounts.send_login_code(address)
    code, token = code_in(world.letter("ana")), sdk.new_token()
    assert world.letters("ben") == []
    for _ in range(2):
        assert stranger(world).log_in("ANA@example.org ", code, token).name == "ana"
    for address, typed in ((ANA, code), ("ben@example.org", pending)):
        with refused("WRONG_CODE"):
            log_in(world, address, typed)
    with refused("INVALID_REQUEST"):
        stranger(world).accounts.send_login_code("ana@")


def test_no_answer_or_limit_tells_whether_an_address_has_an_account(world, ana, ben):
    def outcome(call, *args):
        try:
            return call(*args)
        except sdk.ArboretumError as error:
            return error.reason, str(error), error.facts

    def probe(address):
        asking, tokens = stranger(world), (sdk.new_token(), bens)
        seen = [outcome(asking.accounts.send_login_code, address) for _ in range(7)]
        seen += [outcome(asking.log_in, address, "00000-00000", token) for token in tokens]
        seen.append(outcome(asking.accounts.send_login_code, "ana"))
        seen += [outcome(asking.accounts.send_login_code, address) for _ in range(3)]
        world.wait(60 * MINUTE)
        return seen

    bens = world.service.tokens["ben"]
    world.restart(policy=Policy({"logins": 12}))
    known = probe(ANA)
    assert probe("nobody@example.org") == known
    assert known[-1][0] == "ERROR_REASON_RATE_LIMITED"
    assert (len(world.letters("ana")), world.letters("nobody")) == (5 + 1 + 1, [])
    assert not any(b"nobody" in world.redis.get(key) for key in world.redis.keys("*:letter:*"))


def test_the_reader_of_a_shared_address_chooses_one_account_after_entering_the_code(world, ana):
    world.wait(MINUTE)
    share_address(world, "Ana2")
    world.serve_page()
    stranger(world).accounts.send_login_code(ANA)
    letter = world.letter("ana")
    code = code_in(letter)
    assert "several accounts: ana and Ana2" in words_of(letter)
    assert dict(parse_qsl(link_in(letter, "/login#"))) == {"name": ANA, "code": code}
    with refused("WRONG_CODE"):
        log_in(world, ANA, "00000-00000")
    with pytest.raises(sdk.Refused) as caught:
        log_in(world, ANA, code)
    assert caught.value.facts == {"names": "ana Ana2"}
    assert log_in(world, "Ana2", code) == "Ana2"
    with refused("WRONG_CODE"):
        log_in(world, "ana", code)


def test_only_its_reader_is_warned_that_an_address_is_in_use(world, ana, ben):
    assert ben.notices.set_address(ANA).pending_address == ANA
    letter = world.letter("ana")
    assert "You already play here with this address, as ana." in words_of(letter)
    with refused("WRONG_CODE"):
        ben.notices.confirm("00000-00000", unless_shared=True)
    with refused("ADDRESS_IN_USE", "as ana"):
        ben.notices.confirm(code_in(letter), unless_shared=True)
    assert not ben.accounts.recovery().by_mail
    for unless_shared in (False, True):
        assert ben.notices.confirm(code_in(letter), unless_shared=unless_shared).address == ANA
    assert ben.accounts.recovery().by_mail


def test_an_invitation_to_a_players_address_leads_to_logging_in_and_logs_nobody_in(world, ana):
    world.serve_page()
    cam = world.player("cam", by_mail=True)
    game_id = cam.join(cam.create(invite=[ANA, "dora@example.org"]).id).id
    hers, doras = world.letter("ana"), world.letter("dora")
    assert "You already play here, as ana" in words_of(hers)
    assert "already play" not in words_of(doras)
    secret, other = link_in(hers, "/join#"), link_in(doras, "/join#")
    about = stranger(world).invitations.get(secret)
    assert about.for_account
    assert '"ana' not in str(about)
    assert not stranger(world).invitations.get(other).for_account
    world.player("dora", by_mail=True)
    assert stranger(world).invitations.get(other).for_account
    with refused("WRONG_CODE"):
        log_in(world, ANA, secret)

    friend = world.player("friend")
    friend.join(game_id, invitation=secret)
    assert friend.notices.set_address(ANA).address == ""


def test_only_the_inviter_sees_an_invited_address_and_only_until_it_answers(world, ana, ben):
    game_id = ana.join(ana.create(invite=["ben", "Dora@example.org"]).id).id
    ben.join(game_id)
    assert ana.invitations.addresses(game_id) == {3: "Dora@example.org"}
    assert ben.invitations.addresses(game_id) == {}
    world.reply(world.letter("Dora"), "yes")
    assert ana.invitations.addresses(game_id) == {}


def test_a_device_has_a_name_and_a_last_use_that_is_rarely_written(world, ben):
    def uses():
        return [token.use_time.ToMilliseconds() for token in ben.accounts.tokens()]

    phone, start = stranger(world), world.now
    phone.log_in("ben", ben.accounts.login_code().code, sdk.new_token())
    for wait, expected in ((0, start), (PRECISION - 1, start), (1, start + PRECISION)):
        world.wait(wait)
        phone.account()
        assert uses() == [expected] * 2
    world.wait(PRECISION)
    assert uses() == [world.now, world.now - PRECISION]

    theirs = next(token for token in ben.accounts.tokens() if not token.current)
    assert ben.accounts.rename_token(theirs.id, "Phone").label == "Phone"
    with refused("INVALID_REQUEST"):
        world.player("cam").accounts.rename_token(theirs.id, "Mine")
    ben.accounts.create_token(limited := sdk.new_token(), PERMISSION_READ)
    assert ben.accounts.recovery().other_devices == 1
    assert sdk.Client(world.service.address, limited).accounts.recovery() is None
