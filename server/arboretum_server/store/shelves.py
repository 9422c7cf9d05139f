"""The lobby, and each person's games: the open ones in a set, and the ended ones in order.

A shelf is in another slot than the game, so an id is shelved before the append that makes it true.
Readers check each id against the game's summary, which makes a spare one harmless.
"""

from typing import cast

from redis.asyncio import Redis

from arboretum_server.rules.setup import Person
from arboretum_server.store import keys
from arboretum_server.store.batching import Batched
from arboretum_server.store.games import Games
from arboretum_server.store.scripts import script
from arboretum_server.store.summaries import Summary


def ended_order(summary: Summary) -> str:
    return f"{summary.time:014d}:{summary.game_id}"


class Shelves:
    def __init__(self, redis: Redis, games: Games) -> None:
        self._redis = redis
        self._games = games
        self._shelve = Batched(redis, script(redis, "shelve"))

    async def add(self, person: Person, game_id: str) -> None:
        await self._shelve([keys.open_games(person.account)], [game_id])

    async def open_at_most(self, person: Person) -> int:
        """Cheap, and never too low: it may count games that have ended since the last listing."""
        return await self._redis.scard(keys.open_games(person.account))

    async def open(self, person: Person) -> list[Summary]:
        """Also files away what has ended, so that the cost follows the open games alone."""
        shelf = keys.open_games(person.account)
        ids = [game_id.decode() for game_id in cast(set[bytes], await self._redis.smembers(shelf))]
        summaries = await self._games.summaries(ids)
        mine = [summary for summary in summaries if summary.involves(person)]
        if ended := {ended_order(summary): 0 for summary in mine if summary.ending}:
            await self._redis.zadd(keys.ended_games(person.account), ended)
        # A waiting game stays even without this person, whose join may be on its way.
        gone = [s.game_id for s in summaries if s.ending or (s.turn and not s.involves(person))]
        if gone:
            await self._redis.srem(shelf, *gone)
        return [summary for summary in mine if not summary.ending]

    async def add_imported(self, person: Person, summary: Summary) -> None:
        """After the append, which gives the time. Repeating the import mends a crash."""
        await self._redis.zadd(keys.imported_games(person.account), {ended_order(summary): 0})

    async def ended(
        self, person: Person, before: str, most: int, *, imported: bool
    ) -> tuple[list[str], int]:
        """The `ended_order` of each game after `before`, newest first; and the shelf's size."""
        if not before and not imported:
            await self.open(person)
        shelf = (keys.imported_games if imported else keys.ended_games)(person.account)
        members = await self._redis.zrevrangebylex(
            shelf, f"({before}" if before else "+", "-", 0, most
        )
        return [member.decode() for member in cast(list[bytes], members)], await self._redis.zcard(
            shelf
        )

    async def lobby(self, before: str, most: int) -> tuple[list[str], int]:
        """Like `ended`. Each partition has its own part, which the append keeps exact."""
        reads = self._redis.pipeline(transaction=False)
        for partition in keys.PARTITIONS:
            reads.zrevrangebylex(
                keys.lobby(partition), f"({before}" if before else "+", "-", 0, most
            )
            reads.zcard(keys.lobby(partition))
        found = await reads.execute()
        members = sorted((member.decode() for part in found[::2] for member in part), reverse=True)
        return members[:most], sum(found[1::2])
