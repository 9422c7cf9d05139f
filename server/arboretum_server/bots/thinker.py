"""One process of a pool. Pickled calls come in on standard input, and their results go out."""

import os
import pickle
import sys
import threading
import traceback
from collections.abc import Callable
from queue import SimpleQueue

from arboretum_server import bots

_NICENESS = 10


def main(level: str) -> None:
    if level == "hard" and sys.platform != "win32":
        os.nice(_NICENESS)
    answers = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # Whatever a library prints must not be taken for an answer.
    calls: SimpleQueue[Callable[[], object]] = SimpleQueue()
    threading.Thread(target=_listen, args=(calls,), daemon=True).start()
    prepared = False
    while True:
        call = calls.get()
        try:
            if not prepared:
                bots.prepare(level)
                prepared = True
            answer = pickle.dumps((call(), ""))
        except Exception:
            answer = pickle.dumps((None, traceback.format_exc()))
        try:
            answers.write(answer)
            answers.flush()
        except OSError:
            os._exit(0)


def _listen(calls: SimpleQueue[Callable[[], object]]) -> None:
    """The input closes however the server ends, and this then ends too, even in mid-thought."""
    try:
        while True:
            calls.put(pickle.load(sys.stdin.buffer))
    except EOFError:
        pass
    except Exception:
        traceback.print_exc()
    os._exit(0)


if __name__ == "__main__":
    main(sys.argv[1])
