"""Reading and writing the hashes that are derived from the results."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import NamedTuple, TypeVar, cast

from redis.asyncio import Redis

from arboretum_server.ratings import keys
from arboretum_server.store.keys import KeyKind
from arboretum_server.store.redis.scripts import Argument, script

_T = TypeVar("_T")

_AT_ONCE = 200
_WRITTEN = (
    keys.players,
    keys.listed,
    keys.ranks,
    keys.records,
    keys.pairs,
    keys.changes,
    keys.counted,
)

Row = tuple[KeyKind, str, bytes]
"""A hash, a field and its value. An empty value removes the field."""


class Guard(NamedTuple):
    """A write happens only while this hash is at this position."""

    kind: KeyKind
    position: bytes


def chunks(items: Sequence[_T]) -> Iterator[Sequence[_T]]:
    """Small enough that neither Redis nor this process is held up by one."""
    return (items[start : start + _AT_ONCE] for start in range(0, len(items), _AT_ONCE))


class Hashes:
    def __init__(self, redis: Redis) -> None:
        self._redis = redis
        self._write = script(redis, "ratings/write")

    async def get(self, kind: KeyKind, field: str) -> bytes:
        return (await self.read(kind, [field]))[0]

    async def read(self, kind: KeyKind, fields: Sequence[str]) -> list[bytes]:
        names = [field.encode(errors="surrogateescape") for field in fields]
        found = await self._redis.hmget(kind(), names) if names else []
        return [cast(bytes | None, value) or b"" for value in found]

    async def fields(self, kind: KeyKind) -> set[str]:
        found = self._redis.hscan_iter(kind(), count=_AT_ONCE)
        return {name.decode(errors="surrogateescape") async for name, _ in found} - {keys.POSITION}

    async def differing(
        self, kind: KeyKind, fields: Iterable[str], wanted: Callable[[str], bytes]
    ) -> list[str]:
        found = []
        for some in chunks(list(fields)):
            values = zip(some, await self.read(kind, some), strict=True)
            found += [field for field, value in values if value != wanted(field)]
        return found

    async def write(self, rows: Iterable[Row], guard: Guard | None = None) -> bool:
        """All or nothing. False if the guard forbids it."""
        args: list[Argument] = [_number(guard.kind), guard.position] if guard else [0, ""]
        for kind, field, value in rows:
            args += [_number(kind), field.encode(errors="surrogateescape"), value]
        return bool(await self._write([kind() for kind in _WRITTEN], args))


def _number(kind: KeyKind) -> int:
    return _WRITTEN.index(kind) + 1
