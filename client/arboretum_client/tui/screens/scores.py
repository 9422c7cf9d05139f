"""The end of a game, told one species at a time."""

from dataclasses import replace
from functools import partial

from textual.app import ComposeResult

from arboretum.text.sheet import is_in_rematch, result_sheet
from arboretum.text.table import dealt
from arboretum.v1.scores_pb2 import ENDING_CANCELLED, ENDING_SCORED
from arboretum_client.tui.drawing import scoring
from arboretum_client.tui.drawing.seats import pane
from arboretum_client.tui.drawing.text import BOLD, FAINT, line
from arboretum_client.tui.live import LiveGame
from arboretum_client.tui.screens.base import BaseScreen, Key
from arboretum_client.tui.screens.keys import chat_keys, common_keys, scrolling_keys, viewing_keys
from arboretum_client.tui.widgets.canvas import Canvas
from arboretum_client.tui.widgets.tabletop import Tabletop


class ScoreScreen(BaseScreen):
    def __init__(self, live: LiveGame) -> None:
        super().__init__()
        self._tabletop = Tabletop(self.host.look, self.redraw)
        self.live, self._game = live, live.game
        scored = self._game.result.ending == ENDING_SCORED
        self._last = len(self._game.species) + 1 if scored else 0
        self._step = 0
        """The hands, then each species, then the totals."""

    def compose(self) -> ComposeResult:
        yield from (Canvas("top"), self._tabletop, Canvas("keys"))

    def on_mount(self) -> None:
        self.run_call(self.live.fetch_chat)
        self.run_call(partial(self.live.mark_seen, result=True))

    def available_keys(self) -> list[Key]:
        host, game = self.host, self._game
        keys = scrolling_keys(self._tabletop.boards)
        if self._step < self._last:
            keys.append(Key("enter right space", "next", partial(self._go, self._step + 1), True))
            keys.append(Key("end", "totals", partial(self._go, self._last)))
        if dealt(game):
            keys.append(Key("r", "replay", lambda: host.open_replay(game.id)))
            if self.live.player:
                keys.append(Key("e", "review", lambda: host.open_replay(game.id, review=True)))
            if self.live.player and is_in_rematch(game, game.viewer_seat):
                keys.append(Key("p", "rematch", lambda: self.run_call(self._rematch, "Asking...")))
        if self._step:
            keys.append(Key("left", "back", partial(self._go, self._step - 1)))
        if any(each.my_turn for each in host.inbox.games or ()):
            keys.append(Key("n", "next game", lambda: host.next_game(game.id)))
        keys += [Key("i", "inbox", host.open_inbox), *chat_keys(self, self.live)]
        return [
            *keys,
            *viewing_keys(self, self._tabletop.boards, game, self.live.events),
            *common_keys(self),
        ]

    def draw(self) -> None:
        tabletop = self._tabletop
        game, look, index = self._game, self.host.look, self._step - 1
        of_species = 0 < self._step < self._last
        count = f"  {self._step} of {self._last - 1}" if of_species else ""
        self.headline(
            line(("Scoring" if of_species else "The end", BOLD), count), line((game.id, FAINT))
        )
        if game.result.ending == ENDING_CANCELLED:
            return tabletop.show_panel([*map(line, result_sheet(game))])
        tabletop.show_panel(None)
        panes = [replace(pane(game, seat), hand=False) for seat in game.seats]
        for each, player in zip(panes, game.result.players, strict=True):
            each.plot.newest, each.plot.faded, each.paths = None, of_species, False
            each.plot.path = player.species[index].path if of_species else ()
            each.active = player.species[index].may_score if of_species else False
            each.active |= self._step == self._last and player.winner
        tabletop.boards.show_panes(panes)
        tabletop.show_side(game, [])
        tabletop.show_rule(line())
        if not self._last:
            lines = [*map(line, result_sheet(game))]
        else:
            pages = [scoring.opening(game, look)]
            pages += [scoring.species(game, each, look) for each in range(self._last - 1)]
            pages.append(scoring.totals(game, look, tabletop.main_width - 2))
            # All as high as the highest, so that the trees stay put.
            lines = (pages[self._step] + [line()] * 10)[: max(map(len, pages))]
        return tabletop.prompt.show_lines(lines + self.status(tabletop.main_width))

    def _go(self, step: int) -> None:
        self._step = step

    async def _rematch(self) -> None:
        game = await self.host.client.rematch(self._game.id)
        await self.host.take_seats(game)
