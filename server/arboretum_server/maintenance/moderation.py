"""Checking and rebuilding what moderation store."""

from collections.abc import Callable

from arboretum_server.maintenance.kinds import Finding, Progress
from arboretum_server.store.events import EventStore
from arboretum_server.store.store import Store


async def check(
    store: Store,
    events: EventStore,
    found: Callable[[Finding], None],
    progress: Progress,
    *,
    repair: bool,
) -> None:
    pass
