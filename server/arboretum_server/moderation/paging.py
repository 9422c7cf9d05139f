"""Pages of a listing, and reading in order from sorted sets that are split by partition."""

import base64
import binascii
import re
from collections.abc import AsyncIterator, Awaitable, Callable, Iterable, Sequence
from typing import Generic, NamedTuple, TypeVar

from redis.asyncio import Redis

from arboretum_server.refusals import wrong_page_token
from arboretum_server.store.keys import PARTITIONS, KeyKind, partition_of
from arboretum_server.store.redis.scanning import together

_T = TypeVar("_T")
_P = TypeVar("_P")


class Page(NamedTuple, Generic[_T]):
    items: Sequence[_T]
    next_token: str
    """Empty on the last page."""


class Position(NamedTuple):
    """In a list by time."""

    time: int
    id: str

    def __str__(self) -> str:
        return f"{self.time:014d}:{self.id}"


def write_token(listing: str, last: object) -> str:
    """It names the last item shown, so the next page is right whatever is added meanwhile."""
    return base64.urlsafe_b64encode(f"{listing} {last}".encode()).decode().rstrip("=")


def read_token(listing: str, token: str, pattern: str) -> str:
    """Empty for the first page."""
    try:
        text = base64.b64decode(token + "=" * (-len(token) % 4), b"-_", validate=True).decode()
    except (binascii.Error, ValueError):
        raise wrong_page_token() from None
    if token and not re.fullmatch(f"{listing} (?:{pattern})", text):
        raise wrong_page_token()
    return text.partition(" ")[2]


def read_position(listing: str, token: str) -> Position | None:
    time, _, id_ = read_token(listing, token, "[0-9]{14}:[0-9a-z]+").partition(":")
    return Position(int(time), id_) if token else None


async def page_of(
    listing: str,
    batches: AsyncIterator[list[_P]],
    read: Callable[[list[_P]], Awaitable[dict[_P, _T]]],
    size: int,
) -> Page[_T]:
    """`read` gives the items at some places of an index, less those that don't belong."""
    found: dict[_P, _T] = {}
    async for batch in batches:
        found |= await read(batch)
        if len(found) > size:
            return Page(list(found.values())[:size], write_token(listing, list(found)[size - 1]))
    return Page(list(found.values()), "")


async def in_batches(items: Sequence[_P], size: int) -> AsyncIterator[list[_P]]:
    for start in range(0, len(items), size):
        yield list(items[start : start + size])


async def each_of(work: Callable[[_P], Awaitable[_T]], items: Sequence[_P]) -> list[_T]:
    """A few at once, so that a long page doesn't use up the connections."""
    return [done async for some in in_batches(items, 16) for done in await together(work, some)]


def before(places: Iterable[Position], last: Position | None) -> list[Position]:
    """Newest first."""
    return sorted((each for each in places if not last or each < last), reverse=True)


async def newest_first(
    redis: Redis, kinds: Sequence[KeyKind], after: Position | None, size: int
) -> AsyncIterator[list[Position]]:
    while True:
        reads = redis.pipeline(transaction=False)
        for key in (kind(partition) for kind in kinds for partition in PARTITIONS):
            start = f"({after.time}" if after else "+inf"
            reads.zrevrangebyscore(key, start, "-inf", 0, size, withscores=True)
            if after:
                reads.zrangebyscore(key, after.time, after.time, withscores=True)
        if not (batch := before(_positions(await reads.execute()), after)[:size]):
            return
        yield batch
        after = batch[-1]


async def oldest(
    redis: Redis, kind: KeyKind, after: Position, until: int, size: int
) -> list[Position]:
    reads = redis.pipeline(transaction=False)
    for key in map(kind, PARTITIONS):
        reads.zrangebyscore(key, f"({after.time}", until, 0, size, withscores=True)
        reads.zrangebyscore(key, after.time, min(after.time, until), withscores=True)
    return sorted(each for each in _positions(await reads.execute()) if each > after)[:size]


async def positions_of(
    redis: Redis, kinds: Sequence[KeyKind], ids: Iterable[str]
) -> list[Position]:
    by_partition: dict[int, list[str]] = {}
    for id_ in ids:
        by_partition.setdefault(partition_of(id_), []).append(id_)
    asked = [(kind(n), some) for kind in kinds for n, some in by_partition.items()]
    reads = redis.pipeline(transaction=False)
    for key, some in asked:
        reads.zmscore(key, some)
    return [
        Position(int(time), id_)
        for (_, some), times in zip(asked, await reads.execute(), strict=True)
        for id_, time in zip(some, times, strict=True)
        if time is not None
    ]


async def members_like(redis: Redis, keys: Iterable[str], pattern: str) -> set[str]:
    """Redis does the matching, so a member that doesn't match isn't sent."""
    cursors, matches = dict.fromkeys(keys, 0), set[str]()
    while cursors:
        reads = redis.pipeline(transaction=False)
        for key, cursor in cursors.items():
            reads.zscan(key, cursor, pattern, count=2_000)
        found = dict(zip(cursors, await reads.execute(), strict=True))
        matches |= {m.decode(errors="replace") for _, some in found.values() for m, _ in some}
        cursors = {key: cursor for key, (cursor, _) in found.items() if cursor}
    return matches


def _positions(replies: list[list[tuple[bytes, float]]]) -> Iterable[Position]:
    return (
        Position(int(time), member.decode(errors="replace"))
        for reply in replies
        for member, time in reply
    )
