"""What your own games add up to. Reached as `Client.insights`."""

from collections.abc import AsyncGenerator

from arboretum.v1 import insight_service_pb2 as pb
from arboretum.v1.insight_service_pb2_grpc import InsightServiceStub as Stub
from arboretum_client.sdk.modes import Calls, Mode, call, series


class Insights(Calls[Mode]):
    @call
    async def get(self) -> pb.Insights:
        """Your losses, unscored points and records. This starts no review."""
        request = pb.GetInsightsRequest()
        return (await self._connection.call(lambda c: Stub(c).GetInsights, request)).insights

    @series
    async def games(self, which: pb.InsightList.ValueType) -> AsyncGenerator[pb.InsightGame, None]:
        """The games behind a figure, or those with a mistake to try again with `reviews.judge`."""
        request = pb.ListInsightGamesRequest(list=which)
        async for page in self._connection.pages(lambda c: Stub(c).ListInsightGames, request):
            for game in page.games:
                yield game
