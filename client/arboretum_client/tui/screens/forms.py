"""Starting a game, forking one, and opening one by its id."""

import asyncio
from collections.abc import Awaitable, Callable, Iterable

from textual.widget import Widget

from arboretum.v1.game_pb2 import GameView
from arboretum.v1.replay_service_pb2 import ForkGameRequest
from arboretum.v1.setup_pb2 import Options
from arboretum_client.shared import game_ids
from arboretum_client.shared.errors import UsageError, read_duration
from arboretum_client.tui.drawing.cards import seat_name
from arboretum_client.tui.drawing.listing import THIS_KEYBOARD
from arboretum_client.tui.drawing.text import cut
from arboretum_client.tui.screens.base import Key
from arboretum_client.tui.screens.dialogs import Dialog
from arboretum_client.tui.widgets.fields import Choice, SeatField, field, text_input

_ANYONE, _NOBODY = "anyone", "nobody"
_STRICT = "times out at once"


def _form_keys(form: Dialog, verb: str, send: Callable[[], Awaitable[None]]) -> list[Key]:
    return [
        Key("enter", verb, lambda: form.run_call(send, "Sending...")),
        Key("down", "next field" * (len(form.focus_chain) > 1), form.focus_next),
        Key("up", "", form.focus_previous),
        # The choice that has the focus takes the keys itself. This only tells of them.
        *[Key("-", "change", lambda: None, shown_as="Left/Right")] * bool(form.query(Choice)),
        Key("escape", "cancel", form.close),
    ]


class NewGameForm(Dialog):
    def __init__(self) -> None:
        super().__init__("A new game")
        kinds = [*self.host.bots, SeatField.FRIEND, _ANYONE, THIS_KEYBOARD]
        self._seats = [SeatField("Against", kinds)]
        self._seats += [SeatField("and", [_NOBODY, *kinds]) for _ in range(2)]
        self._clock = text_input("none, or such as 3d, 36h or 90m")
        self._strict = Choice(["others may claim", _STRICT])
        self._starter = Choice(["the shuffle picks", "you"])
        self._cancels, self._discards = Choice(["on", "off"]), Choice(["off", "on"])

    def body(self) -> Iterable[Widget]:
        yield from self._seats
        yield field("Time for a turn", self._clock)
        yield field("A late player", self._strict)
        yield field("Who starts", self._starter)
        yield field("1 cancels 8", self._cancels)
        yield field("Opening discards", self._discards)

    def available_keys(self) -> list[Key]:
        return _form_keys(self, "start", self._send)

    async def _send(self) -> None:
        host = self.host
        kinds = [seat.choice.value for seat in self._seats if seat.choice.value != _NOBODY]
        friends = [_friend(seat) for seat in self._seats if seat.choice.value == SeatField.FRIEND]
        time = self._clock.value.strip()
        clock = None if time.lower() in ("", "none") else read_duration(time)
        game = await host.client.create(
            players=1 + len(kinds),
            invite=[host.account.name] * kinds.count(THIS_KEYBOARD) + friends,
            bots=[host.bots[kind] for kind in kinds if kind in host.bots],
            options=Options(
                one_cancels_eight=self._cancels.value == "on",
                opening_discards=self._discards.value == "on",
            ),
            starter=int(self._starter.value == "you"),
            clock=clock,
            strict=clock is not None and self._strict.value == _STRICT,
        )
        await host.take_seats(game)


class ForkForm(Dialog):
    def __init__(self, game_id: str, game: GameView, turn: int) -> None:
        super().__init__(f"Play on from after turn {turn}" if turn else "Play this deal again")
        self._game_id, self._turn = game_id, turn
        kinds = [THIS_KEYBOARD, *self.host.bots, SeatField.FRIEND]
        bots = {level: kind for kind, level in self.host.bots.items()}
        self._seats = [
            SeatField(
                cut(seat_name(game, s.seat), 17).plain, kinds, bots.get(s.player.bot_level, "")
            )
            for s in game.seats
        ]
        self._deck = Choice(["keep its order", "reshuffle"])

    def body(self) -> Iterable[Widget]:
        yield from self._seats
        yield field("The deck", self._deck)

    def available_keys(self) -> list[Key]:
        return _form_keys(self, "start", self._send)

    async def _send(self) -> None:
        host = self.host
        seats = [self._given(seat) for seat in self._seats]
        reshuffle = self._deck.value == "reshuffle"
        game = await host.client.replays.fork(self._game_id, self._turn, seats, reshuffle=reshuffle)
        host.open_game(game.id)

    def _given(self, seat: SeatField) -> ForkGameRequest.Seat:
        if seat.choice.value == SeatField.FRIEND:
            return ForkGameRequest.Seat(invite=_friend(seat))
        level = self.host.bots.get(seat.choice.value)
        return ForkGameRequest.Seat(bot=level) if level else ForkGameRequest.Seat()


class CommentForm(Dialog):
    def __init__(self, game_id: str, turn: int, comments: dict[int, str]) -> None:
        """It keeps `comments`, the account's own by turn, up to date."""
        super().__init__(f"Your comment on turn {turn}" if turn else "Your comment on the deal")
        self._game_id, self._turn, self._comments = game_id, turn, comments
        self._typed = text_input("only you see it, and empty removes it")

    def body(self) -> Iterable[Widget]:
        yield field("Comment", self._typed)

    def on_mount(self) -> None:
        self._typed.value = self._comments.get(self._turn, "")

    def available_keys(self) -> list[Key]:
        return _form_keys(self, "save", self._send)

    async def _send(self) -> None:
        saved = await self.host.client.comments.set(self._game_id, self._turn, self._typed.value)
        self._comments[self._turn] = saved.text
        self.close()


class OpenForm(Dialog):
    def __init__(self) -> None:
        super().__init__("Join or watch a game")
        self._id_typed = text_input("such as k3x9w2m7q5td")

    def body(self) -> Iterable[Widget]:
        yield field("The game's id", self._id_typed)

    def available_keys(self) -> list[Key]:
        return _form_keys(self, "open", self._send)

    async def _send(self) -> None:
        host = self.host
        game_id = await asyncio.to_thread(game_ids.resolve, host.blocking, self._id_typed.value)
        host.open_game((await host.client.get(game_id)).id)


def _friend(seat: SeatField) -> str:
    if not (name := seat.friend.value.strip()):
        raise UsageError('Type the name of your friend\'s account beside "a friend".')
    return name
