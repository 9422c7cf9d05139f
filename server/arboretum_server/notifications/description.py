"""What the operator says of the server: its name, a contact and a notice."""

from collections.abc import Mapping
from contextlib import suppress
from typing import NamedTuple, cast

from redis.asyncio import Redis
from redis.exceptions import ResponseError

from arboretum.text.language import phrase
from arboretum_server.limits import Limit
from arboretum_server.notifications import keys as notice_keys
from arboretum_server.store.errors import StoreUnavailable

_LIMITS = {
    "name": Limit(60, phrase("The server's name may have at most {most} characters, not {size}.")),
    "contact": Limit(200, phrase("The contact may have at most {most} characters, not {size}.")),
    "notice": Limit(500, phrase("The notice may have at most {most} characters, not {size}.")),
}


class Description(NamedTuple):
    name: str = ""
    contact: str = ""
    notice: str = ""


class Descriptions:
    def __init__(self, redis: Redis) -> None:
        self._redis, self._last = redis, Description()

    async def get(self) -> Description:
        """While Redis is away, or the key is damaged, the last one that was read."""
        with suppress(StoreUnavailable, ResponseError):
            found = cast(dict[bytes, bytes], await self._redis.hgetall(notice_keys.description()))
            texts = (found.get(part.encode(), b"") for part in Description._fields)
            self._last = Description(*(text.decode(errors="replace") for text in texts))
        return self._last

    async def change(self, parts: Mapping[str, str]) -> None:
        """An empty text removes that part."""
        lines = {part: " ".join(_LIMITS[part].text(text).split()) for part, text in parts.items()}
        for part, line in lines.items():
            if line:
                await self._redis.hset(notice_keys.description(), part, line)
            else:
                await self._redis.hdel(notice_keys.description(), part)
