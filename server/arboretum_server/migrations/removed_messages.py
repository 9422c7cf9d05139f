"""The step to format 3 that takes an English sentence out of the chats."""

from arboretum_server import limits
from arboretum_server.games import ChatStore
from arboretum_server.games import keys as game_keys
from arboretum_server.store.redis.scanning import subjects
from arboretum_server.store.store import Store

_IN_FORMAT_2 = "(removed by the operator)"


async def empty_removed_messages(store: Store) -> None:
    chats, most = (
        ChatStore(store.redis, store.clock),
        limits.CHAT_BEFORE_DEAL + limits.CHAT_MESSAGES,
    )
    async for game_id in subjects(store.redis, game_keys.chat):
        for message in await chats.messages(game_id, 0, most):
            if message.text == _IN_FORMAT_2:
                await chats.remove(game_id, message.number)
