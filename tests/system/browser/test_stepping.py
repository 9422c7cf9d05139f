"""The controls, and that the table they lead to is the server's."""

import re

import pytest
from playwright.sync_api import expect

from arboretum.v1.replay_service_pb2 import Source, Viewpoint
from tests.support.pages import page_of
from tests.system.browser.reading import expect_turn, open_tab, table_in, table_on
from tests.system.web.visitors import DESKTOP, PHONE


@pytest.fixture
def text(ana, record):
    return page_of(ana, record=record.replace("\n3. ", " {Ana has the Oak 8}\n3. "))


def test_every_turn_and_action_shows_what_that_viewer_knew(opened, ana, record, text):
    reader, source = opened(text), Source(record=record)
    for key, viewpoint in [("open", {"open": True}), ("spectator", {"spectator": True})]:
        expect_turn(reader.open(f"#turn=0&as={key}"), 0)
        for frame in ana.replays.frames(source, Viewpoint(**viewpoint)):
            assert table_on(reader) == table_in(frame.game)
            reader.page.keyboard.press("ArrowRight")
    expect_turn(reader.open("#turn=0&as=2"), 0)
    for frame in list(ana.replays.frames(source, Viewpoint(seat=2), by_action=True))[:14]:
        assert table_on(reader) == table_in(frame.game)
        reader.page.keyboard.press("Shift+ArrowRight")


def test_buttons_slider_chart_list_and_playing_all_go_to_a_turn(opened, text):
    reader = opened(text)
    page = reader.page
    for button, turn in [("Previous turn", 19), ("Next action", 20), ("Previous action", 19)]:
        reader.press(button)
        expect_turn(reader, turn)
    page.get_by_role("slider").fill("9")
    page.get_by_role("slider").press("ArrowLeft")
    expect_turn(reader, 8)
    page.locator(".chart text[text-anchor=middle]", has_text=re.compile("^10$")).click()
    expect_turn(reader, 10)
    totals = [f"{each} so far" for each in page.locator(".legend b").all_inner_texts()]
    expect(page.locator(".total")).to_have_text(totals)
    reader.press("Turn 3 ")
    expect_turn(reader, 3)
    reader.press("Play it through")
    expect_turn(reader, 4)
    reader.press("Pause")
    expect(reader.control("Play it through")).to_be_visible()


def test_the_address_holds_the_place(opened, text):
    reader = opened(text, "#turn=4&as=2")
    page = reader.page
    reader.press("Next action")
    page.wait_for_url(reader.url + "#turn=5&action=1&as=2")
    table = table_on(reader)
    page.reload()
    reader.sees("Next: second draw")
    assert table_on(reader) == table
    for fragment, turn in [("#turn=-3", 0), ("#turn=999", 20), ("#turn=2", 2), ("#turn=%", 20)]:
        expect_turn(reader.open(fragment), turn)


def test_a_mistyped_viewer_opens_no_hand(opened, text):
    reader = opened(text, "#turn=0&as=spectater")
    reader.sees("The link names no viewer")
    assert {card for _, hand in table_on(reader) for card in hand} == {"A card, face down"}


def test_the_list_comments_chart_and_score_sheet_obey_the_viewer_and_turn(opened, text):
    reader = opened(text, "#turn=2")
    page, rows = reader.page, reader.page.locator(".turns button")
    expect(page.locator("blockquote")).to_have_text(["Ana has the Oak 8"] * 2)
    expect(rows.nth(3)).to_contain_text("planted")
    reader.choose("Seen as", "Zoë")
    expect(page.locator("blockquote")).to_have_count(0)
    expect(rows.nth(1)).to_contain_text("Ana drew twice from the deck")
    assert rows.all_inner_texts()[3:] == [f"Turn {turn}" for turn in range(3, 21)]
    assert len(page.locator(".chart polyline").first.get_attribute("points").split()) == 3
    expect(open_tab(reader, "Score")).to_contain_text("comes at the end")
    expect(page.locator("body")).not_to_contain_text("wins")


def test_the_score_sheet_explains_each_species_in_sentences(opened, ana, record, text):
    reader, result = opened(text), ana.replays.frame(Source(record=record)).game.result
    reader.press("Why?")
    reasons = reader.page.locator(".score-sheet > section > p")
    expect(reasons).to_have_text([re.compile("may score it")] * 6)
    reader.sees(re.compile(r"\d for the trees.* make \d+\."))
    totals = [f"{player.total} points" for player in result.players]
    expect(reader.page.locator(".total")).to_have_text(totals)
    paths = [line for p in result.players for line in p.species if line.may_score and line.path]
    expect(reader.page.locator(".place .paths g")).to_have_count(len(paths))


@pytest.mark.parametrize("device", [PHONE, DESKTOP], ids=["phone", "desktop"])
def test_nothing_moves_as_one_steps_and_the_bar_keeps_the_turn_in_view(opened, ana, record, device):
    reader = opened(page_of(ana, record=record), "#turn=0", device)
    page, parts = reader.page, ".caption, .tabletop, .in-front .hand-row, .piles, .steppers"
    expect_turn(reader, 0)
    layouts = set()
    for _ in range(21):
        boxes = page.locator(parts).evaluate_all("all => all.map(e => e.getBoundingClientRect())")
        height = page.evaluate("document.documentElement.scrollHeight")
        layouts.add((height, *sorted((box["top"], box["bottom"]) for box in boxes)))
        page.keyboard.press("ArrowRight")
    assert len(layouts) == 1
    assert page.evaluate("document.documentElement.scrollHeight") == device["viewport"]["height"]
    expect(page.get_by_text("Turn 20 of 20")).to_be_in_viewport(ratio=1)


def test_a_phone_shows_early_trees_large_and_always_the_viewers_hand(opened, ana, record, text):
    reader = opened(text, "#turn=3&as=2", PHONE)
    board = reader.page.locator(".in-front .arboretum")
    expect(board.locator(".planted")).to_have_count(2)
    spans = "each => ['--columns', '--rows'].map(name => each.style.getPropertyValue(name))"
    assert sorted(board.evaluate(spans)) == ["1", "2"]
    for turn in (3, 4):
        expect_turn(reader.open(f"#turn={turn}&as=2"), turn)
        hand = reader.page.get_by_role("list", name="Zoë's hand")
        expect(hand).to_be_in_viewport(ratio=1)
        game = ana.replays.frame(Source(record=record), Viewpoint(seat=2), turn=turn).game
        labels = hand.locator("li").evaluate_all("all => all.map(each => each.ariaLabel)")
        assert [label.split(", just")[0] for label in labels] == table_in(game)[1][1]
