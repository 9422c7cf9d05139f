"""Finding the accounts that have confirmed an address.

The index holds digests, never addresses. Each process fills it from the accounts when it first
needs it, since a backup leaves it out and older servers don't write it.
"""

import asyncio
from contextlib import suppress
from typing import cast

from google.protobuf.message import DecodeError

from arboretum_server.accounts import keys as account_keys
from arboretum_server.accounts.repository import Accounts
from arboretum_server.notifications import keys as notice_keys
from arboretum_server.rules.setup import Person
from arboretum_server.store.ids import spell
from arboretum_server.store.redis.scanning import batches, subjects
from arboretum_server.store.store import Store
from arboretum_server.store.stored_pb2 import Account

_FILLED = "filled"
"""A member by which to notice that the index was lost."""


def address_digest(store: Store, address: str) -> str:
    return spell(store.derive("address", address.lower())[:12])


def mailbox_digest(store: Store, address: str) -> str:
    """Alike for the spellings that commonly reach one mailbox."""
    local, _, domain = address.lower().rpartition("@")
    return spell(store.derive("mailbox", local.partition("+")[0].replace(".", ""), domain)[:12])


class Directory:
    def __init__(self, store: Store, accounts: Accounts) -> None:
        self._store, self._redis, self._accounts = store, store.redis, accounts
        self._filling, self._filled = asyncio.Lock(), False

    async def add(self, person: Person, address: str) -> None:
        await self._redis.zadd(notice_keys.addresses(), {self._member(person.account, address): 0})

    async def remove(self, person: Person, address: str) -> None:
        await self._redis.zrem(notice_keys.addresses(), self._member(person.account, address))

    async def holders(self, address: str) -> dict[Person, Account]:
        return await self.by_digest(address_digest(self._store, address))

    async def by_digest(self, digest: str) -> dict[Person, Account]:
        """Each is checked against its account, so a spare member is harmless."""
        await self._fill()
        found = await self._redis.zrangebylex(notice_keys.addresses(), f"[{digest}:", f"({digest};")
        people = [Person(member.decode().partition(":")[2]) for member in cast(list[bytes], found)]
        accounts = {person: await self._accounts.get(person) for person in people}
        return {
            person: account
            for person, account in accounts.items()
            if account.claimed and address_digest(self._store, account.mail.to) == digest
        }

    async def _fill(self) -> None:
        index = notice_keys.addresses()
        async with self._filling:
            if self._filled and await self._redis.zscore(index, _FILLED) is not None:
                return
            async for account_ids in batches(subjects(self._redis, account_keys.account)):
                reads = self._redis.pipeline(transaction=False)
                for account_id in account_ids:
                    reads.get(account_keys.account(account_id))
                found = zip(account_ids, await reads.execute(raise_on_error=False), strict=True)
                addresses = {account_id: _address_in(data) for account_id, data in found}
                if members := {self._member(who, to): 0 for who, to in addresses.items() if to}:
                    await self._redis.zadd(index, members)
            await self._redis.zadd(index, {_FILLED: 0})
            self._filled = True

    def _member(self, account_id: str, address: str) -> str:
        return f"{address_digest(self._store, address)}:{account_id}"


def _address_in(data: object) -> str:
    """A damaged account mustn't hide all the others."""
    if isinstance(data, Exception) and "WRONGTYPE" not in str(data):
        raise data
    with suppress(DecodeError):
        return Account.FromString(data).mail.to if isinstance(data, bytes) else ""
    return ""
