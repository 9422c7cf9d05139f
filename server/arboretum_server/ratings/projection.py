"""Keeping the fold of the results in Redis.

Its position is "NUMBER:NONCE", and every write is guarded by it, so any number of servers may try
at once. A new result touches only its players. An entry that replaces another can change every
later rating, so then all the results are folded again. While more such entries are on their way,
the position is "held:TIME", and that waits until the time at the latest.
"""

import asyncio
import secrets
from collections.abc import Sequence
from functools import partial

from google.protobuf.message import DecodeError

from arboretum_server.ratings import keys
from arboretum_server.ratings import stored_pb2 as stored
from arboretum_server.ratings.hashes import Guard, Hashes, Row, chunks
from arboretum_server.ratings.results import Results
from arboretum_server.ratings.tables import HASHES, Tables, pairs_in
from arboretum_server.store.keys import KeyKind

_AT_ONCE = 50


def number_in(position: bytes) -> int | None:
    """None while the projection is being rebuilt, or is lost."""
    number = position.partition(b":")[0]
    return int(number) if number.isdigit() else None


class Projection:
    def __init__(self, results: Results, hashes: Hashes) -> None:
        self._results, self._hashes = results, hashes
        self._one_at_a_time = asyncio.Lock()

    async def position(self) -> bytes:
        return await self._hashes.get(keys.records, keys.POSITION)

    async def hold(self, until: int) -> None:
        """From now on it needs `rebuild`."""
        await self._hashes.write([(keys.records, keys.POSITION, b"held:%d" % until)])

    async def held_until(self) -> int:
        state, _, time = (await self.position()).partition(b":")
        return int(time) if state == b"held" and time.isdigit() else 0

    async def catch_up(self) -> bool:
        """Applies the results that there are now. False if that needs `rebuild`."""
        async with self._one_at_a_time:
            length, position = await self._results.length(), await self.position()
            if not position and not length:
                return True
            done = number_in(position)
            if done is None or (done > length and done > await self._results.length()):
                return False
            while done < length:
                until = min(length, done + _AT_ONCE)
                entries = [entry async for _, entry in self._results.read(done, until)]
                if any(entry.replaces for entry in entries):
                    return False
                after = _position(until)
                try:
                    rows = [*await self._rows_after(entries), (keys.records, keys.POSITION, after)]
                except DecodeError:
                    return False
                written = await self._hashes.write(rows, Guard(keys.records, position))
                position = after if written else await self.position()
                if (done := number_in(position)) is None:
                    return False
            return True

    async def replay(self, until: int) -> Tables:
        """The results up to that number, folded from nothing."""
        last = {entry.game_id: number async for number, entry in self._results.read(0, until)}
        tables = Tables()
        async for number, entry in self._results.read(0, until):
            if last.get(entry.game_id) == number:
                tables.add(entry)
        return tables

    async def differing(self, tables: Tables, kind: KeyKind) -> list[str]:
        fields = {*tables.fields(kind), *await self._hashes.fields(kind)}
        return await self._hashes.differing(kind, fields, partial(tables.value, kind))

    async def rebuild(self) -> None:
        """Profiles stay readable meanwhile. If another rebuild begins, this one gives way."""
        length = await self._results.length()
        tables = await self.replay(length)
        guard = Guard(keys.records, _position("rebuilding"))
        await self._hashes.write([(keys.records, keys.POSITION, guard.position)])
        for kind in HASHES:
            for fields in chunks(await self.differing(tables, kind)):
                rows = [(kind, field, tables.value(kind, field)) for field in fields]
                if not await self._hashes.write(rows, guard):
                    return
        await self._hashes.write([(keys.records, keys.POSITION, _position(length))], guard)

    async def _rows_after(self, entries: Sequence[stored.Entry]) -> list[Row]:
        tables = Tables()
        accounts = list({part.account for entry in entries for part in entry.outcome.parts})
        pairs = list({pair for entry in entries for pair in pairs_in(entry.outcome)})
        records = map(stored.Record.FromString, await self._hashes.read(keys.records, accounts))
        tables.records.update(zip(accounts, records, strict=True))
        scores = map(stored.Pair.FromString, await self._hashes.read(keys.pairs, pairs))
        tables.pairs.update(zip(pairs, scores, strict=True))
        for entry in entries:
            tables.add(entry)
        return [(kind, f, tables.value(kind, f)) for kind in HASHES for f in tables.fields(kind)]


def _position(number: int | str) -> bytes:
    return f"{number}:{secrets.token_hex(4)}".encode()
