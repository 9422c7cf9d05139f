"""Finding the accounts that have confirmed an address.

The index holds digests, never addresses.
"""

from typing import cast

from arboretum_server.accounts.logins import names_of
from arboretum_server.accounts.records import index_of_accounts
from arboretum_server.accounts.repository import Accounts
from arboretum_server.notifications import keys as notice_keys
from arboretum_server.rules.setup import Person
from arboretum_server.store.ids import spell
from arboretum_server.store.store import Store
from arboretum_server.store.stored_pb2 import Account


def address_digest(store: Store, address: str) -> str:
    return spell(store.derive("address", address.lower())[:12])


def mailbox_digest(store: Store, address: str) -> str:
    """Alike for the spellings that commonly reach one mailbox."""
    local, _, domain = address.lower().rpartition("@")
    return spell(store.derive("mailbox", local.partition("+")[0].replace(".", ""), domain)[:12])


class Directory:
    def __init__(self, store: Store, accounts: Accounts) -> None:
        self._store, self._redis, self._accounts = store, store.redis, accounts

    async def add(self, person: Person, address: str) -> None:
        """Before the account takes the address."""
        await self._redis.zadd(notice_keys.addresses(), {_member(self._store, person, address): 0})

    async def remove(self, person: Person, address: str) -> None:
        await self._redis.zrem(notice_keys.addresses(), _member(self._store, person, address))

    async def holders(self, address: str) -> dict[Person, Account]:
        return await self.by_digest(address_digest(self._store, address))

    async def enabled_holders(self, address: str) -> dict[Person, Account]:
        return {who: own for who, own in (await self.holders(address)).items() if not own.disabled}

    async def names(self, address: str, but: Person | None = None) -> list[str]:
        """Only for the address's reader."""
        holders = await self.enabled_holders(address)
        return names_of(account for person, account in holders.items() if person != but)

    async def by_digest(self, digest: str) -> dict[Person, Account]:
        """Each is checked against its account, so a spare member is harmless."""
        found = await self._redis.zrangebylex(notice_keys.addresses(), f"[{digest}:", f"({digest};")
        people = [Person(member.decode().partition(":")[2]) for member in cast(list[bytes], found)]
        accounts = {person: await self._accounts.get(person) for person in people}
        return {
            person: account
            for person, account in accounts.items()
            if account.claimed and address_digest(self._store, account.mail.to) == digest
        }


def _member(store: Store, person: Person, address: str) -> str:
    return f"{address_digest(store, address)}:{person.account}"


INDEX = index_of_accounts(
    lambda store, person, account: (
        [(notice_keys.addresses(), _member(store, person, account.mail.to))] * bool(account.mail.to)
    )
)
