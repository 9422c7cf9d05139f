"""The event store. Each game or league is one Redis stream, with one entry for each event."""

import asyncio
import logging
from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from typing import Any, Generic, Protocol, TypeVar, cast
from weakref import WeakValueDictionary

from google.protobuf.message import DecodeError
from redis.asyncio import Redis
from redis.exceptions import ResponseError

from arboretum_server.store import keys, wakeups
from arboretum_server.store.cache import Cache
from arboretum_server.store.entries import START, StreamEntry, StreamPosition, holds
from arboretum_server.store.errors import TooFewReplicas, UnreadableLog, is_wrong_type
from arboretum_server.store.jobs import Job
from arboretum_server.store.keys import KeyKind
from arboretum_server.store.redis.batching import Batched
from arboretum_server.store.redis.durable import replicas_of
from arboretum_server.store.redis.scripts import Argument, script

_logger = logging.getLogger(__name__)

DAMAGE = (AssertionError, DecodeError, LookupError, StopIteration, ValueError)
_PAGE = 250
"""A long log is read and folded in pages, so that other calls get their turn. A game takes one."""
_QUEUES = [(keys.jobs(n), keys.leases(n)) for n in keys.PARTITIONS]
_RawEntries = list[tuple[bytes, dict[bytes, bytes]]]


class StreamLog(Protocol):
    """A stream's entries in memory, with the state that they fold to."""

    @property
    def stream_id(self) -> str: ...
    @property
    def entries(self) -> Sequence[StreamEntry[Any]]: ...
    @property
    def head(self) -> StreamPosition: ...


L = TypeVar("L", bound=StreamLog)
E = TypeVar("E")

Write = tuple[Argument, ...]
"""A Redis command: its name, its key, which must lie in the stream's slot, and its arguments."""


class Streams(ABC, Generic[L, E]):
    """A kind of stream gives its codec and its fold, and may keep indexes beside its log."""

    key: KeyKind

    def __init__(self, redis: Redis, cache: Cache[str, L]) -> None:
        self.redis, self._cache = redis, cache
        self._append = Batched(redis, script(redis, "store/append"))
        self._confirm = Batched(redis, script(redis, "store/confirm"))
        self._on_the_way: dict[StreamPosition, L] = {}
        # It only saves work: many jobs of one league would otherwise read it all at once.
        self._reading = WeakValueDictionary[str, asyncio.Lock]()
        self.conflicts = 0

    @abstractmethod
    def encode(self, event: E) -> bytes: ...

    @abstractmethod
    def decode(self, data: bytes) -> E: ...

    @abstractmethod
    def extended(self, stream_id: str, log: L | None, entries: Sequence[StreamEntry[E]]) -> L:
        """Folds the entries onto the log."""

    @abstractmethod
    def unreadable(self, stream_id: str) -> UnreadableLog: ...

    @abstractmethod
    def missing(self, stream_id: str) -> Exception: ...

    def index_writes(self, before: L | None, after: L) -> Sequence[Write]:
        """They are stored with the events. One that fails leaves its index for `reindex`."""
        return ()

    def wake_up(self, before: L | None, after: L, has_job: bool, source: str) -> str:
        return wakeups.of_job(after.stream_id)

    def cached(self, stream_id: str, head: StreamPosition | None) -> L | None:
        """The log, if it is known to have got this far. It may have moved on since."""
        # A wake-up can outrun the append's reply. Nobody knows a tag until it has been stored.
        if head is None:
            return None
        if (log := self._cache.get(stream_id)) and holds(log.entries, head):
            return log
        log = self._on_the_way.get(head)
        return log if log and log.stream_id == stream_id else None

    async def load(self, stream_id: str) -> L:
        """The log as Redis has it now. The cache only saves reading and folding its start again."""
        if log := self._cache.get(stream_id):
            return await self._read_on(stream_id, log)
        async with self._reading.setdefault(stream_id, asyncio.Lock()):
            return await self._read_on(stream_id, self._cache.get(stream_id))

    async def exists(self, stream_id: str) -> bool:
        return bool(await self.redis.exists(self.key(stream_id)))

    async def append(
        self, before: L | None, after: L, jobs: Mapping[Job, int | None], source: str = ""
    ) -> bool:
        """Stores the entries that `after` adds, its indexes and the jobs, all or nothing.

        Each job has its due time, or None if it is to be dropped. Returns False if `before` is no
        longer the whole log. That is also what a repeat gets when the first reply was lost, so the
        caller then looks for its request in the log.
        """
        head, partition = before.head if before else START, keys.partition_of(after.stream_id)
        entries = after.entries[head.revision :]
        _, tag, time, request, _ = entries[0]
        has_job = any(due is not None and due <= time for due in jobs.values())
        names = [self.key(after.stream_id), *_QUEUES[partition]]
        args: list[Argument] = [*head, tag, time, request, keys.WAKE_CHANNEL]
        args += [self.wake_up(before, after, has_job, source), len(entries), len(jobs)]
        args += [self.encode(entry.event) for entry in entries]
        for job, due in jobs.items():
            args += [str(job), "" if due is None else due]
        for command, key, *rest in self.index_writes(before, after):
            names.append(cast(str, key))
            args += [command, len(rest), *rest]
        self._on_the_way[after.head] = after
        try:
            stored = await self._append(names, args)
        finally:
            self._on_the_way.pop(after.head, None)
        if stored:
            self._cache.put(after.stream_id, after)
        else:
            self.conflicts += 1
        return bool(stored)

    async def confirm(self, log: L) -> None:
        """For a retry that finds its request stored. That may not have reached a replica."""
        entry = [f"{log.head.revision}-0", log.head.tag]
        if replicas_of(self.redis) and not await self._confirm([self.key(log.stream_id)], entry):
            raise TooFewReplicas("A failover has just shortened the log.")

    async def _read_on(self, stream_id: str, log: L | None) -> L:
        """Each page begins with the last entry that is known, which shows any failover."""
        while True:
            raw = await self._read(stream_id, log.head.revision if log else 1)
            if log and not (raw and raw[0][1].get(b"tag") == log.head.tag.encode()):
                log = None
                continue
            if not raw:
                raise self.missing(stream_id)
            if not log or raw[1:]:
                log = self._fold(stream_id, log, raw[1:] if log else raw)
            elif self._cache.get(stream_id) is log:
                return log
            if len(raw) < _PAGE:
                self._cache.put(stream_id, log)
                return log

    async def _read(self, stream_id: str, since: int) -> _RawEntries:
        try:
            found = await self.redis.xrange(self.key(stream_id), f"{since}-0", "+", _PAGE)
        except ResponseError as error:
            if is_wrong_type(error):
                raise self._unreadable(stream_id, error) from error
            raise
        return cast(_RawEntries, found)

    def _fold(self, stream_id: str, log: L | None, raw: _RawEntries) -> L:
        first, decode = log.head.revision + 1 if log else 1, self.decode
        try:
            if raw[-1][0] != b"%d-0" % (first + len(raw) - 1):
                raise ValueError("its revisions have a gap")
            entries = [
                StreamEntry(
                    n, f[b"tag"].decode(), int(f[b"time"]), f[b"request"], decode(f[b"event"])
                )
                for n, (_, f) in enumerate(raw, first)
            ]
            return self.extended(stream_id, log, entries)
        except DAMAGE as error:
            raise self._unreadable(stream_id, error) from error

    def _unreadable(self, stream_id: str, error: Exception) -> UnreadableLog:
        # The error's own text could name a card. `arboretum-server check` says more.
        _logger.error("Can't read %s: %s", self.key(stream_id), type(error).__name__)
        return self.unreadable(stream_id)
