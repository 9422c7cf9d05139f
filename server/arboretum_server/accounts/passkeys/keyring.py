"""An account's passkeys: adding, naming and removing them, and logging in with one."""

import hashlib
from dataclasses import dataclass

from arboretum.text.language import phrase
from arboretum_server import limits
from arboretum_server.accounts.logins import Logins
from arboretum_server.accounts.passkeys.challenges import Challenges
from arboretum_server.accounts.passkeys.site import Site
from arboretum_server.accounts.repository import Accounts
from arboretum_server.accounts.tokens import read_label
from arboretum_server.refusals import InvalidRequest, PasskeysOff, TooLarge, WrongPasskey
from arboretum_server.rules.setup import Person
from arboretum_server.store.rates import Rates
from arboretum_server.store.stored_pb2 import Account

_LOGIN = "login"


def id_of(passkey: Account.Passkey) -> str:
    return hashlib.sha256(passkey.credential_id).hexdigest()[:8]


@dataclass
class Passkeys:
    """Each method imports `ceremonies` itself, once it knows that this server can."""

    site: Site | None
    accounts: Accounts
    logins: Logins
    challenges: Challenges
    rates: Rates

    def works(self, passkey: Account.Passkey) -> bool:
        return bool(self.site and passkey.host == self.site.host)

    async def begin(self, person: Person) -> str:
        site = self._require_site()
        from arboretum_server.accounts.passkeys.ceremonies import creation_options

        account = await self.accounts.get(person)
        _require_room(account)  # Or the device would keep a passkey that is then refused.
        challenge = self.challenges.new(_adding(person))
        return creation_options(site, person, account.name, challenge, account.passkeys)

    async def add(self, person: Person, answer: str, label: str) -> Account.Passkey:
        site, label = self._require_site(), read_label(label)
        from arboretum_server.accounts.passkeys.ceremonies import created

        limits.PASSKEY_ANSWER.check(answer)
        await self.rates.spend("logins", person.account)
        new, challenge = created(site, answer)
        new.label, new.created = label, self.logins.clock()
        if same := _held(await self.accounts.get(person), new.credential_id):
            return same
        await self.challenges.spend(_adding(person), challenge)

        def edit(account: Account) -> None:
            if not _held(account, new.credential_id):
                _require_room(account)
                account.passkeys.append(new)

        await self.accounts.update(person, edit)
        return new

    def begin_login(self) -> str:
        site = self._require_site()
        from arboretum_server.accounts.passkeys.ceremonies import request_options

        return request_options(site, self.challenges.new(_LOGIN))

    async def log_in(self, answer: str, new: Account.Token, caller_address: str) -> Person:
        site = self._require_site()
        from arboretum_server.accounts.passkeys.ceremonies import Assertion

        limits.PASSKEY_ANSWER.check(answer)
        await self.rates.spend("logins", caller_address)
        assertion = Assertion(site, answer)
        if person := await self.logins.repeated(new, [assertion.person]):
            return person

        def used(account: Account) -> Account.Passkey:
            if passkey := _held(account, assertion.credential_id):
                return passkey
            raise WrongPasskey(
                phrase(
                    "This server doesn't know that passkey. It may have been removed, or its "
                    "account deleted. Log in another way."
                )
            )

        account = await self.accounts.get(assertion.person)
        count = assertion.verify(used(account))
        await self.challenges.spend(_LOGIN, assertion.challenge)

        def note_use(account: Account) -> None:
            passkey = used(account)
            passkey.sign_count, passkey.used = max(count, passkey.sign_count), new.created

        await self.logins.add_device(assertion.person, account, new, note_use)
        return assertion.person

    async def rename(self, person: Person, passkey_id: str, label: str) -> Account.Passkey:
        label = read_label(label)

        def find(account: Account) -> Account.Passkey:
            for passkey in account.passkeys:
                if id_of(passkey) == passkey_id:
                    return passkey
            raise InvalidRequest(phrase("None of your passkeys has that id."), field="passkey_id")

        return find(
            await self.accounts.update(person, lambda own: setattr(find(own), "label", label))
        )

    async def remove(self, person: Person, passkey_id: str) -> None:
        def edit(account: Account) -> None:
            for passkey in [each for each in account.passkeys if id_of(each) == passkey_id]:
                account.passkeys.remove(passkey)

        await self.accounts.update(person, edit)

    def _require_site(self) -> Site:
        if self.site is None:
            raise PasskeysOff(phrase("This server takes no passkeys. Log in with a code."))
        return self.site


def _adding(person: Person) -> str:
    return f"adding:{person.account}"


def _held(account: Account, credential_id: bytes) -> Account.Passkey | None:
    return next((each for each in account.passkeys if each.credential_id == credential_id), None)


def _require_room(account: Account) -> None:
    if len(account.passkeys) >= limits.PASSKEYS:
        raise TooLarge(
            phrase(
                "An account may have at most {most} passkeys. Remove one.", most=limits.PASSKEYS
            ),
            most=limits.PASSKEYS,
        )
