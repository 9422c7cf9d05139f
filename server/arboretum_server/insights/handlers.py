"""InsightService."""

from dataclasses import dataclass

from arboretum.text.language import phrase
from arboretum.v1 import insight_service_pb2 as pb
from arboretum_server import limits
from arboretum_server.api.calls import Call
from arboretum_server.insights.entries import GameList
from arboretum_server.insights.reading import InsightReader
from arboretum_server.policy import Policy
from arboretum_server.refusals import InvalidRequest
from arboretum_server.store.rates import Rates

_LISTS = {pb.InsightList.Value(f"INSIGHT_LIST_{each.name}"): each for each in GameList}


@dataclass
class InsightHandlers:
    reader: InsightReader
    rates: Rates
    policy: Policy

    async def get(self, _: pb.GetInsightsRequest, call: Call) -> pb.GetInsightsResponse:
        await self.rates.spend("costly", call.person.account)
        return pb.GetInsightsResponse(insights=await self.reader.insights(call.person))

    async def list(
        self, request: pb.ListInsightGamesRequest, call: Call
    ) -> pb.ListInsightGamesResponse:
        if request.list not in _LISTS:
            raise InvalidRequest(phrase("Say which list of games you want."), field="list")
        await self.rates.spend("costly", call.person.account)
        size = limits.page_size(self.policy, request.page_size)
        return await self.reader.games(call.person, _LISTS[request.list], size, request.page_token)
