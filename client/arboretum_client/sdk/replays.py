"""A game's past. Reached as `Client.replays`."""

from collections.abc import Iterator, Sequence

from arboretum.v1 import replay_service_pb2 as pb
from arboretum.v1.events_pb2 import Event
from arboretum.v1.game_pb2 import GameView
from arboretum.v1.replay_service_pb2_grpc import ReplayServiceStub as Stub
from arboretum_client.sdk.connection import Connection, new_request_id

Source = str | pb.Source
"""A game's id, or `Source(record=text)`."""


class Replays:
    """By default a finished game has every hand open, and a running one is as you see it."""

    def __init__(self, connection: Connection) -> None:
        self._connection = connection

    def frame(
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
        return self._connection.call(lambda c: Stub(c).GetFrame, request).frame

    def frames(
        self, source: Source, viewpoint: pb.Viewpoint | None = None, *, by_action: bool = False
    ) -> Iterator[pb.Frame]:
        request = pb.ListFramesRequest(
            source=_source(source), viewpoint=viewpoint, by_action=by_action
        )
        for page in self._connection.pages(lambda c: Stub(c).ListFrames, request):
            yield from page.frames

    def events(self, source: Source, viewpoint: pb.Viewpoint | None = None) -> Iterator[Event]:
        request = pb.ListEventsRequest(source=_source(source), viewpoint=viewpoint)
        for page in self._connection.pages(lambda c: Stub(c).ListEvents, request):
            yield from page.events

    def export(self, game_id: str) -> pb.ExportGameResponse:
        request = pb.ExportGameRequest(game_id=game_id)
        return self._connection.call(lambda c: Stub(c).ExportGame, request)

    def import_game(
        self, text: str, *, validate_only: bool = False, first_line: int = 1
    ) -> GameView:
        request = pb.ImportGameRequest(
            text=text, validate_only=validate_only, first_line=first_line
        )
        return self._connection.call(lambda c: Stub(c).ImportGame, request).game

    def fork(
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
        return self._connection.call(lambda c: Stub(c).ForkGame, request).game


def _source(source: Source) -> pb.Source:
    return pb.Source(game_id=source) if isinstance(source, str) else source
