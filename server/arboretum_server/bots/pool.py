"""Running the bots in other processes, so that no call to the server waits for them."""

import asyncio
import logging
import os
import sys
import threading
from collections import deque
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from multiprocessing.process import BaseProcess
from typing import ParamSpec, TypeVar

from arboretum_server import bots
from arboretum_server.bots import availability, compiled
from arboretum_server.bots.worker import BACKGROUND, BotFailed, BotWorker, WorkerLost

_logger = logging.getLogger(__name__)

_P = ParamSpec("_P")
_T = TypeVar("_T")

_SETTLING_SECONDS = 3
"""A server's start and its first calls go before any compiling."""
_MOST_BY_DEFAULT = 4
"""Each takes some 150 MB, and a container may see many more cores than it can use."""


def usable_cores() -> int:
    if sys.platform == "linux":
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def usual_size(servers: int = 1) -> int:
    """A core is left for answering calls."""
    return max(1, min(_MOST_BY_DEFAULT, usable_cores() - 1) // servers)


class Pool:
    """Up to `size` workers for one level, each started when it is first needed.

    A thread waits on each worker, so the executor's bound is also the pool's. A caller who gives
    up doesn't end a call that has begun, which would cost its worker.
    """

    def __init__(self, level: str, size: int) -> None:
        self.size = size
        self._level = level
        self._threads = ThreadPoolExecutor(size, f"bot-pool-{level}")
        self._workers: list[BotWorker] = []
        self._idle: list[BotWorker] = []
        self._lock, self._closed = threading.Lock(), False
        self._free = size
        self._lines: dict[str, deque[asyncio.Future[None]]] = {}
        """By account, the calls that wait. The first account is next."""

    @property
    def processes(self) -> list[BaseProcess]:
        return [worker.process for worker in self._workers]

    async def run(self, function: Callable[_P, _T], *args: _P.args, **named: _P.kwargs) -> _T:
        """`function` must be pure, since it is called again if its worker is lost."""
        call = partial(function, *args, **named)
        return await asyncio.wrap_future(self._threads.submit(self._run, call))

    async def run_for(
        self, account: str, function: Callable[_P, _T], *args: _P.args, **named: _P.kwargs
    ) -> _T:
        """Accounts take turns, so a call waits for one of each other account's, not for all."""
        turn = asyncio.get_running_loop().create_future()
        self._lines.setdefault(account, deque()).append(turn)
        self._give_turns()
        try:
            await turn
            return await self.run(function, *args, **named)
        finally:
            if not turn.cancelled():
                self._free += 1
                if account in self._lines:  # Those who came meanwhile go first.
                    self._lines[account] = self._lines.pop(account)
                self._give_turns()

    def _give_turns(self) -> None:
        while self._free and self._lines:
            account = next(iter(self._lines))
            line = self._lines.pop(account)
            while line and line[0].cancelled():
                line.popleft()
            if line:
                self._free -= 1
                line.popleft().set_result(None)
            if line:
                self._lines[account] = line

    def close(self) -> None:
        with self._lock:
            self._closed = True
            for worker in self._workers:
                worker.kill()
        self._threads.shutdown(cancel_futures=True)
        while self._workers:
            self._workers.pop().close()

    def _run(self, call: Callable[[], _T]) -> _T:
        for _ in range(self.size + 1):  # Every idle worker may have died.
            worker = self._take()
            try:
                return worker.run(call)
            except WorkerLost as how:
                if not self._closed:
                    _logger.warning("A worker of the %s bot %s.", self._level, how)
                with self._lock:
                    self._workers.remove(worker)
                worker.close()
            finally:
                if worker in self._workers:
                    self._idle.append(worker)
        raise BotFailed(f"The {self._level} bot's processes keep ending.")

    def _take(self) -> BotWorker:
        with self._lock:
            if self._closed:
                raise BotFailed("The server is stopping.")
            if self._idle:
                return self._idle.pop()
            self._workers.append(BotWorker(self._level))
            return self._workers[-1]


class BotPools:
    """A pool for each level, so that no level waits for another."""

    def __init__(self, size: int) -> None:
        """`size` is for `hard`, which also gives the hints and reviews. The rest need only one."""
        self.pools = {level: Pool(level, size if level == "hard" else 1) for level in bots.LEVELS}
        self.hard = self.pools["hard"]
        self.background = Pool(BACKGROUND, 1)
        """For every level's turns in a league's games among bots. A thought can't be interrupted,
        so in a pool that they shared, a person would have to wait for its end."""

    async def compile_ahead(self) -> None:
        """After an install or an upgrade, so that the first game needn't wait for it."""
        if why_not := availability.why_not():
            _logger.warning("%s", why_not)
            return
        await asyncio.sleep(_SETTLING_SECONDS)
        for level in compiled.LEVELS:
            if not compiled.is_ready(level):
                try:
                    await self.pools[level].run(bots.prepare, level)
                except BotFailed as error:
                    _logger.error("The %s bot couldn't be compiled: %s", level, error)

    def close(self) -> None:
        for pool in (*self.pools.values(), self.background):
            pool.close()
