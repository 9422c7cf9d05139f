"""How far each player has read a game's chat, and whether they have looked at its result.

The marks lie beside the chat, so a restore or a failover that loses messages takes their marks too.
They only ever move forward, so a repeated or a late request is harmless.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

from redis.asyncio import Redis

from arboretum_server.access.games import is_player, load_for
from arboretum_server.accounts.deletions import Deletions
from arboretum_server.games import keys as game_keys
from arboretum_server.games.erasing import remove_fields
from arboretum_server.rules.setup import Person
from arboretum_server.store import keys, wakeups
from arboretum_server.store.games.events import EventStore
from arboretum_server.store.redis.batching import Batched
from arboretum_server.store.redis.scripts import script


class Seen(NamedTuple):
    message: int
    """The number of the last one that was read."""
    result: bool
    later_authors: Sequence[Person]
    """Of each later message that somebody else wrote, unless the operator has removed it."""


class SeenMarks:
    def __init__(self, redis: Redis) -> None:
        self._redis = redis
        self._read = Batched(redis, script(redis, "games/read_seen"))
        self._mark = script(redis, "games/mark_seen")

    async def get(self, game_id: str, person: Person) -> Seen:
        message, result, *authors = await self._read(_keys(game_id), _fields(person))
        return Seen(message, bool(result), [Person(author.decode()) for author in authors])

    async def mark(self, game_id: str, person: Person, message: int, result: bool) -> None:
        """A number past the chat's end stands for its last message."""
        wake_up = wakeups.of_needs([person])
        args = (*_fields(person), message, int(result), keys.WAKE_CHANNEL, wake_up)
        await self._mark(_keys(game_id), args)

    async def remove_all(self, person: Person) -> None:
        await remove_fields(self._redis, game_keys.seen, *_fields(person))


def _keys(game_id: str) -> list[str]:
    return [game_keys.seen(game_id), game_keys.chat(game_id)]


def _fields(person: Person) -> tuple[str, str]:
    return person.account, f"{person.account}:result"


@dataclass
class SeenCommands:
    events: EventStore
    marks: SeenMarks
    deletions: Deletions

    async def mark(self, person: Person, game_id: str, message: int, result: bool) -> None:
        """Nothing is stored of a spectator, nor of a result before there is one."""
        log = await load_for(self.events, person, game_id)
        if is_player(log.game, person):
            ended = result and log.game.result is not None
            write = partial(self.marks.mark, log.game_id, person, message, ended)
            await self.deletions.unless_deleted(person, write, self.marks.remove_all)
