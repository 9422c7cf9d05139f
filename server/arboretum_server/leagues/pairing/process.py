"""Pairing a Swiss round away from the event loop. A large one takes seconds of pure Python."""

import asyncio
import os
import pickle
import sys
from collections.abc import Sequence

from arboretum_server.leagues.pairing import Table
from arboretum_server.leagues.pairing.swiss import Entrant, pair_round

_MOST_FOR_A_THREAD = 32
"""A thread shares the interpreter's lock with every call, so it must be done in milliseconds."""


async def pair_aside(entrants: Sequence[Entrant], table_size: int) -> list[Table]:
    if len(entrants) <= _MOST_FOR_A_THREAD:
        return await asyncio.to_thread(pair_round, entrants, table_size)
    pipe = asyncio.subprocess.PIPE
    child = await asyncio.create_subprocess_exec(
        sys.executable, "-P", "-m", __name__, stdin=pipe, stdout=pipe, stderr=pipe
    )
    try:
        answer, errors = await child.communicate(pickle.dumps((entrants, table_size)))
    finally:
        if child.returncode is None:
            child.kill()
            await child.wait()
    if child.returncode:
        raise RuntimeError(f"The pairing process failed: {errors.decode(errors='replace')[-500:]}")
    tables: list[Table] = pickle.loads(answer)
    return tables


if __name__ == "__main__":
    if sys.platform != "win32":
        os.nice(10)  # Calls come first.
    pickle.dump(pair_round(*pickle.load(sys.stdin.buffer)), sys.stdout.buffer)
