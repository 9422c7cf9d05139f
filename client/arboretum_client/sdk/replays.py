"""A game's past. Reached as `Client.replays`."""

from collections.abc import AsyncGenerator, Sequence
from contextlib import aclosing
from datetime import date

from arboretum.v1 import replay_service_pb2 as pb
from arboretum.v1.events_pb2 import Event
from arboretum.v1.game_pb2 import GameView
from arboretum.v1.records_pb2 import Example
from arboretum.v1.replay_service_pb2_grpc import ReplayServiceStub as Stub
from arboretum.v1.replays_pb2 import Replay
from arboretum_client.sdk.connection import new_request_id
from arboretum_client.sdk.errors import RateLimited, Unreachable, Untrusted
from arboretum_client.sdk.modes import Calls, Mode, call, series
from arboretum_client.sdk.streams import heartbeat_of

Source = str | pb.Source
"""A game's id, or `Source(record=text)`."""


class Replays(Calls[Mode]):
    """By default a finished game has every hand open, and a running one is as you see it.

    Your own comments are in a replay, a record or a link only if you ask `with_comments`.
    """

    @call
    async def frame(
        self,
        source: Source,
        viewpoint: pb.Viewpoint | None = None,
        *,
        turn: int | None = None,
        revision: int | None = None,
    ) -> pb.Frame:
        """The position after a turn or at a revision; by default, the last."""
        request = pb.GetFrameRequest(source=_source(source), viewpoint=viewpoint)
        if turn is not None:
            request.turn = turn
        if revision is not None:
            request.revision = revision
        return (await self._connection.call(lambda c: Stub(c).GetFrame, request)).frame

    @series
    async def frames(
        self, source: Source, viewpoint: pb.Viewpoint | None = None, *, by_action: bool = False
    ) -> AsyncGenerator[pb.Frame, None]:
        """The positions from the deal on: one for each turn, or for each event."""
        request = pb.ListFramesRequest(
            source=_source(source), viewpoint=viewpoint, by_action=by_action
        )
        async for page in self._connection.pages(lambda c: Stub(c).ListFrames, request):
            for frame in page.frames:
                yield frame

    @series
    async def events(
        self, source: Source, viewpoint: pb.Viewpoint | None = None
    ) -> AsyncGenerator[Event, None]:
        """Every event, from the first."""
        request = pb.ListEventsRequest(source=_source(source), viewpoint=viewpoint)
        async for page in self._connection.pages(lambda c: Stub(c).ListEvents, request):
            for event in page.events:
                yield event

    @call
    async def get(self, source: Source, *, with_comments: bool = False) -> Replay:
        """The whole game, from every viewpoint that you may take, with its finished reviews."""
        request = pb.GetReplayRequest(source=_source(source), with_comments=with_comments)
        return (await self._connection.call(lambda c: Stub(c).GetReplay, request)).replay

    @call
    async def get_shared(self, game_id: str, secret: str = "") -> Replay:
        """The same of a finished game, with no token. A private game needs a link's secret."""
        request = pb.GetSharedReplayRequest(game_id=game_id, secret=secret)
        return (await self._connection.call(lambda c: Stub(c).GetSharedReplay, request)).replay

    @call
    async def link(self, game_id: str, *, with_comments: bool = False) -> pb.ReplayLink | None:
        """What opens a finished game with no login. None for a private one until you make it."""
        request = pb.GetReplayLinkRequest(game_id=game_id, with_comments=with_comments)
        response = await self._connection.call(lambda c: Stub(c).GetReplayLink, request)
        return response.link if response.HasField("link") else None

    @call
    async def create_link(self, game_id: str, *, with_comments: bool = False) -> pb.ReplayLink:
        """Makes your link to a finished game, unless there is one."""
        request = pb.CreateReplayLinkRequest(game_id=game_id, with_comments=with_comments)
        return (await self._connection.call(lambda c: Stub(c).CreateReplayLink, request)).link

    @call
    async def withdraw_link(self, game_id: str, *, with_comments: bool = False) -> None:
        """Ends all your links to a private game, or in any game only the one with your comments."""
        request = pb.WithdrawReplayLinkRequest(game_id=game_id, with_comments=with_comments)
        await self._connection.call(lambda c: Stub(c).WithdrawReplayLink, request)

    @call
    async def export(self, game_id: str, *, with_comments: bool = False) -> pb.ExportGameResponse:
        """A game's record, as text and as data."""
        request = pb.ExportGameRequest(game_id=game_id, with_comments=with_comments)
        return await self._connection.paced(lambda c: Stub(c).ExportGame, request)

    @series
    async def export_public(
        self,
        *,
        player: str = "",
        players: int = 0,
        first_day: date | None = None,
        last_day: date | None = None,
        resume_token: str = "",
        with_progress: bool = False,
    ) -> AsyncGenerator[pb.ExportPublicGamesResponse, None]:
        """The record of each public finished game, once, across any break. The days are in UTC.

        To go on later, give the last game's `resume_token` with the same filters. `with_progress`
        adds messages with no text, whose tokens also spare a later export the games passed over.
        """
        request = pb.ExportPublicGamesRequest(
            player=player,
            players=players,
            first_day=first_day.isoformat() if first_day else "",
            last_day=last_day.isoformat() if last_day else "",
            resume_token=resume_token,
        )
        connection, backoff = self._connection, None
        while True:
            try:
                silence = 2 * await heartbeat_of(connection) + 1
                stream = connection.stream(lambda c: Stub(c).ExportPublicGames, request, silence)
                async with aclosing(stream):
                    async for message in stream:
                        request.resume_token, backoff = message.resume_token, None
                        if message.text or with_progress:
                            yield message
                return
            except RateLimited as error:
                await connection.transport.sleep(error.retry_after)
            except Unreachable as error:
                backoff = backoff or connection.backoff()
                await connection.recover(
                    error, iter(()) if isinstance(error, Untrusted) else backoff
                )

    @call
    async def examples(self, source: Source, *, first_line: int = 1) -> Sequence[Example]:
        """Each decision of a finished game: the view, the action that was taken and the result."""
        request = pb.GetExamplesRequest(source=_source(source), first_line=first_line)
        return (await self._connection.paced(lambda c: Stub(c).GetExamples, request)).examples

    @call
    async def import_game(
        self, text: str, *, validate_only: bool = False, first_line: int = 1
    ) -> GameView:
        """Checks a finished game's record, and stores the game. Errors count from `first_line`."""
        request = pb.ImportGameRequest(
            text=text, validate_only=validate_only, first_line=first_line
        )
        return (await self._connection.paced(lambda c: Stub(c).ImportGame, request)).game

    @call
    async def delete_import(self, game_id: str) -> None:
        """Deletes a game that you imported, with its reviews, links and comments. Forks stay."""
        request = pb.DeleteImportRequest(game_id=game_id)
        await self._connection.paced(lambda c: Stub(c).DeleteImport, request)

    @call
    async def fork(
        self,
        game_id: str,
        turn: int,
        seats: Sequence[pb.ForkGameRequest.Seat] = (),
        *,
        reshuffle: bool = False,
    ) -> GameView:
        """A new game that goes on after that turn. By default you have every seat."""
        request = pb.ForkGameRequest(
            game_id=game_id,
            request_id=new_request_id(),
            turn=turn,
            seats=seats,
            reshuffle=reshuffle,
        )
        return (await self._connection.call(lambda c: Stub(c).ForkGame, request)).game


def _source(source: Source) -> pb.Source:
    return pb.Source(game_id=source) if isinstance(source, str) else source
