"""Answering a mail. Each step is safe to repeat, as a mail may be read twice."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial

from arboretum_server.accounts.activity import Activity
from arboretum_server.notation.replies import read_command
from arboretum_server.notifications.deliveries import Deliveries
from arboretum_server.notifications.mail.account_commands import AccountCommands
from arboretum_server.notifications.mail.answers import Addressed, Answer
from arboretum_server.notifications.mail.bounces import Bounces
from arboretum_server.notifications.mail.commands import MailCommands
from arboretum_server.notifications.mail.guests.answers import GuestAnswers
from arboretum_server.notifications.mail.misdirected import Misdirected
from arboretum_server.notifications.mail.reading.replies import Reply, read_reply
from arboretum_server.notifications.mail.settings import MailSettings, require_mail
from arboretum_server.notifications.mail.stopping import Stopping
from arboretum_server.notifications.mail.tokens import MailTokens, Ticket, Use, current_step
from arboretum_server.policy import DAY
from arboretum_server.rules.refusals import Refusal
from arboretum_server.rules.setup import Person
from arboretum_server.store.errors import RateLimited, StoreUnavailable
from arboretum_server.store.events import EventStore
from arboretum_server.store.ids import MailId
from arboretum_server.store.rates import Rates
from arboretum_server.store.store import Store
from arboretum_server.store.stored_pb2 import Letter

_logger = logging.getLogger(__name__)

_LAST_ANSWER = (
    "Many replies have come that played nothing, so no more will be answered for a while. "
    "A correct move is still played."
)
_TOO_LARGE = "Your mail was too large to read. Send it again without attachments."


@dataclass
class Answering:
    store: Store
    settings: MailSettings | None
    tokens: MailTokens
    events: EventStore
    commands: MailCommands
    account_commands: AccountCommands
    guests: GuestAnswers
    misdirected: Misdirected
    stopping: Stopping
    bounces: Bounces
    deliveries: Deliveries
    rates: Rates
    activity: Activity
    token_readers: list[Callable[[str], Awaitable[Addressed | None]]] = field(default_factory=list)
    """Of the higher features that send letters. Each gives None unless the token is its own."""

    async def receive(self, raw: bytes) -> None:
        """Mail without a genuine secret changes nothing: its sender could be anyone."""
        reply = await asyncio.to_thread(read_reply, raw, require_mail(self.settings))
        try:
            if reply.automatic and await self.bounces.receive(raw):
                return
            for token in reply.tokens:
                if await self.stopping.by_token(token) or reply.automatic:
                    continue
                if await self._obey(token, reply):
                    return
            if not reply.tokens and not reply.automatic:
                await self._without_reply_address(reply)
        except StoreUnavailable:
            raise
        except Exception:
            # Otherwise this one mail would hold up all that comes after it.
            _logger.exception("A mail couldn't be handled, and was passed over.")

    async def _without_reply_address(self, reply: Reply) -> None:
        """Some programs answer the From address. The secret may then be in the quoted letter."""
        stops = False
        with suppress(Refusal):
            stops = read_command(reply.text).verb == "unsubscribe"
        for token in reply.mentioned:
            # Every quote can hold the link that unsubscribes, so that needs the word too.
            if (stops and await self.stopping.by_token(token)) or await self._obey(token, reply):
                return
        for person, answer in await self.misdirected.answers(reply):
            letter_id = self._mail_id(person.account, reply)
            if not await self.deliveries.was_posted(letter_id) and await self._may_answer(
                f"from:{person.account}"
            ):
                letter = self._letter(person.account, answer, reply)
                letter.shows_reply_address = True
                await self.deliveries.post(letter_id, letter)

    async def _obey(self, token: str, reply: Reply) -> bool:
        """False if the token isn't genuine."""
        mail_id = self._mail_id(token, reply)
        for use in Use:
            if ticket := await self.tokens.read_ticket(token, use):
                await self._about_a_game(ticket, use, mail_id, reply)
                return True
        for read in (self._read_account_token, *self.token_readers):
            if addressed := await read(token):
                person, topic, execute = addressed
                step, act = f"{topic}:{person.account}", partial(execute, mail_id, reply.text)
                await self._answer(person, step, Answer(""), act, mail_id, reply)
                return True
        if not (guest := self.tokens.read_guest(token)):
            return False
        if reply.whole and not await self.deliveries.was_posted(mail_id):
            answer = await self.guests.execute(guest, mail_id, reply)
            await self._post("", f"guest:{guest.game_id}:{guest.seat}", answer, mail_id, reply)
        return True

    async def _about_a_game(self, ticket: Ticket, use: Use, mail_id: MailId, reply: Reply) -> None:
        game_id, seat, _, person = ticket
        log = await self.events.load(game_id)
        await self._answer(
            person,
            f"{game_id}:{seat}:{current_step(log).revision}",
            Answer("", game_id, seat),
            lambda: self.commands.execute(log, ticket, use, mail_id, reply.text),
            mail_id,
            reply,
        )

    async def _read_account_token(self, token: str) -> Addressed | None:
        if not (person := await self.tokens.read_account(token)):
            return None

        async def execute(mail_id: MailId, text: str) -> Answer | None:
            asked = read_command(text)
            return await self.account_commands.execute(person, mail_id, asked, Answer(""))

        return Addressed(person, "account", execute)

    async def _answer(
        self,
        person: Person,
        step: str,
        here: Answer,
        execute: Callable[[], Awaitable[Answer | None]],
        mail_id: MailId,
        reply: Reply,
    ) -> None:
        """`step` is what idle answers are counted by, and `here` what a refusal shows."""
        await self.activity.note(person)
        await self.bounces.forget(person)
        if await self.deliveries.was_posted(mail_id):
            return
        if not reply.tokens:
            await self.misdirected.remember(person)
        try:
            answer = await execute() if reply.whole else here.refused(_TOO_LARGE)
        except Refusal as refusal:
            answer = here.refused(refusal)
        await self._post(person.account, step, answer, mail_id, reply)

    async def _post(
        self, account_id: str, step: str, answer: Answer | None, letter_id: str, reply: Reply
    ) -> None:
        if answer is None:
            return
        letter = self._letter(account_id, answer, reply)
        if answer.idle and not await self._may_answer(step):
            if letter.purpose == Letter.PURPOSE_CLAIM:
                letter.quiet = True
            else:
                letter.purpose, letter.remark = Letter.PURPOSE_ANSWER, _LAST_ANSWER
                letter_id = self.store.derive("last answer", step, str(letter.time // DAY)).hex()[
                    :32
                ]
        await self.deliveries.post(letter_id, letter)

    def _letter(self, account_id: str, answer: Answer, reply: Reply) -> Letter:
        return Letter(
            purpose=answer.purpose,
            account=account_id if answer.account is None else answer.account,
            time=self.store.clock(),
            address=answer.address,
            game=answer.game_id,
            seat=answer.seat,
            remark=answer.remark,
            in_reply_to=reply.message_id[:300],
        )

    def _mail_id(self, token: str, reply: Reply) -> MailId:
        return MailId(self.store.derive("mail", token, reply.identity).hex()[:32])

    async def _may_answer(self, step: str) -> bool:
        """This ends an exchange with an out-of-office program that doesn't say what it is."""
        try:
            await self.rates.spend("mail", step)
        except RateLimited:
            return False
        return True
