"""The job that sends a waiting letter: a one-time code, or the answer to a reply."""

from collections.abc import Callable
from dataclasses import dataclass

from arboretum_server.accounts.codes import LIFETIME, Codes
from arboretum_server.accounts.repository import Accounts
from arboretum_server.games.clocks.timeouts import Timeouts
from arboretum_server.links import Links
from arboretum_server.notation.times import length
from arboretum_server.notifications.deliveries import Deliveries
from arboretum_server.notifications.failures import (
    PATIENCE,
    DeliveryError,
    Failures,
    Rejected,
    next_try,
)
from arboretum_server.notifications.mail.confirmations import Confirmations
from arboretum_server.notifications.mail.game_letters import GameLetters
from arboretum_server.notifications.mail.sender import Sender
from arboretum_server.notifications.mail.writing.blocks import Block, Link
from arboretum_server.notifications.mail.writing.body import UNCHANGED
from arboretum_server.notifications.mail.writing.letters import Bare, Letter
from arboretum_server.notifications.notices import MAIL
from arboretum_server.rules.refusals import Refusal
from arboretum_server.rules.setup import Person
from arboretum_server.store import stored_pb2 as stored
from arboretum_server.store.events import EventStore
from arboretum_server.store.ids import MailId
from arboretum_server.store.jobs import Done, Job

_CODES = (stored.Letter.PURPOSE_CONFIRMATION, stored.Letter.PURPOSE_LOGIN)


@dataclass
class Outbox:
    sender: Sender
    letters: GameLetters
    events: EventStore
    accounts: Accounts
    codes: Codes
    deliveries: Deliveries
    confirmations: Confirmations
    timeouts: Timeouts
    failures: Failures
    links: Links
    clock: Callable[[], int]

    async def send_letter(self, job: Job) -> Done:
        letter_id = job.subject
        waiting = await self.deliveries.waiting(letter_id)
        if waiting is None:
            return Done()
        person = Person(waiting.account)
        account = await self.accounts.get(person)
        to = waiting.address or account.mail.to
        patience = LIFETIME if waiting.purpose in _CODES else PATIENCE
        wanted = to and account.claimed and not account.disabled
        if self.sender.settings and wanted and self.clock() < waiting.time + patience:
            try:
                if waiting.purpose in _CODES:
                    letter = self._code_letter(letter_id, waiting, account.name, to)
                    await self.sender.send(letter, person, account)
                elif not account.mail.failure and (
                    answer := await self._answer(letter_id, waiting, account)
                ):
                    await self.sender.send(answer, person, account, waiting.game)
            except Rejected as refusal:
                self.failures.record(MAIL, refusal)
                await self.confirmations.stop_mail(person, to, str(refusal))
            except DeliveryError as failure:
                self.failures.record(MAIL, failure)
                return Done(again_at=next_try(waiting.time, self.clock(), failure))
        await self.deliveries.settle(letter_id)
        return Done()

    def _code_letter(self, letter_id: str, waiting: stored.Letter, name: str, to: str) -> Letter:
        code, subject = self.codes.code_for(letter_id), "Your Arboretum code"
        confirming = waiting.purpose == stored.Letter.PURPOSE_CONFIRMATION
        lifetime = length(LIFETIME)
        if confirming:
            why = f"The Arboretum player {name} would like mail at this address."
            bare_why = "An Arboretum player would like mail at this address."
        else:
            why = f"Somebody asked to log in to Arboretum as {name}."
            bare_why = "Somebody asked to log in to your Arboretum account."

        def blocks(why: str, name: str, link: str) -> list[Block]:
            log_in = self.links.login_command(name, code)
            return [
                f"{why} If that is you, your code is {code}.",
                *([Link("Confirm this address" if confirming else "Log in", link)] if link else []),
                "Type the code into the page that asked for it. Or, in a terminal, run:",
                f"arboretum confirm {code}" if confirming else log_in,
                f"It works for {lifetime}. If you didn't ask for it, you need do nothing.",
            ]

        link = self.links.confirmation(code) if confirming else self.links.login(name, code)
        bare = Bare(subject, blocks(bare_why, "NAME", ""))
        return Letter(to, subject, blocks(why, name, link), letter_id, time=waiting.time, bare=bare)

    async def _answer(
        self, letter_id: str, waiting: stored.Letter, account: stored.Account
    ) -> Letter | None:
        """It shows the game as it is now. None if a notice will say it all, or after too many."""
        person, remark = Person(waiting.account), waiting.remark
        if waiting.purpose == stored.Letter.PURPOSE_CLAIM:
            try:
                after = await self.timeouts.claim(person, waiting.game, MailId(letter_id))
            except Refusal as refusal:
                if waiting.quiet:
                    return None
                remark = f"{UNCHANGED} {refusal}"
            else:
                if after.view.game.result:
                    return None
                remark = "Your opponent is timed out, and a bot plays their seat on."
        log = await self.events.load(waiting.game)
        letter = await self.letters.game_letter(
            log, person, account, waiting.seat, remark, letter_id
        )
        if waiting.bare:
            return letter.stripped()
        return letter._replace(in_reply_to=waiting.in_reply_to, answer=True)
