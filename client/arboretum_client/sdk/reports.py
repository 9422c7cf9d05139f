"""Telling the operator about a game, a league or a profile. Reached as `Client.reports`."""

from arboretum.v1 import report_service_pb2 as pb
from arboretum.v1.report_service_pb2_grpc import ReportServiceStub as Stub
from arboretum_client.sdk.connection import new_request_id
from arboretum_client.sdk.modes import Calls, Mode, call


class Reports(Calls[Mode]):
    @call
    async def send(
        self,
        game_id: str = "",
        reason: str = "",
        about: str = "",
        *,
        league_id: str = "",
        secret: str = "",
    ) -> pb.ReportGameResponse:
        """Sends the operator a game, with a copy of its chat. `about` names one of its players.

        With `league_id` in place of a game it sends a league. With neither, `about`'s profile.
        """
        request = pb.ReportGameRequest(
            game_id=game_id,
            request_id=new_request_id(),
            reason=reason,
            about=about,
            league_id=league_id,
            secret=secret,
        )
        return await self._connection.call(lambda c: Stub(c).ReportGame, request)
