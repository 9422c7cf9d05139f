"""Where a running server has said that players reach it, for the commands that print links."""

import json
import logging
from contextlib import suppress
from dataclasses import asdict, replace
from pathlib import Path

from arboretum_server.accounts import keys as account_keys
from arboretum_server.links import Links
from arboretum_server.store.errors import CannotStart, StoreUnavailable
from arboretum_server.store.redis.managed.process import url_in
from arboretum_server.store.store import Store, open_store

_logger = logging.getLogger(__name__)


async def note_links(where: str | Path, links: Links) -> None:
    """`where` is a Redis's URL, or the folder in which this server runs one."""
    try:
        async with open_store(url_in(where) if isinstance(where, Path) else where) as store:
            await store.redis.set(account_keys.public_address(), json.dumps(asdict(links)))
    except (CannotStart, StoreUnavailable) as error:
        _logger.warning("`invite` may need --url, as this address couldn't be stored: %s", error)


async def last_links(store: Store, origin: str = "") -> Links:
    """Those of the server that started last, with `origin` in place of its own if that is given."""
    links = Links()
    with suppress(ValueError, TypeError):
        links = Links(**json.loads(await store.redis.get(account_keys.public_address()) or "{}"))
    return replace(links, origin=origin, named=True) if origin else links
