"""GameService."""

from collections.abc import AsyncIterator
from contextlib import aclosing
from dataclasses import dataclass

from arboretum.v1 import game_service_pb2 as pb
from arboretum.v1.game_pb2 import GameSummary, GameView, Need
from arboretum_server.accounts.presence import Presence
from arboretum_server.api.calls import Call
from arboretum_server.api.handlers import requests, streams
from arboretum_server.games import (
    ChatCursor,
    Games,
    Page,
    StreamOptions,
    Submission,
    score_for,
    with_offline_bots,
)
from arboretum_server.notifications import GuestInvitations, move_id
from arboretum_server.rules.setup import Person
from arboretum_server.store.entries import StreamPosition
from arboretum_server.store.rates import Rates
from arboretum_server.views import cards, scores, summaries
from arboretum_server.views.game import game_view
from arboretum_server.views.updates import Update


@dataclass
class GameHandlers:
    games: Games
    inviting: GuestInvitations
    rates: Rates
    presence: Presence

    async def create(self, request: pb.CreateGameRequest, call: Call) -> pb.CreateGameResponse:
        options = requests.game_options(request)
        update = await self.games.creation.create(call.person, request.request_id, options)
        return pb.CreateGameResponse(game=await self._with_offline_bots(update))

    async def join(self, request: pb.JoinGameRequest, call: Call) -> pb.JoinGameResponse:
        value, seat = request.random_value, request.seat or None
        invitation = self.games.invitations.read(request.invitation) if request.invitation else None
        update = await self.games.seating.join(
            call.person, request.game_id, request.request_id, value, seat, invitation
        )
        if invitation and invitation.seat:
            await self.inviting.settle(request.game_id)  # A job would too, but a moment later.
        return pb.JoinGameResponse(game=await self._with_offline_bots(update))

    async def rematch(self, request: pb.RematchRequest, call: Call) -> pb.RematchResponse:
        update = await self.games.rematches.rematch(call.person, request.game_id)
        return pb.RematchResponse(game=await self._with_offline_bots(update))

    async def list(self, request: pb.ListGamesRequest, call: Call) -> pb.ListGamesResponse:
        query = requests.query(request)
        page = await self.games.listing.list_games(call.person, query, call.caller.only_game)
        return pb.ListGamesResponse(
            games=_listed(page, call.person),
            next_page_token=page.next_token,
            total_size=page.total,
            waiting_size=page.waiting,
            needs_size=page.needed,
            league_invitations=[
                pb.ListGamesResponse.LeagueInvitation(league_id=each.league_id, name=each.name)
                for each in page.league_invitations
            ],
        )

    async def get(self, request: pb.GetGameRequest, call: Call) -> pb.GetGameResponse:
        update = await self.games.moves.look(call.person, request.game_id, request.seat or None)
        return pb.GetGameResponse(game=await self._with_offline_bots(update))

    async def submit(self, request: pb.SubmitRequest, call: Call) -> bytes:
        expected = StreamPosition(request.expected_revision, request.expected_tag)
        seat, move = request.seat or None, requests.move(request)
        stream = requests.stream_id(request.stream_id)
        link = call.turn_link
        request_id = move_id(link, request.request_id) if link else request.request_id
        submission = Submission(
            request.game_id, request_id, seat, expected, move, stream, request.only_changes
        )
        return streams.of_move(await self.games.moves.submit(call.person, submission))

    async def preview(self, request: pb.PreviewRequest, call: Call) -> pb.PreviewResponse:
        seat, move = request.seat or None, requests.move(request)
        update, actions = await self.games.moves.preview(call.person, request.game_id, seat, move)
        return pb.PreviewResponse(game=game_view(update), actions=map(cards.action, actions))

    async def resign(self, request: pb.ResignRequest, call: Call) -> pb.ResignResponse:
        seat, early = request.seat or None, request.only_before_deal
        update = await self.games.seating.resign(
            call.person,
            request.game_id,
            request.request_id,
            seat,
            only_before_deal=early,
            reason=requests.decline_reason(request),
        )
        return pb.ResignResponse(game=game_view(update))

    async def call_off(self, request: pb.CallOffRequest, call: Call) -> pb.CallOffResponse:
        update = await self.games.endings.call_off(
            call.person, request.game_id, request.request_id, wanted=not request.play_on
        )
        return pb.CallOffResponse(game=game_view(update))

    async def take_back(self, request: pb.TakeBackRequest, call: Call) -> pb.TakeBackResponse:
        seen = StreamPosition(request.seen_revision, request.seen_tag)
        update = await self.games.takebacks.take_back(
            call.person, request.game_id, request.request_id, not request.decline, seen
        )
        return pb.TakeBackResponse(game=game_view(update))

    async def claim(self, request: pb.ClaimTimeoutRequest, call: Call) -> pb.ClaimTimeoutResponse:
        update = await self.games.timeouts.claim(call.person, request.game_id, request.request_id)
        return pb.ClaimTimeoutResponse(game=game_view(update))

    async def give_time(self, request: pb.GiveTimeRequest, call: Call) -> pb.GiveTimeResponse:
        time = requests.length(request.time) if request.HasField("time") else None
        update = await self.games.timeouts.give_time(
            call.person, request.game_id, request.request_id, time
        )
        return pb.GiveTimeResponse(game=game_view(update))

    async def watch(
        self, request: pb.WatchGameRequest, call: Call
    ) -> AsyncIterator[pb.WatchGameResponse | bytes]:
        seat, options = request.seat or None, _options(request)
        cursor = StreamPosition(request.after_revision, request.after_tag)
        chat = ChatCursor(request.after_message, request.after_message_tag)
        heard = chat if request.HasField("after_message") else None
        items = self.games.watchers.watch(
            call.caller, request.game_id, seat, cursor, heard, options
        )
        async with aclosing(items):
            async for item in items:
                yield streams.of_one(item)

    async def watch_all(
        self, request: pb.WatchGamesRequest, call: Call
    ) -> AsyncIterator[pb.WatchGamesResponse | bytes]:
        cursors, options = (
            requests.cursors(request),
            _options(request)._replace(needs=request.needs, bot=requests.bot_presence(request)),
        )
        items = self.games.watchers.watch_all(call.caller, cursors, request.from_start, options)
        async with aclosing(items):
            async for item in items:
                yield streams.of_all(item)

    async def score(self, request: pb.ScorePositionRequest, call: Call) -> pb.ScorePositionResponse:
        options = requests.options(request.options)
        scored = await score_for(self.rates, call.address, request.text, options)
        result = scores.result(scored.result, scored.names)
        return pb.ScorePositionResponse(
            players=result.players, tie_break=result.tie_break, warnings=scored.warnings
        )

    async def _with_offline_bots(self, update: Update) -> GameView:
        return game_view(await with_offline_bots(update, self.presence))


def _listed(page: Page, caller: Person) -> list[GameSummary]:
    games = [
        summaries.summary(game, caller, page.names, hinted=game.game_id in page.hinted)
        for game in page.summaries
    ]
    for game in games:
        if row := page.rows.get(game.id):
            game.needs.extend(Need.Value(f"NEED_{need.name}") for need in row.needs)
            game.unread_messages = row.unread
        if boards := page.boards.get(game.id):
            summaries.add_boards(game, boards)
    return games


def _options(request: pb.WatchGameRequest | pb.WatchGamesRequest) -> StreamOptions:
    return StreamOptions(requests.stream_id(request.stream_id), request.only_changes)
