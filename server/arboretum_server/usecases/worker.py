"""Doing the jobs that are due. Any number of workers can share the queue."""

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable, Mapping
from contextlib import suppress

from arboretum_server.store import keys
from arboretum_server.store.errors import NoSuchGame, StoreUnavailable
from arboretum_server.store.jobs import Job, Lease
from arboretum_server.store.log import START, Mark
from arboretum_server.store.store import Store

_logger = logging.getLogger(__name__)

Handler = Callable[[Store, Job], Awaitable[Mark]]
"""Does what is owed, and returns how far it read the game's log."""

_JOBS_AT_ONCE = 8
_SWEEP_SECONDS = 1.0
_RETRY_MS = 60_000


class Worker:
    def __init__(self, store: Store, handlers: Mapping[str, Handler]) -> None:
        self._store = store
        self._handlers = handlers
        self._running: set[Lease] = set()
        self._to_visit: dict[int, None] = {}  # in order of arrival, so that none starves
        self._nudged = asyncio.Event()

    @property
    def busy(self) -> bool:
        return bool(self._running)

    def nudge(self, partition: int) -> None:
        self._to_visit[partition] = None
        self._nudged.set()

    async def run(self) -> None:
        """Runs until cancelled. Nudges make it prompt, and sweeps make it sure."""
        next_sweep = 0.0
        async with asyncio.TaskGroup() as tasks:
            while True:
                self._nudged.clear()
                with suppress(StoreUnavailable):
                    if time.monotonic() >= next_sweep:
                        next_sweep = time.monotonic() + _SWEEP_SECONDS
                        self._to_visit |= dict.fromkeys(
                            await self._store.jobs.partitions_with_work()
                        )
                    await self._start_jobs(tasks)
                with suppress(TimeoutError):
                    async with asyncio.timeout(_SWEEP_SECONDS):
                        await self._nudged.wait()

    async def _start_jobs(self, tasks: asyncio.TaskGroup) -> None:
        while self._to_visit and (room := _JOBS_AT_ONCE - len(self._running)):
            partition = next(iter(self._to_visit))
            del self._to_visit[partition]
            for lease in await self._store.jobs.lease(partition, room):
                self._running.add(lease)
                tasks.create_task(self._do(lease))

    async def _do(self, lease: Lease) -> None:
        job, jobs = lease.job, self._store.jobs
        # While Redis is away nothing can be recorded. The lease runs out, and the job is retried.
        with suppress(StoreUnavailable):
            try:
                await jobs.finish(lease, await self._handlers[job.kind](self._store, job))
            except NoSuchGame:
                await jobs.finish(lease, START)
            except StoreUnavailable:
                raise
            except Exception:
                _logger.exception("The job %s failed. It will be tried again in a minute.", job)
                await jobs.postpone(lease, _RETRY_MS)
        self._running.remove(lease)
        self.nudge(keys.partition_of(job.subject))
