"""Accounts, their names and the hashes of their tokens.

The three keys lie in different slots, so no script can write them together. The name is claimed
last, and an account counts only once it holds its name.
"""

from typing import cast

from redis.asyncio import Redis

from arboretum_server.rules.setup import Person
from arboretum_server.store import keys
from arboretum_server.store.cache import Cache


class Accounts:
    def __init__(self, redis: Redis) -> None:
        self._redis = redis
        self._names: Cache[Person, str] = Cache(16384)

    async def create(self, person: Person, name: str, folded_name: str, token_hash: str) -> bool:
        """False if another account claimed the name first. Safe to repeat."""
        account = keys.account(person.account)
        await self._redis.hset(account, mapping={"name": name, "folded_name": folded_name})
        await self._redis.set(keys.token(token_hash), person.account)
        await self._redis.set(keys.name(folded_name), person.account, nx=True)
        if await self.named(folded_name) == person:
            return True
        await self._redis.delete(account)
        return False

    async def named(self, folded_name: str) -> Person | None:
        return await self._person_at(keys.name(folded_name))

    async def holder_of(self, token_hash: str) -> Person | None:
        person = await self._person_at(keys.token(token_hash))
        return person if person and await self.name_of(person) else None

    async def name_of(self, person: Person) -> str | None:
        if known := self._names.get(person):
            return known
        fields = await self._redis.hmget(keys.account(person.account), ["name", "folded_name"])
        name, folded_name = cast(list[bytes | None], fields)
        if not name or not folded_name or await self.named(folded_name.decode()) != person:
            return None
        self._names.put(person, name.decode())
        return name.decode()

    async def _person_at(self, key: str) -> Person | None:
        account = cast(bytes | None, await self._redis.get(key))
        return Person(account.decode()) if account else None
