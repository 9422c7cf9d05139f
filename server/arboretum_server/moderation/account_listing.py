"""Listing and searching accounts."""

import re
from collections.abc import AsyncIterator, Callable
from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple, cast

from redis.asyncio import Redis

from arboretum_server.accounts import keys as account_keys
from arboretum_server.accounts.activity import Activity
from arboretum_server.accounts.records import read_accounts
from arboretum_server.accounts.roster import (
    address_checksum,
    mail_has_failed,
    person_in,
    roster_member,
)
from arboretum_server.games import Indexes
from arboretum_server.moderation import paging
from arboretum_server.moderation.paging import Page, Position
from arboretum_server.notation.names import name_key
from arboretum_server.notifications import relies_on_mail
from arboretum_server.rules.setup import Person
from arboretum_server.store.stored_pb2 import Account


class MailState(StrEnum):
    NONE = "none"
    UNCONFIRMED = "unconfirmed"
    WORKING = "working"
    OFF = "off"
    """The player wants no letters about their turns."""
    FAILED = "failed"
    BLOCKED = "blocked"
    """Our own provider refuses letters to the address."""


class AccountSearch(NamedTuple):
    text: str = ""
    """Part of a name, or a whole address."""
    disabled: bool = False
    mail_failed: bool = False
    recent: bool = False
    """By last activity. Otherwise by name."""


class ListedAccount(NamedTuple):
    person: Person
    account: Account
    active: int | None
    mail: MailState
    unfinished: int
    awaited: int
    """In how many games it is their turn, or they are invited."""


@dataclass
class AccountListing:
    redis: Redis
    activity: Activity
    indexes: Indexes
    clock: Callable[[], int]

    async def page(self, search: AccountSearch, size: int, token: str) -> Page[ListedAccount]:
        found = await (self._by_activity if search.recent else self._by_name)(search, size, token)
        active = await self.activity.last([person for person, _ in found.items])

        async def listed(each: tuple[Person, Account]) -> ListedAccount:
            person, account = each
            games = await self.indexes.open(person)
            awaited = sum(game.waits_for(person) or game.invites(person) for game in games)
            time, mail = active.get(person), self._mail(account)
            return ListedAccount(person, account, time, mail, len(games), awaited)

        return Page(await paging.each_of(listed, found.items), found.next_token)

    async def _by_name(
        self, search: AccountSearch, size: int, token: str
    ) -> Page[tuple[Person, Account]]:
        async def read(members: list[str]) -> dict[str, tuple[Person, Account]]:
            accounts = await read_accounts(self.redis, map(person_in, members))
            found = {roster_member(*each): each for each in accounts.items()}
            return {m: found[m] for m in members if m in found and _fits(found[m][1], search)}

        after = paging.read_token("name", token, ".+")
        if (matches := await self._matches(search)) is None:
            batches = self._roster(after, size + 1)
        else:
            batches = paging.in_batches(sorted(m for m in matches if m > after), size + 1)
        return await paging.page_of("name", batches, read, size)

    async def _by_activity(
        self, search: AccountSearch, size: int, token: str
    ) -> Page[tuple[Person, Account]]:
        async def read(places: list[Position]) -> dict[Position, tuple[Person, Account]]:
            people = {place: Person(place.id) for place in places}
            accounts = await read_accounts(self.redis, people.values())
            return {
                place: (person, accounts[person])
                for place, person in people.items()
                if _fits(accounts[person], search)
            }

        after, kinds = paging.read_position("active", token), [account_keys.activity]
        if (matches := await self._matches(search)) is None:
            batches = paging.newest_first(self.redis, kinds, after, size + 1)
        else:
            ids = {person_in(member).account for member in matches}
            places = await paging.positions_of(self.redis, kinds, ids)
            batches = paging.in_batches(paging.before(places, after), size + 1)
        return await paging.page_of("active", batches, read, size)

    async def _matches(self, search: AccountSearch) -> set[str] | None:
        """Members of the roster that may fit. None for all."""
        narrow = search.disabled or search.mail_failed
        if not narrow and not search.text:
            return None
        index = account_keys.unreachable() if narrow else account_keys.roster()
        if "@" in search.text:
            pattern = f"*\t{address_checksum(search.text)}\t*"
            return await paging.members_like(self.redis, [index], pattern)
        text = re.sub(r"[*?\[\]\\]", r"\\\g<0>", name_key(search.text))
        return await paging.members_like(self.redis, [index], f"*{text}*\t*\t*")

    async def _roster(self, after: str, size: int) -> AsyncIterator[list[str]]:
        roster, start = account_keys.roster(), f"({after}".encode()
        while found := cast(list[bytes], await self.redis.zrangebylex(roster, start, "+", 0, size)):
            yield [member.decode(errors="replace") for member in found]
            start = b"(" + found[-1]

    def _mail(self, account: Account) -> MailState:
        if not account.mail.to:
            pending = any(code.address and code.expires > self.clock() for code in account.codes)
            return MailState.UNCONFIRMED if pending else MailState.NONE
        if mail_has_failed(account):
            return MailState.FAILED if account.mail.failure else MailState.BLOCKED
        return MailState.WORKING if relies_on_mail(account) else MailState.OFF


def _fits(account: Account, search: AccountSearch) -> bool:
    return (
        account.claimed
        and ("@" not in search.text or account.mail.to.lower() == search.text.lower())
        and (account.disabled or not search.disabled)
        and (mail_has_failed(account) or not search.mail_failed)
    )
