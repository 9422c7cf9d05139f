"""Links that open a finished game with no login.

On an open server a public game needs no secret. Each player of any other game has two: the one
that they make, and one for their mail, which is derived. Withdrawing ends both. In any game
a player can also make a link with their comments, which can be withdrawn with the others or alone.
"""

import hmac
import secrets
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import dataclass
from typing import NamedTuple, cast

from arboretum.text.language import phrase
from arboretum_server.access.calls import Visitor
from arboretum_server.access.games import for_outsiders, load_for, owners, require_commenter
from arboretum_server.accounts.deletions import Deletions
from arboretum_server.accounts.repository import Accounts
from arboretum_server.games import keys as game_keys
from arboretum_server.games.erasing import remove_fields
from arboretum_server.games.replays.frames import WHOLE_GAME_COST
from arboretum_server.refusals import NoSuchReplay, NotYourSeat, PublicGame
from arboretum_server.rules.refusals import StillRunning
from arboretum_server.rules.setup import Person
from arboretum_server.store.errors import NoSuchGame
from arboretum_server.store.games.events import EventStore, no_such_game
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


class Opened(NamedTuple):
    log: Log
    commenter: Person | None = None
    """Whose comments the link shows."""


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

    async def get(self, person: Person, game_id: str, *, with_comments: bool = False) -> str | None:
        """The secret: empty if the link needs none, and None if the player has made none."""
        log = await self._shareable(person, game_id, with_comments)
        if not (with_comments or self._has_secret(log, person)):
            return ""
        return await self._made(log.game_id, person, with_comments)

    async def create(self, person: Person, game_id: str, *, with_comments: bool = False) -> str:
        log = await self._shareable(person, game_id, with_comments)
        if not (with_comments or self._has_secret(log, person)):
            return ""

        async def write() -> str:
            key, nonce = game_keys.replay_links(log.game_id), secrets.token_hex(8)
            await self.store.redis.hsetnx(key, _field(person, with_comments), nonce)
            await self._require_game(log)
            made = await self._made(log.game_id, person, with_comments)
            return made or _secret(self.store, log.game_id, person, nonce)

        return await self.deletions.unless_deleted(person, write, self.remove_all)

    async def withdraw(self, person: Person, game_id: str, *, with_comments: bool = False) -> None:
        """All the player's links, or only the one with comments."""
        log = await self._shareable(person, game_id, with_comments)
        key = game_keys.replay_links(log.game_id)
        if with_comments:
            await self.store.redis.hdel(key, _field(person, True))
            return
        if not self._has_secret(log, person):
            raise PublicGame(
                phrase(
                    "This game is public, so anyone can replay it. Only a link with your comments "
                    "can be withdrawn."
                )
            )

        async def write() -> None:
            await self.store.redis.hset(key, _withdrawn(person), "1")
            await self.store.redis.hdel(key, _field(person, False), _field(person, True))
            await self._require_game(log)

        await self.deletions.unless_deleted(person, write, self.remove_all)

    async def open(self, visitor: Visitor, address: str, game_id: str, secret: str) -> Opened:
        """A game that is private, running or missing gets one answer, so that none is betrayed."""
        await self.rates.spend("costly", address, WHOLE_GAME_COST)
        with suppress(NoSuchGame):
            log = await self.events.load(read_game_id(game_id))
            public = visitor.sees_public and not log.game.setup.private
            commenter = await self._commenter(log, secret) if secret else None
            if log.game.result and (public or commenter or await self._opens(log, secret)):
                return Opened(for_outsiders(log), commenter)
        raise NoSuchReplay(
            phrase(
                "This link opens no finished game. It may have been withdrawn or cut short: ask "
                "for it again. If the game is yours, log in."
            )
        )

    async def has_made(self, game_id: str, person: Person, *, with_comments: bool = False) -> bool:
        return await self._made(game_id, person, with_comments) is not None

    async def remove_all(self, person: Person) -> None:
        fields = _field(person, False), _field(person, True), _withdrawn(person)
        await remove_fields(self.store.redis, game_keys.replay_links, *fields)

    async def _shareable(self, person: Person, game_id: str, with_comments: bool) -> Log:
        await self.rates.spend("costly", person.account)
        log = await load_for(self.events, person, game_id)
        if not log.game.result:
            raise StillRunning(phrase("A game gets a link to its replay only when it has ended."))
        if log.game.setup.private and person not in owners(log.game):
            raise NotYourSeat(phrase("Only a private game's players can share it."))
        if with_comments:
            require_commenter(log.game, person)
        return log

    async def _require_game(self, log: Log) -> None:
        """After a write. An import that was deleted meanwhile must leave no link behind."""
        if not await self.events.exists(log.game_id):
            await self.store.redis.delete(game_keys.replay_links(log.game_id))
            raise no_such_game(log.game_id)

    def _has_secret(self, log: Log, person: Person) -> bool:
        return log.game.setup.private or (self.closed and person in owners(log.game))

    async def _opens(self, log: Log, secret: str) -> bool:
        if await self.opened_otherwise(log, secret):
            return True
        key = game_keys.replay_links(log.game_id)
        for person in owners(log.game):
            valid = [await self._made(log.game_id, person, False)]
            if not await self.store.redis.hexists(key, _withdrawn(person)):
                valid.append(mailed_secret(self.store, log.game_id, person))
            if any(_matches(each, secret) for each in valid):
                return await self._is_active(person)
        return False

    async def _commenter(self, log: Log, secret: str) -> Person | None:
        for person in owners(log.game):
            if _matches(await self._made(log.game_id, person, True), secret):
                return person if await self._is_active(person) else None
        return None

    async def _is_active(self, person: Person) -> bool:
        account = await self.accounts.get(person)
        return not (account.disabled or await self.deletions.begun(person))

    async def _made(self, game_id: str, person: Person, with_comments: bool) -> str | None:
        key = game_keys.replay_links(game_id)
        found = await self.store.redis.hget(key, _field(person, with_comments))
        return _secret(self.store, game_id, person, cast(bytes, found).decode()) if found else None


def _matches(valid: str | None, secret: str) -> bool:
    return bool(valid and hmac.compare_digest(valid.encode(), secret.encode()))


def _field(person: Person, with_comments: bool) -> str:
    return f"{person.account}:comments" if with_comments else person.account


def _secret(store: Store, game_id: str, person: Person, nonce: str) -> str:
    return spell(store.derive("replay", game_id, person.account, nonce)[:_SECRET_LENGTH])


def _withdrawn(person: Person) -> str:
    return f"{person.account}:withdrawn"
