"""ChatService."""

from dataclasses import dataclass

from arboretum.v1 import chat_service_pb2 as pb
from arboretum_server.api.calls import Call
from arboretum_server.api.handlers.streams import chat_messages
from arboretum_server.games import ChatCursor, Chats, Notes, SeenCommands
from arboretum_server.notation.text import as_text


@dataclass
class ChatHandlers:
    chats: Chats
    notes: Notes
    seen: SeenCommands

    async def send(self, request: pb.SendMessageRequest, call: Call) -> pb.SendMessageResponse:
        chat = await self.chats.say(call.person, request.game_id, request.request_id, request.text)
        return pb.SendMessageResponse(message=chat_messages(chat)[0])

    async def list(self, request: pb.ListMessagesRequest, call: Call) -> pb.ListMessagesResponse:
        after = ChatCursor(request.after_message, request.after_message_tag)
        chat, more = await self.chats.page(
            call.person, request.game_id, after, request.page_size, request.page_token
        )
        return pb.ListMessagesResponse(messages=chat_messages(chat), next_page_token=more)

    async def mark_seen(self, request: pb.MarkSeenRequest, call: Call) -> pb.MarkSeenResponse:
        await self.seen.mark(call.person, request.game_id, request.message, request.result)
        return pb.MarkSeenResponse()

    async def set_notes(self, request: pb.SetNotesRequest, call: Call) -> pb.SetNotesResponse:
        base = request.base_text if request.HasField("base_text") else None
        text = await self.notes.set(call.person, request.game_id, request.text, base)
        return pb.SetNotesResponse(text=text, merged=text != as_text(request.text))

    async def get_notes(self, request: pb.GetNotesRequest, call: Call) -> pb.GetNotesResponse:
        return pb.GetNotesResponse(text=await self.notes.get(call.person, request.game_id))
