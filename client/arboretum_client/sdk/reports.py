"""Telling whoever runs the server about a game. Reached as `Client.reports`."""

from arboretum.v1 import report_service_pb2 as pb
from arboretum.v1.report_service_pb2_grpc import ReportServiceStub as Stub
from arboretum_client.sdk.connection import new_request_id
from arboretum_client.sdk.modes import Calls, Mode, call


class Reports(Calls[Mode]):
    @call
    async def send(self, game_id: str, reason: str = "", about: str = "") -> pb.ReportGameResponse:
        """Sends the operator a game, with a copy of its chat. `about` names one of its players."""
        request = pb.ReportGameRequest(
            game_id=game_id, request_id=new_request_id(), reason=reason, about=about
        )
        return await self._connection.call(lambda c: Stub(c).ReportGame, request)
