"""Filling the operator's lists from the games and the accounts.

Servers keep the lists up as they write. But a backup leaves them out, and a server of the first
release doesn't know them. So they are filled before their first use, and again after such a
server has run.
"""

from collections.abc import AsyncIterator, Callable, Sequence
from typing import cast

from redis.asyncio import Redis

from arboretum_server.accounts import keys as account_keys
from arboretum_server.accounts.roster import person_in, roster_entries
from arboretum_server.moderation import keys
from arboretum_server.moderation.people import read_accounts
from arboretum_server.rules.setup import Person
from arboretum_server.store import keys as store_keys
from arboretum_server.store.events import EventStore
from arboretum_server.store.game_lists import UNREADABLE, filing, lists_of, note_unreadable
from arboretum_server.store.keys import KeyKind
from arboretum_server.store.redis.durable import Call, run_durably
from arboretum_server.store.redis.scanning import steady, subjects
from arboretum_server.store.redis.scripts import script
from arboretum_server.store.summaries import Summary

Progress = Callable[[str, int], None]

_BATCH = 500


class Filling:
    def __init__(self, redis: Redis, events: EventStore) -> None:
        self._redis, self._events = redis, events
        self._file = script(redis, "moderation/file_game")

    async def needed(self) -> bool:
        return await self._redis.get(keys.listed()) != await self._older_server()

    async def fill(self, progress: Progress) -> None:
        older = await self._older_server()
        async with steady(self._redis):
            await self._games(progress)
            await self._accounts(progress)
        await self._redis.set(keys.listed(), older)

    async def file(self, games: Sequence[Summary], *, were_read: bool = False) -> None:
        """A game that was noted as unreadable stays so, unless its log has just been read."""
        calls: list[Call] = []
        for game in games:
            lists = lists_of(store_keys.partition_of(game.game_id))
            args: list[str | int] = [game.game_id, game.revision, game.time, *filing(game)]
            args.append("" if were_read else UNREADABLE)
            calls.append(([store_keys.log(game.game_id), *lists], args))
        for result in await run_durably(self._redis, self._file, calls) if calls else ():
            if isinstance(result, Exception):
                raise result

    async def _older_server(self) -> bytes:
        """When one was last seen to run. See store/scripts/pulse.lua."""
        found = await self._redis.hmget(store_keys.pulse(), ["up", "indexing", "older"])
        up, indexing, older = cast(list[bytes | None], found)
        return (older if up == indexing else up) or b"never"

    async def _games(self, progress: Progress) -> None:
        async for game_ids in self._every(store_keys.log):
            games = await self._events.summaries(game_ids)
            await self.file(games)
            for game_id in set(game_ids) - {game.game_id for game in games}:
                await note_unreadable(self._redis, game_id)
            progress("games listed", len(game_ids))

    async def _accounts(self, progress: Progress) -> None:
        deleted: set[Person] = set()
        async for account_ids in self._every(account_keys.account):
            members: dict[str, dict[str, int]] = {}
            for person, account in (
                await read_accounts(self._redis, map(Person, account_ids))
            ).items():
                deleted |= {person} if account.deleted else set()
                for key, member in roster_entries(person, account):
                    members.setdefault(key, {})[member] = 0
            for key, added in members.items():
                await self._redis.zadd(key, added)
            progress("accounts listed", len(account_ids))
        # Any other spare member may belong to a write that is under way.
        for key in (account_keys.roster(), account_keys.unreachable()) if deleted else ():
            async for raw, _ in self._redis.zscan_iter(key, count=_BATCH):
                if person_in(raw.decode(errors="replace")) in deleted:
                    await self._redis.zrem(key, raw)

    async def _every(self, kind: KeyKind) -> AsyncIterator[list[str]]:
        batch: list[str] = []
        async for subject in subjects(self._redis, kind):
            batch.append(subject)
            if len(batch) == _BATCH:
                yield batch
                batch = []
        if batch:
            yield batch
