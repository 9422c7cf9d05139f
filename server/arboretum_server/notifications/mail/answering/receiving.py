"""Answering a mail. Each step is safe to repeat, as a mail may be read twice."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass

from arboretum.text.language import ENGLISH, phrase, speak, speaking, spoken, tr
from arboretum_server.access.letters import allows, has_ended, needs_confirmation
from arboretum_server.accounts.activity import Activity
from arboretum_server.accounts.blocks import reading
from arboretum_server.accounts.language import language_of
from arboretum_server.notation.refusals import worded
from arboretum_server.notation.replies import ANSWERS, Context, MailCommand, Reading, understand
from arboretum_server.notation.times import day_of
from arboretum_server.notifications.deliveries import Deliveries
from arboretum_server.notifications.mail.answering.account_commands import VERBS, AccountCommands
from arboretum_server.notifications.mail.answering.answers import EXPIRED, Addressed, Answer
from arboretum_server.notifications.mail.answering.commands import MailCommands
from arboretum_server.notifications.mail.answering.guests import GuestAnswers
from arboretum_server.notifications.mail.answering.misdirected import Misdirected
from arboretum_server.notifications.mail.answering.questions import Question, Questions
from arboretum_server.notifications.mail.bounces import Bounces
from arboretum_server.notifications.mail.reading.envelopes import Envelope, read_envelope
from arboretum_server.notifications.mail.reading.replies import Reply, read_reply
from arboretum_server.notifications.mail.settings import MailSettings, require_mail
from arboretum_server.notifications.mail.stopping import Unsubscriptions
from arboretum_server.notifications.mail.tokens import MailTokens
from arboretum_server.policy import DAY
from arboretum_server.refusals import InvalidRequest
from arboretum_server.rules.refusals import Refusal
from arboretum_server.store.errors import RateLimited, StoreUnavailable
from arboretum_server.store.ids import MailId, request_digest
from arboretum_server.store.rates import Rates
from arboretum_server.store.store import Store
from arboretum_server.store.stored_pb2 import Letter

_logger = logging.getLogger(__name__)

_LAST_ANSWER = phrase(
    "Many replies have come that played nothing, so no more will be answered for a while. "
    "A correct move is still played."
)
_TOO_LARGE = phrase("Your mail was too large to read. Send it again without attachments.")


@dataclass
class MailReceiver:
    store: Store
    settings: MailSettings | None
    tokens: MailTokens
    commands: MailCommands
    account_commands: AccountCommands
    questions: Questions
    guests: GuestAnswers
    misdirected: Misdirected
    stopping: Unsubscriptions
    bounces: Bounces
    deliveries: Deliveries
    rates: Rates
    activity: Activity
    read_other_token: Callable[[str], Awaitable[Addressed | None]]
    """For the letters that higher features send."""

    async def receive(self, raw: bytes) -> None:
        """Its writer's language is spoken from when they are known, and no longer than this."""
        with speaking(ENGLISH):
            await self._receive(raw)

    async def _receive(self, raw: bytes) -> None:
        """Mail without a genuine secret changes nothing: its sender could be anyone."""
        envelope = await asyncio.to_thread(read_envelope, raw, require_mail(self.settings))
        try:
            if envelope.automatic and await self.bounces.receive(raw):
                return
            for token in envelope.tokens:
                if await self.stopping.by_token(token) or envelope.automatic:
                    continue
                if await self._obey(token, raw):
                    return
            if not envelope.tokens and not envelope.automatic:
                await self._without_reply_address(envelope, raw)
        except StoreUnavailable:
            raise
        except Exception:
            # Otherwise this one mail would hold up all that comes after it.
            _logger.exception("A mail couldn't be handled, and was passed over.")

    async def _read(self, raw: bytes) -> Reply:
        return await asyncio.to_thread(read_reply, raw, require_mail(self.settings))

    async def _without_reply_address(self, envelope: Envelope, raw: bytes) -> None:
        """Some programs answer the From address. The secret may then be in the quoted letter."""
        if await self._unsubscribes(envelope, raw):
            return
        for token in envelope.mentioned:
            if await self._obey(token, raw):
                return
        if misdirected := await self.misdirected.answer(envelope):
            person, answer = misdirected
            letter_id = self._mail_id(person.account, envelope)
            if not await self.deliveries.was_posted(letter_id) and await self._may_answer(
                f"from:{person.account}"
            ):
                letter = self._letter(person.account, answer, envelope)
                await self.deliveries.post(letter_id, letter)

    async def _unsubscribes(self, envelope: Envelope, raw: bytes) -> bool:
        """Every quote can hold the link that unsubscribes, so that needs the word too."""
        for token in envelope.mentioned:
            if self.tokens.read_guest_stop(token) or await self.tokens.read_unsubscribe(token):
                with suppress(Refusal):
                    reply = await self._read(raw)
                    context = Context(day_of(self.store.clock()), [reply.name])
                    stops = understand(reply.text, context).choices[0].verb == "unsubscribe"
                    return stops and await self.stopping.by_token(token, last_letter=True)
                break
        return False

    async def _addressed(self, token: str) -> Addressed | None:
        own = (self.commands.read_token, self.account_commands.read_token)
        for read_token in (*own, self.read_other_token):
            if addressed := await read_token(token):
                return addressed
        return None

    async def _obey(self, token: str, raw: bytes) -> bool:
        """False if the token isn't genuine. The mail is then not read."""
        question = await self.questions.read_token(token)
        origin = question.origin if question else token
        if to := await self._addressed(origin) or (question and question.forgotten()):
            speak(language_of(writer := await self.tokens.accounts.get(to.person)))
            reply = await self._read(raw)
            with reading(writer):
                await self._answer(to, origin, question, self._mail_id(token, reply), reply)
            return True
        if not (guest := self.tokens.read_guest(token)):
            return False
        reply = await self._read(raw)
        mail_id = self._mail_id(token, reply)
        if reply.whole and not await self.deliveries.was_posted(mail_id):
            answer = await self.guests.execute(guest, mail_id, reply)
            await self._post("", f"guest:{guest.game_id}:{guest.seat}", answer, mail_id, reply)
        return True

    async def _answer(
        self, to: Addressed, origin: str, question: Question | None, mail_id: MailId, reply: Reply
    ) -> None:
        """For the reply to a question, `to` and `origin` are of the address first answered."""
        if await self.deliveries.was_posted(mail_id):
            return
        log, now = to.origin.log, self.store.clock()
        # A mail that is read again may itself have ended its reply address.
        repeated = log and log.entries_of(request_digest("mail", to.person, mail_id))
        live = bool(repeated) or not has_ended(to.credential, to.origin, now)
        # A command about the account still waits for its "yes" when the game has moved on.
        offered = question.offered(mail_id, now) if question else ()
        answer: Answer | None = to.here.refused(EXPIRED)
        if live or (offered and offered[0].verb in VERBS):
            await self.activity.note(to.person)
            await self.bounces.forget(to.person)
            if not reply.tokens:
                await self.misdirected.remember(to.person)
            try:
                if not reply.whole:
                    raise InvalidRequest(_TOO_LARGE)
                reading = await self.questions.read(to, reply, offered, question)
                if question and reading.choices[0].verb in ANSWERS and offered:
                    answer = await self._settle(to, question, offered, mail_id, reading)
                elif live:
                    answer = await self._consider(to, origin, mail_id, reading)
            except Refusal as refusal:
                answer = to.here.refused(worded(refusal))
        await self._post(to.person.account, to.topic, answer, mail_id, reply)

    async def _consider(
        self, to: Addressed, origin: str, mail_id: MailId, reading: Reading
    ) -> Answer | None:
        asked = reading.choices[0]
        unconfirmed = needs_confirmation(to.credential, asked.verb)
        if not unconfirmed and not allows(to.credential, asked.verb):
            return to.here.refused(to.choices)
        asked = await self.account_commands.with_whole_names(asked)
        reading = reading._replace(choices=[asked, *reading.choices[1:]])
        unwarned = bool(asked.move) and await self.questions.ends_vacation_unwarned(to)
        if unconfirmed or unwarned or not reading.sure:
            await self.account_commands.check(asked)
            return await self.questions.ask(to, origin, mail_id, reading)
        return await self._execute(to, mail_id, asked, to.here)

    async def _settle(
        self,
        to: Addressed,
        question: Question,
        offered: Sequence[MailCommand],
        mail_id: MailId,
        reading: Reading,
    ) -> Answer | None:
        """The reply says "yes" or "no" to a question."""
        if reading.choices[0].verb == "decline":
            await self.questions.close(to, question, mail_id)
            return to.here.refused(tr("That won't be done. You can write what you want instead."))
        number = reading.choices[0].amount or (1 if len(offered) == 1 else 0)
        if not 1 <= number <= len(offered):
            again = reading._replace(choices=offered)
            return await self.questions.ask(to, question.origin, mail_id, again, question)
        asked = offered[number - 1]
        if not reading.sure:
            again = reading._replace(choices=[asked])
            return await self.questions.ask(to, question.origin, mail_id, again, question)
        here = Answer("") if needs_confirmation(to.credential, asked.verb) else to.here
        answer = await self._execute(to, mail_id, asked, here)
        await self.questions.close(to, question, mail_id, reading)
        return answer

    async def _execute(
        self, to: Addressed, mail_id: MailId, asked: MailCommand, here: Answer
    ) -> Answer | None:
        if asked.verb in VERBS:
            return await self.account_commands.execute(to.person, mail_id, asked, here)
        return await to.execute(mail_id, asked)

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
                letter.purpose, letter.remark = Letter.PURPOSE_ANSWER, str(_LAST_ANSWER)
                letter.reply_token, letter.refused = "", False
                del letter.moves[:]
                letter_id = self.store.derive("last answer", step, str(letter.time // DAY)).hex()[
                    :32
                ]
        await self.deliveries.post(letter_id, letter)

    def _letter(self, account_id: str, answer: Answer, reply: Envelope) -> Letter:
        return Letter(
            purpose=answer.purpose,
            account=account_id if answer.account is None else answer.account,
            time=self.store.clock(),
            address=answer.address,
            game=answer.game_id,
            seat=answer.seat,
            remark=answer.remark,
            refused=answer.is_refusal,
            language=spoken().code,
            in_reply_to=reply.message_id[:300],
            reply_token=answer.reply_token,
            moves=answer.moves,
            shows_reply_address=not reply.tokens,
        )

    def _mail_id(self, token: str, reply: Envelope) -> MailId:
        return MailId(self.store.derive("mail", token, reply.identity).hex()[:32])

    async def _may_answer(self, step: str) -> bool:
        """This ends an exchange with an out-of-office program that doesn't say what it is."""
        try:
            await self.rates.spend("mail", step)
        except RateLimited:
            return False
        return True
