"""The calls of LeagueService that only read."""

import re
from bisect import bisect_right
from collections.abc import AsyncIterator, Callable, Sequence
from dataclasses import dataclass
from typing import TypeVar

from arboretum.text.language import ENGLISH, phrase, speaking
from arboretum.v1 import league_service_pb2 as pb
from arboretum_server import limits
from arboretum_server.access.leagues import Viewer
from arboretum_server.accounts.blocks import has_blocked, reader_has_blocked
from arboretum_server.accounts.profiles import Profiles
from arboretum_server.api.calls import Call
from arboretum_server.api.handlers import requests
from arboretum_server.leagues import history
from arboretum_server.leagues.api import views
from arboretum_server.leagues.api.showing import LeagueViews
from arboretum_server.leagues.api.spreadsheet import standings_csv
from arboretum_server.leagues.entries import Entries
from arboretum_server.leagues.ids import read_league_id
from arboretum_server.leagues.lists import Lists, Shelf, public_shelf
from arboretum_server.leagues.log import LeagueLog
from arboretum_server.leagues.rules.league import Stage
from arboretum_server.policy import Policy
from arboretum_server.refusals import (
    NoSuchLeague,
    NotLoggedIn,
    wrong_page_token,
)
from arboretum_server.rules.setup import Person
from arboretum_server.store.rates import Rates

_T = TypeVar("_T")

_SHELVES = {pb.LeagueShelf.Value(f"LEAGUE_SHELF_{shelf.name}"): shelf for shelf in Shelf}
_SHELVES[pb.LEAGUE_SHELF_UNSPECIFIED] = Shelf.MINE
_LARGE = 10
"""How many costly calls a cross table, the past seasons or an export counts as."""
_PAST_SEASONS = 10
_PAST_PAIRINGS = 2_000
"""No further season is read once so many have been, since each takes its whole log."""


@dataclass
class LeagueQueries:
    entries: Entries
    lists: Lists
    showing: LeagueViews
    profiles: Profiles
    rates: Rates
    policy: Policy

    async def get(self, request: pb.GetLeagueRequest, call: Call) -> pb.GetLeagueResponse:
        cost = _LARGE if request.cross_table or request.past_seasons else 1
        log, viewer = await self._open(call, request.league_id, request.secret, cost)
        lines, settings = await log.standings(), log.league.settings
        size = request.page_size or self.policy.quota("page-size").most
        page, token = self._page(lines, lambda line: line.position, size, request.page_token)
        response = pb.GetLeagueResponse(
            league=await self.showing.league(log, viewer),
            standings=await self.showing.standings(log, page, viewer, cells=request.cross_table),
            next_page_token=token,
            tie_breaks=views.tie_breaks(log.league),
            scoring=views.scoring(settings),
            invited=await self.showing.invited(log, viewer),
        )
        if own := next((line for line in lines if line.person == viewer.person), None):
            [line] = await self.showing.standings(log, [own], viewer, cells=request.cross_table)
            response.own_standing.CopyFrom(line)
            games = [p for p in own.pairings if p.stage is Stage.OPEN and own.person in p.present]
            shown = await self.showing.pairings(log, games, viewer)
            response.own_pairings.extend(each for each in shown if each.game_id)
        if request.past_seasons:
            async for season in self._seasons_before(log, viewer):
                response.past_seasons.append(await self.showing.league(season, viewer))
        return response

    async def list(self, request: pb.ListLeaguesRequest, call: Call) -> pb.ListLeaguesResponse:
        shelf = requests.known(_SHELVES, request.shelf, phrase("This server has no such shelf."))
        viewer = await self._viewer(call, "", 1)
        if shelf is Shelf.MINE and not viewer.person:
            raise call.visitor.refusal or NotLoggedIn(phrase("Log in to list your own leagues."))
        size = limits.page_size(self.policy, request.page_size)
        logs, token = await self.lists.page(shelf, viewer.person, size, request.page_token)
        if shelf is not Shelf.MINE and viewer.person:
            logs = [log for log in logs if not await self._block_between(log, viewer.person)]
        leagues = [await self.showing.league(log, viewer) for log in logs]
        return pb.ListLeaguesResponse(leagues=leagues, next_page_token=token)

    async def pairings(
        self, request: pb.ListLeaguePairingsRequest, call: Call
    ) -> pb.ListLeaguePairingsResponse:
        log, viewer = await self._open(call, request.league_id, request.secret)
        player = request.player and await self.entries.among(log.league.players, request.player)
        found = [
            each
            for each in (log.league.open_pairings if request.only_open else log.league.pairings)
            if request.round in (0, each.round) and (not player or player in each.players)
        ]
        page, token = self._page(found, lambda p: p.number, request.page_size, request.page_token)
        return pb.ListLeaguePairingsResponse(
            pairings=await self.showing.pairings(log, page, viewer),
            next_page_token=token,
            total_size=len(found),
        )

    async def history(
        self, request: pb.ListLeagueHistoryRequest, call: Call
    ) -> pb.ListLeagueHistoryResponse:
        log, viewer = await self._open(call, request.league_id, request.secret)
        found = history.records(log)[::-1]
        page, token = self._page(
            found, lambda e: -e.revision, request.page_size, request.page_token
        )
        records = await self.showing.records(log, page, viewer)
        return pb.ListLeagueHistoryResponse(records=records, next_page_token=token)

    async def export(self, request: pb.ExportLeagueRequest, call: Call) -> pb.ExportLeagueResponse:
        log, _ = await self._open(call, request.league_id, request.secret, _LARGE)
        with speaking(ENGLISH):  # Programs read it, by its headings.
            lines, names = await log.standings(), await self.profiles.names_of(log.league.players)
        text = standings_csv(log.league, lines, names)
        return pb.ExportLeagueResponse(csv=text, file_name=f"league-{log.league_id}.csv")

    async def _seasons_before(self, log: LeagueLog, viewer: Viewer) -> AsyncIterator[LeagueLog]:
        pairings = 0
        for _ in range(_PAST_SEASONS):
            if not log.league.previous or pairings >= _PAST_PAIRINGS:
                return
            try:
                log = await self.entries.open_for(viewer, log.league.previous)
            except NoSuchLeague:
                return
            pairings += len(log.league.pairings)
            yield log

    async def _block_between(self, log: LeagueLog, person: Person) -> bool:
        """One that nobody can join is still listed for somebody whom its organiser has blocked."""
        organiser = log.league.organiser
        keeps_out = has_blocked(await self.profiles.accounts.recent(organiser), person)
        return reader_has_blocked(organiser) or (
            keeps_out and public_shelf(log.league) is Shelf.OPEN
        )

    async def _open(
        self, call: Call, league_id: str, secret: str, cost: int = 1
    ) -> tuple[LeagueLog, Viewer]:
        league_id, viewer = read_league_id(league_id), await self._viewer(call, secret, cost)
        try:
            return await self.entries.open_for(viewer, league_id), viewer
        except NoSuchLeague as none:
            raise call.visitor.refusal or none from None

    async def _viewer(self, call: Call, secret: str, cost: int) -> Viewer:
        person = call.visitor.person
        await self.rates.spend("costly", person.account if person else call.address, cost)
        return Viewer.of(call.visitor, secret)

    def _page(
        self, items: Sequence[_T], key: Callable[[_T], int], wanted: int, token: str
    ) -> tuple[Sequence[_T], str]:
        """The items are in the order of their keys, and a token is the last key that was sent."""
        if token and not re.fullmatch("-?[0-9]{1,9}", token):
            raise wrong_page_token()
        start = bisect_right(items, int(token), key=key) if token else 0
        end = start + limits.page_size(self.policy, wanted)
        return items[start:end], str(key(items[end - 1])) if end < len(items) else ""
