"""What a replay shows, as text that can be compared with the server's frames."""

import re

from playwright.sync_api import expect

from arboretum.text import words

_TABLE = """places => places.map(place => [".planted", ".hand-row li"].map(
    part => [...place.querySelectorAll(part)].map(each => each.ariaLabel.split(", just")[0])))"""


def table_on(reader):
    return reader.page.locator(".place").evaluate_all(_TABLE)


def table_in(game):
    return [
        [
            [f"{in_full(tree.card)} at {words.cell(tree.cell)}" for tree in seat.arboretum],
            [*map(in_full, seat.hand), *["A card, face down"] * (seat.hand_size - len(seat.hand))],
        ]
        for seat in game.seats
    ]


def in_full(card):
    return f"{words.species(card.species)} {card.value}"


def expect_turn(reader, turn):
    when = re.compile(f"^Turn {turn} of" if turn else "^The deal")
    expect(reader.page.locator(".when b")).to_have_text(when)


def open_tab(reader, name):
    """Gives the panel that it shows."""
    tabs = reader.page.get_by_role("group", name="What to show")
    reader.press(tabs.get_by_role("button", name=name))
    return reader.page.get_by_role("region", name=name, exact=True)
