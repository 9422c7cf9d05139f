"""A game's chat."""

from collections.abc import Awaitable, Callable, Iterable
from dataclasses import dataclass
from typing import NamedTuple

from arboretum.text.language import phrase, spoken
from arboretum_server import limits
from arboretum_server.access.games import is_player, load_for, require_player
from arboretum_server.accounts.blocks import has_blocked
from arboretum_server.accounts.repository import Accounts
from arboretum_server.games.chat.repository import (
    CHAT_FULL,
    SHARE_USED,
    ChatCursor,
    ChatStore,
    Message,
)
from arboretum_server.games.needs.seen import SeenMarks
from arboretum_server.notation.names import Names
from arboretum_server.policy import Policy
from arboretum_server.refusals import InvalidRequest, TooLarge, wrong_page_token
from arboretum_server.rules.game import Game
from arboretum_server.rules.setup import Person, is_bot
from arboretum_server.store.games.events import EventStore
from arboretum_server.store.ids import request_digest
from arboretum_server.store.rates import Rates
from arboretum_server.store.stored_pb2 import Account
from arboretum_server.views.updates import Views


class Chat(NamedTuple):
    messages: list[Message]
    names: Names
    restarted: bool = False
    """The reader's cursor was lost, so these are from the start of the chat."""
    unread: frozenset[int] = frozenset()
    """The numbers of those that are news to the reader."""


def unblocked(reader: Account, messages: Iterable[Message]) -> list[Message]:
    return [message for message in messages if not has_blocked(reader, message.author)]


@dataclass
class Chats:
    events: EventStore
    chats: ChatStore
    marks: SeenMarks
    views: Views
    accounts: Accounts
    rates: Rates
    policy: Policy
    announce: Callable[[str, Game, Person], Awaitable[None]]
    """Is told of each message: its game's id, the game and its author."""

    async def say(self, person: Person, game_id: str, request_id: str, text: str) -> Chat:
        text = limits.chat_text(self.policy).text(text).replace("\n", " ")
        request = request_digest("say", person, request_id)
        if not text:
            raise InvalidRequest(phrase("The message is empty."))
        game = (await load_for(self.events, person, game_id)).game
        require_player(game, person, phrase("Only a game's players can write in its chat."))
        await self.rates.spend("chat", person.account)
        share = limits.CHAT_MESSAGES // sum(not is_bot(player) for player in game.players)
        most = None if game.dealt else limits.CHAT_BEFORE_DEAL
        readers = [other for other in game.people if other != person]
        number = await self.chats.say(game_id, person, request, text, share, most, readers)
        if number == SHARE_USED:
            raise TooLarge(
                phrase(
                    "Your share of this game's chat is full: it holds {most} messages.",
                    most=spoken().number(share),
                ),
                most=share,
            )
        if number == CHAT_FULL:
            raise TooLarge(
                phrase(
                    "This game's chat is full until the deal: it holds {most} messages.",
                    most=spoken().number(limits.CHAT_BEFORE_DEAL),
                ),
                most=limits.CHAT_BEFORE_DEAL,
            )
        await self.announce(game_id, game, person)
        return await self.read(game_id, number - 1, 1)

    async def page(
        self, person: Person, game_id: str, after: ChatCursor, size: int, token: str
    ) -> tuple[Chat, str]:
        if token and not (token.isascii() and token.isdecimal() and len(token) < 9):
            raise wrong_page_token()
        log = await load_for(self.events, person, game_id)
        if not is_player(log.game, person):
            return await self._named([]), ""
        size = limits.page_size(self.policy, size)
        if after.tag and not token:
            _, messages = await self.chats.resume(game_id, after, size + 1)
        else:
            messages = await self.chats.messages(game_id, int(token or after.number), size + 1)
        more = str(messages[size - 1].number) if len(messages) > size else ""
        return await self._for_reader(person, game_id, messages[:size]), more

    async def read(self, game_id: str, after: int, most: int) -> Chat:
        return await self._named(await self.chats.messages(game_id, after, most))

    async def news(
        self, person: Person, game_id: str, heard: ChatCursor
    ) -> tuple[Chat, ChatCursor]:
        """A watcher's next messages, and its cursor after them."""
        start, messages = await self.chats.resume(game_id, heard, limits.DEFAULT_PAGE_SIZE)
        chat = await self._for_reader(person, game_id, messages)
        chat = chat._replace(restarted=start.number < heard.number)
        return chat, messages[-1].cursor if messages else start

    async def _for_reader(self, reader: Person, game_id: str, messages: list[Message]) -> Chat:
        if not messages:
            return await self._named([])
        chat = await self._named(unblocked(await self.accounts.recent(reader), messages))
        read = (await self.marks.get(game_id, reader)).message
        others = (each for each in chat.messages if each.author != reader and not each.removed)
        return chat._replace(unread=frozenset(m.number for m in others if m.number > read))

    async def _named(self, messages: list[Message]) -> Chat:
        names = await self.views.names_of(message.author for message in messages)
        return Chat(messages, names)
