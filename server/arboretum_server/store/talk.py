"""What is written beside a game's log: its chat, and each player's notes."""

from collections.abc import Callable
from typing import NamedTuple, cast

from redis.asyncio import Redis

from arboretum_server.rules.setup import Person
from arboretum_server.store import keys, wakeups
from arboretum_server.store.scripts import script


class Message(NamedTuple):
    number: int
    author: Person
    time: int
    text: str


class Talk:
    def __init__(self, redis: Redis, clock: Callable[[], int]) -> None:
        self._redis = redis
        self._clock = clock
        self._say = script(redis, "say")

    async def say(self, game_id: str, author: Person, request: bytes, text: str, most: int) -> int:
        """The message's number, or 0 if the chat already has `most`. Safe to repeat."""
        args: list[bytes | str | int] = [request, author.account, self._clock(), text, most]
        args += [keys.WAKE_CHANNEL, wakeups.of_chat(game_id)]
        return int(await self._say([keys.chat(game_id)], args))

    async def messages(self, game_id: str, after: int, most: int) -> list[Message]:
        return _messages(await self._redis.xrange(keys.chat(game_id), f"{after + 1}-0", count=most))

    async def latest(self, game_id: str, most: int) -> list[Message]:
        return _messages(await self._redis.xrevrange(keys.chat(game_id), count=most))[::-1]

    async def notes(self, game_id: str, person: Person) -> str:
        found = await self._redis.hget(keys.notes(game_id), person.account)
        return cast(bytes, found or b"").decode()

    async def set_notes(self, game_id: str, person: Person, text: str) -> None:
        if text:
            await self._redis.hset(keys.notes(game_id), person.account, text)
        else:
            await self._redis.hdel(keys.notes(game_id), person.account)


def _messages(raw: object) -> list[Message]:
    return [
        Message(int(at[:-2]), Person(f[b"account"].decode()), int(f[b"time"]), f[b"text"].decode())
        for at, f in cast(list[tuple[bytes, dict[bytes, bytes]]], raw)
    ]
