"""What the table tells at a glance: totals, the others' moves, and the result."""

import re

import pytest
from playwright.sync_api import expect

from arboretum.text import words
from arboretum.v1.game_pb2 import STEP_FIRST_DRAW
from tests.support.service import play_on, start_game
from tests.system.web.visitors import DESKTOP

_RUN_TOGETHER = """all => all.map(each => {
    const range = new Range();
    range.selectNodeContents(each);
    return range.getBoundingClientRect();
}).some((box, at, boxes) => box.right > innerWidth ||
    (boxes[at + 1]?.top < box.bottom && boxes[at + 1].left - box.right < 6))"""


def test_the_others_moves_are_played_out_once_and_a_press_only_skips(visit, ana, ben, cam):
    game_id = start_game(ana, ben, cam, seed="paths")
    game = play_on([ana, ben, cam], game_id, 4 * 3 * 4)
    player = visit(reduced_motion="no-preference").log_in(ana)
    page, trees = player.page, player.page.locator(".planted")
    page.clock.install()

    def run_until(condition):
        for _ in range(200):
            if condition():
                return
            page.clock.run_for(100)
        pytest.fail("It never came.")

    page.clock.pause_at(page.evaluate("Date.now()") / 1000 + 60)
    player.open(f"/game/{game_id}")
    for name in ("ben", "cam"):
        board = page.get_by_role("group", name=f"{name}'s arboretum").locator(trees)
        for count in (3, 4):
            run_until(lambda board=board, count=count: board.count() == count)
    pile = page.locator(".pile").nth(1).bounding_box()
    for _ in ("a double", "tap"):
        page.touchscreen.tap(pile["x"] + 20, pile["y"] + 20)
    expect(page.get_by_role("group", name="Your arboretum")).to_be_visible()
    player.is_told("Draw from the deck or a pile")
    assert ana.get(game_id).turn.step == STEP_FIRST_DRAW

    page.reload()
    run_until(page.locator(".prompt").count)
    assert page.locator(".skip").count() == 0
    totals = [sum(path.points for path in seat.best_paths) for seat in game.seats]
    assert any(totals)
    for name, total in zip(("You", "ben", "cam"), totals, strict=True):
        expect(player.control(f"{name}, {total} in paths")).to_be_visible()


def test_without_motion_the_same_moves_are_listed_and_two_cards_are_one_press(visit, ana, ben, cam):
    game_id = start_game(ana, ben, cam)
    game = play_on([ana, ben, cam], game_id, 4 * 3)
    player = visit().log_in(ana, f"/game/{game_id}")
    expect(player.page.locator(".last-turn")).to_have_text(
        [
            re.compile(f"planted{words.card(seat.arboretum[0].card)}discarded[A-Z][1-8]$")
            for seat in game.seats[1:]
        ]
    )
    assert player.page.locator(".skip").count() == 0
    player.pause()
    player.press("Draw two from the deck")
    player.is_told("Choose a card to plant")
    assert ana.get(game_id).deck_size == game.deck_size - 2


def test_d_twice_draws_twice_however_slow_the_first_answer(visit, ana, ben):
    game_id = start_game(ana, ben)
    player = visit(DESKTOP).log_in(ana, f"/game/{game_id}")
    assert player.has_turn()
    player.pause()
    player.page.evaluate(
        "[1, 2, 3].forEach(() => dispatchEvent(new KeyboardEvent('keydown', {key: 'd'})))"
    )
    player.is_told("Choose a card to plant")
    assert len(player.hand()) == 9


def test_a_result_opens_with_its_table_and_offers_no_rematch_with_the_deleted(visit, ana, ben):
    game = play_on([ana, ben], start_game(ana, ben, seed="paths"))
    player = visit().log_in(ana, f"/game/{game.id}")
    ranked = sorted(game.result.players, key=lambda each: each.rank)
    expect(player.page.locator(".score-table .totals td")).to_have_text(
        [str(each.total) for each in ranked]
    )
    by_species = zip(*(each.species for each in ranked), strict=True)
    expect(player.page.locator(".score-table td b")).to_have_text(
        [str(one.path_points) for row in by_species for one in row if one.may_score and one.path]
    )
    player.sees("Rematch")
    ben.accounts.delete("ben")
    player.page.reload()
    player.sees("(deleted)")
    player.misses("Rematch")


def test_the_bottom_bars_labels_stay_apart_with_large_text(visit, ana):
    for locale in ("en", "cs"):
        player = visit(locale=locale).open(ana.accounts.login_code().url)
        player.press(player.page.locator("main .primary"))
        places = player.page.locator("header nav a")
        places.first.wait_for()
        for size in (16, 18, 20, 24, 32):
            player.page.evaluate(f"document.documentElement.style.fontSize = '{size}px'")
            assert not places.evaluate_all(_RUN_TOGETHER), (locale, size)


def test_the_top_bar_keeps_to_one_line_beside_a_long_name(visit, ana):
    for locale in ("en", "cs"):
        player = visit(DESKTOP, locale=locale).open(ana.accounts.login_code().url)
        player.press(player.page.locator("main .primary"))
        player.page.locator("header nav").wait_for()
        player.page.locator(".brand bdi").evaluate("name => name.textContent = 'Club '.repeat(12)")
        player.page.set_viewport_size({"width": 1060, "height": 800})
        assert player.page.locator("header nav").bounding_box()["height"] == 44, locale
        assert player.page.evaluate("document.documentElement.scrollWidth") == 1060
