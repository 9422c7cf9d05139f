"""What needs a player, on every device, and the ways into a new game."""

import re
from datetime import timedelta

import pytest
from playwright.sync_api import expect

from arboretum_server.api.http.settings import WebSettings
from tests.support.service import play_on, running_service, start_game
from tests.system.web.visitors import DESKTOP


@pytest.fixture
def service(redis_url, mail):
    with running_service(redis_url, web=WebSettings(port=0), mail=mail.settings) as running:
        yield running


def test_what_is_seen_on_one_device_leaves_the_count_on_another(visit, ana, ben):
    running, ended = start_game(ben, ana, clock=timedelta(days=3)), start_game(ben, ana)
    play_on([ben, ana], running, 16)
    desktop = visit(DESKTOP).log_in(ana)
    row = desktop.page.locator(f"[href^='/game/{running}']")
    expect(row).to_contain_text(
        re.compile("2d 23h left.*Points on paths.*Last move (just now|1 minute ago)")
    )
    expect(row.locator(".small-board use")).to_have_count(2)

    ben.accounts.vacation(2)
    ben.resign(ended)
    ben.chat.send(running, "Back soon")
    ben.leagues.invite(ben.leagues.create("Cup").id, ["ana"])
    badge = desktop.page.locator("nav .badge")
    expect(badge).to_have_attribute("data-text", "3")
    expect(desktop.page.locator(".game-list").first.locator("li").last).to_contain_text("Cup")
    expect(row).to_contain_text(re.compile("1 new message.*ben is on vacation until"))
    desktop.check_access()

    phone = visit().log_in(ana)
    phone.press(re.compile("New result"))
    expect(badge).to_have_attribute("data-text", "2")
    phone.press("My games: 2 need you")
    phone.press(re.compile("1 new message"))
    phone.sees("Back soon")
    expect(badge).to_have_attribute("data-text", "1")
    desktop.press("Cup")
    desktop.sees_heading("Cup")


def test_an_invitation_fits_a_phone(visit, ana, ben, cam):
    game = ben.create(invite=["ana", "cam"], clock=timedelta(days=3), rated=True)
    guest = visit().log_in(ana, f"/game/{ben.join(game.id).id}")
    guest.sees("Take my seat")
    bar = guest.page.locator("nav").bounding_box()
    for name in ("Take my seat", "Decline", "How to play"):
        box = guest.control(name).bounding_box()
        assert box["y"] + box["height"] <= bar["y"], name
    guest.check_access()


def test_a_profile_leads_to_a_challenge_a_report_and_a_block(visit, ana, ben, cam, operator):
    ben.resign(start_game(ana, ben, cam))
    player = visit().log_in(ana, "/player/ben")
    player.press("Report")
    player.page.get_by_role("textbox").fill("A rude name")
    player.check_access()
    player.press("Send the report")
    player.sees("Your report has been sent.")
    assert "A rude name" in operator("reports", "--json")

    player.press("Challenge")
    assert player.value("Name of player 2") == "ben"
    player.choose("Players", "3 players")
    suggested = player.page.locator(".suggestions button")
    expect(suggested).to_have_text(["cam"])
    player.check_access()
    player.press(suggested)
    assert player.value("Name of player 3") == "cam"

    player.open("/player/ben").press("Block ben")
    expect(player.control("Unblock ben")).to_be_visible()
    player.open("/new").choose("Player 2", "A player here, by name")
    expect(suggested).to_have_text(["cam"])


def test_the_form_waits_while_an_address_is_added(visit, ana):
    host = visit().log_in(ana, "/new")
    host.choose("Player 2", "A friend, by email")
    host.fill("Address of player 2", "dora@players.test")
    host.choose("Time for each turn", "3 days")
    host.press("Add my address")
    tab = host.another_tab().open("/new")
    assert tab.value("Address of player 2") == "dora@players.test"
    expect(tab.page.get_by_label("Time for each turn").locator(":checked")).to_have_text("3 days")
