"""Last turns to win. Reached as `Client.puzzles`. An open server needs no account for them."""

from collections.abc import Sequence

from arboretum.v1 import puzzle_service_pb2 as pb
from arboretum.v1.cards_pb2 import Action
from arboretum.v1.puzzle_service_pb2_grpc import PuzzleServiceStub as Stub
from arboretum_client.sdk.modes import Calls, Mode, call


class Puzzles(Calls[Mode]):
    @call
    async def get(self, number: int = 0, *, after_pile: int = 0) -> pb.GetPuzzleResponse:
        """By default today's. `after_pile` shows it after the draw from that seat's pile."""
        request = pb.GetPuzzleRequest(number=number, after_pile=after_pile)
        return await self._connection.call(lambda c: Stub(c).GetPuzzle, request)

    @call
    async def next(
        self, after: int = 0, theme: pb.PuzzleTheme.ValueType = pb.PUZZLE_THEME_UNSPECIFIED
    ) -> pb.GetPuzzleResponse:
        """The next in order, or with an account the next that suits it."""
        request = pb.GetPuzzleRequest(number=after, next=True, theme=theme)
        return await self._connection.call(lambda c: Stub(c).GetPuzzle, request)

    @call
    async def attempt(self, number: int, move: str | Sequence[Action]) -> pb.TryPuzzleResponse:
        """Plays the rest of the turn, given as actions or as text."""
        text, actions = (move, ()) if isinstance(move, str) else ("", move)
        request = pb.TryPuzzleRequest(number=number, text=text, actions=actions)
        return await self._connection.call(lambda c: Stub(c).TryPuzzle, request)

    @call
    async def give_up(self, number: int) -> pb.TryPuzzleResponse:
        """Shows a solution. The puzzle then no longer counts as solved, unless it already does."""
        request = pb.TryPuzzleRequest(number=number, give_up=True)
        return await self._connection.call(lambda c: Stub(c).TryPuzzle, request)
