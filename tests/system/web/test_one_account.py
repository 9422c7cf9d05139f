"""One account on every device: passkeys, logging in by address, and links in a fresh browser."""

import re

import pytest
from playwright.sync_api import expect

from arboretum.v1.leagues_pb2 import LeagueSettings
from arboretum_server.api.http.settings import WebSettings
from arboretum_server.policy import Policy
from tests.support.processes import eventually, free_port
from tests.support.service import running_service, start_game
from tests.support.world import code_in, text_of
from tests.system.web.test_mail_links import ana, mailed
from tests.system.web.visitors import DESKTOP, PHONE

__all__ = ["ana"]

ANA = "ana@players.test"
LAST = "only means of recovery"


@pytest.fixture
def service(redis_url, mail):
    port = free_port()
    web = WebSettings(port=port, url=f"http://localhost:{port}")
    with running_service(redis_url, web=web, mail=mail.settings, policy=Policy(quiet=0)) as running:
        running.url = web.url
        yield running


class Authenticator:
    """Chromium's virtual one. It may be given another's passkeys, as a password manager would."""

    def __init__(self, visitor, passkeys=()):
        self._session = visitor.page.context.new_cdp_session(visitor.page)
        self._session.send("WebAuthn.enable")
        able = ("hasResidentKey", "hasUserVerification", "isUserVerified")
        options = {"protocol": "ctap2", "transport": "internal"} | dict.fromkeys(able, True)
        self._id = self._session.send("WebAuthn.addVirtualAuthenticator", {"options": options})
        for passkey in passkeys:
            self._session.send("WebAuthn.addCredential", self._id | {"credential": passkey})

    def passkeys(self):
        return self._session.send("WebAuthn.getCredentials", self._id)["credentials"]


def in_sheet(visitor, button):
    visitor.press(visitor.page.get_by_role("dialog").get_by_role("button", name=button).first)


def offers_no_account(visitor):
    expect(visitor.page.get_by_label("Your name", exact=True)).to_be_hidden()


def fits(visitor):
    return visitor.page.evaluate("document.documentElement.scrollHeight <= innerHeight")


def test_a_guest_keeps_their_account_with_a_passkey_and_logs_in_with_it_elsewhere(visit, ben):
    game_id = ben.join(ben.create(link=True, starter=2).id).id
    phone = visit().open(ben.invitations.link(game_id).url)
    keys = Authenticator(phone)
    phone.sees("No email will tell you when it is your turn")
    phone.fill("Your name", "   ")
    phone.press("Take my seat")
    phone.sees("A name can't be only spaces.")
    phone.fill("Your name", "Ana Silva")
    phone.press("Take my seat")
    phone.draw_two()
    phone.draft()
    phone.misses("Keep your account")
    phone.press("Confirm")
    phone.sees("Keep your account, and be told when it is your turn.")
    assert fits(phone)
    assert phone.fits_the_screen()
    phone.check_access()
    phone.press("Set up")
    phone.press("Add a passkey")
    phone.sees("Your passkey is saved.")
    phone.misses("the only way into your account")
    phone.check_access()
    phone.press("Close")
    phone.misses("Keep your account")
    assert phone.page.evaluate("localStorage['arboretum:newcomer']") is None

    phone.open("/account/devices").press("Add a passkey")
    phone.sees("This device already has a passkey")
    phone.press("Remove the passkey")
    phone.sees(LAST)
    phone.check_access()
    phone.press("Not now")

    laptop = visit(DESKTOP).open(f"/game/{game_id}")
    Authenticator(laptop, keys.passkeys())
    laptop.press("Log in with a passkey")
    laptop.is_told("Waiting for ben")

    phone.page.reload()
    expect(phone.page.get_by_text("Last used")).to_have_count(2)
    for row, label in ((1, "Laptop"), (2, "Keychain")):
        phone.press(phone.page.locator(".logins li").nth(row).get_by_text("Rename"))
        phone.fill("Name", label)
        phone.press("Save")
        phone.sees(label)
    phone.press("Remove the passkey Keychain")
    phone.sees("It will no longer log you in.")
    phone.misses(LAST)
    in_sheet(phone, "Remove")
    phone.misses("Keychain")
    phone.press("Log out Laptop")
    phone.sees(LAST)
    in_sheet(phone, "Log out")

    laptop.sees("This browser has been logged out.")
    laptop.press("Log in with a passkey")
    laptop.sees("This server doesn't know that passkey.")
    laptop.open().sees("I am new here")
    offers_no_account(laptop)


def test_no_mailed_link_offers_a_fresh_browser_a_second_account(visit, mail, ana, ben):
    ben.notices.set_address("ben@players.test")
    ben.notices.confirm(code_in(eventually(lambda: mail.to("ben@players.test"))[0]))
    ben.join(ben.create(invite=[ANA]).id)
    ben.join(ben.create(invite=["ana"]).id)
    game_id = start_game(ana, ben)
    mailed(mail, "ana", "/turn#")
    ben.resign(game_id)
    ben.leagues.invite(ben.leagues.create("Cup", LeagueSettings()).id, ["ana"])
    ana.accounts.send_login_code(ANA)
    fresh = visit()
    for path, shown in {
        "/account/notices#": "Type this code where you gave your address.",
        "/join#": "an address that has an account here",
        r"/game/\w+(?![\w/])": "Log in to go on",
        "/league/": "I am new here",
        "/turn#": "Log in to follow the game",
        "/replay": "ben resigned",
        "/unsubscribe/": "Stop Arboretum's emails?",
        "/login#": "Log in as ana?",
    }.items():
        fresh.open(mailed(mail, "ana", path)).sees(shown)
        offers_no_account(fresh)
    assert fresh.page.context.cookies() == []

    fresh.open(mailed(mail, "ana", "/join#")).press("Log in")
    fresh.fill("Your name or email address", ANA.upper())
    fresh.press("Email me a code")
    fresh.sees("a code is on its way there")
    fresh.check_access()
    fresh.another_tab().open(mailed(mail, "ana", "/login#", 2)).press("Log in as ana")
    fresh.press("Take my seat as ana")
    fresh.sees("Turn 1")


def test_a_shared_address_is_asked_about_and_its_reader_chooses_an_account(visit, mail, ana, ben):
    ben.notices.set_address(ANA)
    browser = visit().open(mailed(mail, "ana", "/account/notices#", 2))
    assert browser.value("Code") == code_in(mail.to(ANA)[1])
    browser.check_access()
    browser.press("Log in")
    browser.fill("Your name or email address", " Ben ")
    browser.fill("Code", ben.accounts.login_code().code)
    browser.press(browser.page.get_by_role("button", name="Log in", exact=True))
    browser.press("Confirm my address")
    browser.sees("You already play here with this address, as ana.")
    browser.check_access()
    assert ben.notices.get().address == ""
    browser.press("Yes, use the address here too")
    browser.sees(f"Your turns go to {ANA}")

    ana.accounts.send_login_code(ANA)
    other = visit().open(mailed(mail, "ana", "/login#"))
    assert "several accounts" in text_of(mail.to(ANA)[-1])
    other.press("Log in")
    other.sees("Several accounts have this address.")
    other.check_access()
    other.press("Log in as ben")
    other.sees_heading("My games")
    other.open("/account/notices").press("Remove my address")
    assert ben.notices.get().address == ANA
    in_sheet(other, "Remove my address")
    other.sees("With an address you get your turns")
    assert (ana.notices.get().address, ben.notices.get().address) == (ANA, "")


@pytest.mark.parametrize("locale", ["en", "cs"])
def test_an_invitation_fits_a_phone_with_the_rules_and_a_way_to_decline(visit, mail, ana, locale):
    ana.join(ana.create(invite=["dora@players.test"]).id)
    guest = visit(PHONE, locale=locale).open(mailed(mail, "dora", "/join#"))
    guest.page.locator("input[type=email]").wait_for()
    assert fits(guest)
    guest.press(re.compile("How to play|Jak se hraje"))
    expect(guest.page.locator("dialog .rules")).to_be_visible()
    guest.page.keyboard.press("Escape")
    guest.press(re.compile("Decline|Odmítnout"))
    guest.press(guest.page.locator("dialog .danger"))
    guest.page.wait_for_url(f"{guest.url}/")


def test_a_turn_link_is_all_in_the_language_that_its_account_chose(visit, mail, ana, ben):
    ana.accounts.update(language="cs")
    start_game(ana, ben)
    link = mailed(mail, "ana", "/turn#")
    visit(locale="en").open(link).is_told("Doberte kartu z balíčku")

    czech = visit(locale="cs").open(link)
    czech.is_told("Doberte kartu z balíčku")
    czech.choose("Jazyk", "English")
    czech.sees("Tato stránka se řídí jazykem vašeho účtu.")
    czech.is_told("Doberte kartu z balíčku")
    expect(czech.page.locator(".language-switch")).to_have_count(0)
