"""The review in the file and in the page, and hints at the table."""

import re

from playwright.sync_api import expect

from arboretum.text import words
from arboretum.v1.replay_service_pb2 import ForkGameRequest
from arboretum.v1.review_service_pb2 import DECISION_KIND_SECOND_DRAW
from arboretum.v1.setup_pb2 import BOT_LEVEL_EASY
from tests.support.blunders import DRAWS, SEAT, TURN, thrown_away
from tests.support.pages import page_of
from tests.system.browser.reading import in_full, open_tab, table_in, table_on
from tests.system.web.visitors import PHONE


def odds(leads):
    return [f"{words.LETTERS[each.species]}: {words.percent(each.chance)}" for each in leads]


def test_a_mistake_is_marked_on_the_position_before_it(ana, opened):
    game_id = thrown_away(ana)
    *_, review = ana.reviews.follow(game_id, SEAT)
    (mistake,) = review.mistakes
    reader = opened(page_of(ana, game_id))
    page, panel = reader.page, open_tab(reader, "Review")
    expect(panel.locator(".legend b")).to_have_text("0%")
    expect(panel).to_contain_text("a 0% chance of winning, where 100% was possible")
    expect(panel.locator(".leads .chip")).to_have_text(odds(review.turns[0].leads))
    reader.press("Show why")
    expect(panel.locator(".leads .chip")).to_have_text(odds(mistake.leads))
    expect(panel).to_contain_text(f"Turn {TURN}, plant and discard")
    expect(panel.locator(".reasons li")).to_have_count(len(mistake.reasons))
    assert table_on(reader)[SEAT - 1] == table_in(mistake.game)[SEAT - 1]

    for kind, (plant, discard) in {"played": mistake.played, "better": mistake.better}.items():
        cell = page.locator(f".marked-cell:has(.mark.{kind})")
        expect(cell).to_have_attribute("data-cell", words.cell(plant.plant.cell))
        held = page.locator(f".held:has(.mark.{kind})")
        expect(held).to_have_attribute("aria-label", in_full(discard.discard.card))
        beside = words.beside(plant.plant.cell, words.neighbour(plant.plant.cell, mistake.game))
        assert re.search(beside.replace(" ", r"\s*"), panel.inner_text())
    assert not re.search(r"\d,-?\d", page.inner_text("body"))
    expect(panel.locator(".verdict")).to_have_text("Worst decision")

    # A sure win thrown away has two chances, wherever they appear.
    told = " ".join(page.locator(".caption, .mistake .move").all_inner_texts())
    assert re.findall(r"\d+%", told) == ["0%", "100%"] * 2
    for hand in page.locator(".hand-row").all():
        expect(hand).to_be_in_viewport(ratio=1)
    reader.check_access()

    for viewer in ("Seat 1", "A spectator"):
        reader.choose("Seen as", viewer)
        expect(panel).to_contain_text("A review tells what a player held")
        expect(page.locator(".mark, .leads")).to_have_count(0)
    reader.open("#turn=3&as=2")
    expect(reader.control("Go to the next costly decision")).to_be_visible()
    expect(panel.locator(".mistake, .costly")).to_have_count(0)


def test_a_draw_is_named_as_the_first_or_second_and_marked_on_the_piles(ana, opened, monkeypatch):
    """The bot finds no fault with a draw in this game, so the test writes one into its review."""
    replay = ana.replays.get(game_id := thrown_away(ana))
    revision, played = replay.steps[-4].revision, [{"draw_deck": {}}]
    replay.reviews.add(seat=SEAT, finished=True, turns=[{"turn": TURN}]).mistakes.add(
        turn=TURN,
        revision=revision,
        kind=DECISION_KIND_SECOND_DRAW,
        game=ana.replays.frame(game_id, {"seat": SEAT}, revision=revision).game,
        played=played,
        better=[{"draw_pile": {"seat": 1}}],
    )
    monkeypatch.setattr(ana.replays, "get", lambda *_, **__: replay)
    reader = opened(page_of(ana, game_id), f"#decision={revision}")
    reader.sees(f"Turn {TURN}, second draw")
    assert len(table_on(reader)[SEAT - 1][1]) == 8
    piles = reader.page.locator(".pile")
    expect(piles.nth(0).locator(".mark.played")).to_be_visible()
    expect(piles.nth(1).locator(".mark.better")).to_be_visible()


def test_a_player_starts_a_review_and_tries_a_decision_again(ana, visit):
    game_id = thrown_away(ana)
    player = visit(PHONE).log_in(ana, f"/game/{game_id}")
    player.press("Review my play")
    player.choose("Review of", "Seat 2")
    player.press("Start the review")
    player.press("Try again")
    (mistake,) = ana.reviews.of_game(game_id)[0].mistakes
    sheet = player.page.get_by_role("dialog")
    expect(player.page.locator(".mark")).to_have_count(0)

    def attempt(plant, discard):
        player.press(sheet.get_by_role("button", name=in_full(plant.plant.card), exact=True))
        player.press(f"Plant at {words.cell(plant.plant.cell)}")
        player.press(sheet.get_by_role("button", name=in_full(discard.discard.card), exact=True))
        player.check_access()
        player.press("Compare")

    attempt(*mistake.played)
    player.sees("No better")
    expect(sheet.locator(".reasons")).to_have_count(0)
    player.press("Try another move")
    attempt(*mistake.better)
    player.sees("You found it!")
    player.press("Show the better move")
    expect(player.page.locator(".marked-cell .mark.better")).to_be_in_viewport()
    expect(player.page.locator(".reasons li").first).to_be_in_viewport(ratio=1)


def test_a_hint_is_asked_for_taken_up_and_marked_in_history(ana, visit, record):
    seats = [ForkGameRequest.Seat(), ForkGameRequest.Seat(bot=BOT_LEVEL_EASY)]
    fork = ana.replays.fork(ana.replays.import_game(record).id, 16, seats)
    ana.submit(ana.get(fork.id), DRAWS)
    player = visit(PHONE).log_in(ana, f"/game/{fork.id}/hint")
    expect(player.control("Get a hint")).to_be_visible()
    assert [game.hints_used for game in ana.games()] == [False]
    player.press("Close")

    player.press("Hint")
    candidates, shown = (
        ana.reviews.hint(fork.id).candidates,
        player.page.locator(".candidates > li"),
    )
    expect(shown.locator(".chance")).to_have_text(
        [f"{words.percent(each.win_chance)} to win" for each in candidates]
    )
    expect(player.page.locator(".leads .chip")).to_have_text(odds(ana.reviews.hint(fork.id).leads))
    expect(shown.locator(".reasons li")).to_have_count(sum(len(c.reasons) for c in candidates))
    player.check_access()
    player.press(shown.nth(1).get_by_role("button"))
    with player.page.expect_response("**/Submit"):
        player.press("Confirm")
    plant, tree = candidates[1].actions[0].plant, ana.get(fork.id).seats[0].arboretum[-1]
    assert (tree.card, tree.cell) == (plant.card, plant.cell)
    ana.resign(fork.id)
    player.open("/history").sees("with hints")
