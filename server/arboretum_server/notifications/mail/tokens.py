"""The secrets in letters. Each says when its letter was written: at which step, or in which hour.

They are derived, so none is stored. A player's cover the account's address too, so changing that
ends all the old ones. A guest's carry digests, since the address is soon forgotten.
"""

import hmac
import re
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from typing import NamedTuple

from arboretum.text.language import ENGLISH
from arboretum_server import languages
from arboretum_server.access.letters import Credential
from arboretum_server.accounts.repository import Accounts
from arboretum_server.notifications.mail.addresses import LONGEST_TOKEN
from arboretum_server.notifications.mail.directory import address_digest, mailbox_digest
from arboretum_server.notifications.notices import Notice
from arboretum_server.policy import HOUR
from arboretum_server.rules.events import Created, Dealt, Ended, Move, TookBack
from arboretum_server.rules.refusals import Refusal
from arboretum_server.rules.setup import Person
from arboretum_server.store.entries import StreamPosition
from arboretum_server.store.games.events import EventStore
from arboretum_server.store.games.log import Log
from arboretum_server.store.ids import ALPHABET, spell
from arboretum_server.store.store import Store
from arboretum_server.store.stored_pb2 import Account

_REPLY = re.compile("([0-9a-z]{12})([1-4])([0-9a-f]{8})([0-9a-z]{16})([0-9]{1,5})")
_OF_A_RESULT = re.compile("[rc]([0-9a-z]{12})([1-4])[0-9a-z]{30}")
_OF_AN_ACCOUNT = re.compile("[aq]([0-9a-z]{16})([0-9a-z]{6})[0-9a-z]{21}")
_UNDATED = re.compile("[a-z]+-([0-9a-z]{16})-[0-9a-z]{16}")
_GUEST = re.compile("i-([0-9a-z]{12})([1-4])([0-9a-z]{12})[0-9a-z]{16}")
_GUEST_STOP = re.compile("no-([0-9a-z]{12})([0-9a-z]{12})[0-9a-z]{16}")
_TRACKING = re.compile("([0-9a-z]{16})-([0-9a-z]{12}|)-([0-9a-z]{8})-[0-9a-z]{16}")

_PURPOSES = {
    Credential.GAME: "reply",
    Credential.CHAT: "chat reply",
    Credential.TURN_LINK: "turn link",
}
"""Of the tokens that name a step. One made for one purpose is worthless for another."""
_INITIALS = {
    Credential.RESULT: "r",
    Credential.RESULT_CHAT: "c",
    Credential.ACCOUNT: "a",
    Credential.QUESTION: "q",
    Credential.LEAGUE: "l",
}
"""Of the tokens that name an hour."""
_HOUR_DIGITS = 4


class Tracked(NamedTuple):
    """A letter, as it is known again in its bounce."""

    person: Person
    address: str
    game_id: str
    """Empty unless a letter about this game is to be sent in its place."""


class GuestTicket(NamedTuple):
    """What the reply address of a mailed invitation stands for."""

    game_id: str
    seat: int
    mailbox: str
    """A digest."""
    language: str = ENGLISH.code
    """Of its letter. It serves once the guest's own has been forgotten, with their address."""


class Ticket(NamedTuple):
    game_id: str
    seat: int
    step: StreamPosition
    person: Person


class SeatLetter(NamedTuple):
    """What a token about a game stands for."""

    credential: Credential
    ticket: Ticket
    time: int = 0


class AccountLetter(NamedTuple):
    person: Person
    mark: str
    """Tells it from the account's other letters."""
    time: int


def current_step(log: Log) -> StreamPosition:
    """The event that began it. A clock's event, or a third player's leaving, begins none."""
    entry = log.last(Created | Dealt | Move | TookBack | Ended)
    assert entry, "a log begins with Created"
    return StreamPosition(entry.revision, entry.tag)


@dataclass
class MailTokens:
    store: Store
    accounts: Accounts
    events: EventStore

    def ticket_token(self, ticket: Ticket, address: str, credential: Credential) -> str:
        game_id, seat, (revision, tag), person = ticket
        if credential in _INITIALS:
            return self.dated_token(credential, f"{game_id}{seat}", person, address)
        facts = game_id, str(seat), str(revision), tag, person.account, address
        return f"{game_id}{seat}{tag}{self._secret(_PURPOSES[credential], *facts)}{revision}"

    def dated_token(self, credential: Credential, about: str, person: Person, address: str) -> str:
        hour = self.store.clock() // HOUR
        digits = bytes(hour >> 5 * place & 31 for place in reversed(range(_HOUR_DIGITS)))
        return self._sealed(f"{_INITIALS[credential]}{about}{spell(digits)}", person, address)

    def unsubscribe_token(self, person: Person, address: str) -> str:
        return f"stop-{person.account}-{self._secret('unsubscribe', person.account, address)}"

    def account_token(
        self, person: Person, address: str, letter_id: str, kind: Credential = Credential.ACCOUNT
    ) -> str:
        """For the list of games, or for a question."""
        return self.dated_token(kind, person.account + self.mark_of(letter_id), person, address)

    def notice_key(self, notice: Notice, game_id: str, person: Person, address: str) -> str:
        """With the address, or a mailbox that has two would drop the second letter as a copy."""
        return self.store.derive("notice", notice.key(game_id, person), address).hex()[:16]

    def mark_of(self, letter_id: str) -> str:
        return self._secret("account letter", letter_id)[:6]

    def guest_token(self, ticket: GuestTicket) -> str:
        return self._signed("i-{}{}{}".format(*ticket), ticket.language)

    def guest_stop_token(self, address: str) -> str:
        digests = mailbox_digest(self.store, address), address_digest(self.store, address)
        return self._signed("no-{}{}".format(*digests))

    def tracking_token(self, letter: Tracked, account: Account, message_key: str) -> str:
        return self._tracking_token(letter, account, self._secret("letter", message_key)[:8])

    async def read_tracking(self, token: str) -> Tracked | None:
        if not (match := _TRACKING.fullmatch(token)):
            return None
        account = await self.accounts.get(person := Person(match[1]))
        for address in filter(None, [account.mail.to, *(code.address for code in account.codes)]):
            letter = Tracked(person, address, match[2])
            if hmac.compare_digest(token, self._tracking_token(letter, account, match[3])):
                return letter
        return None

    async def read_seat(self, token: str) -> SeatLetter | None:
        if (match := _REPLY.fullmatch(token)) and (ticket := await self._ticket(match)):
            ticket = ticket._replace(step=StreamPosition(int(match[5]), match[3]))
            address = await self.address_of(ticket.person)
            for credential in _PURPOSES if address else ():
                if hmac.compare_digest(token, self.ticket_token(ticket, address, credential)):
                    return SeatLetter(credential, ticket)
        if (match := _OF_A_RESULT.fullmatch(token)) and (ticket := await self._ticket(match)):
            for credential in (Credential.RESULT, Credential.RESULT_CHAT):
                if time := await self.date_of(token, credential, token[1:14], ticket.person):
                    return SeatLetter(credential, ticket, time)
        return None

    async def read_account(
        self, token: str, kind: Credential = Credential.ACCOUNT
    ) -> AccountLetter | None:
        if match := _OF_AN_ACCOUNT.fullmatch(token):
            person = Person(match[1])
            time = await self.date_of(token, kind, match[1] + match[2], person)
            return AccountLetter(person, match[2], time) if time else None
        if kind is not Credential.ACCOUNT:
            return None
        owner = await self._owner(token, self._undated_account_token)
        return AccountLetter(owner, "", 0) if owner and await self.address_of(owner) else None

    async def date_of(
        self, token: str, credential: Credential, about: str, person: Person
    ) -> int | None:
        """The start of the hour in which `dated_token` made it. None if it isn't genuine."""
        start = _INITIALS[credential] + about
        digits, address = token[len(start) :][:_HOUR_DIGITS], await self.address_of(person)
        if not address or not hmac.compare_digest(
            token, self._sealed(start + digits, person, address)
        ):
            return None
        return HOUR * sum(ALPHABET.index(d) << 5 * place for place, d in enumerate(digits[::-1]))

    async def address_of(self, person: Person) -> str:
        """Empty if no reply can act for this account."""
        account = await self.accounts.get(person)
        return "" if account.disabled else account.mail.to

    async def read_unsubscribe(self, token: str) -> Person | None:
        return await self._owner(token, self.unsubscribe_token)

    def read_guest(self, token: str) -> GuestTicket | None:
        """A token has no room to show its language, so only its secret tells."""
        for language in languages.offered():
            if match := self._genuine(_GUEST, token, language):
                return GuestTicket(match[1], int(match[2]), match[3], language)
        return None

    def read_guest_stop(self, token: str) -> tuple[str, str] | None:
        """The digests of the mailbox and of the address."""
        match = self._genuine(_GUEST_STOP, token)
        return (match[1], match[2]) if match else None

    async def _ticket(self, match: re.Match[str]) -> Ticket | None:
        """For whoever has the seat that the token names, at the game's current step."""
        game_id, seat = match[1], int(match[2])
        with suppress(Refusal, IndexError):
            log = await self.events.load(game_id)
            place = log.game.place(seat)
            if isinstance(person := place.player or place.invited, Person):
                return Ticket(game_id, seat, current_step(log), person)
        return None

    def _undated_account_token(self, person: Person, address: str) -> str:
        """Version 0.1 sent these. Each counts as expired, and so still brings a fresh letter."""
        return f"me-{person.account}-{self._secret('account reply', person.account, address)}"

    def _sealed(self, shown: str, person: Person, address: str) -> str:
        """The secret takes all the room that is left, which is never less than 65 bits."""
        secret = spell(self.store.derive("dated reply", shown, person.account, address))
        return (shown + secret)[:LONGEST_TOKEN]

    async def _owner(self, token: str, make: Callable[[Person, str], str]) -> Person | None:
        if not (match := _UNDATED.fullmatch(token)):
            return None
        address = (await self.accounts.get(person := Person(match[1]))).mail.to
        return person if address and hmac.compare_digest(token, make(person, address)) else None

    def _signed(self, shown: str, language: str = ENGLISH.code) -> str:
        """English adds nothing, so that the tokens of earlier releases are still genuine."""
        return shown + self._secret("guest", shown, *({language} - {ENGLISH.code}))

    def _genuine(
        self, shape: re.Pattern[str], token: str, language: str = ENGLISH.code
    ) -> re.Match[str] | None:
        match = shape.fullmatch(token)
        return (
            match
            if match and hmac.compare_digest(token, self._signed(token[:-16], language))
            else None
        )

    def _tracking_token(self, letter: Tracked, account: Account, letter_id: str) -> str:
        shown = f"{letter.person.account}-{letter.game_id}-{letter_id}"
        secret = self._secret("tracking", shown, letter.address, str(account.mail.restarts))
        return f"{shown}-{secret}"

    def _secret(self, purpose: str, *parts: str) -> str:
        return spell(self.store.derive(purpose, *parts)[:16])
