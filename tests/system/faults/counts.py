"""Gathering the results and the profiles: after the faults, an annulment, and `reindex`."""

import asyncio
import time
from typing import NamedTuple

from arboretum_server.maintenance.schema import Inspection
from arboretum_server.ratings import checks
from arboretum_server.ratings.counting import COUNT, REBUILD
from arboretum_server.ratings.results import Results
from arboretum_server.store import keys
from tests.support.stores import open_features
from tests.system.faults.aftermath import read_games
from tests.system.stores.clusters import Cluster
from tests.system.stores.nodes import PATIENCE


class Count(NamedTuple):
    when: str
    logs: dict
    entries: list
    profiles: dict
    """By account, as the servers give them."""
    may_differ: bool
    """A cluster's failover can take back a log's ending and leave its entry, or the reverse."""


async def counts_after(deployment, clients, history, restart_servers):
    split = isinstance(deployment, Cluster) and bool(history.failovers)

    async def count(when, may_differ):
        await _wait_for_counting(deployment)
        logs, _ = await read_games(deployment)
        results = Results(features.store.redis)
        entries = [entry async for _, entry in results.read(0, await results.length())]
        profiles = {client.account: await client.profile() for client in clients}
        return Count(when, logs, entries, profiles, may_differ)

    async with open_features(deployment.url) as features:
        counts = [await count("After the faults", split)]
        # A league's players have rated games too, but their profiles aren't compared.
        compared = [
            each
            for each in counts[0].entries
            if each.outcome.rated and each.outcome.parts[0].account in counts[0].profiles
        ]
        for entry in compared[:1]:
            if counts[0].logs.get(entry.game_id):
                await features.games.endings.annul(entry.game_id, "To see it taken out.")
                await restart_servers()
                counts.append(await count("After an annulment", split))
        await checks.check(Inspection(features.store, _ignore, _ignore, repair=True))
        return [*counts, await count("After reindex", False)]


async def _wait_for_counting(deployment):
    def queued(queue):
        jobs = deployment.master_of(queue).redis.zrange(queue, 0, -1)
        return any(job.decode().partition(":")[0] in (COUNT, REBUILD.kind) for job in jobs)

    # A count can queue a rebuild, so that one's partition is also looked at last.
    queues = [*map(keys.jobs, keys.PARTITIONS), keys.jobs(keys.partition_of(REBUILD.subject))]
    deadline = time.monotonic() + PATIENCE
    for queue in queues:
        while queued(queue) and time.monotonic() < deadline:
            await asyncio.sleep(0.1)


def _ignore(*_):
    pass
