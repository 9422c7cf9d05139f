"""ReportService."""

from dataclasses import dataclass

from arboretum.text.language import phrase
from arboretum.v1 import report_service_pb2 as pb
from arboretum_server.api.calls import Call
from arboretum_server.moderation.reporting import PlayerReports
from arboretum_server.refusals import InvalidRequest
from arboretum_server.views.times import timestamp


@dataclass
class ReportHandlers:
    reporting: PlayerReports

    async def report(self, request: pb.ReportGameRequest, call: Call) -> pb.ReportGameResponse:
        said = request.request_id, request.reason, request.about
        if request.game_id and request.league_id:
            raise InvalidRequest(phrase("Report either a game or a league."), field="league_id")
        if request.game_id or not (request.league_id or request.about):
            report_id, report = await self.reporting.report(call.person, request.game_id, *said)
        else:
            report_id, report = await self.reporting.report_without_game(
                call.person, *said, request.league_id, request.secret
            )
        return pb.ReportGameResponse(
            report_id=report_id, time=timestamp(report.time), messages=report.messages
        )
