"""Mailing a game's guests, and forgetting each address once its seat is taken."""

from dataclasses import dataclass

from arboretum.text.language import ENGLISH, Language, spoken, tr
from arboretum_server.accounts.language import language_of
from arboretum_server.games import Answer, Consent, Invitation, Invitations
from arboretum_server.links import Links
from arboretum_server.notifications.deliveries import Deliveries
from arboretum_server.notifications.mail.confirmations import Confirmations
from arboretum_server.notifications.mail.directory import Directory, mailbox_digest
from arboretum_server.notifications.mail.guests.guest_list import GuestList, awaited, invitation_id
from arboretum_server.notifications.mail.settings import MailSettings, takes_replies
from arboretum_server.notifications.mail.stopping import Unsubscriptions
from arboretum_server.notifications.mail.tokens import GuestTicket, MailTokens
from arboretum_server.notifications.mail.writing import accounts, body, invitation, manual
from arboretum_server.notifications.mail.writing.blocks import Headline, Link, Small
from arboretum_server.notifications.mail.writing.letters import Letter
from arboretum_server.notifications.notices import Kind
from arboretum_server.policy import Policy, RegistrationMode
from arboretum_server.rules.events import Joined, SeatFreed
from arboretum_server.rules.setup import Person
from arboretum_server.store import stored_pb2 as stored
from arboretum_server.store.errors import RateLimited
from arboretum_server.store.games.events import EventStore
from arboretum_server.store.games.log import Log
from arboretum_server.store.jobs import Done, Job
from arboretum_server.store.rates import Rates
from arboretum_server.store.store import Store
from arboretum_server.views.game import game_view
from arboretum_server.views.updates import Views


def accepted_by(log: Log, seat: int) -> Person | None:
    """Once a guest has declined or left, the seat is free, and whoever takes it is no guest."""
    for entry in log.entries:
        if isinstance(entry.event, Joined | SeatFreed) and entry.event.seat == seat:
            return entry.event.person if isinstance(entry.event, Joined) else None
    return None


@dataclass
class GuestInvitations:
    store: Store
    settings: MailSettings | None
    events: EventStore
    views: Views
    guests: GuestList
    invitations: Invitations
    directory: Directory
    stopping: Unsubscriptions
    confirmations: Confirmations
    deliveries: Deliveries
    tokens: MailTokens
    rates: Rates
    consent: Consent
    policy: Policy
    links: Links

    async def do_job(self, job: Job) -> Done:
        log = await self.events.load(job.subject)
        for seat, address in (await self.settle(log.game_id)).items():
            letter_id = invitation_id(self.store, log.game_id, seat)
            if await self.deliveries.was_posted(letter_id):
                continue
            if await self._is_welcome(log.game.setup.creator, address):
                letter = stored.Letter(game=log.game_id, seat=seat, address=address)
                letter.purpose, letter.time = stored.Letter.PURPOSE_INVITATION, self.store.clock()
                letter.language = (await self._first_language(log.game_id, seat, address)).code
                await self.deliveries.post(letter_id, letter)
            else:
                await self.deliveries.settle(letter_id)
        return Done()

    async def settle(self, game_id: str) -> dict[int, str]:
        """Forgets the addresses that are no longer needed, and returns the others."""
        log, addresses = await self.events.load(game_id), await self.guests.addresses(game_id)
        for seat in addresses.keys() - awaited(log.game):
            address = addresses.pop(seat)
            if person := accepted_by(log, seat):
                await self.confirmations.note_invitation(person, address)
            await self.guests.forget(game_id, seat)
        return addresses

    async def is_for_account(self, game_id: str, seat: int) -> bool:
        """Only for whoever has that seat's secret, which went to the address."""
        address = (await self.guests.addresses(game_id)).get(seat)
        return bool(address and await self.directory.enabled_holders(address))

    async def letter(self, letter_id: str, waiting: stored.Letter) -> Letter | None:
        """The invitation, or the answer to a guest's reply. None if it is no longer wanted."""
        log, to = await self.events.load(waiting.game), waiting.address
        lapsed, is_first = waiting.purpose == stored.Letter.PURPOSE_ANSWER, not waiting.remark
        is_open = waiting.seat in awaited(log.game) and not lapsed
        if (is_first and not is_open) or await self._has_stopped(to):
            return None
        seen, ticket = await self.views.update(log, None), self._ticket(waiting)
        stop = self.tokens.guest_stop_token(to)
        replies, stop_url = takes_replies(self.settings), self.links.unsubscribe(stop)
        blocks = manual.rules() if waiting.purpose == stored.Letter.PURPOSE_RULES else []
        if is_open:
            secret = self.invitations.written(Invitation(waiting.game, waiting.seat))
            url = self.links.invitation(secret)
            names = await self.directory.names(to)
            closed = self.policy.registration is RegistrationMode.INVITE and not names
            blocks += invitation.blocks(
                game_view(seen), waiting.seat, waiting.remark, secret, url, replies, closed
            )
            if is_first:
                blocks[1:1] = accounts.for_invitation(names)
        return Letter(
            to,
            body.subject(seen),
            [
                *(blocks or [Headline(waiting.remark)]),
                Small(invitation.why_it_came(log.game_id, replies)),
                Link(tr("Never invite me again"), stop_url, button=False),
            ],
            letter_id,
            thread_key=invitation_id(self.store, waiting.game, waiting.seat),
            in_reply_to=waiting.in_reply_to,
            reply_token=self.tokens.guest_token(ticket),
            unsubscribe_token=stop,
            unsubscribe_url=stop_url,
            time=waiting.time,
            answer=not is_first,
            # A stranger whose program ignores Reply-To has no account through which to be told.
            shows_reply_address=is_open,
        )

    async def _first_language(self, game_id: str, seat: int, address: str) -> Language:
        """An account's own comes before the one that the inviter chose."""
        for account in (await self.directory.holders(address)).values():
            if not account.disabled:
                await self.guests.set_language(game_id, seat, language_of(account))
                break
        return await self.guests.language(game_id, seat) or ENGLISH

    def _ticket(self, letter: stored.Letter) -> GuestTicket:
        mailbox = mailbox_digest(self.store, letter.address)
        return GuestTicket(letter.game, letter.seat, mailbox, spoken().code)

    async def _has_stopped(self, address: str) -> bool:
        """A player's own settings decide, since they can turn their mail on again."""
        if holders := await self.directory.holders(address):
            return all(
                account.disabled or account.mail.failure or Kind.INVITATION in account.mail.off
                for account in holders.values()
            )
        return await self.stopping.is_stopped(address)

    async def _is_welcome(self, inviter: Person, address: str) -> bool:
        """The inviter is never told, since that would show that the address has an account."""
        if await self._has_stopped(address):
            return False
        holders = await self.directory.holders(address)
        for holder, account in holders.items():
            answer = await self.consent.to_invitation(inviter, holder)
            if answer is not Answer.WELCOME and not account.disabled:
                return False
        try:
            if not holders:
                await self.rates.spend("stranger-invitations", mailbox_digest(self.store, address))
        except RateLimited:
            return False
        return True
