"""The calls of LeagueService that change a league."""

from dataclasses import dataclass

from arboretum.text.language import phrase
from arboretum.v1 import league_service_pb2 as pb
from arboretum.v1.leagues_pb2 import LEAGUE_FORMAT_UNSPECIFIED, League, LeagueSettings
from arboretum_server import limits
from arboretum_server.access.leagues import Viewer
from arboretum_server.api.calls import Call
from arboretum_server.api.handlers import requests
from arboretum_server.leagues.api.showing import LeagueViews
from arboretum_server.leagues.api.views import FORMATS
from arboretum_server.leagues.entries import Entries
from arboretum_server.leagues.log import LeagueLog
from arboretum_server.leagues.organising import Changes, OrganiserCommands
from arboretum_server.leagues.rules.events import Corrected, Extended
from arboretum_server.leagues.rules.settings import (
    MOST_GAMES_AT_ONCE,
    MOST_ROUNDS,
    Format,
    Settings,
)
from arboretum_server.policy import SECOND
from arboretum_server.refusals import InvalidRequest
from arboretum_server.rules.cards import PLAYER_COUNTS
from arboretum_server.rules.setup import EXTRA_TURNS

_FORMATS = {number: kind for kind, number in FORMATS.items()}
_FORMATS[LEAGUE_FORMAT_UNSPECIFIED] = Format.ROUND_ROBIN


@dataclass
class LeagueHandlers:
    entries: Entries
    organising: OrganiserCommands
    showing: LeagueViews

    async def create(self, request: pb.CreateLeagueRequest, call: Call) -> pb.CreateLeagueResponse:
        wanted = Changes(request.name, request.about, _settings(request.settings), _start(request))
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
        log = await self.organising.update(
            call.person, request.league_id, request.request_id, wanted
        )
        return pb.UpdateLeagueResponse(league=await self._league(log, call))

    async def join(self, request: pb.JoinLeagueRequest, call: Call) -> pb.JoinLeagueResponse:
        league_id, secret = request.league_id, request.secret
        log = await self.entries.join(call.person, league_id, request.request_id, secret)
        return pb.JoinLeagueResponse(league=await self._league(log, call, secret))

    async def leave(self, request: pb.LeaveLeagueRequest, call: Call) -> pb.LeaveLeagueResponse:
        log = await self.entries.leave(call.person, request.league_id, request.request_id)
        return pb.LeaveLeagueResponse(league=await self._league(log, call))

    async def invite(
        self, request: pb.InviteToLeagueRequest, call: Call
    ) -> pb.InviteToLeagueResponse:
        names = list(request.names)
        log = await self.organising.invite(
            call.person, request.league_id, request.request_id, names
        )
        return pb.InviteToLeagueResponse(league=await self._league(log, call))

    async def replace_link(
        self, request: pb.ReplaceLeagueLinkRequest, call: Call
    ) -> pb.ReplaceLeagueLinkResponse:
        log = await self.organising.replace_link(call.person, request.league_id, request.request_id)
        return pb.ReplaceLeagueLinkResponse(league=await self._league(log, call))

    async def start(self, request: pb.StartLeagueRequest, call: Call) -> pb.StartLeagueResponse:
        log = await self.organising.start(call.person, request.league_id, request.request_id)
        return pb.StartLeagueResponse(league=await self._league(log, call))

    async def remove(
        self, request: pb.RemoveLeaguePlayerRequest, call: Call
    ) -> pb.RemoveLeaguePlayerResponse:
        log = await self.organising.remove(
            call.person, request.league_id, request.request_id, request.player, request.reason
        )
        return pb.RemoveLeaguePlayerResponse(league=await self._league(log, call))

    async def extend(
        self, request: pb.ExtendLeagueDeadlineRequest, call: Call
    ) -> pb.ExtendLeagueDeadlineResponse:
        time = requests.length(request.time) if request.HasField("time") else 0
        extension = Extended(request.pairing, time, request.reason)
        log = await self.organising.extend(
            call.person, request.league_id, request.request_id, extension
        )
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
        log = await self.organising.cancel(
            call.person, request.league_id, request.request_id, request.reason
        )
        return pb.CancelLeagueResponse(league=await self._league(log, call))

    async def next_season(
        self, request: pb.CreateNextSeasonRequest, call: Call
    ) -> pb.CreateNextSeasonResponse:
        log = await self.organising.next_season(
            call.person, request.league_id, _changes(request), start=request.start
        )
        return pb.CreateNextSeasonResponse(league=await self._league(log, call))

    async def _league(self, log: LeagueLog, call: Call, secret: str = "") -> League:
        return await self.showing.league(log, Viewer(call.person, secret, not call.caller.scope))


def _changes(request: pb.UpdateLeagueRequest | pb.CreateNextSeasonRequest) -> Changes:
    return Changes(
        request.name if request.HasField("name") else None,
        request.about if request.HasField("about") else None,
        _settings(request.settings) if request.HasField("settings") else None,
        _start(request),
    )


def _start(
    request: pb.CreateLeagueRequest | pb.UpdateLeagueRequest | pb.CreateNextSeasonRequest,
) -> int | None:
    """The first moment of 1970 is as past as any other, and doesn't mean "none"."""
    return request.start_time.seconds * SECOND or -1 if request.HasField("start_time") else None


def _settings(m: LeagueSettings) -> Settings:
    usual, kind = (
        Settings(),
        requests.known(_FORMATS, m.format, phrase("This server has no such format of league.")),
    )
    if m.table_size not in (0, *PLAYER_COUNTS):
        raise InvalidRequest(
            phrase("A league's tables seat 2, 3 or 4 players."), field="table_size"
        )
    if kind is Format.SWISS and (m.double_round_robin or m.games_at_once > 1):
        why = phrase(
            "A Swiss league plays one round at a time, so it can't be double or have games at once."
        )
        raise InvalidRequest(why, field="format")
    if kind is Format.ROUND_ROBIN and m.rounds:
        why = phrase(
            "A round robin's rounds follow from its players. Only a Swiss league can choose."
        )
        raise InvalidRequest(why, field="rounds")
    if m.rounds > MOST_ROUNDS:
        raise InvalidRequest(
            phrase("A Swiss league has at most {most} rounds.", most=MOST_ROUNDS), field="rounds"
        )
    if m.games_at_once > MOST_GAMES_AT_ONCE:
        why = phrase("A player can be given at most {most} games at once.", most=MOST_GAMES_AT_ONCE)
        raise InvalidRequest(why, field="games_at_once")
    vacation = m.vacation_limit.seconds * SECOND
    if not 0 <= vacation <= limits.LONGEST_CLOCK:
        raise InvalidRequest(
            phrase("The limit on vacations is 0 to 365 days."), field="vacation_limit"
        )
    extra_time = m.extra_time.seconds * SECOND
    if not 0 <= extra_time <= EXTRA_TURNS * limits.LONGEST_CLOCK:
        raise InvalidRequest(
            phrase("The limit on extra time is 0 to 1,095 days."), field="extra_time"
        )
    per_turn = requests.length(m.clock.per_turn) if m.clock.HasField("per_turn") else usual.per_turn
    return Settings(
        format=kind,
        table_size=m.table_size or usual.table_size,
        double=m.double_round_robin,
        rounds=m.rounds,
        games_at_once=m.games_at_once or usual.games_at_once,
        per_turn=per_turn,
        options=requests.options(m.options),
        rated=m.rated,
        private=m.private,
        time_to_accept=requests.length(m.time_to_accept)
        if m.HasField("time_to_accept")
        else per_turn,
        vacation_limit=vacation if m.HasField("vacation_limit") else usual.vacation_limit,
        takebacks=m.takebacks,
        skips_weekends=m.clock.skip_weekends,
        extra_time=extra_time if m.HasField("extra_time") else EXTRA_TURNS * per_turn,
    )
