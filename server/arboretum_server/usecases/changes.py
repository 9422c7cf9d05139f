"""The one way in which a game changes: load its log, decide, and append if it hasn't moved."""

from collections.abc import Awaitable, Callable, Sequence
from typing import NamedTuple

from arboretum_server.rules.events import Event
from arboretum_server.store.jobs import Job
from arboretum_server.store.log import Entry, Log
from arboretum_server.store.store import Store

BOT_TURN = "bot"


class Change(NamedTuple):
    log: Log
    """The whole log as last read. After a retry it may go on past the change."""
    entries: tuple[Entry, ...]


async def change(
    store: Store,
    game_id: str,
    request: bytes,
    plan: Callable[[Log], Awaitable[Sequence[Event]]],
    after: int = 0,
) -> Change:
    """Stores the events that `plan` decides on, unless this request is already in the log."""
    while True:
        log = await store.games.load(game_id)
        if entries := log.entries_of(request, after):
            return Change(log, entries)
        if longer := await append(store, game_id, log, await plan(log), request):
            return Change(longer, longer.entries[len(log.entries) :])


async def append(
    store: Store, game_id: str, log: Log | None, events: Sequence[Event], request: bytes = b""
) -> Log | None:
    return await store.games.append(game_id, log, events, request, _jobs_owed)


def _jobs_owed(log: Log) -> dict[Job, int]:
    """They are queued in the same script as the events, so that no crash can forget one."""
    return {Job(BOT_TURN, log.game_id): log.entries[-1].time} if log.game.waits_for_bot else {}
