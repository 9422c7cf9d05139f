"""Where a running server has said that players reach it, for the commands that print links."""

import json
from contextlib import suppress
from dataclasses import asdict, replace

from arboretum_server.accounts import keys as account_keys
from arboretum_server.links import Links
from arboretum_server.store.errors import StoreUnavailable
from arboretum_server.store.store import Store


async def note_links(store: Store, links: Links) -> None:
    # A Redis that is full or away mustn't keep the server from starting.
    with suppress(StoreUnavailable):
        await store.redis.set(account_keys.public_address(), json.dumps(asdict(links)))


async def last_links(store: Store, origin: str = "") -> Links:
    """Those of the server that started last, with `origin` in place of its own if that is given."""
    links = Links()
    with suppress(ValueError, TypeError):
        links = Links(**json.loads(await store.redis.get(account_keys.public_address()) or "{}"))
    return replace(links, origin=origin, named=True) if origin else links
