"""Finding out who is calling. The rest of the call then speaks that account's language."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from typing import NamedTuple

from arboretum.text.language import phrase
from arboretum_server import languages
from arboretum_server.accounts.activity import Activity
from arboretum_server.accounts.blocks import reader
from arboretum_server.accounts.repository import Accounts
from arboretum_server.accounts.tokens import has_expired, hash_of
from arboretum_server.refusals import AccountDisabled, NotLoggedIn
from arboretum_server.rules.setup import Person
from arboretum_server.store.errors import StoreUnavailable
from arboretum_server.store.stored_pb2 import Account


class Caller(NamedTuple):
    person: Person
    token_hash: str
    """Empty for a turn link, which is no stored token."""
    scope: Account.Scope | None = None
    """None if the token has all rights."""

    @property
    def only_game(self) -> str:
        """Empty if the token works in every game."""
        return self.scope.game if self.scope else ""


@dataclass
class Authentication:
    accounts: Accounts
    activity: Activity
    clock: Callable[[], int]

    async def by_token(self, token: str | None) -> Caller:
        if not token:
            raise NotLoggedIn(
                phrase('This call needs a token, sent as "authorization: Bearer TOKEN".')
            )
        caller = await self.by_hash(hash_of(token))
        await self.activity.note(caller.person, caller.token_hash)
        return caller

    async def by_hash(self, token_hash: str) -> Caller:
        """This is no activity: a stream asks again and again, with nobody there."""
        login = await self.accounts.holder_of(token_hash)
        if login is None:
            raise NotLoggedIn(
                phrase(
                    "This server doesn't know your token, or it was revoked. Log in again, or "
                    "register."
                )
            )
        address_to(login.account)
        if login.scope and has_expired(login.scope, self.clock()):
            raise NotLoggedIn(
                phrase("This token has expired. The account's owner can make a new one.")
            )
        require_enabled(login.account)
        return Caller(login.person, token_hash, login.scope)

    async def speak_to_holder(self, token: str | None) -> None:
        """For an answer that needs no login. It is given even if the token or the store fails."""
        with suppress(StoreUnavailable):
            if token and (login := await self.accounts.holder_of(hash_of(token))):
                address_to(login.account)

    async def speak_to(self, person: Person) -> None:
        """As `address_to`."""
        address_to(await self.accounts.recent(person))


def address_to(account: Account) -> None:
    """The rest of the request is answered in this account's language, and heeds its blocks."""
    if reader.get() is not account:
        languages.follow_choice(account.language)
        reader.set(account)


def require_enabled(account: Account) -> None:
    if account.disabled:
        raise AccountDisabled(phrase("Whoever runs this server has disabled your account."))
