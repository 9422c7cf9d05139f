"""Links that open a finished game with no login.

On an open server a public game needs no secret. Each player of any other game has two: the one
that they make, and one for their mail, which is derived. Withdrawing ends both.
"""

import hmac
import secrets
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import dataclass
from typing import cast

from arboretum.text.language import phrase
from arboretum_server.access.calls import Visitor
from arboretum_server.access.games import for_outsiders, load_for, owners
from arboretum_server.accounts.deletions import Deletions
from arboretum_server.accounts.repository import Accounts
from arboretum_server.games import keys as game_keys
from arboretum_server.games.erasing import remove_fields
from arboretum_server.games.replays.frames import WHOLE_GAME_COST
from arboretum_server.refusals import NoSuchReplay, NotYourSeat, PublicGame
from arboretum_server.rules.refusals import StillRunning
from arboretum_server.rules.setup import Person
from arboretum_server.store.errors import NoSuchGame
from arboretum_server.store.games.events import EventStore
from arboretum_server.store.games.ids import read_game_id
from arboretum_server.store.games.log import Log
from arboretum_server.store.ids import spell
from arboretum_server.store.rates import Rates
from arboretum_server.store.store import Store

_SECRET_LENGTH = 20
"""Each character has five bits."""


def mailed_secret(store: Store, game_id: str, person: Person) -> str:
    """For `Links.replay`. It opens the game once that has ended, until the player withdraws it."""
    return _secret(store, game_id, person, "")


@dataclass
class ReplayLinks:
    store: Store
    events: EventStore
    accounts: Accounts
    deletions: Deletions
    rates: Rates
    closed: bool
    """Whether registration is, so that a public game is so only to accounts."""
    opened_otherwise: Callable[[Log, str], Awaitable[bool]]
    """Whether another feature's secret opens a private game, as a league's does."""

    async def get(self, person: Person, game_id: str) -> str | None:
        """The secret: empty for a public game, and None if the player has made none."""
        log = await self._shareable(person, game_id)
        return await self._made(log.game_id, person) if self._has_secret(log, person) else ""

    async def create(self, person: Person, game_id: str) -> str:
        log = await self._shareable(person, game_id)
        if not self._has_secret(log, person):
            return ""

        async def write() -> str:
            key = game_keys.replay_links(log.game_id)
            nonce = secrets.token_hex(8)
            await self.store.redis.hsetnx(key, person.account, nonce)
            return await self._made(log.game_id, person) or _secret(
                self.store, log.game_id, person, nonce
            )

        return await self.deletions.unless_deleted(person, write, self.remove_all)

    async def withdraw(self, person: Person, game_id: str) -> None:
        log = await self._shareable(person, game_id)
        if not self._has_secret(log, person):
            raise PublicGame(
                phrase("This game is public, so anyone can replay it. It has no secret link.")
            )

        async def write() -> None:
            key = game_keys.replay_links(log.game_id)
            await self.store.redis.hset(key, _withdrawn(person), "1")
            await self.store.redis.hdel(key, person.account)

        await self.deletions.unless_deleted(person, write, self.remove_all)

    async def open(self, visitor: Visitor, address: str, game_id: str, secret: str) -> Log:
        """A game that is private, running or missing gets one answer, so that none is betrayed."""
        await self.rates.spend("costly", address, WHOLE_GAME_COST)
        with suppress(NoSuchGame):
            log = await self.events.load(read_game_id(game_id))
            public = visitor.sees_public and not log.game.setup.private
            if log.game.result and (public or await self._opens(log, secret)):
                return for_outsiders(log)
        raise NoSuchReplay(
            phrase(
                "This link opens no finished game. It may have been withdrawn or cut short: ask "
                "for it again. If the game is yours, log in."
            )
        )

    async def has_made(self, game_id: str, person: Person) -> bool:
        return await self._made(game_id, person) is not None

    async def remove_all(self, person: Person) -> None:
        fields = person.account, _withdrawn(person)
        await remove_fields(self.store.redis, game_keys.replay_links, *fields)

    async def _shareable(self, person: Person, game_id: str) -> Log:
        await self.rates.spend("costly", person.account)
        log = await load_for(self.events, person, game_id)
        if not log.game.result:
            raise StillRunning(phrase("A game gets a link to its replay only when it has ended."))
        if log.game.setup.private and person not in owners(log.game):
            raise NotYourSeat(phrase("Only a private game's players can share it."))
        return log

    def _has_secret(self, log: Log, person: Person) -> bool:
        return log.game.setup.private or (self.closed and person in owners(log.game))

    async def _opens(self, log: Log, secret: str) -> bool:
        if await self.opened_otherwise(log, secret):
            return True
        key = game_keys.replay_links(log.game_id)
        for person in owners(log.game):
            valid = [await self._made(log.game_id, person)]
            if not await self.store.redis.hexists(key, _withdrawn(person)):
                valid.append(mailed_secret(self.store, log.game_id, person))
            if any(each and hmac.compare_digest(each.encode(), secret.encode()) for each in valid):
                account = await self.accounts.get(person)
                return not (account.disabled or await self.deletions.begun(person))
        return False

    async def _made(self, game_id: str, person: Person) -> str | None:
        found = await self.store.redis.hget(game_keys.replay_links(game_id), person.account)
        return _secret(self.store, game_id, person, cast(bytes, found).decode()) if found else None


def _secret(store: Store, game_id: str, person: Person, nonce: str) -> str:
    return spell(store.derive("replay", game_id, person.account, nonce)[:_SECRET_LENGTH])


def _withdrawn(person: Person) -> str:
    return f"{person.account}:withdrawn"
