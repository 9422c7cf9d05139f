"""Round robin and Swiss leagues. Reached as `Client.leagues`."""

import secrets
from collections.abc import AsyncGenerator, Sequence
from datetime import datetime, timedelta

from arboretum.v1 import league_service_pb2 as pb
from arboretum.v1.game_pb2 import GameView
from arboretum.v1.game_service_pb2 import JoinGameRequest
from arboretum.v1.game_service_pb2_grpc import GameServiceStub as Games
from arboretum.v1.league_service_pb2_grpc import LeagueServiceStub as Stub
from arboretum.v1.leagues_pb2 import (
    LEAGUE_PAIRING_STATE_INVITED,
    League,
    LeaguePairing,
    LeagueRecord,
    LeagueSettings,
)
from arboretum_client.sdk.connection import new_request_id
from arboretum_client.sdk.errors import Refused
from arboretum_client.sdk.modes import Calls, Mode, call, series

NO_LONGER_WAITS = ("ERROR_REASON_GAME_OVER", "ERROR_REASON_ALREADY_SEATED")
"""Why a pairing that was listed a moment ago may need no accepting."""


def to_accept(found: pb.GetLeagueResponse) -> list[LeaguePairing]:
    """The caller's pairings that wait for them to accept."""
    return [
        each
        for each in found.own_pairings
        if each.state == LEAGUE_PAIRING_STATE_INVITED
        and any(seat.mine and seat.awaited for seat in each.seats)
    ]


class Leagues(Calls[Mode]):
    """A `secret` is from a private league's link. Reading a public league needs no account."""

    @call
    async def create(
        self,
        name: str,
        settings: LeagueSettings | None = None,
        *,
        about: str = "",
        start_time: datetime | None = None,
    ) -> League:
        """Creates a league with you as its organiser. To play in it too, `join` it."""
        request = pb.CreateLeagueRequest(
            request_id=new_request_id(), name=name, settings=settings, about=about
        )
        if start_time:
            request.start_time.FromDatetime(start_time.astimezone())
        return (await self._connection.call(lambda c: Stub(c).CreateLeague, request)).league

    @call
    async def get(
        self,
        league_id: str,
        *,
        secret: str = "",
        cross_table: bool = False,
        past_seasons: bool = False,
    ) -> pb.GetLeagueResponse:
        """A league with its whole standings. If they move between two pages, it reads again."""
        while True:
            request = pb.GetLeagueRequest(
                league_id=league_id,
                secret=secret,
                cross_table=cross_table,
                past_seasons=past_seasons,
            )
            pages = [p async for p in self._connection.pages(lambda c: Stub(c).GetLeague, request)]
            whole = pages[0]
            whole.standings.extend(line for page in pages[1:] for line in page.standings)
            whole.ClearField("next_page_token")
            if len({line.player.account_id for line in whole.standings}) == whole.league.players:
                return whole

    @series
    async def list(
        self, shelf: pb.LeagueShelf.ValueType = pb.LEAGUE_SHELF_MINE
    ) -> AsyncGenerator[League, None]:
        """Your leagues, or the public ones, newest first."""
        request = pb.ListLeaguesRequest(shelf=shelf)
        async for page in self._connection.pages(lambda c: Stub(c).ListLeagues, request):
            for league in page.leagues:
                yield league

    @series
    async def pairings(
        self,
        league_id: str,
        *,
        secret: str = "",
        round: int = 0,
        player: str = "",
        only_open: bool = False,
    ) -> AsyncGenerator[LeaguePairing, None]:
        """In the order of their numbers. To accept one of yours, `Client.join` its `game_id`."""
        request = pb.ListLeaguePairingsRequest(
            league_id=league_id, secret=secret, round=round, player=player, only_open=only_open
        )
        async for page in self._connection.pages(lambda c: Stub(c).ListLeaguePairings, request):
            for pairing in page.pairings:
                yield pairing

    @series
    async def history(
        self, league_id: str, *, secret: str = ""
    ) -> AsyncGenerator[LeagueRecord, None]:
        """The organiser's acts, the withdrawals and the milestones, newest first."""
        request = pb.ListLeagueHistoryRequest(league_id=league_id, secret=secret)
        async for page in self._connection.pages(lambda c: Stub(c).ListLeagueHistory, request):
            for record in page.records:
                yield record

    @call
    async def export(self, league_id: str, *, secret: str = "") -> str:
        """The standings as CSV."""
        request = pb.ExportLeagueRequest(league_id=league_id, secret=secret)
        return (await self._connection.call(lambda c: Stub(c).ExportLeague, request)).csv

    @call
    async def join(self, league_id: str, *, secret: str = "") -> League:
        """Enters a league that hasn't started, or a ladder's next season.

        `secret` is from the link of one by invitation.
        """
        request = pb.JoinLeagueRequest(
            league_id=league_id, request_id=new_request_id(), secret=secret
        )
        return (await self._connection.call(lambda c: Stub(c).JoinLeague, request)).league

    @call
    async def accept_pairings(self, league_id: str) -> Sequence[GameView]:
        """Takes your seat in each of the league's games that waits for you, and gives those games.

        To check a shuffle later, `Client.join` that game instead, with a value that you have saved.
        """
        listing, games = pb.GetLeagueRequest(league_id=league_id, page_size=1), []
        for each in to_accept(await self._connection.call(lambda c: Stub(c).GetLeague, listing)):
            request = JoinGameRequest(
                game_id=each.game_id,
                request_id=new_request_id(),
                random_value=secrets.token_bytes(16),
            )
            try:
                joined = await self._connection.call(lambda c: Games(c).JoinGame, request)
                games.append(joined.game)
            except Refused as refusal:
                if refusal.reason not in NO_LONGER_WAITS:
                    raise
        return games

    @call
    async def leave(self, league_id: str) -> League:
        """After the start this is for good, and resigns your running games in the league."""
        request = pb.LeaveLeagueRequest(league_id=league_id, request_id=new_request_id())
        return (await self._connection.call(lambda c: Stub(c).LeaveLeague, request)).league

    @call
    async def invite(self, league_id: str, names: Sequence[str]) -> League:
        """This and the calls below are for the organiser."""
        request = pb.InviteToLeagueRequest(league_id=league_id, request_id=new_request_id())
        request.names.extend([names] if isinstance(names, str) else names)
        return (await self._connection.call(lambda c: Stub(c).InviteToLeague, request)).league

    @call
    async def update(
        self,
        league_id: str,
        settings: LeagueSettings | None = None,
        *,
        name: str | None = None,
        about: str | None = None,
        start_time: datetime | None = None,
        no_start_time: bool = False,
    ) -> League:
        """What is None stays. `settings` replace them all.

        Once it has started, only `about` and the settings' `repeat` can change.
        """
        request = pb.UpdateLeagueRequest(
            league_id=league_id,
            request_id=new_request_id(),
            name=name,
            about=about,
            settings=settings,
            no_start_time=no_start_time,
        )
        if start_time:
            request.start_time.FromDatetime(start_time.astimezone())
        return (await self._connection.call(lambda c: Stub(c).UpdateLeague, request)).league

    @call
    async def replace_link(self, league_id: str) -> League:
        """Gives a private league a new link. The old one stops working."""
        request = pb.ReplaceLeagueLinkRequest(league_id=league_id, request_id=new_request_id())
        return (await self._connection.call(lambda c: Stub(c).ReplaceLeagueLink, request)).league

    @call
    async def start(self, league_id: str) -> League:
        """Closes the entries, and makes the first pairings."""
        request = pb.StartLeagueRequest(league_id=league_id, request_id=new_request_id())
        return (await self._connection.call(lambda c: Stub(c).StartLeague, request)).league

    @call
    async def remove(self, league_id: str, player: str, reason: str = "") -> League:
        """Removes a player, whose remaining pairings become walkovers. It replaces the link."""
        request = pb.RemoveLeaguePlayerRequest(
            league_id=league_id, request_id=new_request_id(), player=player, reason=reason
        )
        return (await self._connection.call(lambda c: Stub(c).RemoveLeaguePlayer, request)).league

    @call
    async def extend(
        self, league_id: str, pairing: int = 0, time: timedelta | None = None, reason: str = ""
    ) -> League:
        """Extends one pairing's deadline, or with 0 every open one. The usual time is a turn's."""
        request = pb.ExtendLeagueDeadlineRequest(
            league_id=league_id, request_id=new_request_id(), pairing=pairing, reason=reason
        )
        if time is not None:
            request.time.FromTimedelta(time)
        return (await self._connection.call(lambda c: Stub(c).ExtendLeagueDeadline, request)).league

    @call
    async def correct(
        self, league_id: str, pairing: int, ranks: Sequence[int] | None, reason: str = ""
    ) -> LeaguePairing:
        """Sets a rank for each of the pairing's seats, in their order. With None, nobody scores."""
        request = pb.CorrectLeagueResultRequest(
            league_id=league_id,
            request_id=new_request_id(),
            pairing=pairing,
            ranks=ranks,
            no_result=ranks is None,
            reason=reason,
        )
        return (await self._connection.call(lambda c: Stub(c).CorrectLeagueResult, request)).pairing

    @call
    async def undo_correction(
        self, league_id: str, pairing: int, reason: str = ""
    ) -> LeaguePairing:
        """The pairing is again what its game makes it, or is still to be played."""
        request = pb.CorrectLeagueResultRequest(
            league_id=league_id,
            request_id=new_request_id(),
            pairing=pairing,
            undo=True,
            reason=reason,
        )
        return (await self._connection.call(lambda c: Stub(c).CorrectLeagueResult, request)).pairing

    @call
    async def cancel(self, league_id: str, reason: str = "") -> League:
        """Stops the league, with no winner. Its running games go on."""
        request = pb.CancelLeagueRequest(
            league_id=league_id, request_id=new_request_id(), reason=reason
        )
        return (await self._connection.call(lambda c: Stub(c).CancelLeague, request)).league

    @call
    async def next_season(
        self,
        league_id: str,
        settings: LeagueSettings | None = None,
        *,
        start: bool = False,
        start_time: datetime | None = None,
    ) -> League:
        """Invites those who played to the end. With `start`, it starts once all have answered."""
        request = pb.CreateNextSeasonRequest(league_id=league_id, start=start, settings=settings)
        if start_time:
            request.start_time.FromDatetime(start_time.astimezone())
        return (await self._connection.call(lambda c: Stub(c).CreateNextSeason, request)).league
