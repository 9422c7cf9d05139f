"""Your own comments on the turns of a finished game. Reached as `Client.comments`."""

from arboretum.v1 import comment_service_pb2 as pb
from arboretum.v1.comment_service_pb2_grpc import CommentServiceStub as Stub
from arboretum.v1.replays_pb2 import Comment
from arboretum_client.sdk.modes import Calls, Mode, call


class Comments(Calls[Mode]):
    """Only you see them, unless you export or share the game `with_comments`."""

    @call
    async def set(self, game_id: str, turn: int, text: str) -> Comment:
        """Writes or replaces your comment on that turn, where 0 is the deal. No text removes it."""
        request = pb.SetCommentRequest(game_id=game_id, turn=turn, text=text)
        return (await self._connection.paced(lambda c: Stub(c).SetComment, request)).comment

    @call
    async def of_game(self, game_id: str) -> list[Comment]:
        """By turn."""
        request = pb.ListCommentsRequest(game_id=game_id)
        return list((await self._connection.call(lambda c: Stub(c).ListComments, request)).comments)
