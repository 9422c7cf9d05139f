"""Whom a player has blocked, and who may invite them."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass

from arboretum.text.language import phrase
from arboretum_server import limits
from arboretum_server.accounts.repository import Accounts
from arboretum_server.refusals import InvalidRequest, TooLarge
from arboretum_server.rules.setup import Person
from arboretum_server.store.store import Store
from arboretum_server.store.stored_pb2 import Account

reader = ContextVar[Account | None]("reader", default=None)
"""Whom the call or the notice is for. Their blocks hide typed text."""


@contextmanager
def reading(account: Account | None) -> Iterator[None]:
    before = reader.set(account)
    try:
        yield
    finally:
        reader.reset(before)


def reader_has_blocked(writer: Person) -> bool:
    account = reader.get()
    return account is not None and has_blocked(account, writer)


def has_blocked(account: Account, other: Person) -> bool:
    return other.account in account.blocked


@dataclass
class Blocks:
    store: Store
    accounts: Accounts

    async def block(self, person: Person, other: Person) -> Account:
        if other == person:
            raise InvalidRequest(phrase("You can't block yourself."), field="name")
        gone = await self._deleted(await self.accounts.get(person))

        def edit(account: Account) -> None:
            kept = [each for each in account.blocked if each not in gone]
            if other.account not in kept and len(kept) >= limits.BLOCKS:
                raise TooLarge(
                    phrase(
                        "You may block at most {most} players. Unblock one, or choose who may "
                        "invite you.",
                        most=limits.BLOCKS,
                    ),
                    most=limits.BLOCKS,
                )
            account.blocked[:] = dict.fromkeys([*kept, other.account])

        return await self.accounts.update(person, edit)

    async def unblock(self, person: Person, other: Person) -> Account:
        def edit(account: Account) -> None:
            account.blocked[:] = [each for each in account.blocked if each != other.account]

        return await self.accounts.update(person, edit)

    async def set_inviters(self, person: Person, inviters: Account.Inviters.ValueType) -> Account:
        return await self.accounts.update(person, lambda own: setattr(own, "inviters", inviters))

    async def blocked(self, account: Account) -> list[Person]:
        gone = await self._deleted(account)
        return [Person(each) for each in account.blocked if each not in gone]

    async def _deleted(self, account: Account) -> set[str]:
        return {who for who in account.blocked if (await self.accounts.recent(Person(who))).deleted}
