"""The options that these commands share, and running one on the store."""

import sys
from collections.abc import Awaitable, Callable
from pathlib import Path
from typing import Annotated, TypeVar

import typer

from arboretum_server.cli.operating import on_store
from arboretum_server.cli.progress import Meter
from arboretum_server.serving import Features
from arboretum_server.serving.moderation import Moderation
from arboretum_server.store.store import Store

_T = TypeVar("_T")

PAGE = 50
_QUIET_FILLING = 1_000
Limit = Annotated[int, typer.Option(metavar="N", min=1, max=10_000, help="How many on a page.")]
PageToken = Annotated[
    str, typer.Option(metavar="TOKEN", help="Go on after the page that gave this.")
]
Game = Annotated[str, typer.Argument(metavar="GAME", help="A game's id, or the start of it.")]
Reason = Annotated[str, typer.Option(metavar="TEXT", help="Why. No player is told.")]
Json = Annotated[bool, typer.Option("--json", help="Print a line of JSON for each.")]


def moderate(
    redis: str | None, data_dir: Path | None, work: Callable[[Moderation, Store], Awaitable[_T]]
) -> _T:
    async def run(store: Store) -> _T:
        return await work(Moderation(Features(store)), store)

    try:
        return on_store(redis, data_dir, run)
    except UnicodeEncodeError:
        sys.exit("error: An argument isn't valid text in this terminal's encoding.")


async def find_game(moderation: Moderation, text: str) -> str:
    """A whole id needs no list, so it works at once on any store."""
    if not await moderation.games.exists(text):
        await fill_lists(moderation)
    return await moderation.games.whole_id(text)


async def fill_lists(moderation: Moderation) -> None:
    """Only a large store takes long enough to be worth a count."""
    if not await moderation.filling.needed():
        return
    with Meter() as meter:

        def progress(what: str, more: int) -> None:
            if meter.counts[what] + more > _QUIET_FILLING:
                meter(what, more)
            else:
                meter.counts[what] += more

        await moderation.filling.fill(progress)
