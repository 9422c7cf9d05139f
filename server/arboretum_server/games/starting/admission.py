"""The quota of unfinished games, which holds however many requests run at once.

An account and its games lie in different slots, so no script can both count and seat. A request
therefore reserves, counts and appends, and only then gives up its reservation. Whoever counts later
finds either the reservation or the seat.
"""

import secrets
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass
from itertools import takewhile
from typing import NamedTuple

from redis.asyncio import Redis

from arboretum.text.language import phrase
from arboretum_server.games import keys as game_keys
from arboretum_server.games.indexes import Indexes
from arboretum_server.policy import MINUTE, Policy
from arboretum_server.refusals import TooManyGames
from arboretum_server.rules.refusals import Refusal
from arboretum_server.rules.setup import Person
from arboretum_server.store.errors import StoreUnavailable
from arboretum_server.store.games.summaries import Summary
from arboretum_server.store.redis.batching import Batched
from arboretum_server.store.redis.scripts import script

_LIFETIME = MINUTE


class Reservation(NamedTuple):
    ahead: set[str]
    """The other games that were reserved before this one."""
    listed: int
    """Never below the number of open games. It includes invitations, and some that have ended."""


class Reservations:
    """The games that an account is creating or joining at this moment, in the order of asking."""

    def __init__(self, redis: Redis, clock: Callable[[], int]) -> None:
        self._redis = redis
        self._clock = clock
        self._reserve = Batched(redis, script(redis, "games/reserve"))

    @asynccontextmanager
    async def hold(self, person: Person, game_id: str) -> AsyncIterator[Reservation]:
        """After any error but a refusal the append may yet happen, so it is left to run out."""
        key, now = game_keys.reservations(person.account), self._clock()
        mine = f"{now + _LIFETIME}:{secrets.token_hex(4)}:{game_id}"
        held, listed = await self._reserve(
            [key, game_keys.open_games(person.account)], [mine, now, _LIFETIME]
        )
        # A retry takes the place of its first try, which may still be under way.
        games = (each.decode().rpartition(":")[2] for each in held)
        try:
            yield Reservation(set(takewhile(lambda other: other != game_id, games)), listed)
        except Refusal:
            await self._release(key, mine)
            raise
        await self._release(key, mine)

    async def _release(self, key: str, reservation: str) -> None:
        with suppress(StoreUnavailable):
            await self._redis.lrem(key, 0, reservation)


@dataclass
class Admission:
    reservations: Reservations
    indexes: Indexes
    policy: Policy

    @asynccontextmanager
    async def room_for(self, person: Person, game_id: str) -> AsyncIterator[None]:
        """Holds a place in the quota of unfinished games, while the seat is being stored."""
        most = self.policy.quota("unfinished-games").most
        async with self.reservations.hold(person, game_id) as (ahead, listed):
            if len(ahead) + listed >= most:
                playing = {s.game_id for s in await self.indexes.open(person) if _counts(s, person)}
                if game_id not in playing and len(playing | ahead) >= most:
                    raise TooManyGames(
                        phrase(
                            "You have {most} unfinished games, which is the most. Finish or "
                            "resign one first.",
                            most=most,
                        ),
                        most=most,
                    )
            yield


def _counts(game: Summary, person: Person) -> bool:
    """Invitations don't count, or a stranger could use up someone's quota."""
    seated = any(seat.player == person and not seat.left for seat in game.seats)
    return seated or (game.creator == person and game.invites(person))
