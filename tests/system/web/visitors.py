"""A person at a browser, who finds things on the page by their roles and names."""

import re
from pathlib import Path

from playwright.sync_api import expect

PHONE = {"viewport": {"width": 360, "height": 640}, "has_touch": True, "is_mobile": True}
DESKTOP = {"viewport": {"width": 1280, "height": 800}}
HOME_NETWORK = "arboretum.test"
"""The browser takes this name for 127.0.0.1. It then withholds what it does on plain HTTP."""

_AXE = Path(__file__).parents[3] / "client/web/node_modules/axe-core/axe.min.js"
_SMALL_TARGETS = """() => [...document.querySelectorAll("a, button, input, select, summary")]
    .filter(each => each.checkVisibility() && !each.disabled)
    .map(each => [each.ariaLabel ?? each.textContent, each.offsetWidth, each.offsetHeight])
    .filter(([, width, height]) => width < 44 || height < 44)"""
_IN_VIEW = """all => all.map(each => each.getBoundingClientRect()).every(box =>
    box.left >= 0 && box.top >= 0 && box.right <= innerWidth && box.bottom <= innerHeight)"""
_DOUBLE_TAP_MS = 420

expect.set_options(timeout=20_000)


class Visitor:
    def __init__(self, page, url, touch):
        self.page, self.url, self.touch, self.faults = page, url, touch, []
        page.set_default_timeout(20_000)
        page.on("pageerror", lambda error: self.faults.append(str(error)))
        page.on("console", self._hear)
        page.on("request", lambda r: r.url.startswith(url) or self.faults.append(r.url))

    def _hear(self, message):
        # The browser logs each refused call and each broken connection. The page handles those.
        if message.type == "error" and "Failed to load resource" not in message.text:
            self.faults.append(message.text)

    def another_tab(self):
        tab = Visitor(self.page.context.new_page(), self.url, self.touch)
        tab.faults = self.faults
        return tab

    def open(self, path="/"):
        self.page.goto(self.url + re.sub("^https?://[^/]+", "", path))
        return self

    def log_in(self, client, path="/"):
        """As the account of an SDK client."""
        self.open(client.accounts.login_code().url).press("Log in as")
        self.sees_heading("My games")
        return self.open(path) if path != "/" else self

    def control(self, name):
        name = re.compile(f"^{re.escape(name)}") if isinstance(name, str) else name
        found = self.page.get_by_role("button", name=name)
        return found.or_(self.page.get_by_role("link", name=name)).first

    def press(self, what):
        control = self.control(what) if isinstance(what, str | re.Pattern) else what
        control.tap() if self.touch else control.click()

    def is_new_here(self):
        """Unfolds the form that makes an account, on a screen that leads with logging in."""
        self.press(self.page.get_by_text("I am new here"))

    def fill(self, label, text):
        self.page.get_by_label(label, exact=True).fill(text)

    def choose(self, label, option):
        self.page.get_by_label(label, exact=True).select_option(label=option)

    def flip(self, switch):
        self.page.get_by_role("switch", name=switch).click()

    def download(self, control):
        with self.page.expect_download() as started:
            self.press(control)
        return Path(started.value.path()).read_text(encoding="utf-8")

    def misses(self, text):
        expect(self.page.get_by_text(text)).to_have_count(0)

    def value(self, label):
        return self.page.get_by_role("textbox", name=label, exact=True).input_value()

    def sees(self, text):
        expect(self.page.get_by_text(text).locator("visible=true").first).to_be_visible()

    def sees_heading(self, text):
        expect(self.page.get_by_role("heading", level=1)).to_have_text(text)

    def is_told(self, prompt):
        expect(self.page.locator(".prompt strong")).to_have_text(prompt)

    @property
    def game_id(self):
        self.page.wait_for_url("**/game/*")
        return self.page.url.split("/game/")[1].split("/")[0]

    def hand(self):
        labels = self.page.locator(".held").evaluate_all("all => all.map(each => each.ariaLabel)")
        return [label.removesuffix(", just drawn") for label in labels]

    def has_turn(self):
        """Waits for the turn, or for the end of the game."""
        self.page.locator(".prompt[data-phase=draw], .ranking").wait_for()
        return self.page.locator(".prompt").count() > 0

    def pause(self):
        """Long enough that the next tap is no second half of a double tap."""
        self.page.wait_for_timeout(_DOUBLE_TAP_MS)

    def draw_two(self):
        self.press(self.page.locator(".pile:enabled").first)
        self.is_told("Draw your second card")
        self.pause()
        self.press(self.page.locator(".pile:enabled").first)
        self.is_told("Choose a card to plant")

    def draft(self):
        self.press(self.page.locator(".held").first)
        self.press(self.page.locator(".free.best"))
        self.press(self.page.locator(".held").last)
        self.is_told("End your turn?")

    def play_turn(self):
        self.draw_two()
        self.draft()
        self.press("Confirm")

    def play_to_the_end(self):
        while self.has_turn():
            self.play_turn()

    def fits_the_screen(self, also=".seat"):
        return self.page.locator(f".prompt, .pile, .held, .sums .sum, {also}").evaluate_all(
            _IN_VIEW
        )

    def check_access(self):
        """axe finds nothing, targets have 44 pixels, and nothing scrolls sideways."""
        page = self.page
        page.wait_for_function(
            "() => document.getAnimations().every(a => a.playState != 'running')"
        )
        if not page.evaluate("'axe' in window"):
            page.evaluate(_AXE.read_text(encoding="utf-8"))
        found = page.evaluate("axe.run()")["violations"]
        faults = [(n["html"], n["failureSummary"]) for each in found for n in each["nodes"]]
        assert not faults, faults
        assert page.evaluate(_SMALL_TARGETS) == []
        assert page.evaluate("document.documentElement.scrollWidth") <= page.viewport_size["width"]
