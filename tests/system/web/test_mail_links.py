"""The links in letters."""

import re

import pytest
from playwright.sync_api import expect

from arboretum.v1.notice_service_pb2 import NoticeKind
from arboretum_server.api.http.settings import WebSettings
from arboretum_server.policy import Policy
from tests.support.hooks import hook_server
from tests.support.processes import eventually, free_port
from tests.support.push import Subscription
from tests.support.service import running_service, start_game
from tests.support.world import code_in, play_turn, text_of


@pytest.fixture
def service(redis_url, mail):
    port = free_port()
    web = WebSettings(port=port, url=f"http://127.0.0.1:{port}")
    settings = {"mail": mail.settings, "policy": Policy(quiet=0), "private_webhooks": True}
    with running_service(redis_url, web=web, **settings) as running:
        yield running


@pytest.fixture
def ana(service, mail):
    ana = service.player("ana")
    ana.notices.set_address("ana@players.test")
    ana.notices.confirm(code_in(eventually(lambda: mail.to("ana@players.test"))[0]))
    return ana


def mailed(mail, name, path, number=1):
    def links():
        texts = map(text_of, mail.to(f"{name}@players.test"))
        return [m[0] for text in texts if (m := re.search(rf"http://\S+?{path}\S*", text))]

    return eventually(lambda: links()[number - 1 :])[0]


def test_a_friend_who_is_invited_by_address_joins_and_plays_by_links(visit, mail, ana):
    host = visit().log_in(ana, "/new")
    host.choose("Player 2", "A friend, by email")
    host.fill("Address of player 2", "dora@players.test")
    expect(host.page.get_by_label("Language of the invitation")).to_have_value("en")
    host.page.get_by_text("More options").click()
    host.choose("Who starts", "Player 2")
    host.press("Start the game")
    host.sees("invited by email")
    assert "dora" not in host.page.content()

    dora = visit().open(mailed(mail, "dora", "/join#"))
    dora.sees_heading("ana invites you to play")
    assert "players.test" not in dora.page.content()
    dora.fill("Your email address (optional)", "dora@players.test")
    dora.check_access()
    dora.press("Take my seat")
    dora.is_told("Draw a card from the deck")
    dora.open("/account/name").fill("Your name", "Dora")
    dora.press("Change my name")
    host.page.reload()
    host.is_told("Waiting for Dora")

    link = mailed(mail, "dora", "/turn#")
    phone = visit().open(link)
    phone.draw_two()
    phone.press("Cards")
    phone.sees("Pile, top first")
    phone.page.go_back()
    phone.draft()
    phone.check_access()
    phone.press("Confirm")
    phone.sees_heading("Your turn is played")
    phone.check_access()
    assert phone.page.context.cookies() == []
    assert host.has_turn()
    phone.page.reload()
    phone.sees("This turn is over")
    assert phone.hand() == []


def test_a_link_that_was_passed_on_gives_an_account_only_its_owners_address(visit, mail, ana, ben):
    ana.join(ana.create(invite=["ana2@players.test"], starter=2).id)
    visitor = visit().log_in(ben, mailed(mail, "ana2", "/join#"))
    visitor.fill("Your email address (optional)", "ben@players.test")
    visitor.press("Take my seat as ben")
    visitor.sees("A code is on its way to ben@players.test")
    assert ben.notices.get().address == ""
    visitor.open(mailed(mail, "ben", "/account/notices#")).press("Confirm my address")
    visitor.sees("Your turns go to ben@players.test")
    assert len(mail.to("ana2@players.test")) == 1


def test_a_dead_turn_link_logs_nobody_out(visit, mail, ana, ben):
    game_id = start_game(ana, ben)
    link = mailed(mail, "ana", "/turn#")
    play_turn(ana, game_id)
    visitor = visit().log_in(ben, link)
    visitor.sees("This turn is over")
    visitor.press("Open the game")
    assert visitor.has_turn()


def test_the_page_unsubscribes_only_on_a_press(visit, mail, ana, ben):
    start_game(ana, ben)
    visitor = visit().open(mailed(mail, "ana", "/unsubscribe/"))
    visitor.sees_heading("Stop Arboretum's emails?")
    visitor.check_access()
    assert not ana.notices.get().mail_off
    visitor.press("Stop the emails")
    visitor.sees_heading("The emails have stopped")
    assert set(ana.notices.get().mail_off) == set(NoticeKind.values()[1:])


def test_the_page_shows_each_channels_own_switches(visit, ana):
    with hook_server() as push_service:
        Subscription(push_service.url).subscribe(ana)
    player = visit().log_in(ana, "/account/notices")
    by_mail, by_push = (
        player.page.get_by_role("group", name=name) for name in ("by mail", "on your devices")
    )
    with player.page.expect_response("**/SwitchNotices"):
        by_push.get_by_role("switch", name="My time is running out").click()
    player.press("Stop all emails")
    player.sees("You get no emails. ana@players.test is kept")
    expect(by_mail.get_by_role("switch", checked=True)).to_have_count(0)
    expect(by_push.get_by_role("switch", checked=True)).to_have_count(4)
    assert ana.notices.get().push_off == [NoticeKind.NOTICE_KIND_REMINDER]
    player.check_access()
    player.pause()
    player.press("Send me emails again")
    player.sees("Your turns go to ana@players.test")
    assert ana.notices.get().push_off == [NoticeKind.NOTICE_KIND_REMINDER]


def test_the_result_of_a_private_game_links_to_a_replay_that_needs_no_login(visit, mail, ana, ben):
    game_id = start_game(ana, ben, invite=["ben"])
    play_turn(ana, game_id)
    ben.resign(game_id)
    link = mailed(mail, "ana", "/replay#key=")
    visit().open(link).sees("Seen as")
    visit().open(link.partition("#")[0]).sees("This link opens no finished game.")


def test_an_inviter_chooses_the_language_of_a_guest(visit, mail, ana):
    host = visit().log_in(ana, "/new")
    host.choose("Player 2", "A friend, by email")
    host.fill("Address of player 2", "dora@players.test")
    host.choose("Language of the invitation", "Čeština")
    host.press("Start the game")
    expect(host.page.locator(".seats")).to_contain_text("dora@players.test")
    (invitation,) = eventually(lambda: mail.to("dora@players.test"))
    assert " vás " in text_of(invitation)
