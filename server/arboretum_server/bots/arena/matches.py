"""Playing a match's games, in as many processes as asked."""

import atexit
import multiprocessing
import os
import signal
import threading
from collections.abc import Generator
from concurrent.futures import ProcessPoolExecutor, as_completed
from contextlib import ExitStack

from arboretum.programs.program import Program
from arboretum_server import bots
from arboretum_server.bots.arena.contestants import Contestant
from arboretum_server.bots.arena.games import Outcome, Terms, play_game, programs_of

_workers_programs: dict[Contestant, Program] = {}


def play_match(terms: Terms, games: int, jobs: int) -> Generator[Outcome, None, None]:
    """Yields each game as it ends. Closing the generator stops the games that are under way."""
    # Before any worker starts, so that only one process compiles.
    _prepare(terms)
    numbers = range(1, games + 1)
    if jobs == 1:
        with programs_of(terms) as programs:
            yield from (play_game(terms, number, programs) for number in numbers)
        return
    context = multiprocessing.get_context("spawn")
    others = set(multiprocessing.active_children())
    with ProcessPoolExecutor(min(jobs, games), context, _start_worker, (terms,)) as pool:
        try:
            for game in as_completed(pool.submit(_play, terms, number) for number in numbers):
                yield game.result()
        except BaseException:
            for worker in set(multiprocessing.active_children()) - others:
                worker.terminate()
            raise


def _prepare(terms: Terms) -> None:
    for contestant in terms.contestants:
        if contestant.level in bots.LEVELS:
            bots.prepare(contestant.level)


def _start_worker(terms: Terms) -> None:
    # The parent handles Ctrl-C.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_end_with_parent, daemon=True).start()
    _prepare(terms)
    # A worker that is told to stop never gets to this. Its programs then end with it.
    running = ExitStack()
    atexit.register(running.close)
    _workers_programs.update(running.enter_context(programs_of(terms)))


def _end_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os.kill(os.getpid(), signal.SIGTERM)


def _play(terms: Terms, number: int) -> Outcome:
    return play_game(terms, number, _workers_programs)
