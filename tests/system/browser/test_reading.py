"""The exported file on other screens, without sight or scripts, and with awkward text and games."""

import itertools
import re

from playwright.sync_api import expect

from tests.support.pages import page_of, well_played
from tests.support.service import play_on, start_game
from tests.system.browser.reading import open_tab, table_on
from tests.system.web.visitors import PHONE

NAME = "</script><img src=x onerror=alert(1)>"
COMMENT = '<!--<script> </SCRIPT><b id="x">$title &amp; \\u003c `` שלום 🌳</b>'


def test_markup_in_names_and_comments_stays_text(opened, ana, record):
    edited = re.sub(r"(?m)^(\d+\.) \w+:", r"\1", record).replace("1 Ana]", f"1 {NAME}]")
    edited = edited.replace("\n3. ", f" {{{COMMENT}}}\n3. ")
    reader = opened(page_of(ana, ana.replays.import_game(edited).id), "#turn=2")
    page = reader.page
    for place in (".seat h2", "h1", "select", ".legend", ".turns"):
        expect(page.locator(place).first).to_contain_text(NAME)
    assert page.title() == f"Arboretum: {NAME} and Zoë"
    assert page.locator("blockquote").all_text_contents() == [COMMENT] * 2
    assert page.locator("img, #x").count() == 0
    expect(open_tab(reader, "About")).to_contain_text(re.compile("2027.* · From a record"))


def test_the_policy_stops_a_strange_script_and_the_outcome_needs_none(opened, ana, record):
    text = page_of(ana, record=record)
    reader = opened(text.replace("</body>", '<script>document.title = "ran"</script></body>'))
    assert reader.page.title() == "Arboretum: Ana and Zoë"
    assert "Content Security Policy" in reader.faults.pop()
    told = opened(text, java_script_enabled=False).page.inner_text("body")
    assert re.search(r"wins with \d+ points.*JavaScript", told, re.S)


def test_the_largest_game_suits_a_thumb_and_a_screen_reader(opened, ana):
    longest = well_played(3, 4, slowly=True).replace("mary-ann", "W" * 40)
    reader = opened(page_of(ana, record=longest), device=PHONE, color_scheme="dark")
    expect(reader.page.locator("[aria-live]")).to_contain_text("planted")
    reader.check_access()
    open_tab(reader, "Score")
    reader.check_access()

    outlines = reader.page.locator("symbol").evaluate_all(
        """symbols => symbols.map(symbol => Array.from({length: 48 * 48}, (_, n) => n).filter(
            n => [...symbol.children].some(
                shape => shape.getAttribute("fill") !== "none"
                    && shape.isPointInFill(new DOMPoint(n % 48, n / 48)))))"""
    )
    assert len(outlines) == 10
    for one, other in itertools.combinations(map(set, outlines), 2):
        assert len(one & other) < 0.8 * len(one | other)


def test_running_forfeited_forked_and_cancelled_games(opened, ana, ben):
    game_id = start_game(ana, ben)
    play_on([ana, ben], game_id, actions=10)
    reader = opened(page_of(ana, game_id))
    reader.sees("shows the cards of ana")
    expect(reader.page.locator("option")).to_have_text(["ana", "A spectator"])
    assert len(table_on(reader)[0][1]) == 9

    ben.resign(game_id)
    reader = opened(page_of(ana, game_id))
    reader.sees("ana wins. ben resigned. The game wasn't scored.")
    assert reader.page.locator(".total").count() == 0

    reader = opened(page_of(ana, ana.replays.fork(game_id, 0, reshuffle=True).id))
    reader.sees("reshuffled")
    expect(open_tab(reader, "About")).to_contain_text(f"Forked from {game_id} after turn 0")

    game_id = ana.join(ana.create(players=2).id).id
    ana.resign(game_id)
    opened(page_of(ana, game_id)).sees("ana left or declined before the deal.")
