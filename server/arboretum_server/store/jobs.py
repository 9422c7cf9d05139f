"""The job queue: for each partition, a sorted set by due time, and the leases beside it."""

import secrets
from collections.abc import Callable
from typing import NamedTuple

from redis.asyncio import Redis

from arboretum_server.store import keys
from arboretum_server.store.log import START, Mark
from arboretum_server.store.scripts import script

LEASE_MS = 5_000


class Job(NamedTuple):
    kind: str
    subject: str
    recipient: str = ""

    def __str__(self) -> str:
        return ":".join(self)


class Lease(NamedTuple):
    job: Job
    token: str
    """Fences off a worker whose lease has run out and passed to another."""


class Jobs:
    def __init__(self, redis: Redis, clock: Callable[[], int]) -> None:
        self._redis = redis
        self._clock = clock
        self._lease = script(redis, "lease")
        self._finish = script(redis, "finish")

    async def partitions_with_work(self) -> list[int]:
        counts = self._redis.pipeline(transaction=False)
        for partition in keys.PARTITIONS:
            counts.zcount(keys.jobs(partition), "-inf", self._clock())
        return [partition for partition, due in enumerate(await counts.execute()) if due]

    async def lease(self, partition: int, most: int) -> list[Lease]:
        now = self._clock()
        token = f"{now + LEASE_MS}:{secrets.token_hex(8)}"
        leased = await self._lease(
            [keys.jobs(partition), keys.leases(partition)], [now, token, most]
        )
        return [Lease(Job(*job.decode().split(":", 2)), token) for job in leased]

    async def finish(self, lease: Lease, seen: Mark) -> bool:
        """Ends the job, unless its log has moved past `seen`. False if the lease was lost."""
        return await self._give_back(lease, seen, again_at="")

    async def postpone(self, lease: Lease, delay_ms: int) -> bool:
        return await self._give_back(lease, START, again_at=str(self._clock() + delay_ms))

    async def _give_back(self, lease: Lease, seen: Mark, again_at: str) -> bool:
        job = lease.job
        partition = keys.partition_of(job.subject)
        held = await self._finish(
            [keys.jobs(partition), keys.leases(partition), keys.log(job.subject)],
            [str(job), lease.token, f"{seen.revision}-0", seen.tag, again_at],
        )
        return bool(held)
