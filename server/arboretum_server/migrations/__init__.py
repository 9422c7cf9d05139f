"""Bringing stored data of an older format up to today's, by numbered steps."""

import logging
from collections.abc import Awaitable, Callable

from arboretum_server.maintenance.other_servers import a_server_runs
from arboretum_server.migrations.format_3 import rebuild_indexes, update_accounts
from arboretum_server.migrations.private_imports import make_imports_private
from arboretum_server.migrations.removed_messages import empty_removed_messages
from arboretum_server.migrations.seen_so_far import mark_all_as_seen
from arboretum_server.store import formats
from arboretum_server.store.errors import CannotStart
from arboretum_server.store.store import Store

_logger = logging.getLogger(__name__)

Step = Callable[[Store], Awaitable[None]]
"""It must be safe to interrupt and to repeat, and can't count on any index being there."""

STEPS: dict[int, list[Step]] = {
    2: [],
    3: [
        make_imports_private,
        empty_removed_messages,
        update_accounts,
        rebuild_indexes,
        mark_all_as_seen,
    ],
}
"""By the format that they lead to. docs/storage.md says what each does."""


async def migrate(store: Store, back_up: Callable[[], Awaitable[None]]) -> None:
    """`back_up` comes before the first change, and refuses if there is nowhere to put one."""
    redis = store.redis
    while (
        number := formats.require_known(found := await formats.found_in(redis))
    ) < formats.FORMAT:
        # A server that started beside this one may have migrated the store, and be serving it.
        if await a_server_runs(redis, store.clock()) and await formats.found_in(redis) == found:
            raise CannotStart(
                f"The stored data must be migrated from format {number} to {formats.FORMAT}, and "
                "another server is using it. Stop every server, and then start this one."
            )
        if not (begun := found.startswith(formats.MIGRATING)):
            await back_up()
        mark = formats.MIGRATING + str(number).encode()
        if begun or await formats.replace(redis, found, mark):
            _logger.info("Migrating the stored data from format %s to %s.", number, formats.FORMAT)
            await take_steps(store, number)
            await formats.replace(redis, mark, formats.OURS)


async def take_steps(store: Store, since: int) -> None:
    for number in range(since + 1, formats.FORMAT + 1):
        for step in STEPS[number]:
            await step(store)
