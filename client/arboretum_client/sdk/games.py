"""The calls that play a game. Both clients inherit them."""

import secrets
from collections.abc import AsyncGenerator, Sequence
from datetime import datetime, timedelta

from google.protobuf.duration_pb2 import Duration

from arboretum.v1 import game_service_pb2 as pb
from arboretum.v1.cards_pb2 import Action
from arboretum.v1.game_pb2 import GameSummary, GameView
from arboretum.v1.game_service_pb2_grpc import GameServiceStub as Games
from arboretum.v1.scores_pb2 import DECLINE_REASON_UNSPECIFIED, DeclineReason
from arboretum.v1.setup_pb2 import BotLevel, Clock, Options
from arboretum_client.sdk.changes import make_whole
from arboretum_client.sdk.connection import new_request_id
from arboretum_client.sdk.errors import Stale
from arboretum_client.sdk.known import position_of
from arboretum_client.sdk.modes import Calls, Mode, call, series

Move = str | Action | Sequence[Action]
"""Text in the move grammar, one of a view's legal actions, or several actions."""


class Playing(Calls[Mode]):
    @call
    async def create(
        self,
        *,
        players: int = 0,
        invite: Sequence[str] = (),
        bots: Sequence[BotLevel.ValueType] = (),
        options: Options | None = None,
        starter: int = 0,
        seed: str = "",
        clock: timedelta | None = None,
        strict: bool = False,
        skip_weekends: bool = False,
        private: bool | None = None,
        link: bool = False,
        rated: bool = False,
        takebacks: bool | None = None,
        guest_language: str = "",
    ) -> GameView:
        """Creates a game. Seat 1 is kept for you: `join` to take it.

        `clock` is the time for each turn, and `strict` has the server time a late player out.
        `skip_weekends` stops the clock on Saturday and Sunday, where whoever is to move lives.
        The other arguments are the fields of CreateGameRequest.
        """
        request = pb.CreateGameRequest(
            request_id=new_request_id(),
            players=players,
            invite=[invite] if isinstance(invite, str) else invite,
            bots=bots,
            options=options,
            starter=starter,
            seed=seed,
            clock=Clock(per_turn=_duration(clock), strict=strict, skip_weekends=skip_weekends)
            if clock is not None or strict or skip_weekends
            else None,
            private=private,
            link=link,
            rated=rated,
            takebacks=takebacks,
            guest_language=guest_language,
        )
        return (await self._connection.call(lambda c: Games(c).CreateGame, request)).game

    @call
    async def join(
        self,
        game_id: str,
        *,
        seat: int = 0,
        random_value: bytes | None = None,
        invitation: str = "",
    ) -> GameView:
        """Takes a seat. To check the shuffle later, pass a `random_value` that you have saved."""
        request = pb.JoinGameRequest(
            game_id=game_id,
            request_id=new_request_id(),
            seat=seat,
            random_value=secrets.token_bytes(16) if random_value is None else random_value,
            invitation=invitation,
        )
        return (await self._connection.call(lambda c: Games(c).JoinGame, request)).game

    @series
    async def games(
        self,
        shelf: pb.Shelf.ValueType = pb.SHELF_UNFINISHED,
        *,
        opponent: str = "",
        id_prefix: str = "",
        boards: bool = False,
        outcome: pb.GameOutcome.ValueType = pb.GAME_OUTCOME_UNSPECIFIED,
        players: int = 0,
        since: datetime | None = None,
        before: datetime | None = None,
        counted: bool = False,
    ) -> AsyncGenerator[GameSummary, None]:
        """Your unfinished games, those that wait for you first; or another shelf, in its order.

        `boards` adds each seat's trees and their points. `counted` keeps to the games that are in
        your statistics. A time with no zone is in this computer's.
        """
        request = pb.ListGamesRequest(
            shelf=shelf,
            opponent=opponent,
            id_prefix=id_prefix,
            boards=boards,
            outcome=outcome,
            players=players,
            counted=counted,
        )
        for field, time in ((request.start_time, since), (request.end_time, before)):
            if time:
                field.FromDatetime(time if time.tzinfo else time.astimezone())
        async for page in self._connection.pages(lambda c: Games(c).ListGames, request):
            for game in page.games:
                yield game

    @call
    async def count(self, shelf: pb.Shelf.ValueType) -> int:
        """How many games are on a shelf."""
        request = pb.ListGamesRequest(shelf=shelf, page_size=1)
        return (await self._connection.call(lambda c: Games(c).ListGames, request)).total_size

    @call
    async def count_waiting(self) -> int:
        """How many games wait for you: for a move, or an answer to an invitation or a takeback."""
        request = pb.ListGamesRequest(page_size=1)
        return (await self._connection.call(lambda c: Games(c).ListGames, request)).waiting_size

    @call
    async def get(self, game_id: str, *, seat: int = 0) -> GameView:
        """A game as it is now. Name a `seat` only if you hold several."""
        return await self._get(game_id, seat)

    async def _get(self, game_id: str, seat: int) -> GameView:
        request = pb.GetGameRequest(game_id=game_id, seat=seat)
        return (await self._connection.call(lambda c: Games(c).GetGame, request)).game

    @call
    async def submit(self, game: GameView, move: Move) -> pb.SubmitResponse:
        """Makes a move that was chosen from this view.

        The move belongs to the view's turn and step. It is sent again if something else happened
        meanwhile, such as a third player's resigning, and raises Stale if that step is over.
        """
        (text, actions), known = _text_or_actions(move), self._connection.known
        request = pb.SubmitRequest(
            game_id=game.id,
            request_id=new_request_id(),
            seat=game.viewer_seat,
            text=text,
            actions=actions,
            stream_id=known.stream_id,
        )
        while True:
            request.expected_revision, request.expected_tag = game.revision, game.tag
            before = known.view(position_of(game), game.viewer_seat)
            request.only_changes = bool(before and before.viewer_seat)
            try:
                response = await self._connection.call(lambda c: Games(c).Submit, request)
            except Stale:
                now = await self._get(game.id, game.viewer_seat)
                if not now.HasField("turn") or now.turn != game.turn or _took_back(now, game):
                    raise
                game = now
            else:
                if before and response.HasField("changes"):
                    make_whole(response, before)
                known.add_move(request, response)
                return response

    @call
    async def preview(self, game: GameView, move: Move) -> pb.PreviewResponse:
        """Shows what a move would do, and changes nothing."""
        text, actions = _text_or_actions(move)
        request = pb.PreviewRequest(
            game_id=game.id, seat=game.viewer_seat, text=text, actions=actions
        )
        return await self._connection.call(lambda c: Games(c).Preview, request)

    @call
    async def placements(self, game: GameView) -> Sequence[pb.Placement]:
        """The plantings from your hand that would add to your best paths, the best first."""
        request = pb.ListPlacementsRequest(game_id=game.id, seat=game.viewer_seat)
        return (await self._connection.call(lambda c: Games(c).ListPlacements, request)).placements

    @call
    async def describe(self, game: GameView, time_zone: str = "") -> pb.DescribeGameResponse:
        """The game's events and terms as English sentences. Times are in UTC, or that IANA zone."""
        request = pb.DescribeGameRequest(
            game_id=game.id, seat=game.viewer_seat, time_zone=time_zone
        )
        return await self._connection.call(lambda c: Games(c).DescribeGame, request)

    @call
    async def resign(
        self,
        game_id: str,
        *,
        seat: int = 0,
        only_before_deal: bool = False,
        reason: DeclineReason.ValueType = DECLINE_REASON_UNSPECIFIED,
    ) -> GameView:
        """Leaves a game. With `only_before_deal` it can only decline, for a `reason`, or cancel."""
        request = pb.ResignRequest(
            game_id=game_id,
            request_id=new_request_id(),
            seat=seat,
            only_before_deal=only_before_deal,
            reason=reason,
        )
        return (await self._connection.call(lambda c: Games(c).Resign, request)).game

    @call
    async def call_off(self, game_id: str, *, play_on: bool = False) -> GameView:
        """Offers, or agrees, to end a game with no result. `play_on` declines or withdraws that."""
        request = pb.CallOffRequest(game_id=game_id, request_id=new_request_id(), play_on=play_on)
        return (await self._connection.call(lambda c: Games(c).CallOff, request)).game

    @call
    async def take_back(self, game: GameView | str, *, decline: bool = False) -> GameView:
        """Asks to take your turn back, or agrees to another's request; or declines or withdraws.

        Given a view in place of an id, it raises Stale if a move was made or taken back since.
        """
        request = pb.TakeBackRequest(request_id=new_request_id(), decline=decline)
        if isinstance(game, str):
            request.game_id = game
        else:
            request.game_id, request.seen_revision, request.seen_tag = position_of(game)
        return (await self._connection.call(lambda c: Games(c).TakeBack, request)).game

    @call
    async def claim(self, game_id: str) -> GameView:
        """Times out the opponent whose deadline has passed."""
        request = pb.ClaimTimeoutRequest(game_id=game_id, request_id=new_request_id())
        return (await self._connection.call(lambda c: Games(c).ClaimTimeout, request)).game

    @call
    async def give_time(self, game_id: str, time: timedelta | None = None) -> GameView:
        """Moves an opponent's deadline later, by default by the length of a turn."""
        request = pb.GiveTimeRequest(
            game_id=game_id, request_id=new_request_id(), time=_duration(time)
        )
        return (await self._connection.call(lambda c: Games(c).GiveTime, request)).game

    @call
    async def rematch(self, game_id: str) -> GameView:
        """The game that follows one that has ended. `join` it, unless you have a seat in it."""
        request = pb.RematchRequest(game_id=game_id)
        return (await self._connection.call(lambda c: Games(c).Rematch, request)).game

    @call
    async def score(
        self, position: str, options: Options | None = None
    ) -> pb.ScorePositionResponse:
        """Scores a position given as text. It needs no account.

        Show the response's `warnings` to the user: each names a line that may have been misread.
        """
        request = pb.ScorePositionRequest(text=position, options=options)
        return await self._connection.call(lambda c: Games(c).ScorePosition, request)


def _took_back(now: GameView, before: GameView) -> bool:
    """After a takeback, the same turn and step can come again at another table."""
    return any(e.HasField("took_back") and e.revision > before.revision for e in now.recent_events)


def _text_or_actions(move: Move) -> tuple[str, Sequence[Action]]:
    if isinstance(move, str):
        return move, ()
    return "", [move] if isinstance(move, Action) else move


def _duration(time: timedelta | None) -> Duration | None:
    if time is None:
        return None
    duration = Duration()
    duration.FromTimedelta(time)
    return duration
