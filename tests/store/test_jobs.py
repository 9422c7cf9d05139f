import asyncio

import pytest

from arboretum_server.rules.events import Drew
from arboretum_server.rules.setup import Bot
from arboretum_server.store import keys
from arboretum_server.store.jobs import LEASE_MS, Job
from arboretum_server.usecases.bot_turns import play_bots
from arboretum_server.usecases.changes import append
from arboretum_server.usecases.worker import Worker
from tests.support.tables import ANA, card, dealt

PARTITION = keys.partition_of("g")
BOT_TO_MOVE = dealt("O1 O2", "M1", deck="W1 W2 W3 W4", players=(Bot("easy"), ANA))


@pytest.fixture
async def log(store):
    return await append(store, "g", None, BOT_TO_MOVE)


async def test_the_append_that_makes_a_job_due_also_queues_it(store, log):
    assert await store.jobs.partitions_with_work() == [PARTITION]
    [lease] = await store.jobs.lease(PARTITION, 5)
    assert lease.job == Job("bot", "g")
    assert await store.jobs.lease(PARTITION, 5) == []
    assert await store.jobs.finish(lease, log.head)
    assert await store.jobs.partitions_with_work() == []


async def test_a_lease_runs_out_and_its_holder_is_then_fenced_off(store, log, clock):
    [crashed] = await store.jobs.lease(PARTITION, 1)
    clock.now += LEASE_MS
    [successor] = await store.jobs.lease(PARTITION, 1)
    assert not await store.jobs.finish(crashed, log.head)
    assert await store.jobs.partitions_with_work() == [PARTITION]
    assert await store.jobs.finish(successor, log.head)


async def test_a_job_stays_due_if_the_log_moved_meanwhile(store, log):
    [lease] = await store.jobs.lease(PARTITION, 1)
    await append(store, "g", log, [Drew(1, card("W1"), None)])
    assert await store.jobs.lease(PARTITION, 1) == []
    assert await store.jobs.finish(lease, log.head)
    assert len(await store.jobs.lease(PARTITION, 1)) == 1


async def test_a_leased_job_does_not_block_those_behind_it(store, redis):
    redis.zadd(keys.jobs(PARTITION), {"mail:g:ana": 1, "mail:g:ben": 2})
    leased = [await store.jobs.lease(PARTITION, 1) for _ in range(2)]
    assert [lease.job.recipient for [lease] in leased] == ["ana", "ben"]


async def test_a_bot_resumes_in_the_middle_of_its_turn(store, log):
    await append(store, "g", log, [Drew(1, card("W1"), None)])
    reached = await play_bots(store, Job("bot", "g"))
    after = await store.games.load("g")
    assert (reached, after.game.turn.seat) == (after.head, 2)
    assert len(after.entries) == len(log.entries) + 4


async def test_a_failing_job_is_put_off_and_the_others_are_done(store, log, redis, clock, caplog):
    redis.zadd(keys.jobs(PARTITION), {"broken:g:": 1})
    worker = asyncio.create_task(Worker(store, {"bot": play_bots}).run())
    async with asyncio.timeout(30):
        while redis.zscore(keys.jobs(PARTITION), "bot:g:") or "broken:g:" not in caplog.text:
            await asyncio.sleep(0.02)
    worker.cancel()
    assert redis.zscore(keys.jobs(PARTITION), "broken:g:") == clock.now + 60_000
    assert (await store.games.load("g")).game.turn.seat == 2
