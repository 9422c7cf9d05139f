"""Finding a letter that waits: a one-time code, an invitation, or what answers a reply."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from arboretum.text.language import speak, tr
from arboretum_server import languages
from arboretum_server.accounts.codes import LIFETIME, Codes
from arboretum_server.accounts.repository import Accounts
from arboretum_server.links import Links
from arboretum_server.notation.times import length
from arboretum_server.notifications.deliveries import Deliveries
from arboretum_server.notifications.dispatch import Message
from arboretum_server.notifications.failures import (
    PATIENCE,
)
from arboretum_server.notifications.mail.answering.letters import AnswerLetters
from arboretum_server.notifications.mail.guests.inviting import GuestInvitations
from arboretum_server.notifications.mail.logins import MailedLogins
from arboretum_server.notifications.mail.sender import Sender
from arboretum_server.notifications.mail.writing import accounts, stopped
from arboretum_server.notifications.mail.writing.blocks import Block, Code, Headline, Link, Small
from arboretum_server.notifications.mail.writing.letters import Bare, Letter
from arboretum_server.notifications.notices import MAIL, Kind
from arboretum_server.rules.setup import Person
from arboretum_server.store import stored_pb2 as stored
from arboretum_server.store.jobs import Done, Job

_CODES = (stored.Letter.PURPOSE_CONFIRMATION, stored.Letter.PURPOSE_LOGIN)


@dataclass
class Outbox:
    sender: Sender
    answers: AnswerLetters
    inviting: GuestInvitations
    logins: MailedLogins
    accounts: Accounts
    codes: Codes
    deliveries: Deliveries
    links: Links
    clock: Callable[[], int]

    async def find(self, job: Job) -> Message | Done:
        letter_id, now = job.subject, self.clock()
        if (waiting := await self.deliveries.waiting(letter_id)) is None:
            return Done()
        person, settle = Person(waiting.account), partial(self.deliveries.settle, letter_id)
        account = await self.accounts.get(person)
        to = waiting.address or account.mail.to
        patience = LIFETIME if waiting.purpose in _CODES else PATIENCE
        wanted = to and (not waiting.account or (account.claimed and not account.disabled))
        if not (self.sender.settings and wanted and now < waiting.time + patience):
            await settle()
            return Done()
        if waiting.purpose == stored.Letter.PURPOSE_LOGIN and not waiting.account:
            await self.logins.answer(letter_id, waiting)
            await settle()
            return Done()

        async def send() -> None:
            if waiting.language:
                speak(languages.stored(waiting.language))
            if not waiting.account:
                if invitation := await self.inviting.letter(letter_id, waiting):
                    await self.sender.send_to_guest(invitation)
            elif waiting.purpose in _CODES:
                letter = await self._with_accounts(letter_id, waiting, account.name, to)
                await self.sender.send(letter, person, account)
            elif account.mail.failure:
                return
            elif waiting.purpose != stored.Letter.PURPOSE_STOPPED:
                await self.answers.send(letter_id, waiting, account)
            elif set(account.mail.off) == set(Kind):  # Otherwise it has been undone meanwhile.
                letter = self._last_letter(letter_id, person, account)
                await self.sender.send(letter, person, account)

        route = stored.Account.Route(to=to)
        return Message(person, MAIL, route, min(waiting.time, now), send, settle)

    async def _with_accounts(
        self, letter_id: str, waiting: stored.Letter, name: str, to: str
    ) -> Letter:
        """The code's letter, with a word about any other accounts that have the address."""
        directory = self.logins.directory
        notes: list[Block] = []
        if waiting.purpose == stored.Letter.PURPOSE_CONFIRMATION:
            others = await directory.names(to, but=Person(waiting.account))
            notes = accounts.for_confirmation(others, self.links.login_page())
        elif waiting.address:
            name, notes = to, accounts.for_login(await directory.names(to))
        letter = self._code_letter(letter_id, waiting, name, to)
        return letter._replace(blocks=[letter.blocks[0], *notes, *letter.blocks[1:]])

    def _last_letter(self, letter_id: str, person: Person, account: stored.Account) -> Letter:
        return Letter(
            account.mail.to,
            str(stopped.SUBJECT),
            stopped.blocks(account, self.links.login_page()),
            letter_id,
            reply_token=self.sender.tokens.account_token(person, account.mail.to, letter_id),
            time=self.clock(),
            answer=True,
            shows_reply_address=account.shows_reply_address,
        )

    def _code_letter(self, letter_id: str, waiting: stored.Letter, name: str, to: str) -> Letter:
        code, subject = self.codes.code_for(letter_id), tr("Your Arboretum code")
        confirming = waiting.purpose == stored.Letter.PURPOSE_CONFIRMATION
        lifetime = length(LIFETIME)
        if confirming:
            why = tr("The Arboretum player {name} would like mail at this address.", name=name)
            bare_why = tr("An Arboretum player would like mail at this address.")
        else:
            why = tr("Somebody asked to log in to Arboretum as {name}.", name=name)
            bare_why = tr("Somebody asked to log in to your Arboretum account.")

        def blocks(why: str, name: str, link: str) -> list[Block]:
            log_in = self.links.login_command(name, code)
            return [
                Headline(" ".join([why, tr("If that is you, your code is {code}.", code=code)])),
                Link(tr("Confirm this address") if confirming else tr("Log in"), link),
                tr("Type the code into the page that asked for it. Or, in a terminal, run:"),
                Code(f"arboretum confirm {code}" if confirming else log_in),
                Small(
                    tr(
                        "It works for {length}. If you didn't ask for it, you need do nothing.",
                        length=lifetime,
                    )
                ),
            ]

        link = self.links.confirmation(code) if confirming else self.links.login(name, code)
        bare = Bare(subject, blocks(bare_why, "NAME", ""))
        return Letter(to, subject, blocks(why, name, link), letter_id, time=waiting.time, bare=bare)
