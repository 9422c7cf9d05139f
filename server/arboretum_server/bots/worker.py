"""One process in which a bot chooses its moves. pebble runs it, and limits each call's time."""

import multiprocessing
import os
import sys
import threading
import traceback
from collections.abc import Callable, Iterator
from concurrent.futures import BrokenExecutor, wait
from contextlib import contextmanager, suppress
from functools import cache
from multiprocessing.context import SpawnContext, SpawnProcess
from random import Random
from typing import Any, TypeVar

from pebble import ProcessExpired, ProcessPool

from arboretum_server import bots
from arboretum_server.rules.commands import Action
from arboretum_server.rules.sight import View

_T = TypeVar("_T")

BACKGROUND = "background"
"""In place of a level: the worker plays any, with the CPU that everything else leaves."""
_NICENESS = {"hard": 10, BACKGROUND: 19}
_LONGEST_CALL_SECONDS = 300
"""A turn takes a few seconds of CPU, which a busy machine is slow to give at a low priority."""
_VARIABLES = {
    "OPENBLAS_NUM_THREADS": "1",
    "PYTHONSAFEPATH": "1",  # Or a `random.py` in the current folder would be imported.
}
_environment_lock = threading.Lock()


class BotFailed(Exception):
    pass


class WorkerLost(Exception):
    """Says how: the process ended, or was stuck."""


class BotWorker:
    """A pebble pool of one process.

    A larger one would start all its processes at once and spread the calls over them, so that a
    single game would load the bots into every one.
    """

    def __init__(self, level: str) -> None:
        self._context = _Context()
        self._pool = ProcessPool(1, initializer=_begin, initargs=[level], context=self._context)
        with _environment(_VARIABLES):
            self._pool.active  # noqa: B018 (asking starts it)
        self.process = self._context.processes[0]

    def run(self, call: Callable[[], _T]) -> _T:
        try:
            future = self._pool.schedule(call, timeout=_LONGEST_CALL_SECONDS)
        except RuntimeError:
            raise self._ended() from None
        # A pool that stops or breaks may leave its futures pending.
        while not wait([future], timeout=0.1).done:
            if not self._pool.active:
                raise self._ended()
        try:
            return future.result()
        except (ProcessExpired, BrokenExecutor):
            raise self._ended() from None
        except TimeoutError:
            raise WorkerLost(f"was stuck for {_LONGEST_CALL_SECONDS} seconds") from None
        except Exception as error:
            raise BotFailed("".join(traceback.format_exception(error))) from None

    def kill(self) -> None:
        """Makes `run` give up. Any thread may call it."""
        self._pool.stop()  # type: ignore[no-untyped-call]
        self.process.kill()

    def close(self) -> None:
        self.kill()
        self._pool.join()

    def _ended(self) -> WorkerLost:
        return WorkerLost(f"ended with {self.process.exitcode}")


class _Context(SpawnContext):
    """Spawns, since gRPC doesn't survive a fork, and keeps the processes that pebble hides."""

    def __init__(self) -> None:
        self.processes: list[SpawnProcess] = []

    def Process(self, **options: Any) -> SpawnProcess:  # type: ignore[override]
        self.processes.append(SpawnProcess(**options))
        return self.processes[-1]


@contextmanager
def _environment(variables: dict[str, str]) -> Iterator[None]:
    """multiprocessing can't give a process an environment of its own."""
    with _environment_lock:
        added = {name: value for name, value in variables.items() if name not in os.environ}
        os.environ.update(added)
        try:
            yield
        finally:
            for name in added:
                del os.environ[name]


def _begin(level: str) -> None:
    """Runs in the new process, before its first call and outside that call's time limit."""
    threading.Thread(target=_end_with_parent, daemon=True).start()
    if level in _NICENESS and sys.platform != "win32":
        os.nice(_NICENESS[level])
    if level != BACKGROUND:
        with suppress(Exception):  # The first call then meets the same error, and reports it.
            _prepare(level)


_prepare = cache(bots.prepare)


def play(level: str, view: View, chance: Random) -> tuple[Action, ...]:
    """For the background worker, which loads only the levels that it is asked for."""
    _prepare(level)
    return bots.LEVELS[level](view, chance)


def _end_with_parent() -> None:
    """However the server ends, and even in the middle of a call."""
    parent = multiprocessing.parent_process()
    assert parent
    parent.join()
    os._exit(0)
