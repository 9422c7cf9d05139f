"""A game as it is played or watched."""

from dataclasses import replace

from textual import events
from textual.app import ComposeResult
from textual.geometry import Offset

from arboretum.text import terms, words
from arboretum.text.table import MOVE_ENDS_VACATION
from arboretum.v1.game_pb2 import STATUS_ENDED, STATUS_RUNNING, GameView
from arboretum_client.tui.draft import Phase
from arboretum_client.tui.drawing import hand_and_piles, log, panels, prompts
from arboretum_client.tui.drawing.seats import Pane, pane
from arboretum_client.tui.drawing.text import BOLD, FAINT, Lines, line
from arboretum_client.tui.live import LiveGame
from arboretum_client.tui.screens.base import BaseScreen, Key
from arboretum_client.tui.screens.hints import Hints
from arboretum_client.tui.screens.hot_seat import HotSeat
from arboretum_client.tui.screens.keys import (
    chat_keys,
    common_keys,
    scrolling_keys,
    seat_keys,
    viewing_keys,
)
from arboretum_client.tui.screens.turn import TurnInput
from arboretum_client.tui.widgets.canvas import Canvas
from arboretum_client.tui.widgets.tabletop import Tabletop

_REST_OF_TOP = 28
"""Columns for the game's name, the time left or the id, and the gaps."""


class GameScreen(BaseScreen):
    def __init__(self, game_id: str) -> None:
        super().__init__()
        self.live = LiveGame(self.host.client, game_id, self.host.redraw)
        self._tabletop = Tabletop(self.host.look, self.redraw)
        self._turn = TurnInput(self, self.live)
        self._hints = Hints(self, self.live, self._turn)
        self._hot_seat = HotSeat(self.live)

    def compose(self) -> ComposeResult:
        yield from (Canvas("top"), self._tabletop, Canvas("keys"))

    def on_mount(self) -> None:
        self.run_call(self.live.follow)
        self.set_interval(1, self._draw_top)

    def available_keys(self) -> list[Key]:
        live, host, boards = self.live, self.host, self._tabletop.boards
        keys: list[Key] = []
        if self._hot_seat.handing_over:
            keys += self._hot_seat.keys()
        elif live.game.status == STATUS_RUNNING:
            turn = self._turn.keys() + self._hints.keys()
            viewing = viewing_keys(self, boards, self._turn.previews.table(), live.events)
            if boards.zoomed not in (0, self._turn.draft.game.viewer_seat):
                turn = scrolling_keys(boards)
            keys += turn + viewing if turn else scrolling_keys(boards) + viewing
        waiting = [game for game in host.inbox.games or () if game.my_turn and game.id != live.id]
        if waiting:
            text, idle = f"next game ({len(waiting)})", not self._turn.draft.game.legal_actions
            keys.append(Key("n", text, lambda: host.next_game(live.id), pinned=idle))
        seat = seat_keys(self, live)
        keys += [key for key in seat if key.pinned] + chat_keys(self, live)
        keys.append(Key("i", "inbox", host.open_inbox))
        if live.game.status == STATUS_RUNNING and not live.shared:
            keys.append(Key("r", "replay", lambda: host.open_replay(live.id)))
        if live.seats and live.game.status == STATUS_RUNNING:
            keys.append(Key("g", "tips off" if host.show_tips else "tips on", host.toggle_tips))
        return [*keys, *(key for key in seat if not key.pinned), *common_keys(self)]

    def draw(self) -> None:
        live = self.live
        if live.rewound:
            live.rewound = False
            self._turn.follow(GameView())
            self.problem = "The server has lost the latest moves. This is the game as it has it."
        self._turn.follow(self._hot_seat.visible_game())
        self._draw_top()
        status = self.status(self._tabletop.main_width)
        if live.game.status != STATUS_ENDED:
            panel = self._panel(status)
            self._tabletop.show_panel(panel)
            if panel is None:
                self._draw_table(self._turn.previews.table(), status)
        elif len(live.events) == live.game.revision and self.is_active:
            self.host.open_scores(live)

    def redraw(self) -> None:
        super().redraw()
        self._turn.send_queued_draw()

    # A click on a pile, a card or a cell runs one of these actions.
    def action_draw(self, source: int) -> None:
        self._turn.draw_from(source)

    def action_pick(self, card: str) -> None:
        self._turn.pick(card)

    def action_plant_here(self) -> None:
        self._turn.plant_here()

    def on_mouse_move(self, event: events.MouseMove) -> None:
        if cell := event.style.meta.get("cell"):
            self._turn.hover(Offset(*cell))

    @property
    def _notes(self) -> str:
        """They belong to the account, and so to everyone at a shared keyboard."""
        return "" if self.live.shared else self.live.notes

    def _draw_top(self) -> None:
        game = self.live.game
        left = prompts.progress(self._turn.draft) if game.HasField("turn") else line()
        if game.HasField("turn") and not self.live.seats:
            left = line(left, "  ", ("Watching", BOLD))
        if game.HasField("turn"):
            said = "; ".join(terms.in_brief(game.setup))
            fits = left.cell_len + len(said) <= self.size.width - _REST_OF_TOP
            left = line(left, "  ", (said if fits else terms.origin(game.setup), FAINT))
        self.headline(left, prompts.clock(game), lost=self.live.lost)

    def _panel(self, status: Lines) -> Lines | None:
        """What is shown in place of the table, if anything is."""
        game = self.live.game
        if not game.id:
            return status or [line(("Opening the game...", FAINT))]
        if self._hot_seat.handing_over:
            moves = log.moves(self.live.events, self._turn.draft.game, self.host.look)
            return [*panels.handover(game), line(), *moves[1 - len(game.seats) :]]
        if game.status != STATUS_RUNNING:
            return [*panels.waiting_room(game), line(), *self._chat_and_notes(), *status]
        return None

    def _draw_table(self, game: GameView, status: Lines) -> None:
        tabletop = self._tabletop
        draft, look, viewer = self._turn.draft, self.host.look, game.viewer_seat
        first = max(viewer - 1, 0)
        panes = [pane(game, seat) for seat in [*game.seats[first:], *game.seats[:first]]]
        if viewer:
            panes[0] = self._own(panes[0])
        tabletop.boards.show_panes(panes, own=bool(viewer))

        rows = 5 if tabletop.tall else max(len(game.seats) - 1, 2)
        latest = self.live.events[-8 * rows :] + draft.draws
        moves = [line()] * rows + log.moves(latest, game, look)
        below = [line()] if tabletop.wide else self._chat_and_notes()
        tabletop.moves.show_lines(moves[-rows:] + below)
        side = panels.notes_and_chat(self._notes, self.live.chat, self.app.console)
        tabletop.show_side(game, side)

        source = draft.sources[draft.cursor] if draft.sources else None
        tabletop.show_piles(game, source)
        held, chosen = game.seats[viewer - 1].hand, draft.chosen
        tabletop.hand.styles.height = (5 if tabletop.tall else 2) if viewer else 0
        tabletop.hand.show(lambda size: hand_and_piles.hand(held, chosen, game.rights, size, look))

        asked, detail = prompts.prompt(draft, self._turn.previews, look)
        if draft.phase is Phase.WAIT and game.deadline.overdue and self.live.seats:
            detail = line(f"{words.name(game, game.turn.seat)} is out of time.")
        if self.live.game.call_off_seats and not draft.card:
            detail = line((words.call_off(self.live.game), BOLD))
        if self.live.game.HasField("takeback") and not draft.card:
            detail = line((words.takeback(self.live.game), BOLD))
        if self.live.on_vacation and not draft.card:
            detail = line((str(MOVE_ENDS_VACATION), BOLD))
        tip = prompts.tip(draft) if self.host.show_tips and viewer else line()
        tabletop.show_rule(asked)
        lines = status if len(status) > 1 else [*(status or [detail]), self._hints.text or tip]
        tabletop.prompt.show_lines(lines)

    def _own(self, own: Pane) -> Pane:
        draft = self._turn.draft
        gains = self._turn.previews.gains() if draft.card else []
        plot = replace(
            own.plot,
            free=own.seat.free_cells,
            planting=draft.phase in (Phase.PICK, Phase.PLACE),
            points=self._turn.previews.points(),
            cursor=draft.cell if draft.phase is Phase.PLACE else None,
            path=gains[0][1].cards if gains else (),
        )
        return replace(own, plot=plot, hand=False)

    def _chat_and_notes(self) -> Lines:
        """Where there is no room at the side: the newest unread message, and the notes."""
        lines = [log.chat_line(message) for message in self.live.unread[-1:]]
        if self._notes and self._turn.draft.phase is not Phase.WAIT:
            lines.append(line(("Your notes: ", BOLD), " / ".join(self._notes.splitlines())))
        return lines
