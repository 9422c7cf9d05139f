"""Gathering what Redis holds, once the faults are over."""

import asyncio
import time
from contextlib import suppress

from arboretum_server.store import keys
from arboretum_server.store.errors import UnreadableLog
from tests.support.stores import open_features
from tests.system.faults.checks.logs import owed
from tests.system.faults.clients import Refused
from tests.system.stores.nodes import PATIENCE


async def read_games(deployment):
    """Each game's log, or None if it can't be read; and each game's summary."""
    logs = {}
    async with open_features(deployment.url) as features:
        for master in deployment.masters():
            for key in master.redis.scan_iter("arboretum:*:game:*:log", count=1000):
                game_id = key.decode().split(":")[-2]
                logs[game_id] = None
                with suppress(UnreadableLog):
                    logs[game_id] = await features.events.load(game_id)
        return logs, {each.game_id: each for each in await features.events.summaries([*logs])}


async def wait_for_jobs(deployment):
    """Until every bot has moved and every clock has run out, or nothing is queued to see to it."""

    def queued(game_id):
        queue = keys.jobs(keys.partition_of(game_id))
        return any(deployment.master_of(queue).redis.zscan_iter(queue, f"*:{game_id}:"))

    deadline = time.monotonic() + PATIENCE
    logs, _ = await read_games(deployment)
    async with open_features(deployment.url) as features:
        for game_id in (game_id for game_id, log in logs.items() if log and owed(log)):
            while queued(game_id) and time.monotonic() < deadline:
                if not owed(await features.events.load(game_id)):
                    break
                await asyncio.sleep(0.1)


async def watch_again(client, logs):
    """Has servers that have never seen them replay the public games that are over."""
    for game_id, log in logs.items():
        if log and log.game.result and not log.game.setup.private:
            with suppress(Refused):
                await asyncio.wait_for(client.watch(game_id, lambda _: None), PATIENCE)
