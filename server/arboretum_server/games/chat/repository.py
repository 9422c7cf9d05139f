"""What is written beside a game's log: its chat, and each player's notes."""

from collections.abc import Callable, Iterable
from hashlib import sha1
from typing import NamedTuple, cast

from redis.asyncio import Redis

from arboretum.text.language import tr
from arboretum_server.games import keys as game_keys
from arboretum_server.games.erasing import remove_fields
from arboretum_server.rules.setup import Person
from arboretum_server.store import keys, wakeups
from arboretum_server.store.redis.scripts import script

SHARE_USED, CHAT_FULL = 0, -1


class ChatCursor(NamedTuple):
    """The last message that a reader has. An empty tag matches any."""

    number: int = 0
    tag: str = ""


class Message(NamedTuple):
    number: int
    author: Person
    time: int
    text: str
    """Empty once the operator has removed it."""
    tag: str
    """Tells it from a message that had its number before a restore or a failover."""

    @property
    def removed(self) -> bool:
        return not self.text

    @property
    def shown(self) -> str:
        return self.text or tr("(removed by the operator)")

    @property
    def cursor(self) -> ChatCursor:
        return ChatCursor(self.number, self.tag)


class ChatStore:
    def __init__(self, redis: Redis, clock: Callable[[], int]) -> None:
        self._redis = redis
        self._clock = clock
        self._say = script(redis, "games/say")
        self._remove = script(redis, "games/remove_message")
        self._swap_notes = script(redis, "games/swap_notes")

    async def say(
        self,
        game_id: str,
        author: Person,
        request: bytes,
        text: str,
        share: int,
        most: int | None,
        readers: Iterable[Person] = (),
    ) -> int:
        """The message's number, or else SHARE_USED or CHAT_FULL. Safe to repeat."""
        args: list[bytes | str | int] = [request, author.account, self._clock(), text]
        args += [share, most or "", keys.WAKE_CHANNEL, wakeups.of_chat(game_id, readers)]
        return int(await self._say([game_keys.chat(game_id)], args))

    async def remove(self, game_id: str, number: int) -> bool:
        """Erases a message's text. False if there is no such message, or it was removed before."""
        return bool(await self._remove([game_keys.chat(game_id)], [number]))

    async def messages(self, game_id: str, after: int, most: int) -> list[Message]:
        return _messages(
            await self._redis.xrange(game_keys.chat(game_id), f"{after + 1}-0", count=most)
        )

    async def resume(
        self, game_id: str, cursor: ChatCursor, most: int
    ) -> tuple[ChatCursor, list[Message]]:
        """Where a reader goes on, and what follows. That is the start if its message was lost."""
        if cursor.number:
            found = await self.messages(game_id, cursor.number - 1, most + 1)
            if found and cursor.tag in ("", found[0].tag):
                return found[0].cursor, found[1:]
        return ChatCursor(), await self.messages(game_id, 0, most)

    async def latest(self, game_id: str, most: int) -> list[Message]:
        return _messages(await self._redis.xrevrange(game_keys.chat(game_id), count=most))[::-1]

    async def notes(self, game_id: str, person: Person) -> str:
        found = await self._redis.hget(game_keys.notes(game_id), person.account)
        return cast(bytes, found or b"").decode()

    async def set_notes(self, game_id: str, person: Person, edit: Callable[[str], str]) -> str:
        """`edit` makes the new notes from the stored. It is called again if those have changed."""
        while True:
            new = edit(old := await self.notes(game_id, person))
            if await self._swap_notes([game_keys.notes(game_id)], [person.account, old, new]):
                return new

    async def remove_notes(self, person: Person) -> None:
        await remove_fields(self._redis, game_keys.notes, person.account)


def _messages(raw: object) -> list[Message]:
    return [_message(*entry) for entry in cast(list[tuple[bytes, dict[bytes, bytes]]], raw)]


def _message(entry_id: bytes, fields: dict[bytes, bytes]) -> Message:
    # read_head.lua derives the same tag.
    tag = sha1(fields[b"request"] + fields[b"time"], usedforsecurity=False).hexdigest()[:8]
    author, time = Person(fields[b"account"].decode()), int(fields[b"time"])
    return Message(int(entry_id[:-2]), author, time, fields[b"text"].decode(), tag)
