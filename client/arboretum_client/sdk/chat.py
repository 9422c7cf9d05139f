"""A game's chat, and your private notes on it. Reached as `Client.chat`."""

from collections.abc import AsyncGenerator

from arboretum.v1 import chat_service_pb2 as pb
from arboretum.v1.chat_service_pb2_grpc import ChatServiceStub as Stub
from arboretum_client.sdk.connection import new_request_id
from arboretum_client.sdk.modes import Calls, Mode, call, series


class Chat(Calls[Mode]):
    @call
    async def send(self, game_id: str, text: str) -> pb.ChatMessage:
        """Adds one line to the chat of a game that you play."""
        request = pb.SendMessageRequest(game_id=game_id, request_id=new_request_id(), text=text)
        return (await self._connection.call(lambda c: Stub(c).SendMessage, request)).message

    @series
    async def messages(
        self, game_id: str, after: int = 0, tag: str = ""
    ) -> AsyncGenerator[pb.ChatMessage, None]:
        """The messages after the one with that number, oldest first.

        Given that message's `tag`, they start again from number 1 if the server has lost it.
        """
        request = pb.ListMessagesRequest(
            game_id=game_id, after_message=after, after_message_tag=tag
        )
        async for page in self._connection.pages(lambda c: Stub(c).ListMessages, request):
            for message in page.messages:
                yield message

    @call
    async def mark_seen(self, game_id: str, *, message: int = 0, result: bool = False) -> None:
        """Tells all your devices the last message that you read, or that you saw the result."""
        request = pb.MarkSeenRequest(game_id=game_id, message=message, result=result)
        await self._connection.call(lambda c: Stub(c).MarkSeen, request)

    @call
    async def notes(self, game_id: str) -> str:
        """Your notes on a game, or an empty text."""
        request = pb.GetNotesRequest(game_id=game_id)
        return (await self._connection.call(lambda c: Stub(c).GetNotes, request)).text

    @call
    async def set_notes(self, game_id: str, text: str, base: str | None = None) -> str:
        """Saves your notes, and returns them as they were stored.

        If you made `text` by editing the notes, give those as `base`. What another device has saved
        meanwhile is then merged in. Without `base`, the notes are replaced.
        """
        request = pb.SetNotesRequest(game_id=game_id, text=text, base_text=base)
        return (await self._connection.call(lambda c: Stub(c).SetNotes, request)).text
