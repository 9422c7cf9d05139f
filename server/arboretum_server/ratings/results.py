"""The one ordered stream of results, and the index that lets a game into it only once.

The stream is kept in parts, so that a backup, which copies a key at one moment, never holds
Redis up. Entries are numbered from 1. A backup taken during play may leave a gap in the numbers.
"""

import asyncio
from collections.abc import AsyncIterator
from typing import NamedTuple, cast

from google.protobuf.message import DecodeError
from redis.asyncio import Redis

from arboretum_server.ratings import keys
from arboretum_server.ratings.stored_pb2 import Entry
from arboretum_server.store.redis.batching import Batched
from arboretum_server.store.redis.durable import replicas_of
from arboretum_server.store.redis.scanning import subjects
from arboretum_server.store.redis.scripts import script

IN_A_PART = 1_000
_AT_ONCE = 200
_BETWEEN_PAUSES = 4

_RawEntries = list[tuple[bytes, dict[bytes, bytes]]]


class IndexLost(Exception):
    """Without it, every game would be added again."""


class Counted(NamedTuple):
    tag: str
    """Of the game's last entry. Empty if it has none."""
    length: int
    """The number of the stream's last entry."""


def part_of(number: int) -> int:
    return (number - 1) // IN_A_PART


class Results:
    def __init__(self, redis: Redis) -> None:
        self._redis = redis
        self._add = Batched(redis, script(redis, "ratings/add_result"))
        self._confirm = Batched(redis, script(redis, "ratings/confirm"))

    async def counted(self, game_id: str) -> Counted:
        fields = [game_id, keys.POSITION]
        tag, length = await self._redis.hmget(keys.counted(), fields)
        if length is None and await self._redis.xlen(keys.results(0)):
            # The first entry may have come between those two reads.
            tag, length = await self._redis.hmget(keys.counted(), fields)
            if length is None:
                raise IndexLost(f"{keys.counted()} is lost. Run `arboretum-server reindex`.")
        return Counted(cast(bytes, tag or b"").decode(), int(length or 0))

    async def length(self) -> int:
        return (await self.counted("")).length

    async def add(self, entry: Entry, seen: Counted) -> bool:
        """False if `seen` is out of date. That is also what a repeat gets."""
        part = part_of(seen.length + 1)
        args: list[bytes | str | int] = [entry.game_id, seen.tag, entry.tag]
        args += [entry.SerializeToString(), part * IN_A_PART + 1, (part + 1) * IN_A_PART]
        return bool(await self._add([keys.counted(), keys.results(part), keys.records()], args))

    async def confirm(self, game_id: str, tag: str) -> bool:
        """For a repeat that finds its entry. That may not have reached a replica."""
        if not tag or not replicas_of(self._redis):
            return True
        return bool(await self._confirm([keys.counted()], [game_id, tag]))

    async def read(self, after: int, until: int) -> AsyncIterator[tuple[int, Entry]]:
        """With their numbers. A damaged entry is read as an empty one, which names no game."""
        while after < until:
            part = part_of(after + 1)
            last = min(until, after + _AT_ONCE, (part + 1) * IN_A_PART)
            raw = await self._redis.xrange(keys.results(part), f"{after + 1}-0", f"{last}-0")
            for at, (entry_id, fields) in enumerate(cast(_RawEntries, raw), 1):
                yield _number(entry_id), _decoded(fields)
                if at % _BETWEEN_PAUSES == 0:
                    await asyncio.sleep(0)  # Whoever reads many mustn't hold up other calls.
            after = last

    async def last_number(self) -> int:
        """From the stream itself, where `length` trusts the index. It scans every key."""
        parts = {int(part) async for part in subjects(self._redis, keys.results)}
        for part in sorted(parts, reverse=True):
            if last := await self._redis.xrevrange(keys.results(part), count=1):
                return _number(cast(_RawEntries, last)[0][0])
        return 0


def _number(entry_id: bytes) -> int:
    return int(entry_id.partition(b"-")[0])


def _decoded(fields: dict[bytes, bytes]) -> Entry:
    try:
        return Entry.FromString(fields.get(b"entry", b""))
    except DecodeError:
        return Entry()
