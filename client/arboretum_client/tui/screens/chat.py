"""A game's chat, and the player's private notes."""

from collections.abc import Iterable
from functools import partial

from textual.containers import VerticalScroll
from textual.widget import Widget
from textual.widgets import Input, Static, TextArea

from arboretum.record.unicode import escaped
from arboretum.v1.game_pb2 import STATUS_ENDED
from arboretum_client.tui.drawing.log import chat_line
from arboretum_client.tui.drawing.text import FAINT, line, spaced
from arboretum_client.tui.live import LiveGame
from arboretum_client.tui.screens.base import Key
from arboretum_client.tui.screens.dialogs import Dialog

_POLL_SECONDS = 3


class Chat(Dialog):
    def __init__(self, live: LiveGame) -> None:
        super().__init__("Chat")
        self._live = live

    def body(self) -> Iterable[Widget]:
        yield VerticalScroll(Static(id="text"), can_focus=False)
        if self._live.player:
            yield Input(placeholder="Say something", compact=True, select_on_focus=False)

    def on_mount(self) -> None:
        self.set_interval(_POLL_SECONDS, self._poll)

    def available_keys(self) -> list[Key]:
        past = self.query_one(VerticalScroll)
        return [
            *([Key("enter", "send", self._send)] if self._live.player else []),
            Key("up", "", lambda: past.scroll_up(animate=False)),
            Key("down", "", lambda: past.scroll_down(animate=False)),
            Key("escape", "close", self.close),
        ]

    def draw(self) -> None:
        super().draw()
        if last := self._live.mark_read():
            self.run_call(partial(self._live.mark_seen, last))
        lines = [*map(chat_line, self._live.chat)] or [
            line(("Nobody has said anything yet.", FAINT))
        ]
        past = self.query_one(VerticalScroll)
        at_end = past.is_vertical_scroll_end
        self.query_one("#text", Static).update(spaced(lines, "\n"))
        if at_end:
            past.scroll_end(animate=False)

    def _poll(self) -> None:
        if self._live.game.status == STATUS_ENDED:  # Its stream has ended with it.
            self.run_call(self._live.fetch_chat)

    def _send(self) -> None:
        typed = self.query_one(Input)
        text = typed.value

        async def send() -> None:
            await self.host.client.chat.send(self._live.id, text)
            typed.value = typed.value.removeprefix(text)
            await self._live.fetch_chat()

        if text.strip():
            self.run_call(send, "Sending...")


class Notes(Dialog):
    def __init__(self, live: LiveGame) -> None:
        own = "Your notes, shown to you alone at each of your turns"
        super().__init__("Notes, open to everyone at this keyboard" if live.shared else own)
        self._live = live
        self._base = live.notes
        """What the text in the box was made from."""

    def body(self) -> Iterable[Widget]:
        yield TextArea(compact=True, highlight_cursor_line=False)

    def on_mount(self) -> None:
        self._show(self._base)
        self.run_call(self._refresh)

    def available_keys(self) -> list[Key]:
        return [
            Key("escape", "save and close", lambda: self.run_call(self._save, "Saving...")),
            Key("ctrl+g", "close without saving", self.close),
        ]

    def _show(self, notes: str) -> None:
        area = self.query_one(TextArea)
        area.text = self._base = "\n".join(map(escaped, notes.split("\n")))
        area.move_cursor(area.document.end)

    async def _refresh(self) -> None:
        """Another device may have saved since the game was opened."""
        notes = self._live.notes = await self.host.client.chat.notes(self._live.id)
        if notes != self._base == self.query_one(TextArea).text:
            self._show(notes)

    async def _save(self) -> None:
        text = self.query_one(TextArea).text
        if text != self._base:
            chat = self.host.client.chat
            self._live.notes = await chat.set_notes(self._live.id, text, self._base)
        self.close()
