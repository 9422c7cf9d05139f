"""Asking what the hard bot would do. The answer is laid out in the draft, and not played."""

from functools import partial

from rich.text import Text

from arboretum_client.tui.draft import Phase
from arboretum_client.tui.drawing import advice
from arboretum_client.tui.drawing.text import FAINT, Lines, line
from arboretum_client.tui.live import LiveGame
from arboretum_client.tui.screens.base import BaseScreen, Key
from arboretum_client.tui.screens.dialogs import TextDialog, confirming
from arboretum_client.tui.screens.turn import TurnInput


class Hints:
    def __init__(self, screen: BaseScreen, live: LiveGame, turn: TurnInput) -> None:
        self._screen, self._live, self._turn = screen, live, turn
        self._client = screen.host.client
        self._hint: tuple[object, Text] | None = None
        """The state of the draft that the hint is for, and the hint's words."""
        self._why: Lines = []
        self._thinking = False

    @property
    def text(self) -> Text | None:
        return self._hint[1] if self._hint and self._hint[0] == self._state() else None

    def keys(self) -> list[Key]:
        people = {s.player.account_id for s in self._live.game.seats if not s.player.bot_level}
        if self._turn.draft.phase is Phase.WAIT or len(people) > 1 or self._thinking:
            return []
        if self.text and self._why:
            return [Key("h", "why", self._show_why)]
        if self._turn.draft.taken:
            text = "A hint needs your draws to be final, so they can't be taken back after it."
            on_yes = partial(self._screen.run_call, self._send_draws, "Sending...")
            return [Key("h", "hint", confirming(self._screen, "Go on?", text, on_yes))]
        return [Key("h", "hint", partial(self._screen.run_call, self._ask))]

    def _show_why(self) -> None:
        self._screen.app.push_screen(TextDialog("The best moves", [("", self._why)], "h"))

    def _state(self) -> object:
        draft = self._turn.draft
        return draft.game.tag, draft.game.revision, draft.actions

    async def _send_draws(self) -> None:
        draws = [action for action, _ in self._turn.draft.taken]
        await self._live.submit(self._turn.draft.game, draws)
        self._screen.run_call(self._ask)

    async def _ask(self) -> None:
        """It can take a while, and the player needn't wait. If they go on, it is dropped."""
        game, asked = self._turn.draft.game, self._state()
        self._thinking, self._hint = True, (asked, line(("The hard bot is thinking...", FAINT)))
        self._screen.redraw()
        try:
            hint = await self._client.reviews.hint(game.id, game.viewer_seat)
        finally:
            self._thinking, self._hint = False, None
        if hint.revision == game.revision and self._state() == asked and not self._screen.busy:
            self._turn.draft.suggest(hint.actions)
            look = self._screen.host.look
            self._hint = self._state(), advice.hinted(hint, game, look)
            self._why = advice.candidates(hint, game, look)
            self._turn.preview()
