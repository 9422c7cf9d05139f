"""A game's past, on the same table."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from textual import events
from textual.app import ComposeResult
from textual.geometry import Size

from arboretum.text import words
from arboretum.v1.game_pb2 import STATUS_ENDED
from arboretum.v1.replay_service_pb2 import Frame, Source, Viewpoint
from arboretum.v1.review_service_pb2 import Mistake
from arboretum.v1.setup_pb2 import ORIGIN_IMPORTED
from arboretum_client.tui.drawing import advice, log, timeline
from arboretum_client.tui.drawing.seats import pane
from arboretum_client.tui.drawing.text import BOLD, FAINT, Lines, line
from arboretum_client.tui.reviews import Reviews
from arboretum_client.tui.screens.base import BaseScreen, Key
from arboretum_client.tui.screens.dialogs import TextDialog
from arboretum_client.tui.screens.forms import CommentForm, ForkForm
from arboretum_client.tui.screens.keys import common_keys, scrolling_keys, viewing_keys
from arboretum_client.tui.widgets.canvas import Canvas
from arboretum_client.tui.widgets.tabletop import Tabletop


class ReplayScreen(BaseScreen):
    def __init__(
        self, source: Source, viewpoint: Viewpoint | None = None, *, review: bool = False
    ) -> None:
        super().__init__()
        self._tabletop = Tabletop(self.host.look, self.redraw)
        self._source, self._viewpoint = source, viewpoint or Viewpoint()
        self.frames: Sequence[Frame] = ()
        """One for each action."""
        self.at = 0
        self._reviews = Reviews(self.host.client, source.game_id, self.redraw)
        self._review_at_once = review
        self._comments: dict[int, str] = {}

    def compose(self) -> ComposeResult:
        yield from (Canvas("top"), self._tabletop, Canvas("keys"))

    def on_mount(self) -> None:
        self._load(self._viewpoint)
        if self._source.game_id:
            self.run_call(self._reviews.fetch)

    def available_keys(self) -> list[Key]:
        keys = scrolling_keys(self._tabletop.boards)
        if self.frames:
            at, frame = self.at, self.frames[self.at]
            ends = [index for index, each in enumerate(self.frames) if each.ends_turn]
            steps = {
                ("right space enter", "step"): min((end for end in ends if end > at), default=at),
                ("left", ""): max((end for end in ends if end < at), default=0),
                ("up", ""): max(at - 1, 0),
                ("down", ""): min(at + 1, len(self.frames) - 1),
                ("home", ""): 0,
                ("end", ""): len(self.frames) - 1,
            }
            keys += [
                Key(names, text, partial(self.action_go, to), shown_as="Arrows" * bool(text))
                for (names, text), to in steps.items()
            ]
            keys.append(Key("v", "seat", self._next_viewpoint, pinned=True))
            if self._mistakes:
                keys.append(Key("w", "why", self._show_why, pinned=True))
                keys.append(Key("f", "try again", self._fork, pinned=True))
            elif self._finished and frame.game.status != STATUS_ENDED:
                keys.append(Key("f", "fork here", self._fork, pinned=True))
            keys += self._review_keys()
            if self._may_comment:
                form = partial(CommentForm, self._source.game_id, frame.turn, self._comments)
                keys.append(Key("c", "comment", lambda: self.app.push_screen(form())))
            past = [event for each in self.frames[: at + 1] for event in each.events]
            keys += viewing_keys(self, self._tabletop.boards, frame.game, past)
        if len(self.app.screen_stack) > 2 and not self._tabletop.boards.zoomed:
            keys.append(Key("escape", "close", self.close, pinned=True))
        return [*keys, *common_keys(self)]

    def draw(self) -> None:
        tabletop = self._tabletop
        if not self.frames:
            self.headline(line(("Replay", BOLD)), line())
            return tabletop.show_panel(
                self.status(tabletop.main_width) or [line("This game was never dealt.")]
            )
        tabletop.show_panel(None)
        frame, look = self.frames[self.at], self.host.look
        game = frame.game
        when = f"Turn {frame.turn} of {self.frames[-1].turn}" if frame.turn else "The deal"
        self.headline(line(("Replay", BOLD), "  ", when), line((self._seen_by(), BOLD)))
        turn = [e for f in self.frames[: self.at + 1] if f.turn == frame.turn for e in f.events]
        movers = {log.actor(event) for event in turn}
        tabletop.boards.show_panes(
            [replace(pane(game, s), active=s.seat in movers) for s in game.seats]
        )
        tabletop.show_side(game, [])
        moves = log.moves(turn, game, look)[-2:]
        texts = filter(None, [self._comments.get(frame.turn), *frame.comments])
        comments = [line(("{", FAINT), text, ("}", FAINT)) for text in texts]
        if len(comments) == 1:
            comments = [
                line(row) for row in comments[0].wrap(self.app.console, tabletop.main_width - 2)
            ]
        tabletop.moves.show_lines(
            [*moves, *comments, line(), line()][: max(2, len(moves) + len(comments[:4]))]
        )
        tabletop.show_piles(game, None)
        tabletop.show_rule(timeline.standing(frame))
        review = self._reviews.of.get(self._subject)
        tabletop.prompt.show_lines(
            self.status(tabletop.main_width) or advice.notes(review, frame, look)
        )

        def lower(size: Size) -> Lines:
            above = [timeline.chances(review, self.frames, size.width)] if review else []
            return [*above, timeline.slider(self.at, len(self.frames), size.width)]

        tabletop.timeline.styles.height = 2 if review else 1
        return tabletop.timeline.show(lower)

    def action_go(self, at: int) -> None:
        self.at = at
        self.redraw()

    def on_mouse_move(self, event: events.MouseMove) -> None:
        if event.button and "frame" in event.style.meta:
            self.action_go(event.style.meta["frame"])

    @property
    def _finished(self) -> bool:
        return self.frames[-1].game.status == STATUS_ENDED

    @property
    def _may_comment(self) -> bool:
        game = self.frames[-1].game
        imported = game.setup.origin == ORIGIN_IMPORTED
        owners = [game.setup.creator] if imported else [seat.player for seat in game.seats]
        mine = any(each.account_id == self.host.account.id != "" for each in owners)
        return bool(self._source.game_id) and self._finished and mine

    @property
    def _subject(self) -> int:
        """Whose review is shown: the chosen seat's, or else the account's."""
        seats = self.frames[0].game.seats
        mine = (s.seat for s in seats if s.player.account_id == self.host.account.id != "")
        return self._viewpoint.seat or next(mine, 1)

    @property
    def _mistakes(self) -> list[Mistake]:
        """Those of the turn that is shown, in the order of play."""
        review, turn = self._reviews.of.get(self._subject), self.frames[self.at].turn
        found = [each for each in review.mistakes if each.turn == turn] if review else []
        return sorted(found, key=lambda each: len(each.lead_up))

    def _show_why(self) -> None:
        lines = advice.explained(self._mistakes, self.host.look)
        self.app.push_screen(TextDialog("Why it is better", [("", lines)], "w"))

    def _review_keys(self) -> list[Key]:
        if not (self._source.game_id and self._finished):
            return []
        if self._subject not in self._reviews.of:
            return [Key("e", "review", self._review, pinned=True)]
        at = self._reviews.next_mistake(self._subject, self.frames, self.at)
        return [Key("e", "mistake", partial(self.action_go, at), pinned=True)] if at else []

    def _review(self) -> None:
        self.run_call(partial(self._reviews.make, self._subject))

    def _seen_by(self) -> str:
        game = self.frames[self.at].game
        if game.viewer_seat:
            return f"as {words.name(game, game.viewer_seat)} knew it"
        hidden = self._viewpoint.spectator or not self._finished
        return "as a spectator saw it" if hidden else "every hand open"

    def _next_viewpoint(self) -> None:
        seats = [Viewpoint(seat=seat.seat) for seat in self.frames[0].game.seats]
        choices = [Viewpoint(), *(seats if self._finished else ()), Viewpoint(spectator=True)]
        now = choices.index(self._viewpoint) if self._viewpoint in choices else 0
        self._load(choices[(now + 1) % len(choices)])

    def _load(self, viewpoint: Viewpoint) -> None:
        async def load() -> None:
            frames = self.host.client.replays.frames(self._source, viewpoint, by_action=True)
            self.frames, self._viewpoint = [frame async for frame in frames], viewpoint
            self.at = max(min(self.at, len(self.frames) - 1), 0)
            if self.frames and self._may_comment:
                own = await self.host.client.comments.of_game(self._source.game_id)
                self._comments = {each.turn: each.text for each in own}
            if self._review_at_once:
                self._review_at_once = False
                self._review()

        self.run_call(load, "Fetching the game...")

    def _fork(self) -> None:
        frame = self.frames[self.at]
        if not self._source.game_id:
            self.problem = "To fork a record, store it first: arboretum import FILE"
        else:
            turn = frame.turn if frame.ends_turn and not self._mistakes else frame.turn - 1
            self.app.push_screen(ForkForm(self._source.game_id, frame.game, turn))
