"""An account's tokens: adding, listing, naming and revoking them."""

import secrets
from collections.abc import Awaitable, Callable, Container, Iterable, Mapping, Sequence
from dataclasses import dataclass

from arboretum.text.language import phrase
from arboretum.text.words import listed
from arboretum_server import languages, limits
from arboretum_server.accounts.activity import Activity
from arboretum_server.accounts.authentication import Caller, require_enabled
from arboretum_server.accounts.codes import LIFETIME, Codes, drop_logins, wrong_code
from arboretum_server.accounts.repository import Accounts
from arboretum_server.accounts.tokens import (
    has_expired,
    id_of,
    maker_id_of,
    new_token,
    read_label,
    require_unused,
    token_in_use,
)
from arboretum_server.notation.names import name_key
from arboretum_server.policy import Policy
from arboretum_server.refusals import (
    InvalidRequest,
    NotLoggedIn,
    SeveralAccounts,
    TooLarge,
    wrong_page_token,
)
from arboretum_server.rules.setup import Person
from arboretum_server.store.rates import Rates
from arboretum_server.store.stored_pb2 import Account

NOBODY = Person("nobody")
"""Is read in place of an account that isn't there, so that the answer takes as long."""
_MOST_NAMES = 14
"""As many as always fit in a refusal's fact."""

Holders = Callable[[str], Awaitable[Mapping[Person, Account]]]
"""Gives the accounts that have confirmed an address."""


@dataclass
class Logins:
    accounts: Accounts
    codes: Codes
    activity: Activity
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

    async def log_in(
        self, name: str, code: str, new: Account.Token, caller_address: str, holders: Holders
    ) -> Person:
        """`name` may be an address. Only a right code shows whether that has an account."""
        await self.rates.spend("logins", caller_address)
        candidates = await holders(name) if "@" in name else await self._named(name)
        if person := await self.repeated(new, candidates):
            return person
        fitting = {who: own for who, own in candidates.items() if self.codes.logs_in(own, code)}
        fitting = {who: own for who, own in fitting.items() if not own.disabled} or fitting
        if not fitting:
            raise wrong_code()
        if len(fitting) > 1:
            names = names_of(fitting.values())
            raise SeveralAccounts(
                phrase(
                    "This address belongs to several accounts: {names}. Log in with the name of "
                    "one, and the same code.",
                    names=listed(names),
                ),
                names=" ".join(names),
            )
        [(person, account)] = fitting.items()

        def spend(account: Account) -> None:
            account.codes.remove(self.codes.find(account, code, for_address=False))

        await self.add_device(person, account, new, spend)
        # A code that was mailed to a shared address is for only one of its accounts.
        for other in (await holders(account.mail.to)).keys() - {person} if account.mail.to else ():
            await self.codes.withdraw(other, code)
        return person

    async def repeated(self, new: Account.Token, people: Container[Person]) -> Person | None:
        """Which of them this token has logged in to already."""
        login = await self.accounts.holder_of(new.hash)
        if not login or login.person not in people:
            return None
        if login.scope:
            raise token_in_use()
        return login.person

    async def add_device(
        self, person: Person, account: Account, new: Account.Token, spend: Callable[[Account], None]
    ) -> None:
        """`spend` uses the proof up, in the same write. It refuses if that is gone by now."""
        languages.follow_choice(account.language)
        require_enabled(account)
        await self._reserve(new.hash, person)

        def edit(account: Account) -> None:
            if all(token.hash != new.hash for token in account.tokens):
                spend(account)
                account.tokens.append(new)
                for oldest in [t for t in account.tokens if not _is_limited(t)][: -limits.TOKENS]:
                    account.tokens.remove(oldest)

        await self.accounts.update(person, edit)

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
            if id_of(new) in account.revoked_tokens:
                raise token_in_use()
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

    async def rename(self, person: Person, token_id: str, label: str) -> Account.Token:
        label = read_label(label)

        def find(account: Account) -> Account.Token:
            for token in account.tokens:
                if id_of(token) == token_id:
                    return token
            raise InvalidRequest(phrase("None of your devices has that id."), field="token_id")

        return find(
            await self.accounts.update(person, lambda own: setattr(find(own), "label", label))
        )

    async def revoke(self, caller: Caller, token_id: str) -> list[Account.Token]:
        """Returns the limited tokens that ended with it. Logging out ends none."""
        ended: dict[str, Account.Token] = {}
        removed: list[Account.Token] = []

        def edit(account: Account) -> None:
            for token in list(account.tokens):
                if maker_id_of(token) == token_id and token.maker not in ("", caller.token_hash):
                    ended[token.hash] = token
                if id_of(token) == token_id and not _is_limited(token):
                    drop_logins(account)  # Whoever had it could have made a code to come back with.
                if token.hash in ended or id_of(token) == token_id:
                    removed.append(token)
                    account.tokens.remove(token)
                    if _is_limited(token):
                        account.revoked_tokens.append(id_of(token))
            del account.revoked_tokens[: -limits.TOKENS]

        await self.accounts.update(caller.person, edit)
        await self.activity.forget_uses(removed)
        return _working(ended.values(), self.clock())

    async def _named(self, name: str) -> dict[Person, Account]:
        # A closed server doesn't say who its members are, so there the code is what is wrong.
        person = await self.accounts.named(name_key(name)) or (
            NOBODY if self.policy.closed else await self.accounts.find(name)
        )
        return {person: await self.accounts.get(person)}

    async def _reserve(self, token_hash: str, person: Person) -> None:
        """Safe to repeat. The token works only once the account lists it too."""
        if await self.accounts.given_to(token_hash) != person:
            await require_unused(self.accounts, token_hash)
            await self.accounts.point_token(token_hash, person)


def names_of(accounts: Iterable[Account]) -> list[str]:
    """Of those that share an address, for its reader. The oldest come first."""
    in_order = sorted(accounts, key=lambda account: (account.registered, account.name))
    return [account.name for account in in_order[:_MOST_NAMES]]


def other_devices(account: Account, caller: Caller) -> int:
    return sum(not _is_limited(t) and t.hash != caller.token_hash for t in account.tokens)


def _is_limited(token: Account.Token) -> bool:
    return token.HasField("scope")


def _working(tokens: Iterable[Account.Token], now: int) -> list[Account.Token]:
    return [token for token in tokens if not has_expired(token.scope, now)]
