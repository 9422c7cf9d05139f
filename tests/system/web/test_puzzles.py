"""Puzzles in the page, on a phone."""

from arboretum_server.puzzles.collection import numbered
from arboretum_server.puzzles.search import Theme, prove
from arboretum_server.rules.commands import Draw, Plant
from tests.server.puzzles.test_solving import WITH_DRAW


def play(visitor, number, which):
    page, game = visitor.page, numbered(number).game
    hand = list(game.seat(1).hand)
    for action in getattr(prove(game), which):
        if isinstance(action, Draw):
            hand.append(game.seat(action.pile).pile[-1])
            visitor.press(page.locator(".pile").nth(action.pile))
            continue
        visitor.press(page.locator(".held:enabled").nth(sorted(hand).index(action.card)))
        hand.remove(action.card)
        if isinstance(action, Plant):
            visitor.press(page.locator(f".cell [data-drop='{action.cell}']"))
    visitor.press(page.locator(".confirm"))


def test_a_visitor_misses_and_then_solves_a_puzzle_with_a_draw(visit):
    visitor = visit().open()
    visitor.press("Puzzles")
    visitor.sees("Puzzle of the day")
    visitor.check_access()
    visitor.open(f"/puzzle/{WITH_DRAW}").is_told("Draw your second card")
    assert visitor.fits_the_screen(".seat, .facts")
    visitor.check_access()
    play(visitor, WITH_DRAW, "obvious")
    visitor.sees_heading("That doesn't win")
    visitor.check_access()
    visitor.press("Try another move")
    play(visitor, WITH_DRAW, "solution")
    visitor.sees_heading("Solved!")
    assert visitor.value("Link to this puzzle").endswith(f"/puzzle/{WITH_DRAW}")
    visitor.press("Next puzzle")
    visitor.page.wait_for_url(f"**/puzzle/{WITH_DRAW + 1}")


def test_the_guide_keeps_to_a_theme_and_an_account_keeps_its_progress(visit, ana):
    visitor = visit().log_in(ana)
    visitor.press("Puzzles")
    visitor.press("Practise the tie-break")
    visitor.press("Help with this puzzle")
    visitor.press("Give me a hint")
    visitor.sees("A tie on points is enough")
    visitor.check_access()
    visitor.press("Show a solution")
    visitor.sees("wins on species planted")
    visitor.press("Next puzzle")
    visitor.page.locator(".prompt").wait_for()
    number = int(visitor.page.url.split("/")[-1].removesuffix("?theme=tie-break"))
    assert Theme.TIE_BREAK in numbered(number).themes
    play(visitor, number, "solution")
    visitor.sees("Solved: 1 of")
    assert ana.puzzles.get(number).puzzle.solved
