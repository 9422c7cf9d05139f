"""An account's tokens: adding, listing and revoking them."""

import secrets
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

from arboretum.text.language import phrase
from arboretum_server import languages, limits
from arboretum_server.accounts.authentication import Caller, require_enabled
from arboretum_server.accounts.codes import LIFETIME, Codes, drop_logins
from arboretum_server.accounts.repository import Accounts
from arboretum_server.accounts.tokens import (
    has_expired,
    id_of,
    maker_id_of,
    new_token,
    require_unused,
    token_in_use,
)
from arboretum_server.notation.text import fold_case
from arboretum_server.policy import Policy
from arboretum_server.refusals import NotLoggedIn, TooLarge, wrong_page_token
from arboretum_server.rules.setup import Person
from arboretum_server.store.rates import Rates
from arboretum_server.store.stored_pb2 import Account

_NOBODY = Person("nobody")


@dataclass
class Logins:
    accounts: Accounts
    codes: Codes
    rates: Rates
    policy: Policy
    clock: Callable[[], int]

    async def new_code(self, person: Person, lifetime: int = LIFETIME) -> tuple[str, int]:
        """The code, and when it expires."""
        code = self.codes.code_for(secrets.token_hex(16))
        return code, await self.codes.issue(person, code, lifetime=lifetime)

    async def code_for_another_device(self, person: Person) -> tuple[str, int]:
        await self.rates.spend("logins", person.account)
        return await self.new_code(person)

    async def log_in(self, name: str, code: str, token: str, label: str, address: str) -> Person:
        new = new_token(token, label, self.clock())
        await self.rates.spend("logins", address)
        # A closed server doesn't say who its members are, so there the code is what is wrong.
        person = await self.accounts.named(fold_case(name[:100])) or (
            _NOBODY if self.policy.closed else await self.accounts.find(name)
        )
        login = await self.accounts.holder_of(new.hash)
        if login and login.person == person:
            if login.scope:
                raise token_in_use()
            return person
        account = await self.accounts.get(person)
        self.codes.find(account, code, for_address=False)
        languages.follow_choice(account.language)
        require_enabled(account)
        await self._reserve(new.hash, person)

        def edit(account: Account) -> None:
            if all(token.hash != new.hash for token in account.tokens):
                account.codes.remove(self.codes.find(account, code, for_address=False))
                account.tokens.append(new)
                for oldest in [t for t in account.tokens if not _is_limited(t)][: -limits.TOKENS]:
                    account.tokens.remove(oldest)

        await self.accounts.update(person, edit)
        return person

    async def add_limited(
        self, maker: Caller, token: str, label: str, scope: Account.Scope
    ) -> Account.Token:
        new, now, person = new_token(token, label, self.clock()), self.clock(), maker.person
        new.maker = maker.token_hash
        new.scope.CopyFrom(scope)
        await self.rates.spend("logins", person.account)
        await self._reserve(new.hash, person)

        def edit(account: Account) -> None:
            for same in (token for token in account.tokens if token.hash == new.hash):
                if not _is_limited(same):
                    raise token_in_use()
                return
            if all(token.hash != new.maker for token in account.tokens):
                raise NotLoggedIn(phrase("Your token has just been revoked. Log in again."))
            working = _working(account.tokens, now)
            if sum(map(_is_limited, working)) >= limits.TOKENS:
                raise TooLarge(
                    phrase(
                        "An account may have at most {most} limited tokens. Revoke one.",
                        most=limits.TOKENS,
                    ),
                    most=limits.TOKENS,
                )
            del account.tokens[:]
            account.tokens.extend([*working, new])

        account = await self.accounts.update(person, edit)
        return next((token for token in account.tokens if token.hash == new.hash), new)

    async def tokens(
        self, person: Person, size: int, page: str
    ) -> tuple[Sequence[Account.Token], str]:
        if page and not (page.isascii() and page.isdecimal() and len(page) < 5):
            raise wrong_page_token()
        account, start = await self.accounts.get(person), int(page or 0)
        every = sorted(_working(account.tokens, self.clock()), key=lambda token: token.created)
        end = start + limits.page_size(self.policy, size)
        return every[start:end], str(end) if end < len(every) else ""

    async def revoke(self, caller: Caller, token_id: str) -> list[Account.Token]:
        """Returns the limited tokens that ended with it. Logging out ends none."""
        ended: dict[str, Account.Token] = {}

        def edit(account: Account) -> None:
            for token in list(account.tokens):
                if maker_id_of(token) == token_id and token.maker not in ("", caller.token_hash):
                    ended[token.hash] = token
                if id_of(token) == token_id and not _is_limited(token):
                    drop_logins(account)  # Whoever had it could have made a code to come back with.
                if token.hash in ended or id_of(token) == token_id:
                    account.tokens.remove(token)

        await self.accounts.update(caller.person, edit)
        return _working(ended.values(), self.clock())

    async def _reserve(self, token_hash: str, person: Person) -> None:
        """Safe to repeat. The token works only once the account lists it too."""
        if await self.accounts.given_to(token_hash) != person:
            await require_unused(self.accounts, token_hash)
            await self.accounts.point_token(token_hash, person)


def _is_limited(token: Account.Token) -> bool:
    return token.HasField("scope")


def _working(tokens: Iterable[Account.Token], now: int) -> list[Account.Token]:
    return [token for token in tokens if not has_expired(token.scope, now)]
