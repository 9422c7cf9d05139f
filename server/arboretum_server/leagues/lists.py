"""The lists of leagues: each account's, and the public ones.

An account's list holds every league that ever named it, and is written before the league's log.
So a list may hold too much but never too little, and each league is judged as it is read. Of a
ladder's seasons it holds only the account's last, so that no list grows as a ladder goes on.
"""

import re
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from enum import Enum, auto
from typing import cast

from redis.asyncio import Redis

from arboretum_server.access.leagues import belongs
from arboretum_server.games import LeagueInvitation
from arboretum_server.leagues import keys
from arboretum_server.leagues.log import LeagueLog
from arboretum_server.leagues.repository import Leagues
from arboretum_server.leagues.rules.league import League, Status
from arboretum_server.refusals import NoSuchLeague, wrong_page_token
from arboretum_server.rules.setup import Person
from arboretum_server.store.errors import UnreadableLog

_ORDER = re.compile("[0-9]{14}:[0-9a-z]+")


class Shelf(Enum):
    MINE = auto()
    OPEN = auto()
    STARTED = auto()


PUBLIC = {Shelf.OPEN: keys.public("open"), Shelf.STARTED: keys.public("started")}


def public_shelf(league: League) -> Shelf | None:
    if league.settings.private or league.status is Status.CANCELLED or league.superseded:
        return None
    return (
        Shelf.OPEN if league.status is Status.FORMING or league.settings.repeat else Shelf.STARTED
    )


@dataclass
class Lists:
    redis: Redis
    leagues: Leagues

    async def add(self, log: LeagueLog, people: Iterable[Person]) -> None:
        writes = self.redis.pipeline(transaction=False)
        for person in people:
            writes.zadd(keys.of_account(person.account), {log.order: 0})
        await writes.execute()

    async def remove(self, log: LeagueLog, people: Iterable[Person]) -> None:
        writes = self.redis.pipeline(transaction=False)
        for person in people:
            writes.zrem(keys.of_account(person.account), log.order)
        await writes.execute()

    async def publish(self, log: LeagueLog) -> None:
        """Puts it in the public list that suits its status, and takes it out of the other."""
        for shelf, key in PUBLIC.items():
            listed = await self.redis.zscore(key, log.order) is not None
            if shelf is public_shelf(log.league) and not listed:
                await self.redis.zadd(key, {log.order: 0})
            elif shelf is not public_shelf(log.league) and listed:
                await self.redis.zrem(key, log.order)

    async def page(
        self, shelf: Shelf, person: Person | None, size: int, token: str
    ) -> tuple[list[LeagueLog], str]:
        """Newest first, with the next page's token."""
        if token and not _ORDER.fullmatch(token):
            raise wrong_page_token()
        key = PUBLIC.get(shelf) or keys.of_account(person.account if person else "")
        found = await self.redis.zrevrangebylex(
            key, f"({token}" if token else "+", "-", 0, size + 1
        )
        orders = [order.decode() for order in cast(list[bytes], found)]
        logs = [
            log
            for log in await self._readable(orders[:size])
            if (
                public_shelf(log.league) is shelf
                if shelf in PUBLIC
                else belongs(log.league, person)
            )
        ]
        return logs, orders[size - 1] if orders[size:] else ""

    async def all_of(self, person: Person) -> list[LeagueLog]:
        found = cast(list[bytes], await self.redis.zrange(keys.of_account(person.account), 0, -1))
        return await self._readable([order.decode() for order in found])

    async def with_past_seasons(self, person: Person) -> list[LeagueLog]:
        """Also the seasons of ladders that later ones have replaced in the list."""
        found = {log.league_id: log for log in await self.all_of(person)}
        for log in list(found.values()):
            with suppress(NoSuchLeague, UnreadableLog):
                while log.league.inherited.by_itself and log.league.previous not in found:
                    log = await self.leagues.load(log.league.previous)
                    if person not in log.league.accounts:
                        break
                    found[log.league_id] = log
        return sorted(found.values(), key=lambda log: log.order)

    async def invitations_of(self, person: Person) -> list[LeagueInvitation]:
        """Newest first."""
        logs = reversed(await self.all_of(person))
        return [
            LeagueInvitation(log.league_id, log.league.name)
            for log in logs
            if person in log.league.awaited
        ]

    async def forget(self, person: Person) -> None:
        await self.redis.delete(keys.of_account(person.account))

    async def _readable(self, orders: list[str]) -> list[LeagueLog]:
        logs = []
        for order in orders:
            with suppress(NoSuchLeague, UnreadableLog):
                log = await self.leagues.load(order.partition(":")[2])
                logs += [log] * (log.order == order)
        return logs
