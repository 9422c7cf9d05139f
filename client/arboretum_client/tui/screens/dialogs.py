"""Boxes that open over a screen: a menu, a question and a page to read."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial

from textual.app import ComposeResult
from textual.containers import Vertical, VerticalScroll
from textual.content import Content
from textual.widget import Widget
from textual.widgets import OptionList, Static

from arboretum.record.unicode import escaped
from arboretum_client.tui.drawing.text import BOLD, Lines, line, spaced
from arboretum_client.tui.screens.base import BaseScreen, Key
from arboretum_client.tui.widgets.canvas import Canvas
from arboretum_client.tui.widgets.fields import Rows


class Dialog(BaseScreen):
    def __init__(self, title: str) -> None:
        super().__init__()
        self._title = title

    def body(self) -> Iterable[Widget]:
        raise NotImplementedError

    def compose(self) -> ComposeResult:
        box = Vertical(*self.body(), Canvas("status"), Canvas("keys"), id="box")
        box.border_title = Content(escaped(self._title))
        yield box

    def draw(self) -> None:
        self.canvas("status").show_lines(self.status(min(self.size.width, 80) - 4) or [line()])


class Menu(Dialog):
    """Every key of the screen beneath."""

    def __init__(self, screen: BaseScreen) -> None:
        super().__init__("Menu")
        self._beneath = screen
        self._items = [key for key in screen.available_keys() if key.text and key.name != "m"]

    def body(self) -> Iterable[Widget]:
        yield Rows(*(line((f"{key.label:<7}", BOLD), key.text) for key in self._items))

    def available_keys(self) -> list[Key]:
        own = [key for key in self._items if key.name not in ("enter", "escape")]
        return [
            Key("escape m", "close", self.close),
            *(Key(key.name, "", partial(self._choose, key)) for key in own),
        ]

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        self._choose(self._items[event.option_index])

    def _choose(self, key: Key) -> None:
        self.close()
        # The game may have moved on under the menu, and given the key another meaning.
        if any(
            (now.name, now.text) == (key.name, key.text) for now in self._beneath.available_keys()
        ):
            self._beneath.action_press(key.name)


class ConfirmDialog(Dialog):
    def __init__(self, title: str, text: str, on_yes: Callable[[], object]) -> None:
        super().__init__(title)
        self._text, self._on_yes = text, on_yes

    def body(self) -> Iterable[Widget]:
        yield Static(line(self._text))

    def available_keys(self) -> list[Key]:
        return [Key("y", "yes", self._agree), Key("n escape", "no", self.close)]

    def _agree(self) -> None:
        self.close()
        self._on_yes()


def confirming(
    screen: BaseScreen, title: str, text: str, on_yes: Callable[[], object]
) -> Callable[[], object]:
    """What to bind to a key that has to ask before it acts."""
    return lambda: screen.app.push_screen(ConfirmDialog(title, text, on_yes))


class TextDialog(Dialog):
    """Pages of text, each of which scrolls."""

    def __init__(self, title: str, pages: Sequence[tuple[str, Lines]], opener: str) -> None:
        super().__init__(title)
        self._pages, self._opener, self._at = pages, opener, 0

    def body(self) -> Iterable[Widget]:
        yield VerticalScroll(Static(id="text"))

    def available_keys(self) -> list[Key]:
        following = self._pages[(self._at + 1) % len(self._pages)][0]
        return [
            *[Key("tab right left", following, self._turn)] * (len(self._pages) > 1),
            Key(
                "down", "scroll", lambda: self.query_one(VerticalScroll).scroll_down(animate=False)
            ),
            Key(f"escape enter q {self._opener}", "close", self.close),
        ]

    def draw(self) -> None:
        super().draw()
        self.query_one("#text", Static).update(spaced(self._pages[self._at][1], "\n"))

    def _turn(self) -> None:
        self._at = (self._at + 1) % len(self._pages)
        self.query_one(VerticalScroll).scroll_home(animate=False)
