"""Doing what a guest replies to a mailed invitation.

Its secret takes one seat, and ends with that seat.
"""

from contextlib import suppress
from dataclasses import dataclass
from functools import partial

from arboretum.text.language import ENGLISH, phrase, speak, spoken, tr
from arboretum_server import languages
from arboretum_server.access.letters import Credential, Origin, allows, has_ended
from arboretum_server.accounts.language import language_of, read_language
from arboretum_server.base import Base
from arboretum_server.games import Invitation, Seating, permit_of
from arboretum_server.notation.refusals import worded
from arboretum_server.notation.replies import Context, MailCommand, understand
from arboretum_server.notation.times import day_of
from arboretum_server.notifications.mail.addresses import read_address
from arboretum_server.notifications.mail.answering.account_commands import AccountCommands, as_name
from arboretum_server.notifications.mail.answering.answers import EXPIRED, Answer
from arboretum_server.notifications.mail.directory import Directory, mailbox_digest
from arboretum_server.notifications.mail.guests.guest_list import awaited
from arboretum_server.notifications.mail.guests.inviting import GuestInvitations, accepted_by
from arboretum_server.notifications.mail.reading.replies import Reply
from arboretum_server.notifications.mail.stopping import Unsubscriptions
from arboretum_server.notifications.mail.tokens import GuestTicket
from arboretum_server.rules.refusals import Refusal
from arboretum_server.rules.setup import Person
from arboretum_server.store.ids import MailId
from arboretum_server.store.stored_pb2 import Letter

_CHOICES = phrase('Your seat is still waiting. Reply "yes" to take it, or "no".')
_NOT_SURE = phrase(
    "Your mail had other words too, which weren't understood. Please write only one."
)


@dataclass
class GuestAnswers:
    base: Base
    seating: Seating
    inviting: GuestInvitations
    directory: Directory
    stopping: Unsubscriptions
    account_commands: AccountCommands

    async def execute(self, ticket: GuestTicket, mail_id: MailId, reply: Reply) -> Answer | None:
        game_id, seat, mailbox, language = ticket
        speak(await self.inviting.guests.language(game_id, seat) or languages.stored(language))
        asked, sure = _read(reply, self.base.store.clock())
        address = (await self.inviting.settle(game_id)).get(seat, "")
        if player := await self._player(ticket):
            speak(language_of(await self.base.accounts.get(player)))
            seated = Answer("", game_id, seat, account=player.account)
            return seated.refused(" ".join([tr("You have your seat."), str(EXPIRED)]))
        # A stranger gets no fresh letter to say it to, so "stop" outlasts the seat.
        if asked.verb == "unsubscribe":
            await self.stopping.stop_mailbox(mailbox)
            for person in await self.directory.holders(address):
                await self.stopping.stop_player(person)
            return None
        origin = Origin(log=await self.base.events.load(game_id), seat=seat)
        if not address or has_ended(Credential.INVITATION, origin, self.base.store.clock()):
            return await self._too_late(ticket, reply.sender)

        here = Answer("", game_id, seat, True, Letter.PURPOSE_INVITATION, "", address)
        if not allows(Credential.INVITATION, asked.verb):
            return here.refused(_CHOICES)
        if not sure:
            return here.refused(f"{_NOT_SURE} {_CHOICES}")
        try:
            return await self._execute(ticket, mail_id, asked, here)
        except Refusal as refusal:
            return here.refused(worded(refusal))

    async def _execute(
        self, ticket: GuestTicket, mail_id: MailId, asked: MailCommand, here: Answer
    ) -> Answer | None:
        match asked.verb:
            case "accept":
                return await self._accept(ticket, here.address, mail_id, as_name(asked.text))
            case "decline":
                await self.seating.decline(Invitation(ticket.game_id, ticket.seat))
                return None
            case "rules":
                return here._replace(remark=tr("Will you play?"), purpose=Letter.PURPOSE_RULES)
            case "help" | "table":
                return here._replace(remark=tr("Your seat is waiting."))
            case "language":
                speak(languages.stored(read_language(asked.text)))
                await self.inviting.guests.set_language(ticket.game_id, ticket.seat, spoken())
                return here._replace(remark=tr("Your seat is waiting."))
        for person, account in (await self.directory.holders(here.address)).items():
            if not account.disabled:
                speak(language_of(account))
                answer = await self.account_commands.execute(person, mail_id, asked, Answer(""))
                return answer and answer._replace(account=person.account)
        return here.refused(" ".join([tr("This address has no account yet."), str(_CHOICES)]))

    async def _accept(
        self, ticket: GuestTicket, address: str, mail_id: MailId, name: str
    ) -> Answer | None:
        game_id, seat, *_ = ticket
        holders = await self.directory.holders(address)
        enabled = [person for person, account in holders.items() if not account.disabled]
        if holders and not enabled:
            return None
        if enabled:
            people = (await self.base.events.load(game_id)).game.people
            person = min(enabled, key=people.__contains__)
        else:
            invited = partial(
                permit_of, self.base.events, self.base.registration, Invitation(game_id, seat)
            )
            await self.directory.add(self.base.registration.guest_id(_occasion(ticket)), address)
            inviter = (await self.base.events.load(game_id)).game.setup.creator
            zone = (await self.base.accounts.get(inviter)).time_zone
            person = await self.base.registration.register_guest(
                _occasion(ticket), address, invited, zone
            )
        # Before the seat is taken, since the first turn's letter may then go out at once.
        # English is only the default, so it doesn't count as a choice against their browser's.
        if person == self.base.registration.guest_id(_occasion(ticket)) and spoken() is not ENGLISH:
            await self.base.profiles.update(person, language=spoken().code)
        speak(language_of(await self.base.accounts.get(person)))
        naming = await self._name(ticket, person, name)
        await self.seating.join(person, game_id, mail_id, b"", seat, Invitation(game_id, seat))
        await self.inviting.settle(game_id)
        turn = (await self.base.events.load(game_id)).game.turn
        if turn and turn.seat == seat and not naming:
            return None
        name = (await self.base.accounts.get(person)).name
        remark = " ".join([tr("You have taken your seat, as {name}.", name=name), naming]).strip()
        return Answer(remark, game_id, seat, account=person.account)

    async def _name(self, ticket: GuestTicket, person: Person, name: str) -> str:
        """Returns why that isn't now the name."""
        if not name or name == (await self.base.accounts.get(person)).name:
            return ""
        if person != self.base.registration.guest_id(_occasion(ticket)):
            return tr('Your account keeps its name. To change it, reply "name {name}".', name=name)
        try:
            await self.base.registration.rename(person, name)
        except Refusal as refusal:
            return " ".join([worded(refusal), tr('Reply "name" and the one that you want.')])
        return ""

    async def _player(self, ticket: GuestTicket) -> Person | None:
        """Whoever has the seat by this invitation, if their mail still goes to that mailbox."""
        log = await self.base.events.load(ticket.game_id)
        person = accepted_by(log, ticket.seat)
        if person is None or log.game.place(ticket.seat).player != person:
            return None
        account = await self.base.accounts.get(person)
        same = mailbox_digest(self.base.store, account.mail.to) == ticket.mailbox
        return person if same and not account.disabled else None

    async def _too_late(self, ticket: GuestTicket, sender: str) -> Answer | None:
        """The address is forgotten, so only a reply that comes from it can be answered."""
        game_id, seat, mailbox, _ = ticket
        if mailbox_digest(self.base.store, sender) != mailbox:
            return None
        lapsed = seat in awaited((await self.base.events.load(game_id)).game)
        remark = (
            tr("This invitation is too old to answer. Ask for a new one.")
            if lapsed
            else tr("This invitation was used, declined or called off. Ask for a new one.")
        )
        with suppress(ValueError):
            return Answer(remark, game_id, seat, True, account="", address=read_address(sender))
        return None


def _read(reply: Reply, now: int) -> tuple[MailCommand, bool]:
    """And whether it is sure. A guest has no account to keep a signature, so any will pass."""
    try:
        context = Context(day_of(now), [reply.name], invited=True)
        reading = understand(reply.text, context)
        if not reading.sure:
            reading = understand(reply.text, context._replace(confirmed=reading.closing))
    except Refusal:
        return MailCommand("move"), False
    return reading.choices[0], reading.sure


def _occasion(ticket: GuestTicket) -> str:
    return f"{ticket.game_id}:{ticket.seat}"
