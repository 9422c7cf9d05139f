"""The operator's lists of games, which each append keeps up. Imported games are in none.

In each partition, `unfinished` and `finished` hold games by the time of their last event.
`attention` holds them by the time from which they may need a person, if nothing else happens.
"""

from contextlib import suppress
from typing import NamedTuple

from redis.asyncio import Redis

from arboretum_server.policy import DAY, MINUTE
from arboretum_server.rules.setup import Origin, Person
from arboretum_server.store import keys
from arboretum_server.store.errors import StoreUnavailable
from arboretum_server.store.summaries import Summary

LONGEST_JOB = 5 * MINUTE
"""By then the server should have played a bot's turn, or judged a deadline."""
LONG_SILENCE = 14 * DAY
UNREADABLE = 0
"""The time in `attention` of a game whose log couldn't be read."""


class Filing(NamedTuple):
    """Where a game belongs, as the scripts take it."""

    state: str
    """The name of its list, or empty."""
    attention: int | str
    """Empty for never."""


def lists_of(partition: int) -> tuple[str, str, str]:
    return keys.unfinished(partition), keys.finished(partition), keys.attention(partition)


def filing(game: Summary) -> Filing:
    if game.origin is Origin.IMPORTED:
        return Filing("", "")
    if game.ending:
        return Filing(keys.finished.name, "")
    time = attention_time(game)
    return Filing(keys.unfinished.name, "" if time is None else time)


def attention_time(game: Summary) -> int | None:
    """Of an unfinished game. None if it keeps nobody else waiting."""
    if game.turn is None:
        return game.time + LONG_SILENCE
    mover = game.seats[game.turn.seat - 1]
    if mover.left or not isinstance(mover.player, Person):
        return game.time + LONGEST_JOB
    if game.overdue or (game.deadline and not game.clock):
        return game.time if keeps_waiting(game, mover.player) else None
    if game.deadline:
        return game.deadline + LONGEST_JOB
    return game.time + LONG_SILENCE if keeps_waiting(game, mover.player) else None


def keeps_waiting(game: Summary, person: Person) -> bool:
    """Whether anyone else is still in the game."""
    for seat in game.seats:
        if isinstance(seat.player, Person) and seat.player != person and not seat.left:
            return True
    return False


async def note_unreadable(redis: Redis, game_id: str) -> None:
    with suppress(StoreUnavailable):
        await redis.zadd(keys.attention(keys.partition_of(game_id)), {game_id: UNREADABLE})
