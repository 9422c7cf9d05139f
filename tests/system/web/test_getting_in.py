"""From a link, or the front page, to a seat."""

import re
from datetime import timedelta

from playwright.sync_api import expect

from arboretum.v1.game_pb2 import STATUS_RUNNING
from arboretum_server.api.http.settings import WebSettings
from tests.support.processes import Terminal, eventually, free_port
from tests.support.service import running_service
from tests.system.web.visitors import DESKTOP


def link_game(client, **setup):
    game_id = client.join(client.create(link=True, **setup).id).id
    return game_id, client.invitations.link(game_id).url


def test_a_link_shows_the_terms_takes_no_seat_and_seats_whoever_types_a_name(visit, ana):
    game_id, url = link_game(ana, clock=timedelta(days=3), seed="known", starter=2)
    before = ana.get(game_id)
    dora = visit().open(url)
    dora.sees_heading("ana invites you to play")
    dora.sees("The clock is 3 days a turn.")
    dora.sees("The deal is seeded, so somebody may know the deck.")
    dora.check_access()
    assert ana.get(game_id) == before
    assert dora.page.context.cookies() == []

    dora.fill("Your name", "ANA")
    dora.press("Take my seat")
    dora.sees("is taken on this server")
    dora.fill("Your name", " Dora Ng ")
    dora.press("Take my seat")
    dora.is_told("Draw a card from the deck")
    seat = ana.get(game_id).seats[1]
    assert (seat.player.name, len(seat.random_value)) == ("Dora-Ng", 16)

    dora.open(url).is_told("Draw a card from the deck")
    visit().open(url).sees_heading("This invitation has been used")


def test_a_cancelled_or_cut_link_says_so(visit, ana):
    game_id, url = link_game(ana)
    ana.resign(game_id)
    visit().open(url).sees_heading("This game was cancelled")
    visit().open(url[:-3]).sees("It may have been cut short")


def test_a_guest_who_has_an_account_logs_in_and_comes_back_to_the_invitation(visit, ana, ben):
    game_id, url = link_game(ana)
    guest = visit().open(url)
    guest.press("Log in")
    guest.fill("Your name", "ben")
    guest.fill("Code", ben.accounts.login_code().code.upper())
    guest.press("Log in")
    guest.press("Take my seat as ben")
    assert guest.game_id == game_id
    assert ben.get(game_id).status == STATUS_RUNNING


def test_the_login_is_a_cookie_that_lasts_and_that_no_script_can_read(visit):
    visitor = visit().open()
    visitor.press("Learn by playing a bot")
    assert visitor.has_turn()
    [cookie] = visitor.page.context.cookies()
    assert (cookie["httpOnly"], cookie["sameSite"]) == (True, "Strict")
    assert cookie["value"] not in visitor.page.evaluate(
        "document.cookie + JSON.stringify(localStorage)"
    )

    # Safari clears what scripts have stored after a week, and keeps the server's cookies.
    later = visit(storage_state={"cookies": [cookie], "origins": []}).open()
    later.sees("Your turn")
    later.sees("This browser is the only way into your account.")
    later.open("/account/logout").sees("you can't get back to your games")


def test_a_registration_whose_answer_was_lost_is_finished_after_a_reload(visit):
    visitor = visit().open("/new")
    visitor.page.route("**/Register", lambda route: (route.fetch(), route.abort()))
    visitor.fill("Your name", "Dora")
    with visitor.page.expect_event("requestfailed"):
        visitor.press("Go on")
    visitor.page.unroute_all(behavior="wait")
    visitor.open("/account").sees_heading("Dora")


def test_a_login_moves_to_another_browser_and_to_and_from_the_terminal(visit, tmp_path):
    phone = visit().open("/account/devices")
    phone.is_new_here()
    phone.fill("Your name", "Dora")
    phone.press("Go on")
    phone.press("Add a device")
    expect(phone.page.get_by_role("img", name="A QR code of the link")).to_be_visible()
    phone.check_access()
    terminal = Terminal(tmp_path)
    assert "You are Dora" in terminal.out(*phone.value("Login command").split()[1:])

    link = re.search(r"http://\S+", terminal.run("link").stderr)[0]
    desktop = visit(DESKTOP).open(link)
    desktop.sees_heading("Log in as Dora?")
    assert desktop.page.context.cookies() == []
    desktop.press("Log in as Dora")
    desktop.sees_heading("My games")
    assert "code" not in desktop.page.url
    assert terminal.out("tokens").count("Chrome on Linux") == 2

    phone.open("/account/devices").press("Log out Chrome on Linux")
    phone.press(phone.page.locator("dialog .danger"))
    desktop.sees("This browser has been logged out.")


def test_a_link_replaces_a_login_only_after_a_warning_and_a_press(visit, ana, ben):
    visitor = visit().log_in(ana)
    other_tab = visitor.another_tab().open("/account")
    visitor.page.bring_to_front()
    visitor.open(ben.accounts.login_code().url).sees("Logging in logs ana out of this browser.")
    assert len(list(ana.accounts.tokens())) == 2
    visitor.press("Log in as ben")
    other_tab.sees_heading("ben")
    assert [len(list(each.accounts.tokens())) for each in (ana, ben)] == [1, 2]


def test_an_address_is_confirmed_and_then_recovers_the_account(visit, redis_url, mail):
    port = free_port()
    web = WebSettings(port=port, url=f"http://127.0.0.1:{port}")

    def mailed_link(number):
        [letter] = eventually(lambda: mail.to("dora@players.test")[number - 1 :])
        return re.search(r"http://\S+", letter.get_body("plain").get_content())[0]

    with running_service(redis_url, web=web, mail=mail.settings) as service:
        old = visit(url=service.url).open("/account/notices")
        old.is_new_here()
        old.fill("Your name", "Dora")
        old.press("Go on")
        old.fill("Your address", "dora@players.test")
        old.press("Email me a code")
        old.open(mailed_link(1)).press("Confirm my address")
        old.sees("Your turns go to dora@players.test")
        old.check_access()

        new = visit(url=service.url).open("/login")
        new.fill("Your name or email address", "dora")
        new.press("Email me a code")
        new.open(mailed_link(2)).press("Log in as Dora")
        new.open("/account/logout").sees("Your games go on.")


def test_another_site_cannot_act_with_the_cookie(visit, service, ana):
    """Another port is the hardest case, since the browser counts it as the same site."""
    visitor = visit().log_in(ana)
    page = visitor.page.context.new_page()
    elsewhere = f"http://127.0.0.1:{free_port()}/"
    page.route(elsewhere, lambda route: route.fulfill(body="<p>Hello", content_type="text/html"))
    page.goto(elsewhere)
    attempts = """async url => {
        const call = `${url}/arboretum.v1.GameService/CreateGame`, credentials = "include";
        const post = {method: "POST", body: '{"requestId": "1"}', credentials};
        const tries = await Promise.allSettled([
            fetch(call, {...post, headers: {"content-type": "application/json"}}),
            fetch(call, {...post, mode: "no-cors"}),
            fetch(`${url}/session`, {method: "DELETE", credentials}),
        ]);
        return tries.filter(each => each.value?.ok).length;
    }"""
    assert page.evaluate(attempts, service.url) == 0
    assert list(ana.games()) == []
    visitor.open("/account").sees_heading("ana")
