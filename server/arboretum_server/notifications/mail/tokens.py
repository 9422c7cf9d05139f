"""The secrets in letters. A game's reply address is good for one seat, at one step of one history.

They are derived, so none is stored. A player's cover the account's address too, so changing that
ends all the old ones. A guest's carry digests, since the address is soon forgotten.
"""

import hmac
import re
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from arboretum_server.accounts.repository import Accounts
from arboretum_server.notifications.mail.directory import address_digest, mailbox_digest
from arboretum_server.rules.events import Created, Dealt, Ended, Move
from arboretum_server.rules.refusals import Refusal
from arboretum_server.rules.setup import Person
from arboretum_server.store.events import EventStore
from arboretum_server.store.ids import spell
from arboretum_server.store.log import Log, StreamPosition
from arboretum_server.store.store import Store
from arboretum_server.store.stored_pb2 import Account

_REPLY = re.compile("([0-9a-z]{12})([1-4])([0-9a-f]{8})([0-9a-z]{16})([0-9]{1,5})")
_OF_AN_ACCOUNT = re.compile("[a-z]+-([0-9a-z]{16})-[0-9a-z]{16}")
_GUEST = re.compile("i-([0-9a-z]{12})([1-4])([0-9a-z]{12})[0-9a-z]{16}")
_GUEST_STOP = re.compile("no-([0-9a-z]{12})([0-9a-z]{12})[0-9a-z]{16}")
_TRACKING = re.compile("([0-9a-z]{16})-([0-9a-z]{12}|)-([0-9a-z]{8})-[0-9a-z]{16}")


class Tracked(NamedTuple):
    """A letter, as it is known again in its bounce."""

    person: Person
    address: str
    game_id: str
    """Empty unless a letter about this game is to be sent in its place."""


class Use(StrEnum):
    """What a ticket's token is for. One made for one use is worthless for another."""

    REPLY = "reply"
    TURN = "turn link"
    CHAT = "chat reply"


class GuestTicket(NamedTuple):
    """What the reply address of a mailed invitation stands for."""

    game_id: str
    seat: int
    mailbox: str
    """A digest."""


class Ticket(NamedTuple):
    game_id: str
    seat: int
    step: StreamPosition
    person: Person


def current_step(log: Log) -> StreamPosition:
    """The event that began it. A clock's event, or a third player's leaving, begins none."""
    entry = log.last(Created | Dealt | Move | Ended)
    assert entry, "a log begins with Created"
    return StreamPosition(entry.revision, entry.tag)


@dataclass
class MailTokens:
    store: Store
    accounts: Accounts
    events: EventStore

    def ticket_token(self, ticket: Ticket, address: str, use: Use) -> str:
        game_id, seat, (revision, tag), person = ticket
        secret = self._secret(use, game_id, str(seat), str(revision), tag, person.account, address)
        return f"{game_id}{seat}{tag}{secret}{revision}"

    def unsubscribe_token(self, person: Person, address: str) -> str:
        return f"stop-{person.account}-{self._secret('unsubscribe', person.account, address)}"

    def account_token(self, person: Person, address: str) -> str:
        return f"me-{person.account}-{self._secret('account reply', person.account, address)}"

    def guest_token(self, ticket: GuestTicket) -> str:
        return self._signed("i-{}{}{}".format(*ticket))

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

    async def read_ticket(self, token: str, use: Use) -> Ticket | None:
        if not (match := _REPLY.fullmatch(token)):
            return None
        game_id, seat, step = match[1], int(match[2]), StreamPosition(int(match[5]), match[3])
        with suppress(Refusal, IndexError):
            place = (await self.events.load(game_id)).game.place(seat)
            if isinstance(person := place.player or place.invited, Person):
                account, ticket = (
                    await self.accounts.get(person),
                    Ticket(game_id, seat, step, person),
                )
                genuine = hmac.compare_digest(
                    token, self.ticket_token(ticket, account.mail.to, use)
                )
                return ticket if genuine and account.mail.to and not account.disabled else None
        return None

    async def read_unsubscribe(self, token: str) -> Person | None:
        return await self._owner(token, self.unsubscribe_token)

    async def read_account(self, token: str) -> Person | None:
        person = await self._owner(token, self.account_token)
        return person if person and not (await self.accounts.get(person)).disabled else None

    def read_guest(self, token: str) -> GuestTicket | None:
        match = self._genuine(_GUEST, token)
        return GuestTicket(match[1], int(match[2]), match[3]) if match else None

    def read_guest_stop(self, token: str) -> tuple[str, str] | None:
        """The digests of the mailbox and of the address."""
        match = self._genuine(_GUEST_STOP, token)
        return (match[1], match[2]) if match else None

    async def _owner(self, token: str, make: Callable[[Person, str], str]) -> Person | None:
        if not (match := _OF_AN_ACCOUNT.fullmatch(token)):
            return None
        address = (await self.accounts.get(person := Person(match[1]))).mail.to
        return person if address and hmac.compare_digest(token, make(person, address)) else None

    def _signed(self, shown: str) -> str:
        return shown + self._secret("guest", shown)

    def _genuine(self, shape: re.Pattern[str], token: str) -> re.Match[str] | None:
        match = shape.fullmatch(token)
        return match if match and hmac.compare_digest(token, self._signed(token[:-16])) else None

    def _tracking_token(self, letter: Tracked, account: Account, letter_id: str) -> str:
        shown = f"{letter.person.account}-{letter.game_id}-{letter_id}"
        secret = self._secret("tracking", shown, letter.address, str(account.mail.restarts))
        return f"{shown}-{secret}"

    def _secret(self, purpose: str, *parts: str) -> str:
        return spell(self.store.derive(purpose, *parts)[:16])
