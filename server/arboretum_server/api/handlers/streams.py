"""The messages that bring news: a move's reply, streams and the chat. Updates come encoded."""

from arboretum.v1.chat_service_pb2 import ChatMessage
from arboretum.v1.game_service_pb2 import SubmitResponse
from arboretum.v1.game_service_pb2 import WatchGameResponse as One
from arboretum.v1.game_service_pb2 import WatchGamesResponse as All
from arboretum_server.games import Chat, Forgotten, Heartbeat, NeedsChanged
from arboretum_server.store.entries import StreamPosition
from arboretum_server.views import events, game, players
from arboretum_server.views.encoded import field
from arboretum_server.views.times import timestamp
from arboretum_server.views.updates import Changes, Update


def of_move(item: Update | Changes) -> bytes:
    return _update(item, SubmitResponse)


def of_one(item: Update | Changes | Chat | StreamPosition) -> bytes | One:
    if isinstance(item, Update | Changes):
        return field(One.UPDATE_FIELD_NUMBER, _update(item, One.Update))
    if isinstance(item, Chat):
        return One(chat=One.Chat(messages=chat_messages(item), restarted=item.restarted))
    return One(heartbeat=One.Heartbeat(revision=item.revision, tag=item.tag))


def of_all(item: Update | Changes | Forgotten | Heartbeat | NeedsChanged) -> bytes | All:
    if isinstance(item, Update | Changes):
        return field(All.UPDATE_FIELD_NUMBER, _update(item, One.Update))
    if isinstance(item, Forgotten):
        return All(history_changed=All.HistoryChanged(game_id=item.game_id))
    if isinstance(item, NeedsChanged):
        return All(needs_changed=All.NeedsChanged())
    heartbeat = All.Heartbeat()
    for game_id, (revision, tag) in item.left_out.items():
        heartbeat.left_out.add(game_id=game_id, revision=revision, tag=tag)
    return All(heartbeat=heartbeat)


def chat_messages(chat: Chat) -> list[ChatMessage]:
    return [
        ChatMessage(
            number=said.number,
            author=players.person(said.author, chat.names),
            text=said.shown,
            time=timestamp(said.time),
            tag=said.tag,
            removed=said.removed,
            unread=said.number in chat.unread,
        )
        for said in chat.messages
    ]


def _update(item: Update | Changes, kind: type[One.Update | SubmitResponse]) -> bytes:
    if isinstance(item, Changes):
        update, view = item.update, field(kind.CHANGES_FIELD_NUMBER, game.encode_changes(item))
    else:
        update, view = item, field(kind.GAME_FIELD_NUMBER, game.encode(item, True))
    return events.encode(kind.EVENTS_FIELD_NUMBER, update.news, update) + view
