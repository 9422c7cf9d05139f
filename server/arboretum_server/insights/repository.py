"""One account's insights in Redis."""

from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple, TypeVar, cast

from google.protobuf.message import DecodeError
from redis.asyncio import Redis

from arboretum_server.insights import keys
from arboretum_server.insights.entries import GameList, Sums, sums_of
from arboretum_server.insights.stored_pb2 import Entry, Findings
from arboretum_server.rules.setup import Person
from arboretum_server.store.redis.scripts import Argument, script

_M = TypeVar("_M", Entry, Findings)


class Stored(NamedTuple):
    """What an account has of one game. Each is empty if there is none."""

    findings: bytes = b""
    entry: bytes = b""


class Everything(NamedTuple):
    findings: dict[str, bytes]
    entries: dict[str, bytes]
    sums: Sums


def decoded(kind: type[_M], data: bytes | None) -> _M | None:
    """None also if it is damaged, which `check` reports."""
    with suppress(DecodeError):
        return kind.FromString(data) if data else None
    return None


class InsightStore:
    def __init__(self, redis: Redis) -> None:
        self._redis = redis
        self._write = script(redis, "insights/write")
        self._read_all = script(redis, "insights/read_all")

    async def get(self, person: Person, game_id: str) -> Stored:
        reads = self._redis.pipeline(transaction=False)
        for kind in (keys.findings, keys.entries):
            reads.hget(kind(person.account), game_id)
        return Stored(*(data or b"" for data in await reads.execute()))

    async def replace(self, person: Person, game_id: str, old: Stored, new: Stored) -> bool:
        """The totals and the lists change with it. False if `old` is out of date."""
        change = sums_of(game_id, decoded(Entry, new.entry))
        change.subtract(sums_of(game_id, decoded(Entry, old.entry)))
        values: list[Argument] = [game_id, old.findings, new.findings, old.entry, new.entry]
        return bool(await self._write(_keys(person), [*values, *_additions(change)]))

    async def add(self, person: Person, change: Sums) -> None:
        """For a repair."""
        await self._write(_keys(person), [*[""] * 5, *_additions(change)])

    async def remove(self, person: Person) -> None:
        await self._redis.delete(*_keys(person))

    async def totals(self, person: Person, members: Sequence[str]) -> Counter[str]:
        scores = await self._redis.zmscore(keys.totals(person.account), list(members))
        return Counter({name: int(n) for name, n in zip(members, scores, strict=True) if n})

    async def opponents(self, person: Person, most: int) -> tuple[list[Person], int]:
        """Those with the most games, and how many there are in all."""
        reads, key = self._redis.pipeline(transaction=False), keys.opponents(person.account)
        reads.zrevrange(key, 0, most - 1)
        reads.zcard(key)
        accounts, total = await reads.execute()
        return [Person(account.decode()) for account in accounts], total

    async def page(
        self, person: Person, name: GameList, size: int, after: str = ""
    ) -> tuple[dict[str, Entry], str]:
        """The entries by their games' ids, and what the next page comes after, if there is one."""
        start = f"({after or f'{name};'}"  # A semicolon sorts just after a colon.
        found = await self._redis.zrevrangebylex(
            keys.lists(person.account), start, f"({name}:", 0, size + 1
        )
        members = [member.decode() for member in cast(list[bytes], found)]
        ids = [member.rpartition(":")[2] for member in members[:size]]
        values = await self._redis.hmget(keys.entries(person.account), ids) if ids else []
        entries = zip(ids, (decoded(Entry, cast(bytes, data)) for data in values), strict=True)
        more = members[size - 1] if len(members) > size else ""
        return {game_id: entry for game_id, entry in entries if entry}, more

    async def everything(self, person: Person) -> Everything:
        """For `check` and a download. Its cost grows with the games."""
        findings, entries, *sets = map(_pairs, await self._read_all(_keys(person)))
        sums: Sums = Counter()
        for kind, scores in zip(keys.KINDS[2:], sets, strict=True):
            for member, score in scores.items():
                sums[kind, member] = 1 if kind is keys.lists else int(float(score))
        return Everything(findings, entries, sums)


def _keys(person: Person) -> list[str]:
    return [kind(person.account) for kind in keys.KINDS]


def _additions(change: Sums) -> list[Argument]:
    rows = [(keys.KINDS.index(kind) + 1, member, n) for (kind, member), n in change.items() if n]
    return [cast(Argument, each) for row in rows for each in row]


def _pairs(flat: list[bytes]) -> dict[str, bytes]:
    return {name.decode(errors="replace"): flat[2 * at + 1] for at, name in enumerate(flat[::2])}
