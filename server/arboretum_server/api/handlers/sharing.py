"""The calls of ReplayService that give a whole game at once, and the links that open one."""

import asyncio
from dataclasses import dataclass

from arboretum.record.model import RecordError
from arboretum.record.proof import verify
from arboretum.record.reading import read
from arboretum.v1 import records_pb2
from arboretum.v1 import replay_service_pb2 as pb
from arboretum.v1.replays_pb2 import Replay
from arboretum.v1.setup_pb2 import Player
from arboretum_server.api.calls import Call
from arboretum_server.api.handlers.reviews import review_message
from arboretum_server.bots.reviews.queries import ReviewQueries
from arboretum_server.games import WHOLE_GAME_COST, Records, ReplayLinks, Replays, viewers_of_past
from arboretum_server.links import Links
from arboretum_server.rules.setup import Person
from arboretum_server.store.games.ids import read_game_id
from arboretum_server.store.games.log import Log
from arboretum_server.views import replays, steps
from arboretum_server.views.updates import Views

_NOBODY = Person("")


@dataclass
class SharingHandlers:
    replays: Replays
    replay_links: ReplayLinks
    records: Records
    reviews: ReviewQueries
    views: Views
    links: Links

    async def get_replay(self, request: pb.GetReplayRequest, call: Call) -> pb.GetReplayResponse:
        source = request.source
        if source.HasField("record"):
            log, _ = await self.replays.open_record(
                call.address, source.record, None, WHOLE_GAME_COST
            )
            replay = await self._replay(log, _NOBODY)
            replay.ClearField("record")
            replay.record_text = source.record
            replay.verification.CopyFrom(_verification(source.record))
        else:
            log, _ = await self.replays.open_game(
                call.person, source.game_id, None, WHOLE_GAME_COST
            )
            commenter = call.person if request.with_comments else None
            replay = await self._replay(log, call.person, commenter)
        return pb.GetReplayResponse(replay=replay)

    async def get_shared_replay(
        self, request: pb.GetSharedReplayRequest, call: Call
    ) -> pb.GetSharedReplayResponse:
        log, commenter = await self.replay_links.open(
            call.visitor, call.address, request.game_id, request.secret
        )
        return pb.GetSharedReplayResponse(replay=await self._replay(log, _NOBODY, commenter))

    async def get_link(
        self, request: pb.GetReplayLinkRequest, call: Call
    ) -> pb.GetReplayLinkResponse:
        secret = await self.replay_links.get(
            call.person, request.game_id, with_comments=request.with_comments
        )
        link = None if secret is None else self._link(request.game_id, secret)
        return pb.GetReplayLinkResponse(link=link)

    async def create_link(
        self, request: pb.CreateReplayLinkRequest, call: Call
    ) -> pb.CreateReplayLinkResponse:
        secret = await self.replay_links.create(
            call.person, request.game_id, with_comments=request.with_comments
        )
        return pb.CreateReplayLinkResponse(link=self._link(request.game_id, secret))

    async def withdraw_link(
        self, request: pb.WithdrawReplayLinkRequest, call: Call
    ) -> pb.WithdrawReplayLinkResponse:
        await self.replay_links.withdraw(
            call.person, request.game_id, with_comments=request.with_comments
        )
        return pb.WithdrawReplayLinkResponse()

    def _link(self, game_id: str, secret: str) -> pb.ReplayLink:
        return pb.ReplayLink(url=self.links.replay(read_game_id(game_id), secret), secret=secret)

    async def _replay(self, log: Log, person: Person, commenter: Person | None = None) -> Replay:
        viewers, names = viewers_of_past(log.game, person), await self.views.names_of(log.named)
        replay = steps.heading(log, viewers, names)
        for step in steps.steps(log, viewers, names):
            replay.steps.append(step)
            await asyncio.sleep(0)  # A long game would otherwise hold up other players' moves.
        comments = await self.records.turn_comments(log.game_id, commenter) if commenter else {}
        replay.comments.extend(replays.comment_messages(comments))
        if commenter:
            name = (await self.views.names_of([commenter]))[commenter].name
            replay.commenter.CopyFrom(Player(name=name, account_id=commenter.account))
        whole, text = await self.records.export_log(log, person, comments)
        record = replays.record(whole)
        if record.HasField("start_time"):
            replay.start_time.CopyFrom(record.start_time)
        if log.game.result:
            replay.record_text = text
            replay.record.CopyFrom(record)
        reviews = await self.reviews.of_log(log) if log.game_id else []
        replay.reviews.extend(review_message(each) for each in reviews if each.finished)
        return replay


def _verification(text: str) -> records_pb2.Verification:
    try:
        why = verify(read(text))
    except RecordError as error:
        failed = records_pb2.VERDICT_FAILED
        return records_pb2.Verification(verdict=failed, reason=str(error.why), line=error.line)
    verdict = records_pb2.VERDICT_UNPROVABLE if why else records_pb2.VERDICT_FAIR
    return records_pb2.Verification(verdict=verdict, reason=why or "")
