"""Insights, my mistakes and the history's filters, in the page."""

import re

from playwright.sync_api import expect

from arboretum.text import words
from arboretum_server.bots import availability
from arboretum_server.store.keys import jobs, partition_of
from tests.server.insights.stock import review, settle
from tests.support.blunders import thrown_away_alone
from tests.support.service import play_on, start_game
from tests.system.browser.reading import in_full


def test_more_can_be_reviewed_and_a_figure_leads_to_its_games(
    visit, ana, ben, cam, redis, monkeypatch
):
    first, second = (play_on([ana, ben], start_game(ana, ben)).id for _ in range(2))
    ana.resign(lost := start_game(ana, cam))
    cam.resign(start_game(ana, cam))
    review(redis, ana, first, draw=0.25)
    player = visit().log_in(ana, "/insights")
    player.sees("reviewed games: 1 of the 2")

    # The review is started, and then left to the test.
    monkeypatch.setattr(availability, "require", lambda _: None)
    monkeypatch.setattr(availability, "why_not", lambda: "It is a test.")
    player.press("Review my latest game")
    player.sees("The hard bot is reviewing 1 game.")
    redis.zrem(jobs(partition_of(second)), f"review:{second}:1:{ana.account().id}")
    review(redis, ana, second, draw=0.15)
    expect(player.page.get_by_role("img", name="oldest: 25% and 15%")).to_be_visible()
    player.check_access()
    player.press("By draws 20%")
    expect(player.page.locator(".rows .rating-figure")).to_have_text(["25%", "15%"])
    player.check_access()

    rows = player.page.locator(".game-row")
    player.open("/insights").press(re.compile("Unscored points per game"))
    expect(rows).to_have_count(4)
    player.open("/insights").press(re.compile("^cam"))
    expect(rows).to_have_count(2)
    player.press(player.page.locator("summary"))
    player.choose("Result", "Lost")
    player.check_access()
    player.press("Show the games")
    expect(rows).to_have_count(1)
    expect(rows).to_have_attribute("href", f"/game/{lost}")
    player.open("/history?to=2001-01-01&players=x").sees("No finished game matches this filter.")


def test_a_mistake_leaves_the_list_once_it_is_put_right(visit, ana, redis):
    *_, made = ana.reviews.follow(thrown_away_alone(ana))
    settle(redis)
    player = visit().log_in(ana, "/mistakes")
    player.sees("1 to try again, 0 put right")
    player.check_access()
    player.press(re.compile("Turn 20, plant and discard"))
    plant, discard = made.mistakes[0].better
    sheet = player.page.get_by_role("dialog")
    player.sees(re.compile(f"^Deck, {made.mistakes[0].game.deck_size} cards?.*Your pile"))
    player.press(sheet.get_by_role("button", name=in_full(plant.plant.card), exact=True))
    player.press(f"Plant at {words.cell(plant.plant.cell)}")
    player.press(sheet.get_by_role("button", name=in_full(discard.discard.card), exact=True))
    player.press("Compare")
    player.press("Back to my mistakes")
    player.sees("You have put every mistake right.")
