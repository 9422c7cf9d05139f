"""Accounts take turns at the bots' pool, and pay once for an answer."""

import asyncio
import os
from contextlib import asynccontextmanager, closing
from functools import partial
from random import Random

import pytest

from arboretum_server.bots import play_easy
from arboretum_server.bots.answers import Answers
from arboretum_server.bots.pool import Pool
from arboretum_server.bots.reviews.job import REVIEW
from arboretum_server.bots.turns import BACKGROUND_TURN, SLOW_BOT_TURN
from arboretum_server.bots.warming import last_turn
from arboretum_server.bots.worker import BACKGROUND, play
from arboretum_server.policy import Policy
from arboretum_server.rules.commands import Draw, Play
from arboretum_server.rules.decide import decide
from arboretum_server.rules.setup import Bot, Options, Pairing, Person
from arboretum_server.store.errors import RateLimited
from arboretum_server.store.worker import Worker
from tests.support.stores import append, create, join, register, resign

ANA, EVE = Person("ana"), Person("eve")


@pytest.fixture
def policy():
    return Policy({"hints": 30}, sweep_every=20)


class Thinker:
    """Stands in for a pool's processes. Each call ends when the test lets it."""

    def __init__(self):
        self.calls, self.may_end = [], asyncio.Semaphore(0)

    async def run(self, function, *args):
        self.calls.append(args)
        await self.may_end.acquire()
        return function(*args)

    def let_end(self, calls):
        for _ in range(calls):
            self.may_end.release()


@pytest.fixture
def thinker(monkeypatch):
    monkeypatch.setattr(Pool, "run", (thinker := Thinker()).run)
    return thinker


@pytest.fixture
def pool():
    with closing(Pool("hard", 1)) as pool:
        yield pool


async def until(condition):
    async with asyncio.timeout(60):
        while not condition():
            await asyncio.sleep(0.01)


async def test_accounts_take_turns_and_a_caller_who_left_takes_none(pool, thinker):
    asked = ["e1", "e2", "e3", "e4", "a1", "a2", "b1"]
    calls = [asyncio.create_task(pool.run_for(each[0], str, each)) for each in asked]
    await until(lambda: thinker.calls)
    calls.pop(1).cancel()
    thinker.let_end(9)
    assert await asyncio.gather(*calls) == ["e1", *asked[2:]]
    assert [each for (each,) in thinker.calls] == ["e1", "a1", "b1", "e3", "a2", "e4"]


async def test_a_call_that_fails_or_is_given_up_frees_its_place(pool, thinker):
    calls = [asyncio.create_task(pool.run_for("eve", int, each)) for each in ("1", "oak", "3")]
    await until(lambda: thinker.calls)
    calls[0].cancel()
    thinker.let_end(9)
    outcomes = await asyncio.gather(*calls, return_exceptions=True)
    assert list(map(type, outcomes)) == [asyncio.CancelledError, ValueError, int]


async def test_a_retry_is_charged_once_and_keeps_its_place(features, other_server, pool, thinker):
    here, there = Answers(features.rates, pool), Answers(other_server.rates, pool)
    await features.rates.spend("hints", ANA.account, 29)
    first = asyncio.create_task(here.get(ANA, "this", str, 1))
    await until(lambda: thinker.calls)
    first.cancel()
    thinker.let_end(9)
    assert [await here.get(ANA, "this", str, 1) for _ in range(2)] == ["1", "1"]
    assert len(thinker.calls) == 1
    assert await there.get(ANA, "this", str, 1) == "1"
    for _ in range(2):
        with pytest.raises(RateLimited):
            await here.get(ANA, "that", str, 2)
    assert await here.get(EVE, "that", str, 2) == "2"


@asynccontextmanager
async def working(features, kind, monkeypatch):
    """Yields the accounts whose jobs have reached the pool, and what lets those go on."""
    reached, go_on = [], asyncio.Event()

    async def think(_, account, *call):
        reached.append(account)
        await go_on.wait()
        raise RuntimeError("The job is put off for a minute, which never passes.")

    monkeypatch.setattr(Pool, "run_for", think)
    with closing(features.bots.pools):
        lane = {kind: features.bots.lanes[kind]}
        policy = features.settings.policy
        worker = Worker(features.store, features.jobs, features.outages, policy, lane)
        task = asyncio.create_task(worker.run())
        yield reached, go_on
        await worker.drain(5)
        while task.cancel():
            await asyncio.wait([task], timeout=0.1)


async def bots_turn(features, person, _):
    await join(features, person, await create(features, person, bots=[Bot("hard")], starter=2))


async def review(features, person, player):
    """Of another's game, since it is the asker who waits."""
    game_id = await create(features, player, bots=[Bot("easy")], starter=1)
    log = await features.events.load(await join(features, player, game_id))
    await append(features, game_id, log, decide(log.game, Play(1, (Draw(None),))))
    await resign(features, player, game_id)
    await features.bots.reviews.start(person, game_id, 1)


@pytest.mark.parametrize(("kind", "queue"), [(SLOW_BOT_TURN, bots_turn), (REVIEW, review)])
async def test_one_accounts_jobs_leave_room_for_anothers(features, monkeypatch, kind, queue):
    eve, ana = await register(features, "eve"), await register(features, "ana")
    for _ in range(12):
        await queue(features, eve, ana)
    async with working(features, kind, monkeypatch) as (reached, go_on):
        await until(lambda: len(reached) == 2)
        await queue(features, ana, ana)
        await until(lambda: ana.account in reached)
        assert reached == [eve.account, eve.account, ana.account]
        go_on.set()
        await until(lambda: reached.count(eve.account) == 12)


async def test_a_ladder_that_fills_its_lane_and_its_worker_holds_up_no_person(
    features, monkeypatch
):
    """No thought of the ladder's ends until the person has been answered."""
    pools, stuck, go_on = features.bots.pools, [], asyncio.Event()

    async def run(pool, choose, view, chance):
        if isinstance(choose, partial):
            stuck.append(pool)
            await go_on.wait()
            raise RuntimeError("The job is put off for a minute, which never passes.")
        return play_easy(view, chance)

    monkeypatch.setattr(Pool, "run", run)
    ana, lanes = await register(features, "ana"), features.bots.lanes
    for number in range(2 * lanes[SLOW_BOT_TURN].width):
        game_id, organiser = (
            features.games.pairings.game_id("ladder", str(number)),
            Person(f"organiser{number}"),
        )
        await features.games.pairings.create(
            game_id,
            organiser,
            [Bot("hard"), Bot("easy")],
            Pairing("ladder", "Ladder", among_bots=True),
            options=Options(),
            clock=None,
            starter=1 + number % 2,
            private=False,
            rated=False,
            takebacks=False,
        )
    worker = Worker(
        features.store, features.jobs, features.outages, features.settings.policy, lanes
    )
    with closing(pools):
        task = asyncio.create_task(worker.run())
        await until(
            lambda: stuck and worker._running[BACKGROUND_TURN] == lanes[BACKGROUND_TURN].width
        )
        for level in ("hard", "easy"):
            game_id = await join(
                features, ana, await create(features, ana, bots=[Bot(level)], starter=2)
            )
            async with asyncio.timeout(60):
                while (await features.events.load(game_id)).game.waits_for_bot:
                    await asyncio.sleep(0.01)
        assert stuck == [pools.background]
        go_on.set()
        await worker.drain(5)
        while task.cancel():
            await asyncio.wait([task], timeout=0.1)


async def test_the_background_worker_plays_any_level_at_the_lowest_priority():
    view = last_turn()
    with closing(Pool(BACKGROUND, 1)) as pool:
        assert await pool.run(play, "easy", view, Random(1)) == play_easy(view, Random(1))
        assert await pool.run(os.nice, 0) == 19
