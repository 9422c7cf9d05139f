"""The operator's lists of games, which each append keeps up. Imported games are in none.

The export of public games reads `finished` too.
In each partition, `unfinished` and `finished` hold games by `Summary.filed`.
`attention` holds them by the time from which they may need a person, if nothing else happens.
"""

from contextlib import suppress
from typing import NamedTuple

from redis.asyncio import Redis

from arboretum_server.policy import DAY, MINUTE
from arboretum_server.rules.setup import Origin, Person
from arboretum_server.store import keys
from arboretum_server.store.errors import StoreUnavailable
from arboretum_server.store.games.summaries import Summary
from arboretum_server.store.streams import Write

LONGEST_JOB = 5 * MINUTE
"""By then the server should have played a bot's turn, or judged a deadline."""
LONG_SILENCE = 14 * DAY
UNREADABLE = 0
"""The time in `attention` of a game whose log couldn't be read."""
_LISTS = [(keys.unfinished(n), keys.finished(n), keys.attention(n)) for n in keys.PARTITIONS]


class Filing(NamedTuple):
    """Where a game belongs."""

    state: str
    """The name of its list, or empty."""
    attention: int | str
    """Empty for never."""


def list_writes(game: Summary) -> list[Write]:
    """What keeps the lists up when a game changes."""
    (state, time), game_id = filing(game), game.game_id
    unfinished, finished, attention = _LISTS[keys.partition_of(game_id)]
    writes: list[Write] = [
        ("ZADD", attention, time, game_id) if time else ("ZREM", attention, game_id)
    ]
    if state == keys.unfinished.name:
        writes.append(("ZADD", unfinished, game.filed, game_id))
    elif state:
        writes += [("ZREM", unfinished, game_id), ("ZADD", finished, game.filed, game_id)]
    return writes


def filing(game: Summary) -> Filing:
    if game.origin is Origin.IMPORTED:
        return Filing("", "")
    if game.ending:
        return Filing(keys.finished.name, "")
    time = attention_time(game._replace(time=game.filed))  # It may be early, but is never late.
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
    if game.deadline and game.given_in_turn:
        return game.deadline - game.given_in_turn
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
