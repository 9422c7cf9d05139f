"""Inviting a mail address."""

import re

import pytest

from arboretum.v1.game_pb2 import STATUS_RUNNING, STATUS_WAITING
from arboretum.v1.scores_pb2 import ENDING_CANCELLED
from arboretum.v1.setup_pb2 import GUEST_BY_MAIL
from arboretum_client import sdk
from arboretum_server.notifications import keys as notice_keys
from arboretum_server.policy import DAY, HOUR, SECOND
from arboretum_server.store import keys
from tests.server.maintenance.stock import reindex
from tests.support.mail import write_bounce
from tests.support.service import refused
from tests.support.world import code_in, example_in, link_in, opening, text_of

DORA = "dora@example.org"


def invite(host, address=DORA, **setup):
    return host.join(host.create(invite=[address], **{"starter": 1} | setup).id).id


def test_yes_makes_an_account_that_plays_in_the_same_thread_and_can_log_in(world, ana):
    game_id = invite(ana, starter=2)
    invitation = world.letter(DORA)
    assert opening(invitation) == "ana invites you to a game of Arboretum."
    assert "http" not in text_of(invitation)
    world.reply(invitation, "Yes, call me Dora")
    world.wait(10 * SECOND)

    turn = world.letter(DORA)
    assert ana.get(game_id).seats[1].player.name == "Dora"
    assert opening(turn) == "It is your turn against ana."
    assert "You play as Dora." in text_of(turn)
    assert (turn["Subject"], turn["References"]) == (
        invitation["Subject"],
        invitation["Message-ID"],
    )
    world.reply(turn, example_in(turn))
    assert opening(world.letter(DORA)).startswith("You drew")

    assert not world.redis.exists(notice_keys.guests(game_id))
    assert "example.org" not in str(world.redis.xrange(keys.log(game_id)))
    dora = sdk.Client(world.service.address)
    dora.accounts.send_login_code("dora")
    assert dora.log_in("dora", code_in(world.letter(DORA)), sdk.new_token()).name == "Dora"


def test_a_name_is_suggested_when_none_or_a_taken_one_is_chosen(world, ana):
    game_id = invite(ana)
    world.reply(world.letter(DORA), "yes, call me ana")
    assert re.fullmatch(r"[A-Z][a-z]+-\d+", ana.get(game_id).seats[1].player.name)
    answer = world.letter(DORA)
    assert "is taken" in opening(answer)
    world.reply(answer, "name Dee")
    world.reply(world.letter(DORA), "yes")
    assert ana.get(game_id).seats[1].player.name == "Dee"


def test_an_address_with_an_account_looks_the_same_until_that_account_accepts(world, ana):
    dora = world.player("dora", by_mail=True)
    known, unknown = invite(ana, "Dora@example.org"), invite(ana, "eve@example.org")
    assert ana.get(known).seats[1] == ana.get(unknown).seats[1]
    assert ana.get(known).seats[1].guest == GUEST_BY_MAIL
    assert list(dora.games()) == []
    with refused("NO_SUCH_INVITATION"):
        ana.invitations.link(known)
    world.reply(world.letter("Dora"), "yes, call me Mallory")
    assert ana.get(known).seats[1].player.account_id == dora.account().id
    assert dora.account().name == "dora"


def test_the_link_takes_one_seat_and_confirms_the_address_that_is_then_typed(world, ana):
    world.serve_page()
    game_id = ana.join(ana.create(invite=["eve@example.org", DORA]).id).id
    secret = link_in(world.letter(DORA), "/join#")
    about = ana.invitations.get(secret)
    assert (about.by_mail, about.address_hint) == (True, "")
    assert "example" not in str(about)
    dora = world.player(about.suggested_name)
    assert dora.join(game_id, invitation=secret).viewer_seat == 3
    assert dora.notices.get() == world.player("nobody").notices.get()
    assert dora.notices.set_address("dora@Example.org").address == DORA
    dora.accounts.send_login_code(about.suggested_name)
    assert code_in(world.letter(DORA))
    with refused("SEAT_TAKEN"):
        world.player("cam").join(game_id, invitation=secret)
    with refused("NOT_LOGGED_IN"):
        sdk.Client(world.service.address, secret).account()


def test_a_rated_invitation_does_not_tell_that_an_address_is_a_bots(world, ana, ben):
    with refused("INVALID_SETUP", "only one seat"):
        ana.create(invite=[ana.notices.get().address.upper()], rated=True)
    cam = world.player("cam", by_mail=True)
    cam.accounts.update(is_bot=True)
    world.serve_page()
    world.letter(address := cam.notices.get().address)  # The one that confirmed it.
    game_id = ana.join(ana.create(invite=[address], rated=True).id).id
    secret = link_in(world.letter(address), "/join#")
    with refused("INVALID_SETUP", "a program plays it"):
        cam.join(game_id, invitation=secret)
    assert ben.join(game_id, invitation=secret).HasField("turn")


def test_a_link_that_was_passed_on_opens_no_account_and_gives_none_its_address(world, ana, ben):
    cam = world.player("cam", by_mail=True)
    world.serve_page()
    world.wait(SECOND)
    for victim in (ben, cam):
        victim.join(invite(ana), invitation=link_in(world.letter(DORA), "/join#"))
    assert [victim.notices.get().address for victim in (ben, cam)] == ["", "cam@example.org"]
    ben.accounts.send_login_code("ben")
    assert world.letters(DORA) == []


@pytest.mark.parametrize("age", ["new", "on a newer device"])
def test_whoever_passes_on_their_own_invitation_gets_nothing_of_that_account(world, ben, age):
    world.serve_page()
    eve, name = world.player("eve", by_mail=True), "dora" if age == "new" else "ben"
    world.wait(SECOND)
    game_id = invite(eve, "eve2@example.org", starter=2)
    secret = link_in(world.letter("eve2"), "/join#")
    if age == "new":
        victim = world.player(name)
    else:
        victim = sdk.Client(world.service.address)
        victim.log_in(name, ben.accounts.login_code().code, sdk.new_token())
        victim.accounts.revoke(next(t.id for t in victim.accounts.tokens() if not t.current))
    victim.join(game_id, invitation=secret)
    world.wait(10 * SECOND)
    eve.accounts.send_login_code(name)
    assert victim.notices.get().address == ""

    notices = victim.notices.set_address(DORA)
    assert (notices.address, notices.pending_address) == ("", DORA)
    assert victim.notices.confirm(code_in(world.letter(DORA))).address == DORA
    assert world.letters("eve2") == []


def test_an_older_account_that_types_the_invited_address_needs_no_code(world, ana, ben):
    world.serve_page()
    ben.join(invite(ana, starter=2), invitation=link_in(world.letter(DORA), "/join#"))
    assert ben.notices.set_address(DORA).address == DORA
    world.wait(10 * SECOND)
    assert opening(world.letter(DORA)) == "It is your turn against ana."


@pytest.mark.parametrize("fault", ["a wrong guess", "too late", "no seat"])
def test_the_link_confirms_an_address_only_for_one_try_soon_after_joining(world, ana, ben, fault):
    world.serve_page()
    game_id, secret = invite(ana), link_in(world.letter(DORA), "/join#")
    (world.player("cam") if fault == "no seat" else ben).join(game_id, invitation=secret)
    if fault == "a wrong guess":
        ben.notices.set_address("dorothy@example.org")
    world.wait(2 * HOUR if fault == "too late" else SECOND)
    notices = ben.notices.set_address(DORA)
    assert (notices.address, notices.pending_address) == ("", DORA)


def test_no_cancels_a_private_game_and_frees_the_seat_of_a_public_one(world, ana, ben):
    private = invite(ana)
    world.reply(invitation := world.letter(DORA), "No thanks")
    assert ana.get(private).result.ending == ENDING_CANCELLED
    assert not world.redis.exists(notice_keys.guests(private))
    world.reply(invitation, "yes")
    assert "Ask for a new one" in opening(world.letter(DORA))

    public = invite(ana, private=False)
    world.reply(world.letter(DORA), "no")
    assert ben.join(public).status == STATUS_RUNNING
    world.settle()
    assert ben.notices.get().address == ""


def test_only_a_persons_plain_answer_to_the_secret_takes_the_seat(world, ana):
    game_id = invite(ana)
    invitation = world.letter(DORA)
    world.deliver(write_bounce(invitation))
    world.reply(invitation, "yes", headers={"Auto-Submitted": "auto-replied"})
    world.reply(
        invitation,
        "yes",
        to=invitation["Reply-To"].replace("i-" + game_id + "2", "i-" + game_id + "1"),
    )
    assert world.letters(DORA) == []
    world.reply(invitation, "rules")
    assert opening(world.letter(DORA)) == "How to play Arboretum"
    world.reply(invitation, "Who is this?")
    answer = world.letter(DORA)
    assert "still waiting" in opening(answer)
    assert ana.get(game_id).status == STATUS_WAITING
    world.reply(answer, "yes", to="play@arboretum.test")
    assert ana.get(game_id).status == STATUS_RUNNING


def test_stop_holds_for_good_and_for_every_spelling(world, ana):
    invite(ana)
    world.reply(world.letter(DORA), "stop")
    world.wait(400 * DAY)
    for address in (DORA, "Do.ra+again@example.org"):
        assert ana.get(invite(ana, address)).status == STATUS_WAITING
        assert world.letters(address) == []


def test_invitations_are_few_for_an_inviter_and_for_a_stranger(world, ana):
    for _ in range(10):
        invite(ana)
    assert len(world.letters(DORA)) == 3
    with refused("RATE_LIMITED"):
        invite(ana, "eve@example.org")


@pytest.mark.parametrize(
    ("addresses", "reason"), [(["dora@"], "INVALID_REQUEST"), ([DORA, DORA], "INVALID_SETUP")]
)
def test_a_bad_list_of_addresses_makes_no_game(ana, addresses, reason):
    with refused(reason):
        ana.create(invite=addresses)
    assert list(ana.games()) == []


def test_the_inviter_needs_a_confirmed_address(ben):
    with refused("NO_CONFIRMED_ADDRESS"):
        invite(ben)


def test_deleting_the_inviter_forgets_the_address(world, ana):
    game_id = invite(ana)
    world.letter(DORA)
    ana.accounts.delete("ana")
    world.settle()
    assert not world.redis.exists(notice_keys.guests(game_id))
    assert world.redis.zrange(notice_keys.addresses(), 0, -1) == []


def test_an_address_that_outlived_its_invitation_is_found_and_removed(world, ana, redis_url):
    ana.resign(game_id := invite(ana))
    world.settle()
    world.redis.hset(key := notice_keys.guests(game_id), "2", DORA)
    assert (key, "it holds an address that is no longer needed", True) in reindex(redis_url)
    world.settle()
    assert not world.redis.exists(key)
