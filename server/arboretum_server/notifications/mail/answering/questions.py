"""A reply that waits for a "yes": one that wasn't wholly understood, or that asks for a grave step.

The letter that asks has a reply address of its own, and only the player gets that. The readings
are kept in the account under that address's mark, with the address that was first answered.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import date
from typing import NamedTuple

from arboretum.text import words
from arboretum.text.language import phrase, speak, spoken, tr, tr_plural
from arboretum_server import languages
from arboretum_server.access.letters import CHATS, LIFETIME, Credential, Origin
from arboretum_server.accounts.language import read_language
from arboretum_server.base import Base
from arboretum_server.games import GameOptions, Games
from arboretum_server.notation.refusals import UnreadableMove
from arboretum_server.notation.replies import Context, MailCommand, Reading, understand
from arboretum_server.notation.text import quoted
from arboretum_server.notation.times import day_of, length, moment
from arboretum_server.notifications.mail.answering.account_commands import VERBS, as_name
from arboretum_server.notifications.mail.answering.answers import EXPIRED, Addressed, Answer
from arboretum_server.notifications.mail.answering.new_games import read_new_game
from arboretum_server.notifications.mail.reading.replies import Reply
from arboretum_server.notifications.mail.tokens import MailTokens, current_step
from arboretum_server.notifications.mail.writing.body import UNCHANGED
from arboretum_server.notifications.mail.writing.letters import message_id_start
from arboretum_server.notifications.notices import Kind, Notice
from arboretum_server.policy import DAY, HOUR
from arboretum_server.refusals import InvalidRequest
from arboretum_server.rules.events import TakebackAsked
from arboretum_server.rules.setup import Person
from arboretum_server.rules.sight import see, viewers_for
from arboretum_server.store.ids import MailId
from arboretum_server.store.stored_pb2 import Account, Letter, MailReading
from arboretum_server.views.game import game_view

_MOST_QUESTIONS, _MOST_LINES, _MOST_CLOSINGS = 30, 20, 60
_LONGEST_TEXT = 2_000
_HOLD_NO_CLOCK = ("say", "note", "undo")
"""A message can wait, and asking for a takeback gains no time."""
_OF_A_TAKEBACK = {"accept": "undo", "decline": "play on"}
_ANSWERS_A_TAKEBACK = {
    "undo": phrase("Agree to the takeback?"),
    "play on": phrase("Decline the takeback?"),
}
_QUESTIONS = {
    "move": phrase("Is this your move?"),
    "resign": phrase("Resign from this game?"),
    "call off": phrase("Offer, or agree, to call this game off?"),
    "undo": phrase("Ask to take your turn back?"),
    "play on": phrase("Play on, with nothing taken back or called off?"),
    "claim": phrase("Claim that your opponent has run out of time?"),
    "give": phrase("Give your opponent more time?"),
    "rematch": phrase("Ask for a rematch?"),
    "accept": phrase("Accept the invitation?"),
    "decline": phrase("Decline the invitation?"),
    "leave": phrase("Leave the league?"),
    "vacation": phrase("End your vacation, or if it has yet to begin, cancel it?"),
    # Translators: name your own language.
    "language": phrase("Change your language to English?"),
}
_BOTS = {
    # Translators: these three stand in a list of opponents.
    "easy": phrase("the easy bot"),
    "medium": phrase("the medium bot"),
    "hard": phrase("the hard bot"),
}


class Question(NamedTuple):
    """What the reply address of a letter that asks stands for."""

    person: Person
    asked: Account.MailedCommand
    """Empty if it is no longer kept."""

    @property
    def origin(self) -> str:
        return self.asked.origin

    def offered(self, mail_id: MailId, now: int) -> Sequence[MailCommand]:
        """Nothing once it has been answered, unless this is that same mail again."""
        if self.asked.expires <= now or self.asked.answered_by not in ("", mail_id):
            return ()
        return [
            MailCommand(
                each.verb, each.amount if each.HasField("amount") else None, each.text, each.move
            )
            for each in self.asked.readings
        ]

    def forgotten(self) -> Addressed:
        """It counts as ended, and so brings the list of games."""

        async def refuse(*_: object) -> None:
            raise InvalidRequest(EXPIRED)

        topic = f"account:{self.person.account}"
        return Addressed(self.person, Credential.QUESTION, Origin(), topic, Answer(""), "", refuse)


@dataclass
class Questions:
    base: Base
    games: Games
    tokens: MailTokens

    async def read_token(self, token: str) -> Question | None:
        if not (letter := await self.tokens.read_account(token, Credential.QUESTION)):
            return None
        kept = (await self.base.accounts.get(letter.person)).mail.unconfirmed
        found = (each for each in kept if each.letter == letter.mark)
        return Question(letter.person, next(found, Account.MailedCommand()))

    async def read(
        self,
        to: Addressed,
        reply: Reply,
        offered: Sequence[MailCommand],
        question: Question | None,
    ) -> Reading:
        account, (_, log, seat, step) = await self.base.accounts.get(to.person), to.origin
        context = Context(
            today=day_of(self.base.store.clock(), account.time_zone),
            sender=[account.name, reply.name],
            chat=to.credential in CHATS,
            invited=to.invites and not question,
            offered=offered,
            confirmed=set(account.mail.closings),
        )
        if log and seat in viewers_for(log.game, to.person):
            context = context._replace(
                view=see(log.game, seat),
                seat_names=await self.base.views.seat_names(log.game),
                may_move=current_step(log) == step and not context.chat and not log.game.result,
            )
        try:
            reading = understand(reply.text, context)
        except UnreadableMove:
            if offered or not (answer := self._to_takeback(to, reply, context, account.mail.to)):
                raise
            return answer
        if question and offered and reading.choices[0].verb == "accept" and not reading.sure:
            # What stood under the move too is a signature, in whatever language.
            signed = context._replace(confirmed={*context.confirmed, *question.asked.below})
            repeated = [line for line in reading.below if line in question.asked.below]
            again = understand(reply.text, signed)
            return again._replace(closing=repeated) if again.sure else reading
        return reading

    def _to_takeback(
        self, to: Addressed, reply: Reply, context: Context, address: str
    ) -> Reading | None:
        """A "yes" or a "no", while a takeback awaits the sender.

        The turn's other letters have the same reply address, so only the Message-ID tells that
        the request was seen. In answer to any other letter, it is asked about.
        """
        _, log, seat, _ = to.origin
        if not log or to.credential is not Credential.GAME or not context.may_move:
            return None
        if seat not in log.game.takeback_awaits or not (asked := log.last(TakebackAsked)):
            return None
        try:
            reading = understand(reply.text, context._replace(invited=True))
        except UnreadableMove:
            return None
        if not (verb := _OF_A_TAKEBACK.get(reading.choices[0].verb)):
            return None
        notice = Notice(Kind.TURN, seat, asked, asked.time)
        start = message_id_start(self.tokens.notice_key(notice, log.game_id, to.person, address))
        seen = any(parent.startswith(start) for parent in reply.references[:1])
        return reading._replace(choices=[MailCommand(verb)], sure=reading.sure and seen)

    async def ask(
        self,
        to: Addressed,
        origin: str,
        mail_id: MailId,
        reading: Reading,
        earlier: Question | None = None,
    ) -> Answer:
        """`earlier` is the question that is asked again, since its answer wasn't plain."""
        first, now = reading.choices[0], self.base.store.clock()
        if len(first.text) > _LONGEST_TEXT:
            raise InvalidRequest(
                phrase(
                    "Your text is too long. Keep it under {most} characters.",
                    most=spoken().number(_LONGEST_TEXT),
                )
            )
        if first.verb == "language":
            # Whoever asks for a language may not be able to read the one that they have.
            speak(languages.stored(read_language(first.text)))
        paragraphs = list(_paragraphs(reading, chat=to.credential in CHATS))
        log = to.origin.log
        if log and first.verb in _ANSWERS_A_TAKEBACK and to.origin.seat in log.game.takeback_awaits:
            game = game_view(await self.base.views.update(log, None))
            paragraphs[:1] = [str(_ANSWERS_A_TAKEBACK[first.verb]), words.takeback(game)]
        if first.verb not in _HOLD_NO_CLOCK:
            paragraphs += await self._hold(to)
        remark = "\n".join(paragraphs)
        new = Account.MailedCommand(
            letter=self.tokens.mark_of(mail_id),
            expires=now + (DAY if first.verb in VERBS else LIFETIME),
            origin=origin,
            readings=[MailReading(**each._asdict()) for each in reading.choices],
            below=reading.below[-_MOST_LINES:],
            closing=earlier.asked.closing if earlier else reading.closing[-_MOST_LINES:],
        )

        def edit(account: Account) -> None:
            kept = [
                e for e in account.mail.unconfirmed if e.expires > now and e.letter != new.letter
            ]
            # Those that have been answered are the first to go.
            kept.sort(key=lambda each: not each.answered_by)
            del account.mail.unconfirmed[:]
            account.mail.unconfirmed.extend([*kept, new][-_MOST_QUESTIONS:])

        address = (await self.base.accounts.update(to.person, edit)).mail.to
        return to.here._replace(
            remark=remark,
            idle=True,
            purpose=Letter.PURPOSE_QUESTION,
            reply_token=self.tokens.account_token(to.person, address, mail_id, Credential.QUESTION),
            moves=[each.move for each in reading.choices if each.move],
        )

    async def ends_vacation_unwarned(self, to: Addressed) -> bool:
        """Whether a move would. A letter from before the vacation gave no warning of that."""
        _, log, _, step = to.origin
        if not log or not (away := await self.games.vacations.at_stake(to.person, log.game)):
            return False
        return log.entries[step.revision - 1].time < away.start

    async def _hold(self, to: Addressed) -> list[str]:
        """Holds the player's clock if it may be, and says so."""
        if not to.origin.log:
            return []
        # The mail came at some time since the last read, and a deadline may have passed since.
        now = self.base.store.clock()
        since = max((await self.base.outages.mail()).read or now, now - HOUR)
        until = await self.games.timeouts.hold(to.person, to.origin.log.game_id, since)
        if until is None:
            return []
        latest = moment(until, (await self.base.accounts.get(to.person)).time_zone)
        return [
            tr(
                "Your clock in this game stands still until you answer, or until {time}.",
                time=latest,
            )
        ]

    async def close(
        self, to: Addressed, question: Question, mail_id: MailId, yes: Reading | None = None
    ) -> None:
        """After a "yes", the signature that came with the command is harmless."""
        learnt = [*question.asked.closing, *yes.closing] if yes else []

        def edit(account: Account) -> None:
            for each in account.mail.unconfirmed:
                if each.letter == question.asked.letter:
                    each.answered_by = mail_id
                    del each.below[:], each.closing[:]
            known = [line for line in account.mail.closings if line not in learnt]
            account.mail.closings[:] = [*known, *dict.fromkeys(learnt)][-_MOST_CLOSINGS:]

        await self.base.accounts.update(question.person, edit)
        if to.origin.log and question.asked.readings[0].verb not in _HOLD_NO_CLOCK:
            await self.games.timeouts.release(to.person, to.origin.log.game_id)


def _paragraphs(reading: Reading, *, chat: bool) -> Iterable[str]:
    """The question, and why it is asked."""
    first = reading.choices[0]
    yield _question(first) if len(reading.choices) == 1 else tr("Which move do you mean?")
    why = ""
    if reading.unread:
        why = tr(
            "We ask because {word} wasn't understood for certain.", word=quoted(reading.unread)
        )
    elif first.verb == "say" or (first.verb == "move" and first.text):
        why = tr("We ask because your message may give away your cards, plans or details.")
    yield f"{UNCHANGED} {why}".strip()
    if first.verb == "move" and first.text:
        yield tr('This would also go into the game\'s chat: "{text}"', text=first.text)
    elif reading.aside and first.verb == "move":
        yield tr(
            "Your other words, such as those in {line}, go to nobody. To put words in the chat, "
            'begin a line of their own with "say".',
            line=quoted(reading.aside),
        )
    if first.verb == "say" and chat:
        yield tr("A chat letter can't move. To move, answer your turn's letter.")
    if first.verb in VERBS:
        yield tr(
            "You have {length} to answer. If you didn't ask for this, you need do nothing.",
            length=length(DAY),
        )


def _question(asked: MailCommand) -> str:
    text, amount = asked.text, asked.amount
    match asked.verb:
        case "say":
            return "\n".join([tr("Put this in the game's chat?"), tr('"{text}"', text=text)])
        case "note":
            return "\n".join([tr("Add this to your notes?"), tr('"{text}"', text=text)])
        case "name":
            return tr('Change your name to "{name}"?', name=as_name(text))
        case "zone":
            return tr('Change your time zone to "{zone}"?', zone=text)
        case "block":
            return tr('Block "{name}"?', name=text)
        case "unblock":
            return tr('Unblock "{name}"?', name=text)
        case "give" if amount:
            return tr("Give your opponent {length} more?", length=length(amount))
        case "vacation" if amount and text:
            first = spoken().day_in_full(date.fromisoformat(text))
            return tr_plural(
                "Book a vacation of {n} day from {day}?",
                "Book a vacation of {n} days from {day}?",
                amount,
                day=first,
            )
        case "vacation" if amount:
            return tr_plural(
                "Start a vacation of {n} day?", "Start a vacation of {n} days?", amount
            )
        case "new":
            return _about_new_game(read_new_game(text))
    return str(_QUESTIONS.get(asked.verb) or tr('Do you mean "{command}"?', command=asked.verb))


def _about_new_game(options: GameOptions) -> str:
    others = words.listed([*options.invite, *(str(_BOTS[bot.level]) for bot in options.bots)])
    if not options.clock:
        return tr("Start a game against {others}?", others=others)
    facts = {"others": others, "length": length(options.clock.per_turn)}
    if options.clock.skips_weekends:
        return tr(
            "Start a game against {others}, with {length} a turn, skipping weekends?", **facts
        )
    return tr("Start a game against {others}, with {length} a turn?", **facts)
