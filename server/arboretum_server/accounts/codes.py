"""One-time codes, to log in with or to confirm an address."""

from dataclasses import dataclass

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
        now = self.store.clock()
        new = Account.Code(hash=self._digest(code), expires=now + lifetime, address=address)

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
        return new.expires

    def find(self, account: Account, code: str, *, for_address: bool) -> Account.Code:
        wanted = self._digest(code)
        for known in account.codes:
            fits = known.hash == wanted and bool(known.address) == for_address
            if fits and known.expires > self.store.clock():
                return known
        raise WrongCode("That code is wrong, used or too old. Check it, or ask for a new one.")

    def _digest(self, code: str) -> str:
        return self.store.derive("typed code", as_meant(code)).hex()[:32]


def as_meant(code: str) -> str:
    """Whatever its case, spaces and hyphens, and with the digits that were taken for letters."""
    return fold_case(code[:100]).translate(_MISREAD)


def drop_logins(account: Account) -> None:
    for code in [code for code in account.codes if not code.address]:
        account.codes.remove(code)
