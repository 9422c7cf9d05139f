"""Storing comments. Each is one field of its game's hash, so no write disturbs another."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import cast

from redis.asyncio import Redis

from arboretum_server.comments import keys
from arboretum_server.maintenance.check import unless_damaged
from arboretum_server.rules.setup import Person
from arboretum_server.store.redis.scanning import batches, subjects, together


@dataclass
class CommentStore:
    redis: Redis

    async def of(self, game_id: str, person: Person) -> dict[int, str]:
        """By turn, in order."""
        found = {
            read[1]: text.decode(errors="replace")
            for field, text in (await self.fields(game_id)).items()
            if (read := keys.read_field(field)) and read[0] == person
        }
        return dict(sorted(found.items()))

    async def fields(self, game_id: str) -> Mapping[bytes, bytes]:
        return cast(dict[bytes, bytes], await self.redis.hgetall(keys.comments(game_id)))

    async def set(self, game_id: str, person: Person, turn: int, text: str) -> None:
        """No text removes it."""
        key, field = keys.comments(game_id), keys.field_of(person, turn)
        await (self.redis.hset(key, field, text) if text else self.redis.hdel(key, field))

    async def disable(self, person: Person) -> None:
        """Their comments stay, and their links stop by themselves."""

    async def delete(self, person: Person) -> None:
        async def remove(game_id: str) -> None:
            with unless_damaged():
                if fields := [keys.field_of(person, at) for at in await self.of(game_id, person)]:
                    await self.redis.hdel(keys.comments(game_id), *fields)

        async for game_ids in batches(subjects(self.redis, keys.comments)):
            await together(remove, game_ids)

    async def download(self, person: Person) -> Mapping[str, object]:
        """They come with each game."""
        return {}
