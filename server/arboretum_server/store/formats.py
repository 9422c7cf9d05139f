"""The version of the stored data, which a server reads before anything else."""

import re
from typing import cast

from redis.asyncio import Redis

from arboretum_server.store import codec, keys
from arboretum_server.store.errors import CannotStart
from arboretum_server.store.redis.scripts import script

OURS = str(codec.FORMAT).encode()
FIRST = b"1"
"""A new store's. It is raised only when something needs that, so older servers can share it."""
RESTORING = b"restoring:"
"""What the version begins with until a restore has finished."""


async def found_in(redis: Redis) -> bytes:
    """Empty in a new store."""
    return cast(bytes | None, await redis.get(keys.data_format())) or b""


async def raise_to(redis: Redis, needed: int) -> None:
    """Before storing what an older server would misread. Those servers then stop serving."""
    while (found := await found_in(redis)).isdigit() and int(found) < needed:
        args: list[bytes | str | int] = [found, needed, keys.WAKE_CHANNEL, "format"]
        await script(redis, "store/swap")([keys.data_format()], args)


def require_known(found: bytes) -> None:
    if found.startswith(RESTORING):
        raise CannotStart(
            "A restore into this store hasn't finished. If it was interrupted, run "
            "`arboretum-server restore` again."
        )
    if not re.fullmatch(b"[0-9]{1,9}", found) or int(found) > codec.FORMAT:
        raise CannotStart(
            f"This Redis holds data in format {repr(found[:20])[2:-1]}, and this server knows only "
            f"up to {codec.FORMAT}. Upgrade the server."
        )
