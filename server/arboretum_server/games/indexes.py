"""The lobby, and each person's games: the open ones in a set, and the ended ones in order.

An account's index is in another slot than the game, so an id is added to it before the append
that makes it true. Readers check each id against the game's summary, so a spare one is harmless.
"""

from typing import cast

from redis.asyncio import Redis

from arboretum_server.games import keys as game_keys
from arboretum_server.games.outcomes import ALL_TIME
from arboretum_server.rules.setup import Person
from arboretum_server.store import keys
from arboretum_server.store.games.events import EventStore
from arboretum_server.store.games.summaries import Summary
from arboretum_server.store.redis.batching import Batched
from arboretum_server.store.redis.scripts import script

_LATE_GAMES = 1_000


def ended_order(summary: Summary) -> str:
    return f"{summary.time:014d}:{summary.game_id}"


class Indexes:
    def __init__(self, redis: Redis, events: EventStore) -> None:
        self._redis = redis
        self._events = events
        self._add = Batched(redis, script(redis, "games/add_game"))

    async def add(self, person: Person, game_id: str) -> None:
        await self._add([game_keys.open_games(person.account)], [game_id])

    async def open(self, person: Person, id_prefix: str = "") -> list[Summary]:
        """Also files away what has ended, so that the cost follows the open games alone."""
        index = game_keys.open_games(person.account)
        members = cast(set[bytes], await self._redis.smembers(index))
        ids = [game_id for game_id in map(bytes.decode, members) if game_id.startswith(id_prefix)]
        summaries = await self._events.summaries(ids)
        mine = [summary for summary in summaries if summary.involves(person)]
        if ended := {ended_order(summary): 0 for summary in mine if summary.ending}:
            await self._redis.zadd(game_keys.ended_games(person.account), ended)
        # A waiting game stays even without this person, whose join may be on its way.
        gone = [s.game_id for s in summaries if s.ending or (s.turn and not s.involves(person))]
        if gone:
            await self._redis.srem(index, *gone)
        return [summary for summary in mine if not summary.ending]

    async def have_played(self, person: Person, other: Person) -> bool:
        """Whether the two were dealt into a running game of the person's, or a late one."""
        games = [game for game in await self.open(person) if game.turn]
        await self.open(other)
        latest, _ = await self._newest([game_keys.ended_games(person.account)], "", _LATE_GAMES, "")
        if latest:
            found = await self._redis.zmscore(game_keys.ended_games(other.account), latest)
            shared = [key for key, score in zip(latest, found, strict=True) if score is not None]
            ended = await self._events.summaries([key.rpartition(":")[2] for key in shared])
            games += [game for game in ended if game.last_move or game.seats[0].rank]
        return any(seat.player == other for game in games for seat in game.seats)

    async def latest_ended(self, person: Person, most: int) -> list[Summary]:
        """Of those that `open` has filed."""
        latest, _ = await self._newest([game_keys.ended_games(person.account)], "", most, "")
        return await self._events.summaries([key.rpartition(":")[2] for key in latest])

    async def add_imported(self, person: Person, summary: Summary) -> None:
        """After the append, which gives the time. Repeating the import repairs a crash."""
        await self._redis.zadd(game_keys.imported_games(person.account), {ended_order(summary): 0})

    async def ended(
        self,
        person: Person,
        before: str,
        most: int,
        *,
        imported: bool,
        id_prefix: str = "",
        times: range = ALL_TIME,
    ) -> tuple[list[str], int]:
        """The `ended_order` of each game after `before`, newest first; and how many in all.

        The games outside `times` are counted, but cost nothing to pass.
        """
        if not before and not imported:
            await self.open(person, id_prefix)
        index = (game_keys.imported_games if imported else game_keys.ended_games)(person.account)
        start, end = f"{times.start:014d}:", f"{times.stop:014d}:"
        found, total = await self._newest([index], min(before or end, end), most, id_prefix)
        return [order for order in found if order >= start], total

    async def lobby(self, before: str, most: int, id_prefix: str = "") -> tuple[list[str], int]:
        """Like `ended`. Each partition has its own part, which the append keeps exact."""
        return await self._newest(list(map(keys.lobby, keys.PARTITIONS)), before, most, id_prefix)

    async def _newest(
        self, parts: list[str], before: str, most: int, id_prefix: str
    ) -> tuple[list[str], int]:
        if id_prefix:
            matches = await self._matching(parts, f"*:{id_prefix}*")
            members = [member for member in matches if not before or member < before]
            total = len(matches)
        else:
            reads = self._redis.pipeline(transaction=False)
            for part in parts:
                reads.zrevrangebylex(part, f"({before}" if before else "+", "-", 0, most)
                reads.zcard(part)
            found = await reads.execute()
            members, total = [m.decode() for part in found[::2] for m in part], sum(found[1::2])
        return sorted(members, reverse=True)[:most], total

    async def _matching(self, parts: list[str], pattern: str) -> set[str]:
        """Redis does the matching, so a game that doesn't match is neither sent nor read."""
        cursors, matches = dict.fromkeys(parts, 0), set[str]()
        while cursors:
            reads = self._redis.pipeline(transaction=False)
            for part, cursor in cursors.items():
                reads.zscan(part, cursor, pattern, count=1000)
            found = dict(zip(cursors, await reads.execute(), strict=True))
            matches |= {member.decode() for _, members in found.values() for member, _ in members}
            cursors = {part: cursor for part, (cursor, _) in found.items() if cursor}
        return matches
