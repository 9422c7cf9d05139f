"""Confirming a player's address with a mailed code."""

from collections.abc import Callable
from dataclasses import dataclass

from arboretum.text.language import phrase, spoken
from arboretum.text.words import listed
from arboretum_server.accounts.codes import Codes, drop_logins
from arboretum_server.accounts.repository import Accounts
from arboretum_server.notifications.channels import Channels
from arboretum_server.notifications.deliveries import Deliveries
from arboretum_server.notifications.failures import recalled
from arboretum_server.notifications.mail import blocking
from arboretum_server.notifications.mail.addresses import require_address
from arboretum_server.notifications.mail.directory import Directory, mailbox_digest
from arboretum_server.notifications.mail.settings import MailSettings, require_mail
from arboretum_server.notifications.notices import MAIL
from arboretum_server.refusals import AddressInUse
from arboretum_server.rules.setup import Person
from arboretum_server.store.ids import request_digest
from arboretum_server.store.rates import Rates
from arboretum_server.store.store import Store
from arboretum_server.store.stored_pb2 import Account, Letter


@dataclass
class Confirmations:
    store: Store
    settings: MailSettings | None
    accounts: Accounts
    codes: Codes
    rates: Rates
    deliveries: Deliveries
    channels: Channels
    directory: Directory

    def pending_address(self, account: Account) -> str:
        waiting = (code.address for code in account.codes if code.expires > self.store.clock())
        return next((address for address in waiting if address not in ("", account.mail.to)), "")

    def pending_failure(self, account: Account) -> str:
        """Why the latest code didn't reach the pending address."""
        address = self.pending_address(account)
        failures = [code.failure for code in account.codes if address and code.address == address]
        return str(recalled(failures[-1])) if failures else ""

    async def set_address(self, person: Person, text: str, request_id: str) -> Account:
        if not text:
            await self.directory.remove(person, (await self.accounts.get(person)).mail.to)
            return await self.accounts.update(
                person, lambda own: _drop_address(own, self.store.clock())
            )
        require_mail(self.settings)
        address = require_address(text, "address")
        letter_id = request_digest("address", person, request_id).hex()
        if await self.deliveries.was_posted(letter_id):
            return await self.accounts.get(person)
        await self.rates.spend("codes", f"address:{person.account}")
        # An address that is in use takes a letter, which says so.
        if await self._was_invited_at(person, address) and not await self._others(person, address):
            account = await self._move_to(person, lambda _: address)
            await self.deliveries.settle(letter_id)
            return account
        await self.rates.spend("codes", f"to:{mailbox_digest(self.store, address)}")
        await self.codes.issue(person, self.codes.code_for(letter_id), address)
        letter = Letter(account=person.account, address=address, time=self.store.clock())
        letter.purpose, letter.language = Letter.PURPOSE_CONFIRMATION, spoken().code
        await self.deliveries.post(letter_id, letter)
        return await self.accounts.get(person)

    async def confirm(self, person: Person, code: str, unless_shared: bool = False) -> Account:
        """The code stays until it expires or another address is set, which makes a retry safe."""
        await self.rates.spend("logins", person.account)

        def proven(account: Account) -> str:
            return self.codes.find(account, code, for_address=True).address

        account = await self.accounts.get(person)
        is_new = unless_shared and proven(account).lower() != account.mail.to.lower()
        if is_new and (names := await self._others(person, proven(account))):
            raise AddressInUse(
                phrase("You already play here with this address, as {names}.", names=listed(names)),
                names=" ".join(names),
            )
        return await self._move_to(person, proven)

    async def note_invitation(self, person: Person, address: str) -> None:
        """The link that was mailed there stands in for a code, if the person types that address.

        The link alone proves nothing of the address, since it may have been passed on.
        """
        if (await self.accounts.get(person)).mail.to != address:
            await self.codes.note_invitation(person, address)

    async def _others(self, person: Person, address: str) -> list[str]:
        return await self.directory.names(address, but=person)

    async def _was_invited_at(self, person: Person, address: str) -> bool:
        fits = False

        def edit(account: Account) -> None:
            nonlocal fits
            fits = self.codes.use_invitations(account, address)
            if fits:
                del account.codes[:]  # Only the latest address can be confirmed.

        await self.accounts.update(person, edit)
        return fits

    async def _move_to(self, person: Person, proven: Callable[[Account], str]) -> Account:
        def edit(account: Account) -> None:
            address = proven(account)
            if address != account.mail.to:
                drop_logins(account)  # They may have gone to the old address.
            if account.mail.failure or account.mail.HasField("bounce"):
                account.mail.restarts += 1
            _point_mail(account, address, self.store.clock())

        before = await self.accounts.get(person)
        old = before.mail.to
        await self.directory.add(person, proven(before))
        account = await self.accounts.update(person, edit)
        if account.mail.to != old:
            await self.directory.remove(person, old)
        # The reply addresses that went to the old one no longer work.
        await self.channels.announce_what_waits(person, [MAIL], again=account.mail.to != old)
        return account


def _point_mail(account: Account, address: str, now: int) -> None:
    account.mail.to, account.mail.failure = address, ""
    account.mail.ClearField("bounce")
    blocking.end(account, now)


def _drop_address(account: Account, now: int) -> None:
    _point_mail(account, "", now)
    del account.codes[:]
