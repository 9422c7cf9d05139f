"""Finding out who is calling."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

from arboretum_server.accounts.activity import Activity
from arboretum_server.accounts.repository import Accounts
from arboretum_server.accounts.tokens import has_expired, hash_of
from arboretum_server.refusals import AccountDisabled, NotLoggedIn
from arboretum_server.rules.setup import Person
from arboretum_server.store.stored_pb2 import Account


class Caller(NamedTuple):
    person: Person
    token_hash: str
    """Empty for a turn link, which is no stored token."""
    scope: Account.Scope | None = None
    """None if the token has all rights."""
    language: str = ""
    """The account's choice, if it has one."""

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
            raise NotLoggedIn('This call needs a token, sent as "authorization: Bearer TOKEN".')
        caller = await self.by_hash(hash_of(token))
        await self.activity.note(caller.person)
        return caller

    async def by_hash(self, token_hash: str) -> Caller:
        """This is no activity: a stream asks again and again, with nobody there."""
        login = await self.accounts.holder_of(token_hash)
        if login is None:
            raise NotLoggedIn(
                "This server doesn't know your token, or it was revoked. Log in again, or register."
            )
        if login.scope and has_expired(login.scope, self.clock()):
            raise NotLoggedIn("This token has expired. The account's owner can make a new one.")
        require_enabled(login.account)
        return Caller(login.person, token_hash, login.scope, login.account.language)


def require_enabled(account: Account) -> None:
    if account.disabled:
        raise AccountDisabled("Whoever runs this server has disabled your account.")
