"""One-time codes, to log in with or to confirm an address."""

from dataclasses import dataclass

from arboretum.text.language import phrase
from arboretum_server.accounts.repository import Accounts
from arboretum_server.notation.text import fold_case
from arboretum_server.policy import DAY, HOUR
from arboretum_server.refusals import WrongCode
from arboretum_server.rules.setup import Person
from arboretum_server.store.ids import spell
from arboretum_server.store.store import Store
from arboretum_server.store.stored_pb2 import Account

LIFETIME = 2 * HOUR
LONGEST_LIFETIME = 3 * DAY
"""That of a code from `arboretum-server login-code`."""
_OUTSTANDING = 20
_MISREAD = str.maketrans("oil", "011", " -.")


@dataclass
class Codes:
    store: Store
    accounts: Accounts

    def code_for(self, occasion: str) -> str:
        """Fifty bits. Derived, so that the letter that waits to carry it needn't hold it."""
        code = spell(self.store.derive("code", occasion)[:10])
        return f"{code[:5]}-{code[5:]}"

    async def issue(
        self, person: Person, code: str, address: str = "", lifetime: int = LIFETIME
    ) -> int:
        """Returns when it expires. Only the latest address can be confirmed."""
        expires = self.store.clock() + lifetime
        await self._keep(
            person, Account.Code(hash=self._digest(code), expires=expires, address=address)
        )
        return expires

    async def note_invitation(self, person: Person, address: str) -> None:
        """This account has used the link that was mailed to that address."""
        expires = self.store.clock() + LIFETIME
        new = Account.Code(hash=self._address_digest(address), expires=expires, invited=True)
        await self._keep(person, new)

    def use_invitations(self, account: Account, address: str) -> bool:
        """Whether one was mailed to this address. It uses up all, so there is no second guess."""
        invitations = [code for code in account.codes if code.invited]
        wanted, now = self._address_digest(address), self.store.clock()
        fits = any(code.hash == wanted and code.expires > now for code in invitations)
        for code in invitations:
            account.codes.remove(code)
        return fits

    async def _keep(self, person: Person, new: Account.Code) -> None:
        now, address = self.store.clock(), new.address

        def edit(account: Account) -> None:
            kept = [
                old
                for old in account.codes
                if old.expires > now
                and old.hash != new.hash
                and (not address or old.address in ("", address))
            ]
            del account.codes[:]
            account.codes.extend([*kept, new][-_OUTSTANDING:])

        await self.accounts.update(person, edit)

    def find(self, account: Account, code: str, *, for_address: bool) -> Account.Code:
        if known := self._known(account, code, for_address):
            return known
        raise wrong_code()

    def logs_in(self, account: Account, code: str) -> bool:
        return self._known(account, code, False) is not None

    async def withdraw(self, person: Person, code: str) -> None:
        def edit(account: Account) -> None:
            if known := self._known(account, code, False):
                account.codes.remove(known)

        await self.accounts.update(person, edit)

    def _known(self, account: Account, code: str, for_address: bool) -> Account.Code | None:
        wanted = self._digest(code)
        for known in account.codes:
            fits = known.hash == wanted and bool(known.address) == for_address
            if fits and known.expires > self.store.clock():
                return known
        return None

    def _digest(self, code: str) -> str:
        return self.store.derive("typed code", as_meant(code)).hex()[:32]

    def _address_digest(self, address: str) -> str:
        return self.store.derive("invited address", address.lower()).hex()[:32]


def wrong_code() -> WrongCode:
    return WrongCode(phrase("That code is wrong, used or too old. Check it, or ask for a new one."))


def as_meant(code: str) -> str:
    """Whatever its case, spaces and hyphens, and with the digits that were taken for letters."""
    return fold_case(code[:100]).translate(_MISREAD)


def drop_logins(account: Account) -> None:
    for code in [code for code in account.codes if not code.address]:
        account.codes.remove(code)
