"""Logging in with a mailed code, by name or by address.

Only an address's reader may learn whether it has an account. So a request that names one is stored
as it is, and a job looks the address up afterwards.
"""

from contextlib import suppress
from dataclasses import dataclass

from arboretum.text.language import spoken
from arboretum_server.accounts.logins import NOBODY, Logins
from arboretum_server.notifications.deliveries import Deliveries
from arboretum_server.notifications.mail.addresses import require_address
from arboretum_server.notifications.mail.directory import Directory, mailbox_digest
from arboretum_server.notifications.mail.settings import MailSettings, require_mail
from arboretum_server.refusals import NoSuchAccount
from arboretum_server.rules.setup import Person
from arboretum_server.store.errors import RateLimited
from arboretum_server.store.ids import request_digest
from arboretum_server.store.store import Store
from arboretum_server.store.stored_pb2 import Account, Letter


@dataclass
class MailedLogins:
    store: Store
    settings: MailSettings | None
    logins: Logins
    deliveries: Deliveries
    directory: Directory

    def reach(self, account: Account) -> bool:
        return bool(self.settings and account.mail.to and not account.mail.failure)

    async def send_code(self, name: str, request_id: str, caller_address: str) -> None:
        require_mail(self.settings)
        if "@" not in name and not self.logins.policy.closed:
            await self._send_by_name(name, request_id, caller_address)
            return
        # Every request gets the same answer, so that nobody can find out who the members are.
        address = require_address(name, "name") if "@" in name else ""
        request_digest("login", Person(""), request_id)  # A bad id is refused for any name.
        await self.logins.rates.spend("logins", caller_address)
        with suppress(NoSuchAccount, RateLimited):
            if address:
                await self._store_request(address, request_id)
            else:
                await self._send_by_name(name, request_id, None)

    async def answer(self, request_id: str, request: Letter) -> None:
        """Mails one code, for every account that has the address."""
        letter_id = self.store.derive("login letter", request_id).hex()[:24]
        holders = await self.directory.enabled_holders(request.address)
        if not holders or await self.deliveries.was_posted(letter_id):
            return
        for person in holders:
            await self.logins.codes.issue(person, self.logins.codes.code_for(letter_id))
        person, account = next(iter(holders.items()))
        letter = Letter(purpose=Letter.PURPOSE_LOGIN, account=person.account, time=request.time)
        letter.address = account.mail.to if len(holders) > 1 else ""
        letter.language = account.language or request.language
        await self.deliveries.post(letter_id, letter)

    async def log_in(self, name: str, code: str, new: Account.Token, caller_address: str) -> Person:
        name = require_address(name, "name") if "@" in name else name
        return await self.logins.log_in(name, code, new, caller_address, self._holders)

    async def _holders(self, address: str) -> dict[Person, Account]:
        found = await self.directory.holders(address)
        return found or {NOBODY: await self.logins.accounts.get(NOBODY)}

    async def _store_request(self, address: str, request_id: str) -> None:
        """Its rate is apart from the account's, or using one up would tie the two together."""
        letter_id = self.store.derive("login request", address.lower(), request_id).hex()[:24]
        if not await self.deliveries.was_posted(letter_id):
            mailbox = mailbox_digest(self.store, address)
            await self.logins.rates.spend("codes", f"login-at:{mailbox}")
            request = Letter(purpose=Letter.PURPOSE_LOGIN, address=address, time=self.store.clock())
            request.language = spoken().code
            await self.deliveries.post(letter_id, request)

    async def _send_by_name(self, name: str, request_id: str, payer: str | None) -> None:
        accounts, codes, rates = self.logins.accounts, self.logins.codes, self.logins.rates
        person = await accounts.find(name)
        letter_id = request_digest("login", person, request_id).hex()
        if await self.deliveries.was_posted(letter_id):
            return
        if payer is not None:
            await rates.spend("logins", payer)
        await rates.spend("codes", f"login:{person.account}")
        await codes.issue(person, codes.code_for(letter_id))
        letter = Letter(
            purpose=Letter.PURPOSE_LOGIN, account=person.account, time=self.store.clock()
        )
        letter.language = (await accounts.get(person)).language or spoken().code
        await self.deliveries.post(letter_id, letter)
