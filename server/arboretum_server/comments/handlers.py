"""CommentService."""

from dataclasses import dataclass

from arboretum.record.unicode import normalized
from arboretum.text.language import phrase
from arboretum.v1 import comment_service_pb2 as pb
from arboretum.v1.replays_pb2 import Comment
from arboretum_server import limits
from arboretum_server.access.games import load_for, require_commenter
from arboretum_server.accounts.deletions import Deletions
from arboretum_server.api.calls import Call
from arboretum_server.comments.repository import CommentStore
from arboretum_server.games import end_of_turn
from arboretum_server.rules.refusals import StillRunning
from arboretum_server.store.games.events import EventStore, no_such_game
from arboretum_server.store.rates import Rates
from arboretum_server.views.replays import comment_messages


@dataclass
class CommentHandlers:
    comments: CommentStore
    events: EventStore
    deletions: Deletions
    rates: Rates

    async def set(self, request: pb.SetCommentRequest, call: Call) -> pb.SetCommentResponse:
        person, turn, text = call.person, request.turn, _as_stored(request.text)
        await self.rates.spend("costly", person.account)
        log = await load_for(self.events, person, request.game_id)
        require_commenter(log.game, person)
        if not log.game.result:
            raise StillRunning(
                phrase("A game takes comments only when it has ended. Until then, keep notes.")
            )
        end_of_turn(log, turn)

        async def undo(_: object) -> None:
            await self.comments.set(log.game_id, person, turn, "")

        async def write() -> None:
            await self.comments.set(log.game_id, person, turn, text)
            if not await self.events.exists(log.game_id):  # An import, deleted meanwhile.
                await undo(person)
                raise no_such_game(log.game_id)

        await self.deletions.unless_deleted(person, write, undo)
        return pb.SetCommentResponse(comment=Comment(turn=turn, text=text))

    async def list(self, request: pb.ListCommentsRequest, call: Call) -> pb.ListCommentsResponse:
        log = await load_for(self.events, call.person, request.game_id)
        found = await self.comments.of(log.game_id, call.person)
        return pb.ListCommentsResponse(comments=comment_messages(found))


def _as_stored(typed: str) -> str:
    """In the form that a record keeps: one line, with its accents composed."""
    limits.COMMENT.check(typed)
    return " ".join(limits.COMMENT.text(normalized("NFC", typed)).split())
