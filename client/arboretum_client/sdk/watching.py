"""The calls that follow games live. Both clients inherit them."""

from collections.abc import AsyncGenerator, Callable, Iterable
from math import inf

from arboretum.v1.chat_service_pb2 import ChatMessage
from arboretum.v1.game_service_pb2 import BOT_PRESENCE_UNSPECIFIED, BotPresence, WatchGameRequest
from arboretum_client.sdk.errors import ArboretumError
from arboretum_client.sdk.modes import Calls, Mode, series
from arboretum_client.sdk.streams import Cursor, Follower, Update


class Watching(Calls[Mode]):
    @series
    def watch(
        self,
        game_id: str,
        *,
        after: int = 0,
        tag: str = "",
        seat: int = 0,
        on_chat: Callable[[ChatMessage], object] | None = None,
        after_message: int = 0,
        message_tag: str = "",
        on_chat_restart: Callable[[], object] | None = None,
        echo: bool = True,
        patience: float = inf,
        silence: float | None = None,
        on_lost: Callable[[ArboretumError], object] = lambda _: None,
    ) -> AsyncGenerator[Update, None]:
        """Yields every event after a revision, once each and in order, until the game ends.

        `on_chat` gets each chat message after the number `after_message`, whose tag is
        `message_tag`, likewise. If the server loses messages, as in a restore, their numbers are
        used again, and `on_chat` gets every message that this call hasn't given it. To keep a copy
        of the chat instead, clear it in `on_chat_restart`: the whole chat then comes again.

        With `echo=False`, the events that this client's `submit` has returned are left out, as a
        rule. Some still come, so skip any revision that you have. All others come as before.

        A stream that breaks, or misses two of the server's heartbeats (or is silent for `silence`
        seconds), is resumed where it was. `on_lost` is told once for each break, and after
        `patience` seconds Unreachable is raised.
        """
        request = WatchGameRequest(
            game_id=game_id,
            seat=seat,
            after_revision=after,
            after_tag=tag,
            after_message=after_message if on_chat else None,
            after_message_tag=message_tag,
        )
        follower = Follower(self._connection, patience, silence, on_lost, echo)
        return follower.one_game(request, on_chat, on_chat_restart)

    @series
    def watch_all(
        self,
        *,
        cursors: Iterable[Cursor] = (),
        from_start: bool = False,
        on_ready: Callable[[], object] = lambda: None,
        on_history_changed: Callable[[str], object] = lambda _: None,
        bot: BotPresence.ValueType = BOT_PRESENCE_UNSPECIFIED,
        echo: bool = True,
        patience: float = inf,
        silence: float | None = None,
        on_lost: Callable[[ArboretumError], object] = lambda _: None,
    ) -> AsyncGenerator[Update, None]:
        """Follows all your unfinished games and invitations, and later ones. It never ends.

        It begins with each game's view, and with its events after its cursor, or all of them if
        `from_start`. Then `on_ready` is called. If the server has lost events that were yielded,
        `on_history_changed` gets the game's id, and the game comes again from its first event.
        A bot's program sets `bot`, to be shown as online. `echo` and breaks are as in `watch`.
        """
        known = {cursor.game_id: cursor for cursor in cursors}
        follower = Follower(self._connection, patience, silence, on_lost, echo)
        return follower.all_games(known, from_start, on_ready, on_history_changed, bot)
