"""Following a stream across breaks, so that nothing is missed and nothing comes twice."""

from collections.abc import AsyncGenerator, Callable
from contextlib import aclosing
from copy import copy
from dataclasses import dataclass
from typing import TypeVar

from arboretum.v1 import game_service_pb2 as pb
from arboretum.v1.account_service_pb2 import GetAccountRequest
from arboretum.v1.account_service_pb2_grpc import AccountServiceStub
from arboretum.v1.chat_service_pb2 import ChatMessage
from arboretum.v1.game_pb2 import STATUS_ENDED, GameView
from arboretum.v1.game_service_pb2_grpc import GameServiceStub as Games
from arboretum.v1.server_service_pb2 import GetServerRequest
from arboretum.v1.server_service_pb2_grpc import ServerServiceStub
from arboretum_client.sdk.connection import Connection, Stream
from arboretum_client.sdk.errors import (
    ArboretumError,
    HistoryChanged,
    Unreachable,
    Untrusted,
)
from arboretum_client.sdk.known import StreamViews

Update = pb.WatchGameResponse.Update
Cursor = pb.WatchGamesRequest.Cursor
_Request = TypeVar("_Request")
_Response = TypeVar("_Response", pb.WatchGameResponse, pb.WatchGamesResponse)
_Message = pb.WatchGameResponse | pb.WatchGamesResponse


@dataclass
class Follower:
    connection: Connection
    patience: float
    silence: float | None
    on_lost: Callable[[ArboretumError], object]
    echo: bool
    _account_id: str = ""

    @property
    def _stream_id(self) -> str:
        return "" if self.echo else self.connection.known.stream_id

    async def one_game(
        self,
        request: pb.WatchGameRequest,
        on_chat: Callable[[ChatMessage], object] | None,
        on_chat_restart: Callable[[], object] | None,
    ) -> AsyncGenerator[Update, None]:
        started = ended = False
        given: set[tuple[int, str]] = set()
        request.stream_id, request.only_changes = self._stream_id, True

        def next_request() -> pb.WatchGameRequest:
            resumed = copy(request)
            at = self._resume_at(request.game_id, request.after_revision, request.after_tag)
            resumed.after_revision, resumed.after_tag = at.revision, at.tag
            return resumed

        stream = self._resumed(
            lambda c: Games(c).WatchGame, next_request, request.game_id, lambda: ended
        )
        async with aclosing(stream):
            async for message in stream:
                update = message.update
                is_new = update.game.revision > request.after_revision
                if message.HasField("update") and (is_new or not started):
                    started, ended = True, update.game.status == STATUS_ENDED
                    request.after_revision = update.game.revision
                    request.after_tag = update.game.tag
                    yield update
                if message.chat.restarted:
                    request.after_message, request.after_message_tag = 0, ""
                    if on_chat_restart:
                        given.clear()
                        on_chat_restart()
                if on_chat:
                    for said in message.chat.messages:
                        request.after_message, request.after_message_tag = said.number, said.tag
                        if (said.number, said.tag) not in given:
                            given.add((said.number, said.tag))
                            on_chat(said)
                elif ended:
                    return

    async def all_games(
        self,
        cursors: dict[str, Cursor],
        from_start: bool,
        on_ready: Callable[[], object],
        on_history_changed: Callable[[str], object],
        bot: pb.BotPresence.ValueType,
    ) -> AsyncGenerator[Update, None]:
        ready, shown = False, set()

        def request() -> pb.WatchGamesRequest:
            return pb.WatchGamesRequest(
                cursors=[self._resume_at(c.game_id, c.revision, c.tag) for c in cursors.values()],
                from_start=from_start or ready,
                bot=bot,
                stream_id=self._stream_id,
                only_changes=True,
            )

        async with aclosing(self._resumed(lambda c: Games(c).WatchGames, request)) as stream:
            async for message in stream:
                kind, game = message.WhichOneof("kind"), message.update.game
                if kind == "heartbeat" and not ready:
                    ready = True
                    on_ready()
                elif kind == "history_changed":
                    cursors.pop(message.history_changed.game_id, None)
                    self.connection.known.forget_moves(message.history_changed.game_id)
                    on_history_changed(message.history_changed.game_id)
                elif kind == "update" and (game.id not in shown or _is_past(game, cursors)):
                    cursors[game.id] = Cursor(game_id=game.id, revision=game.revision, tag=game.tag)
                    shown.add(game.id)
                    if not await self._still_mine(game):
                        del cursors[game.id]
                        shown.remove(game.id)
                    yield message.update

    def _resume_at(self, game_id: str, revision: int, tag: str) -> Cursor:
        """Without echo that is after our own moves, so that the server says if it has lost them."""
        if not self.echo:
            _, revision, tag = self.connection.known.after_own_moves((game_id, revision, tag))
        return Cursor(game_id=game_id, revision=revision, tag=tag)

    def _follows_on(self, message: _Message, game_id: str, views: StreamViews) -> bool:
        if message.HasField("update"):
            return views.accept(message.update)
        if self.echo or not message.HasField("heartbeat"):
            return True
        if isinstance(message, pb.WatchGameResponse):
            return views.accept_heartbeat({game_id: message.heartbeat.revision})
        return views.accept_heartbeat({c.game_id: c.revision for c in message.heartbeat.left_out})

    async def _still_mine(self, game: GameView) -> bool:
        """A view has no seat for one who has freed theirs, nor for one who is invited."""
        if game.status == STATUS_ENDED:
            return False
        if game.viewer_seat:
            return True
        if not self._account_id:
            mine = await self.connection.call(
                lambda c: AccountServiceStub(c).GetAccount,
                GetAccountRequest(),
                patience=self.patience,
            )
            self._account_id = mine.account.id
        people = [person for seat in game.seats for person in (seat.player, seat.invited)]
        return any(person.account_id == self._account_id for person in people)

    async def _resumed(
        self,
        method: "Stream[_Request, _Response]",
        request: Callable[[], _Request],
        game_id: str = "",
        over: Callable[[], bool] = lambda: False,
    ) -> AsyncGenerator[_Response, None]:
        backoff, heard = None, False
        while True:
            try:
                views = StreamViews(self.connection.known)
                silence = self.silence or 2 * await heartbeat_of(self.connection) + 1
                async with aclosing(self.connection.stream(method, request(), silence)) as stream:
                    async for message in stream:
                        backoff, heard = None, True
                        if not self._follows_on(message, game_id, views):
                            break  # A new stream sends what we lack, or says what was lost.
                        yield message
                    else:
                        if over():
                            return
                        raise Unreachable("The server closed the stream early.")
            except HistoryChanged:
                self.connection.known.forget_moves(game_id)
                raise
            except Unreachable as error:
                # Later on, a bad certificate is more likely a hotel's login page than a setting.
                if isinstance(error, Untrusted) and not heard:
                    raise
                if backoff is None:
                    backoff = self.connection.backoff(self.patience)
                    self.on_lost(error)
                await self.connection.recover(error, backoff)


async def heartbeat_of(connection: Connection) -> float:
    """Asked at each attempt, since the server may have come back with another."""
    server = await connection.call(
        lambda c: ServerServiceStub(c).GetServer, GetServerRequest(), patience=0
    )
    return server.heartbeat.ToTimedelta().total_seconds()


def _is_past(game: GameView, cursors: dict[str, Cursor]) -> bool:
    return game.id not in cursors or game.revision > cursors[game.id].revision
