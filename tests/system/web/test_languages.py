"""The page in Czech, and the switch between languages."""

import html
import re

from playwright.sync_api import expect

from tests.support.pages import page_of
from tests.support.processes import eventually
from tests.support.service import play_on, start_game
from tests.system.web.visitors import DESKTOP


def speaks(visitor, code):
    expect(visitor.page.locator("html")).to_have_attribute("lang", code)


def test_a_czech_browser_plays_in_czech(visit, ana, ben):
    game_id = start_game(ana, ben, seed="1")
    player = visit(locale="cs-CZ").open(ana.accounts.login_code().url)
    player.press("Přihlásit se jako ana")
    player.press(re.compile("Jste na tahu"))
    player.is_told("Doberte kartu z balíčku")
    expect(player.page).to_have_title("Jste na tahu · Arboretum")
    speaks(player, "cs")
    player.press("Balíček, 34 karet")
    player.is_told("Doberte druhou kartu")
    player.pause()
    player.press("Balíček, 33 karet")
    player.is_told("Vyberte, co zasadíte")
    player.press(player.page.locator(".held").first)
    player.press("Zasadit na pole 0,0")
    player.press(player.page.locator(".held").last)
    player.press("Potvrdit")
    player.is_told("Na tahu je ben")
    expect(player.page.locator(".news")).to_contain_text("odhaz")
    play_on([ana, ben], game_id)
    player.sees("Druh po druhu")
    player.press("Přehrávka")
    expect(player.control("Okomentovat tento tah")).to_be_visible()
    assert ana.account().language == ""


def test_a_choice_before_registering_keeps_the_form_and_goes_to_the_account(visit):
    visitor = visit().open("/new")
    visitor.fill("Your name", "dee")
    visitor.choose("Language", "Čeština")
    visitor.sees_heading("Nejdřív jméno")
    assert visitor.value("Vaše jméno") == "dee"
    manifest = visitor.page.locator("link[rel=manifest]").get_attribute("href")
    assert visitor.page.request.get(visitor.url + manifest).json()["lang"] == "cs"
    with visitor.page.expect_response("**/UpdateAccount"):
        visitor.press("Pokračovat")
    visitor.page.evaluate("localStorage.clear()")
    visitor.open().sees_heading("Moje hry")

    visitor.page.wait_for_function("() => navigator.serviceWorker.controller")
    visitor.page.context.set_offline(True)
    visitor.open().sees("Spojení se obnoví samo")


def test_the_account_wins_and_a_switch_has_the_server_word_things_again(visit, ana, ben):
    game_id = start_game(ana, ben)
    play_on([ana, ben], game_id, 4)
    ana.accounts.update(language="cs")
    player = visit(DESKTOP).open(ana.accounts.login_code().url)
    player.choose("Language", "English")
    player.press("Log in as")
    player.sees_heading("Moje hry")
    player.open(f"/game/{game_id}/menu").sees("Na tahu je ben")
    player.misses("ben took seat 2.")
    player.choose("Jazyk", "English")
    player.is_told("Waiting for ben")
    player.sees("ben took seat 2.")
    assert eventually(lambda: ana.account().language == "en")
    play_on([ana, ben], game_id, 4)
    player.is_told("Draw from the deck or a pile")


def test_a_catalogue_that_does_not_come_leaves_the_page_in_english(visit):
    visitor = visit(locale="cs")
    visitor.page.context.route("**/chunk-cs-*", lambda route: route.abort())
    visitor.open().sees("Grow the finest")
    speaks(visitor, "en")


def test_a_value_in_a_message_stays_as_it_was_typed(visit):
    scorer = visit().open("/score")
    scorer.fill("Player 1", r"\x41 {name} #")
    expect(scorer.control(r"Enter cards of \x41 {name} #")).to_be_visible()


def test_a_file_that_a_czech_exports_is_czech_in_any_browser(browser, ana, ben):
    play_on([ana, ben], game_id := start_game(ana, ben))
    ana.accounts.update(language="cs")
    text = page_of(ana, game_id)
    assert text.isascii()
    assert re.search("<p>[^<]* (vyhrává|vítězí)", html.unescape(text))
    with browser.new_context(offline=True) as context:
        page = context.new_page()
        page.set_content(text)
        expect(page).to_have_title("Arboretum: ana a ben")
        expect(page.locator(".caption")).to_contain_text(re.compile("odhaz.*Proč"))
