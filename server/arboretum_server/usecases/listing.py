"""Listing a person's games, a page at a time."""

import re
from typing import NamedTuple

from arboretum_server.notation.names import Names
from arboretum_server.rules.setup import Person
from arboretum_server.store.shelves import ended_order
from arboretum_server.store.store import Store
from arboretum_server.store.summaries import Summary
from arboretum_server.usecases import limits
from arboretum_server.usecases.accounts import names_of
from arboretum_server.usecases.refusals import InvalidRequest

_TOKEN = re.compile(r"([0-2]:)?[0-9]{14}:[0-9a-z]{12}")


class Page(NamedTuple):
    summaries: list[Summary]
    next_token: str
    names: Names


async def list_games(store: Store, person: Person, ended: bool, size: int, token: str) -> Page:
    """A page token is the sort key of the last game shown, so games that end don't shift pages."""
    size = min(size or limits.DEFAULT_PAGE_SIZE, limits.PAGE_SIZE)
    known = _TOKEN.fullmatch(token)
    if token and (not known or bool(known[1]) == ended):
        raise InvalidRequest("That page token isn't from this list. Leave it out to start again.")

    def order(summary: Summary) -> str:
        if ended:
            return ended_order(summary)
        group = 0 if summary.waits_for(person) else 1 if summary.invites(person) else 2
        return f"{group}:{ended_order(summary)}"

    if ended:
        found = await store.shelves.ended(person, before=token, most=size + 1)
    else:
        found = sorted((s for s in await store.shelves.open(person) if order(s) > token), key=order)
    page = found[:size]
    people = [seat.player or seat.invited for summary in page for seat in summary.seats]
    return Page(page, order(page[-1]) if len(found) > size else "", await names_of(store, people))
