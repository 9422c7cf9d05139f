"""The calls."""

import secrets
from collections.abc import Callable, Generator, Iterator, Sequence
from typing import Self

from arboretum.v1 import account_service_pb2 as accounts
from arboretum.v1 import game_service_pb2 as pb
from arboretum.v1.account_service_pb2_grpc import AccountServiceStub as Accounts
from arboretum.v1.cards_pb2 import Action
from arboretum.v1.game_pb2 import STATUS_ENDED, GameSummary, GameView
from arboretum.v1.game_service_pb2_grpc import GameServiceStub as Games
from arboretum.v1.setup_pb2 import BotLevel, Options
from arboretum_client.sdk.connection import Connection, new_request_id
from arboretum_client.sdk.errors import ArboretumError, Stale, Unreachable
from arboretum_client.sdk.replays import Replays

Move = str | Action | Sequence[Action]
"""Text in the move grammar, one of a view's legal actions, or several actions."""


def new_token() -> str:
    """A secret to register with. Save it first: the server keeps only its hash."""
    return "arb_" + secrets.token_urlsafe(32)


class Client:
    """A connection to one server, as one account.

    `server` is `HOST:PORT`, or a function that gives it and is asked again after each failure.
    A call that gets no answer is sent again, with the same request id, for `patience` seconds.
    """

    def __init__(
        self, server: str | Callable[[], str], token: str | None = None, *, patience: float = 4
    ) -> None:
        self._connection = Connection(server, token, patience)
        self.replays = Replays(self._connection)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self._connection.close()

    def register(self, name: str, token: str) -> accounts.Account:
        """Makes an account, and uses it from now on. Repeating this is harmless."""
        request = accounts.RegisterRequest(name=name, token=token)
        account = self._connection.call(lambda c: Accounts(c).Register, request).account
        self._connection.token = token
        return account

    def account(self) -> accounts.Account:
        request = accounts.GetAccountRequest()
        return self._connection.call(lambda c: Accounts(c).GetAccount, request).account

    def create(
        self,
        *,
        players: int = 0,
        invite: Sequence[str] = (),
        bots: Sequence[BotLevel.ValueType] = (),
        options: Options | None = None,
        starter: int = 0,
        seed: str = "",
    ) -> GameView:
        """Creates a game. Seat 1 is kept for you: `join` to take it."""
        request = pb.CreateGameRequest(
            request_id=new_request_id(),
            players=players,
            invite=invite,
            bots=bots,
            options=options,
            starter=starter,
            seed=seed,
        )
        return self._connection.call(lambda c: Games(c).CreateGame, request).game

    def join(self, game_id: str, *, seat: int = 0, random_value: bytes | None = None) -> GameView:
        """Takes a seat. To check the shuffle later, pass a `random_value` that you have saved."""
        request = pb.JoinGameRequest(
            game_id=game_id,
            request_id=new_request_id(),
            seat=seat,
            random_value=secrets.token_bytes(16) if random_value is None else random_value,
        )
        return self._connection.call(lambda c: Games(c).JoinGame, request).game

    def games(
        self, shelf: pb.Shelf.ValueType = pb.SHELF_UNFINISHED, *, opponent: str = ""
    ) -> Iterator[GameSummary]:
        """Your unfinished games, those that wait for you first; or another shelf, newest first."""
        request = pb.ListGamesRequest(shelf=shelf, opponent=opponent)
        for page in self._connection.pages(lambda c: Games(c).ListGames, request):
            yield from page.games

    def count(self, shelf: pb.Shelf.ValueType) -> int:
        request = pb.ListGamesRequest(shelf=shelf, page_size=1)
        return self._connection.call(lambda c: Games(c).ListGames, request).total_size

    def get(self, game_id: str, *, seat: int = 0) -> GameView:
        request = pb.GetGameRequest(game_id=game_id, seat=seat)
        return self._connection.call(lambda c: Games(c).GetGame, request).game

    def submit(self, game: GameView, move: Move) -> pb.SubmitResponse:
        """Makes a move that was chosen from this view.

        The move belongs to the view's turn and step. It is sent again if something else happened
        meanwhile, such as a third player's resigning, and raises Stale if that step is over.
        """
        text, actions = _text_or_actions(move)
        request = pb.SubmitRequest(
            game_id=game.id,
            request_id=new_request_id(),
            seat=game.viewer_seat,
            text=text,
            actions=actions,
        )
        while True:
            request.expected_revision, request.expected_tag = game.revision, game.tag
            try:
                return self._connection.call(lambda c: Games(c).Submit, request)
            except Stale:
                now = self.get(game.id, seat=game.viewer_seat)
                if not now.HasField("turn") or now.turn != game.turn:
                    raise
                game = now

    def preview(self, game: GameView, move: Move) -> pb.PreviewResponse:
        """Shows what a move would do, and changes nothing."""
        text, actions = _text_or_actions(move)
        request = pb.PreviewRequest(
            game_id=game.id, seat=game.viewer_seat, text=text, actions=actions
        )
        return self._connection.call(lambda c: Games(c).Preview, request)

    def resign(self, game_id: str, *, seat: int = 0) -> GameView:
        request = pb.ResignRequest(game_id=game_id, request_id=new_request_id(), seat=seat)
        return self._connection.call(lambda c: Games(c).Resign, request).game

    def watch(
        self,
        game_id: str,
        *,
        after: int = 0,
        tag: str = "",
        seat: int = 0,
        patience: float = float("inf"),
        silence: float = 35,
        on_lost: Callable[[ArboretumError], None] = lambda _: None,
    ) -> Generator[pb.WatchGameResponse.Update, None, None]:
        """Yields every event after a revision, once each and in order, until the game ends.

        A stream that breaks, or has no heartbeat for `silence` seconds, is resumed where it was.
        `on_lost` is told once for each break, and after `patience` seconds Unreachable is raised.
        """
        request = pb.WatchGameRequest(
            game_id=game_id, seat=seat, after_revision=after, after_tag=tag
        )
        pauses, started = None, False
        while True:
            try:
                for message in self._connection.stream(
                    lambda c: Games(c).WatchGame, request, silence
                ):
                    pauses, update = None, message.update
                    if message.HasField("update") and (update.events or not started):
                        started = True
                        request.after_revision, request.after_tag = (
                            update.game.revision,
                            update.game.tag,
                        )
                        yield update
                        if update.game.status == STATUS_ENDED:
                            return
                raise Unreachable("The server closed the stream before the game ended.")
            except Unreachable as error:
                if pauses is None:
                    pauses = self._connection.pauses(patience)
                    on_lost(error)
                self._connection.recover(error, pauses)

    def score(self, position: str, options: Options | None = None) -> pb.ScorePositionResponse:
        """Scores a position given as text. It needs no account."""
        request = pb.ScorePositionRequest(text=position, options=options)
        return self._connection.call(lambda c: Games(c).ScorePosition, request)


def _text_or_actions(move: Move) -> tuple[str, Sequence[Action]]:
    if isinstance(move, str):
        return move, ()
    return "", [move] if isinstance(move, Action) else move
