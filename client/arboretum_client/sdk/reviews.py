"""Advice from the server's hard bot. Reached as `Client.reviews`."""

from collections.abc import AsyncGenerator, Iterable

from arboretum.v1 import review_service_pb2 as pb
from arboretum.v1.cards_pb2 import Action
from arboretum.v1.review_service_pb2_grpc import ReviewServiceStub as Stub
from arboretum_client.sdk.modes import Calls, Mode, call, series

_POLL_SECONDS = 0.5
_THINKING_SECONDS = 60


class Reviews(Calls[Mode]):
    """A `seat` of 0 is your own."""

    @call
    async def start(self, game_id: str, seat: int = 0) -> pb.Review:
        """Starts the review of a finished game unless it exists, and returns it as it stands."""
        return await self._start(game_id, seat)

    @call
    async def of_game(self, game_id: str) -> list[pb.Review]:
        """The reviews that anyone has started, finished or not. This starts none."""
        return await self._of_game(game_id)

    @series
    async def follow(self, game_id: str, seat: int = 0) -> AsyncGenerator[pb.Review, None]:
        """Starts the review, and yields it whenever it has got further. The last is finished."""
        review = await self._start(game_id, seat)
        yield review
        while not review.finished:
            await self._connection.transport.sleep(_POLL_SECONDS)
            found = [each for each in await self._of_game(game_id) if each.seat == review.seat]
            # A server that was restored from a backup has to be asked again.
            latest = found[0] if found else await self._start(game_id, review.seat)
            if latest != review:
                yield (review := latest)

    @call
    async def decision(
        self, game_id: str, revision: int, seat: int = 0, plant: Action.Plant | None = None
    ) -> pb.GetDecisionResponse:
        """A decision of a finished review, with its legal actions; after `plant`, the discards."""
        request = pb.GetDecisionRequest(game_id=game_id, seat=seat, revision=revision, plant=plant)
        return await self._connection.call(lambda c: Stub(c).GetDecision, request)

    @call
    async def judge(
        self, game_id: str, revision: int, actions: Iterable[Action] | str, seat: int = 0
    ) -> pb.JudgeMoveResponse:
        """How another move at that decision, as actions or as text, compares with the review's."""
        text, move = (actions, ()) if isinstance(actions, str) else ("", actions)
        request = pb.JudgeMoveRequest(
            game_id=game_id, seat=seat, revision=revision, actions=move, text=text
        )
        return await self._connection.call(
            lambda c: Stub(c).JudgeMove, request, seconds=_THINKING_SECONDS
        )

    @call
    async def hint(self, game_id: str, seat: int = 0) -> pb.Hint:
        """What hard would do now, and why. Every other seat must be a server's bot or your own."""
        request = pb.GetHintRequest(game_id=game_id, seat=seat)
        answer = self._connection.call(
            lambda c: Stub(c).GetHint, request, seconds=_THINKING_SECONDS
        )
        return (await answer).hint

    async def _start(self, game_id: str, seat: int) -> pb.Review:
        request = pb.StartReviewRequest(game_id=game_id, seat=seat)
        return (await self._connection.call(lambda c: Stub(c).StartReview, request)).review

    async def _of_game(self, game_id: str) -> list[pb.Review]:
        request = pb.ListReviewsRequest(game_id=game_id)
        return list((await self._connection.call(lambda c: Stub(c).ListReviews, request)).reviews)
