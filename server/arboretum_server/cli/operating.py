"""Running an operator's command on the store, whether or not a server is using it."""

import asyncio
import logging
import sys
from collections.abc import Awaitable, Callable, Coroutine
from pathlib import Path
from typing import Any, TypeVar

from arboretum_server.cli import options
from arboretum_server.notation.refusals import worded
from arboretum_server.rules.refusals import Refusal
from arboretum_server.store import formats
from arboretum_server.store.errors import CannotStart, StoreUnavailable
from arboretum_server.store.opening import shared_store
from arboretum_server.store.redis.address import durable_or_not
from arboretum_server.store.redis.replicas import Waits, waiting_for_replicas
from arboretum_server.store.store import Store

_T = TypeVar("_T")


def on_store(
    redis: str | None,
    data_dir: Path | None,
    work: Callable[[Store], Awaitable[_T]],
    *,
    may_be_new: bool = False,
    only_reads: bool = False,
    any_format: bool = False,
) -> _T:
    """Work that only reads also runs on a Redis that isn't durable, or has lost its replicas."""
    where = options.redis_or_folder(redis, data_dir)
    if only_reads and isinstance(where, str):
        where = durable_or_not(where)
    if isinstance(where, Path) and not may_be_new and not (where / "redis").is_dir():
        sys.exit(f"error: {where} holds no games. Name the server's --data-dir or --redis.")

    async def run() -> _T:
        async with shared_store(where, may_be_new=may_be_new) as store:
            if not any_format:
                formats.require_ours(await formats.found_in(store.redis))
            with waiting_for_replicas(Waits.NOTHING if only_reads else Waits.EVERYTHING):
                return await work(store)

    return operate(run())


def operate(work: Coroutine[Any, Any, _T]) -> _T:
    logging.basicConfig(level=logging.WARNING, format="%(levelname)s %(message)s")
    try:
        return asyncio.run(work)
    except Refusal as refusal:
        sys.exit(f"error: {worded(refusal)}")
    except CannotStart as error:
        sys.exit(f"error: {error}")
    except StoreUnavailable as error:
        sys.exit(f"error: Redis failed: {error}")
