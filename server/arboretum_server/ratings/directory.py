"""The players who have asked to be listed, by name and by rating.

It lies in another slot than the accounts, so it can be behind them. Readers check each account.
"""

import base64
import binascii
from enum import Enum
from typing import NamedTuple

from redis.asyncio import Redis

from arboretum_server.accounts.repository import Accounts
from arboretum_server.ratings import keys
from arboretum_server.ratings.hashes import Hashes
from arboretum_server.ratings.tables import NO_RANK
from arboretum_server.refusals import wrong_page_token
from arboretum_server.rules.setup import Person
from arboretum_server.store.redis.scripts import script
from arboretum_server.store.stored_pb2 import Account

_STRETCH = 1_000
_LONGEST_TOKEN = 1_000


class Order(Enum):
    """Each is the first letter of its members."""

    NAME = b"n"
    RATING = b"r"


class Page(NamedTuple):
    people: list[Person]
    next_token: str


def listing_of(account: Account) -> bytes:
    """Its value in the hash of listings."""
    shown = "-" if account.hides_rating else "+"
    return (shown + account.folded_name).encode() if account.listed else b""


def members(account_id: bytes, listing: bytes, rank: bytes) -> list[bytes]:
    """What scripts/write.lua puts into the sorted set for one account."""
    rank = rank if rank and listing.startswith(b"+") else NO_RANK.encode()
    rest = b"\t%s\t%s" % (listing[1:], account_id)
    return [Order.NAME.value + rest, Order.RATING.value + rank + rest] if listing else []


def account_in(member: bytes) -> str:
    return member.rpartition(b"\t")[2].decode(errors="surrogateescape")


class Directory:
    def __init__(self, redis: Redis, hashes: Hashes, accounts: Accounts) -> None:
        self._hashes, self._accounts = hashes, accounts
        self._search = script(redis, "ratings/search")

    async def refresh(self, person: Person) -> None:
        """After a change to the account. It looks again, since two changes can cross."""
        while True:
            listed = await self._hashes.get(keys.listed, person.account)
            wanted = listing_of(await self._accounts.get(person))
            if listed == wanted:
                return
            await self._hashes.write([(keys.listed, person.account, wanted)])

    async def page(self, order: Order, folded_text: str, size: int, token: str) -> Page:
        after, end = _read_token(token, order), order.value + b"\xff"
        stretch = _STRETCH if folded_text else size + 1
        found: list[bytes] = []
        while after and len(found) <= size:
            after, *more = await self._search([keys.players()], [after, end, folded_text, stretch])
            found += more
        before_all = order.value + b"\t\t"  # Where a page that has room for nobody ends.
        last = [before_all, *found][size] if len(found) > size else b""
        people = [Person(account_in(member)) for member in found[:size]]
        return Page(people, base64.urlsafe_b64encode(last).decode())


def _read_token(token: str, order: Order) -> bytes:
    if not token:
        return order.value
    try:
        member = base64.b64decode(token[:_LONGEST_TOKEN], b"-_", validate=True)
    except (binascii.Error, ValueError):
        raise wrong_page_token() from None
    if not member.startswith(order.value) or member.count(b"\t") != 2:
        raise wrong_page_token()
    return member
