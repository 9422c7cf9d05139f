"""Reading many accounts at once, for a listing."""

from collections.abc import Iterable
from contextlib import suppress

from google.protobuf.message import DecodeError
from redis.asyncio import Redis

from arboretum_server.accounts import keys as account_keys
from arboretum_server.notation.names import Names, Profile
from arboretum_server.rules.setup import Person
from arboretum_server.store.stored_pb2 import Account

DELETED = "(deleted)"


async def read_accounts(redis: Redis, people: Iterable[object]) -> dict[Person, Account]:
    """Of each Person among them. A damaged one is empty, since it mustn't hide the others."""
    accounts = {who: Account() for who in people if isinstance(who, Person)}
    reads = redis.pipeline(transaction=False)
    for person in accounts:
        reads.get(account_keys.account(person.account))
    for person, data in zip(accounts, await reads.execute(raise_on_error=False), strict=True):
        if isinstance(data, Exception) and "WRONGTYPE" not in str(data):
            raise data
        with suppress(DecodeError):
            accounts[person] = Account.FromString(data if isinstance(data, bytes) else b"")
    return accounts


async def read_names(redis: Redis, people: Iterable[object]) -> Names:
    accounts = await read_accounts(redis, people)
    return {person: Profile(account.name or DELETED) for person, account in accounts.items()}
