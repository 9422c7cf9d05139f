"""ReplayService."""

from collections.abc import AsyncGenerator
from contextlib import aclosing
from dataclasses import dataclass

from arboretum.v1 import replay_service_pb2 as pb
from arboretum_server.api.calls import Call
from arboretum_server.api.handlers import requests
from arboretum_server.games import Forks, PublicGames, Records, Replays
from arboretum_server.rules.sight import Viewer
from arboretum_server.store.games.log import Log
from arboretum_server.views import events, replays
from arboretum_server.views.game import game_view


@dataclass
class ReplayHandlers:
    replays: Replays
    records: Records
    public_games: PublicGames
    forks: Forks

    async def get_frame(self, request: pb.GetFrameRequest, call: Call) -> pb.GetFrameResponse:
        log, viewer = await self._open(request.source, request.viewpoint, call)
        if request.HasField("revision"):
            frame = await self.replays.frame_at_revision(log, viewer, request.revision)
        else:
            turn = request.turn if request.HasField("turn") else None
            frame = await self.replays.frame_after_turn(log, viewer, turn)
        return pb.GetFrameResponse(frame=replays.frame(frame))

    async def list_frames(self, request: pb.ListFramesRequest, call: Call) -> pb.ListFramesResponse:
        log, viewer = await self._open(request.source, request.viewpoint, call)
        frames, token = await self.replays.frames(
            log, viewer, request.by_action, request.page_size, request.page_token
        )
        return pb.ListFramesResponse(frames=map(replays.frame, frames), next_page_token=token)

    async def list_events(self, request: pb.ListEventsRequest, call: Call) -> pb.ListEventsResponse:
        log, viewer = await self._open(request.source, request.viewpoint, call)
        update, token = await self.replays.page_of_events(
            log, viewer, request.page_size, request.page_token
        )
        return pb.ListEventsResponse(events=events.news(update), next_page_token=token)

    async def export(self, request: pb.ExportGameRequest, call: Call) -> pb.ExportGameResponse:
        whole, text = await self.records.export(
            call.person, request.game_id, with_comments=request.with_comments
        )
        return pb.ExportGameResponse(text=text, record=replays.record(whole))

    async def export_public(
        self, request: pb.ExportPublicGamesRequest, call: Call
    ) -> AsyncGenerator[pb.ExportPublicGamesResponse, None]:
        wanted, token = requests.public_filter(request), request.resume_token
        async with aclosing(self.public_games.export(call.caller, wanted, token)) as records:
            async for text, resume_token in records:
                yield pb.ExportPublicGamesResponse(text=text, resume_token=resume_token)

    async def get_examples(
        self, request: pb.GetExamplesRequest, call: Call
    ) -> pb.GetExamplesResponse:
        source, first_line = request.source, request.first_line or 1
        if source.HasField("record"):
            found = await self.records.examples_of_record(call.address, source.record, first_line)
        else:
            found = await self.records.examples_of_game(call.person, source.game_id)
        return pb.GetExamplesResponse(examples=found)

    async def import_game(self, request: pb.ImportGameRequest, call: Call) -> pb.ImportGameResponse:
        first_line, keep = request.first_line or 1, not request.validate_only
        update = await self.records.import_game(call.person, request.text, first_line, keep=keep)
        return pb.ImportGameResponse(game=game_view(update))

    async def delete_import(
        self, request: pb.DeleteImportRequest, call: Call
    ) -> pb.DeleteImportResponse:
        await self.records.delete_import(call.person, request.game_id)
        return pb.DeleteImportResponse()

    async def fork(self, request: pb.ForkGameRequest, call: Call) -> pb.ForkGameResponse:
        update = await self.forks.fork(call.person, request.request_id, requests.fork(request))
        return pb.ForkGameResponse(game=game_view(update))

    async def _open(
        self, source: pb.Source, viewpoint: pb.Viewpoint, call: Call
    ) -> tuple[Log, Viewer]:
        wanted = requests.viewpoint(viewpoint)
        if source.HasField("record"):
            return await self.replays.open_record(call.address, source.record, wanted)
        return await self.replays.open_game(call.person, source.game_id, wanted)
