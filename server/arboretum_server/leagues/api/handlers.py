"""The calls of LeagueService that change a league."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from typing import Protocol, TypeVarTuple

from arboretum.text.language import phrase
from arboretum.v1 import league_service_pb2 as pb
from arboretum.v1.leagues_pb2 import League
from arboretum_server import limits
from arboretum_server.access.leagues import Viewer
from arboretum_server.api.calls import Call
from arboretum_server.api.handlers import requests
from arboretum_server.leagues.api.settings import read_settings
from arboretum_server.leagues.api.showing import LeagueViews
from arboretum_server.leagues.entries import Entries
from arboretum_server.leagues.ladders import Ladders
from arboretum_server.leagues.log import LeagueLog
from arboretum_server.leagues.organising import Changes, OrganiserCommands
from arboretum_server.leagues.rules.events import Corrected, Extended
from arboretum_server.policy import SECOND
from arboretum_server.refusals import InvalidRequest
from arboretum_server.rules.setup import Person

_Ts = TypeVarTuple("_Ts")


class _Request(Protocol):
    league_id: str
    request_id: str


@dataclass
class LeagueHandlers:
    entries: Entries
    organising: OrganiserCommands
    ladders: Ladders
    showing: LeagueViews

    async def create(self, request: pb.CreateLeagueRequest, call: Call) -> pb.CreateLeagueResponse:
        wanted = Changes(
            request.name, request.about, read_settings(request.settings), _start(request)
        )
        log = await self.organising.create(call.person, request.request_id, wanted)
        return pb.CreateLeagueResponse(league=await self._league(log, call))

    async def update(self, request: pb.UpdateLeagueRequest, call: Call) -> pb.UpdateLeagueResponse:
        wanted = _changes(request)
        if request.no_start_time and wanted.start_at:
            raise InvalidRequest(
                phrase("Give either start_time or no_start_time."), field="start_time"
            )
        if request.no_start_time:
            wanted = wanted._replace(start_at=0)
        log = await self._act(self.organising.update, request, call, wanted)
        return pb.UpdateLeagueResponse(league=await self._league(log, call))

    async def join(self, request: pb.JoinLeagueRequest, call: Call) -> pb.JoinLeagueResponse:
        log = await self._act(self.entries.join, request, call, request.secret)
        return pb.JoinLeagueResponse(league=await self._league(log, call, request.secret))

    async def leave(self, request: pb.LeaveLeagueRequest, call: Call) -> pb.LeaveLeagueResponse:
        log = await self._act(self.entries.leave, request, call)
        return pb.LeaveLeagueResponse(league=await self._league(log, call))

    async def invite(
        self, request: pb.InviteToLeagueRequest, call: Call
    ) -> pb.InviteToLeagueResponse:
        log = await self._act(self.organising.invite, request, call, list(request.names))
        return pb.InviteToLeagueResponse(league=await self._league(log, call))

    async def replace_link(
        self, request: pb.ReplaceLeagueLinkRequest, call: Call
    ) -> pb.ReplaceLeagueLinkResponse:
        log = await self._act(self.organising.replace_link, request, call)
        return pb.ReplaceLeagueLinkResponse(league=await self._league(log, call))

    async def start(self, request: pb.StartLeagueRequest, call: Call) -> pb.StartLeagueResponse:
        log = await self._act(self.organising.start, request, call)
        return pb.StartLeagueResponse(league=await self._league(log, call))

    async def remove(
        self, request: pb.RemoveLeaguePlayerRequest, call: Call
    ) -> pb.RemoveLeaguePlayerResponse:
        log = await self._act(self.organising.remove, request, call, request.player, request.reason)
        return pb.RemoveLeaguePlayerResponse(league=await self._league(log, call))

    async def extend(
        self, request: pb.ExtendLeagueDeadlineRequest, call: Call
    ) -> pb.ExtendLeagueDeadlineResponse:
        time = requests.length(request.time) if request.HasField("time") else 0
        extension = Extended(request.pairing, time, request.reason)
        log = await self._act(self.organising.extend, request, call, extension)
        return pb.ExtendLeagueDeadlineResponse(league=await self._league(log, call))

    async def correct(
        self, request: pb.CorrectLeagueResultRequest, call: Call
    ) -> pb.CorrectLeagueResultResponse:
        limits.SEATS.check(request.ranks)
        if bool(request.ranks) + request.no_result + request.undo != 1:
            raise InvalidRequest(
                phrase("Give one of these: the players' ranks, no_result or undo."), field="ranks"
            )
        act = call.person, request.league_id, request.request_id
        if request.undo:
            log = await self.organising.undo_correction(*act, request.pairing, request.reason)
        else:
            correction = Corrected(request.pairing, tuple(request.ranks), request.reason)
            log = await self.organising.correct(*act, correction)
        response = pb.CorrectLeagueResultResponse(league=await self._league(log, call))
        named = [each for each in log.league.pairings if each.number == request.pairing]
        for message in await self.showing.pairings(log, named, Viewer(call.person)):
            response.pairing.CopyFrom(message)
        return response

    async def cancel(self, request: pb.CancelLeagueRequest, call: Call) -> pb.CancelLeagueResponse:
        log = await self._act(self.organising.cancel, request, call, request.reason)
        return pb.CancelLeagueResponse(league=await self._league(log, call))

    async def next_season(
        self, request: pb.CreateNextSeasonRequest, call: Call
    ) -> pb.CreateNextSeasonResponse:
        log = await self.organising.next_season(
            call.person, request.league_id, _changes(request), start=request.start
        )
        return pb.CreateNextSeasonResponse(league=await self._league(log, call))

    async def _act(
        self,
        command: Callable[[Person, str, str, *_Ts], Awaitable[LeagueLog]],
        request: _Request,
        call: Call,
        *args: *_Ts,
    ) -> LeagueLog:
        """Any season of a ladder stands for its current one."""
        return await self.ladders.in_current_season(
            request.league_id,
            lambda current: command(call.person, current, request.request_id, *args),
        )

    async def _league(self, log: LeagueLog, call: Call, secret: str = "") -> League:
        return await self.showing.league(log, Viewer(call.person, secret, not call.caller.scope))


def _changes(request: pb.UpdateLeagueRequest | pb.CreateNextSeasonRequest) -> Changes:
    return Changes(
        request.name if request.HasField("name") else None,
        request.about if request.HasField("about") else None,
        read_settings(request.settings) if request.HasField("settings") else None,
        _start(request),
    )


def _start(
    request: pb.CreateLeagueRequest | pb.UpdateLeagueRequest | pb.CreateNextSeasonRequest,
) -> int | None:
    """The first moment of 1970 is as past as any other, and doesn't mean "none"."""
    return request.start_time.seconds * SECOND or -1 if request.HasField("start_time") else None
