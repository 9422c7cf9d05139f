"""Scoring a real table."""

import re

from playwright.sync_api import expect

MAPLE = re.compile("^Maple$")


def tap(scorer, *controls):
    for control in controls:
        scorer.press(control)


def double_tap(scorer, name):
    """The second half lands on whatever button has taken the first one's place."""
    scorer.pause()
    scorer.control(name).evaluate("""async button => {
        const { x, y, width } = button.getBoundingClientRect();
        const [first, second] = [1, 2].map(() => new MouseEvent("click", { bubbles: true }));
        button.dispatchEvent(first);
        await new Promise(drawn => setTimeout(drawn));
        document.elementFromPoint(x + width - 10, y + 20).dispatchEvent(second);
    }""")
    scorer.pause()


def test_a_real_table_is_scored_by_tapping_its_cards_in(visit):
    scorer = visit().open("/score")
    scorer.fill("Player 1", "hand: O4 # Zoë")
    scorer.press("Enter cards of hand")
    tap(scorer, "Oak 1", "Oak 2", "Oak 5", "Remove Oak 5", "Oak 3", "Place 2,1", "Oak 8", "Hand")
    tap(scorer, "Oak 7", MAPLE, "Maple 1", "Next player", MAPLE)
    expect(scorer.control("Maple 1")).to_be_disabled()
    tap(scorer, "Maple 2", "Maple 5", "Hand", "Maple 8")
    scorer.page.reload()
    scorer.press("Score")
    scorer.sees_heading("hand: O4 # Zoë wins")
    expect(scorer.page.locator(".ranking h2 b")).to_have_text(["11 points", "0 points"])
    scorer.sees("Player 2's 8 counts as 0, since an opponent holds the 1.")
    scorer.sees("A path worth 2 goes unscored.")
    scorer.sees("these have fewer: hand: O4 # Zoë (2) and Player 2 (1).")
    scorer.check_access()

    scorer.open("/score/1").press("Remove Oak 2")
    scorer.open("/score/result").sees("A gap parts Oak 1 from the other trees.")
    expect(scorer.page.get_by_role("img", name="Oak 1, beyond the gap")).to_be_visible()
    scorer.check_access()
    tap(scorer, "Close the gap", "Oak 2")
    scorer.open("/score/result").sees("11 points")


def test_a_slip_of_the_finger_changes_no_score(visit):
    scorer = visit().open("/score")
    scorer.press("Add a player")
    scorer.fill("Player 3", "Cam")
    tap(scorer, "Enter cards of Cam", "Oak 1", "All players")
    scorer.pause()
    scorer.press("Remove Cam")
    scorer.pause()
    scorer.press("Bring back Cam")
    scorer.sees("1 tree, 0 in hand")

    tap(scorer, "Enter cards of Player 1", MAPLE, "Hand", *(f"Maple {n}" for n in range(1, 8)))
    expect(scorer.control("Maple 8")).to_be_disabled()
    scorer.sees("The hand has its seven cards.")
    double_tap(scorer, "Next player")
    scorer.sees_heading("Player 2")

    scorer.open("/score/result").sees_heading("Not ready to score")
    expect(scorer.page.locator(".unfinished h2")).to_have_text(["Player 2", "Cam"])
    double_tap(scorer, "The hand is empty")
    expect(scorer.page.locator(".unfinished h2")).to_have_text(["Cam"])
    scorer.press("The hand is empty")
    scorer.sees_heading("Cam wins")
    expect(scorer.page.get_by_role("row", name="Tie-break").locator("td")).to_have_text(
        ["1", "0", "0"]
    )
