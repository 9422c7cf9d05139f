"""A letter about a game, for one of its players."""

from dataclasses import dataclass
from typing import NamedTuple

from arboretum_server.access.games import is_player
from arboretum_server.access.letters import Credential
from arboretum_server.accounts.presence import Presence
from arboretum_server.games import (
    ChatCursor,
    ChatStore,
    ClockPauses,
    Message,
    mailed_secret,
    unblocked,
    with_offline_bots,
)
from arboretum_server.links import Links
from arboretum_server.notifications.deliveries import Deliveries
from arboretum_server.notifications.mail.guests.guest_list import invitation_id
from arboretum_server.notifications.mail.sender import Sender
from arboretum_server.notifications.mail.settings import takes_replies
from arboretum_server.notifications.mail.tokens import MailTokens, Ticket, current_step
from arboretum_server.notifications.mail.turn_links import turn_token
from arboretum_server.notifications.mail.writing import body
from arboretum_server.notifications.mail.writing.instructions import Reader
from arboretum_server.notifications.mail.writing.letters import Letter
from arboretum_server.notifications.notices import Kind, Notice
from arboretum_server.policy import Policy
from arboretum_server.rules.setup import Guest, Person
from arboretum_server.rules.sight import viewers_for
from arboretum_server.store.entries import StreamPosition
from arboretum_server.store.games.log import Log
from arboretum_server.store.jobs import Job
from arboretum_server.store.store import Store
from arboretum_server.store.stored_pb2 import Account
from arboretum_server.views.updates import Views

CHAT = "chat"
"""The kind of job that mails the chat."""
_CHAT_LINES, _MOST_CHAT_LINES = 5, 20


class RecentChat(NamedTuple):
    shown: list[Message]
    unheard: list[Message]
    """What others have written since the player's last letter."""


@dataclass
class GameLetters:
    store: Store
    sender: Sender
    tokens: MailTokens
    views: Views
    presence: Presence
    pauses: ClockPauses
    chats: ChatStore
    deliveries: Deliveries
    links: Links
    policy: Policy

    async def send_notice(self, log: Log, person: Person, account: Account, notice: Notice) -> None:
        key = self.tokens.notice_key(notice, log.game_id, person, account.mail.to)
        chat = await self.chat(log, person, account)
        letter = await self.game_letter(log, person, account, notice.seat, notice.kind, key, chat)
        timer = await self.pauses.timer_now(log) if notice.kind is Kind.REMINDER else None
        if timer and timer.deadline:
            letter = body.as_reminder(letter, timer.deadline, account.time_zone)
        await self.send(letter, log, person, account, chat)

    async def send(
        self, letter: Letter, log: Log, person: Person, account: Account, chat: RecentChat
    ) -> None:
        """The chat that it was made with then needs no letter of its own."""
        await self.sender.send(letter, person, account, log.game_id)
        if log.game.dealt:
            await self._heard(log.game_id, person, chat)

    async def send_chat(
        self, log: Log, person: Person, account: Account, seat: int, chat: RecentChat
    ) -> None:
        """It has no hand, no turn link, and no address that can move: its quote may be posted."""
        address, last = account.mail.to, chat.unheard[-1]
        key = self.store.derive("chat letter", log.game_id, person.account, last.tag).hex()[:16]
        seen, reader = await self.views.update(log, None), self.reader(person, account)
        writer = (await self.views.names_of([last.author]))[last.author].name
        ticket = Ticket(log.game_id, seat, current_step(log), person)
        lines, url = await self._lines(chat.shown), self.links.game(log.game_id)
        credential = Credential.RESULT_CHAT if log.game.result else Credential.CHAT
        letter = Letter(
            address,
            body.subject(seen),
            body.chat(log.game_id, writer, lines, reader._replace(stop_url=""), url),
            message_key=key,
            thread_key=await self._thread(log, person, seat, key),
            reply_token=self.tokens.ticket_token(ticket, address, credential),
            unsubscribe_token=self.tokens.unsubscribe_token(person, address),
            unsubscribe_url=reader.stop_url,
            time=self.store.clock(),
            bare=body.bare_chat(seen),
        )
        await self.sender.send(letter, person, account)
        await self._heard(log.game_id, person, chat)

    async def game_letter(
        self,
        log: Log,
        person: Person,
        account: Account,
        seat: int,
        opening: Kind | body.Remark,
        key: str,
        chat: RecentChat,
    ) -> Letter:
        """It opens with a kind of notice, or with a remark. The key decides its Message-ID."""
        address, now = account.mail.to, self.store.clock()
        viewer = seat if seat in viewers_for(log.game, person) else None
        seen = await self.views.update(log, viewer, reader=person)
        seen = await with_offline_bots(seen, self.presence)
        seen = seen.with_timer(await self.pauses.timer_for(log, person))
        lines = await self._lines(chat.shown)
        notes = await self.chats.notes(log.game_id, person)
        ticket, reader = (
            Ticket(log.game_id, seat, current_step(log), person),
            self.reader(person, account),
        )
        url = self._url(log, ticket, address)
        credential = Credential.RESULT if log.game.result else Credential.GAME
        return Letter(
            address,
            body.subject(seen),
            body.blocks(seen, seat, opening, reader, now, url=url, notes=notes, chat=lines),
            message_key=key,
            thread_key=await self._thread(log, person, seat, key),
            reply_token=self.tokens.ticket_token(ticket, address, credential),
            unsubscribe_token=self.tokens.unsubscribe_token(person, address),
            unsubscribe_url=reader.stop_url,
            time=now,
            bare=body.bare(seen, seat, opening, reader, now),
            shows_reply_address=account.shows_reply_address,
        )

    def reader(self, person: Person, account: Account) -> Reader:
        stop_url = self.links.unsubscribe(self.tokens.unsubscribe_token(person, account.mail.to))
        replies = takes_replies(self.sender.settings)
        return Reader(account.name, account.time_zone, replies, stop_url, self.links.login_page())

    async def chat(self, log: Log, person: Person, account: Account) -> RecentChat:
        if not is_player(log.game, person):
            return RecentChat([], [])
        messages = await self.chats.latest(log.game_id, _MOST_CHAT_LINES)
        heard = ChatCursor(*await self.deliveries.told(Job(CHAT, log.game_id, person.account)))
        start = next((n for n, message in enumerate(messages, 1) if message.cursor == heard), 0)
        unheard = [each for each in unblocked(account, messages[start:]) if each.author != person]
        shown = messages[-max(_CHAT_LINES, len(messages) - start) :]
        return RecentChat(unblocked(account, shown), unheard)

    async def _heard(self, game_id: str, person: Person, chat: RecentChat) -> None:
        if chat.unheard:
            job = Job(CHAT, game_id, person.account)
            await self.deliveries.tell(job, StreamPosition(*chat.shown[-1].cursor))

    async def _lines(self, messages: list[Message]) -> list[str]:
        authors = await self.views.names_of(message.author for message in messages)
        return [f"{authors[message.author].name}: {message.shown}" for message in messages]

    def _url(self, log: Log, ticket: Ticket, address: str) -> str:
        game = log.game
        if game.result:
            needed = game.setup.private or self.policy.closed
            secret = mailed_secret(self.store, log.game_id, ticket.person) * needed
            return self.links.replay(log.game_id, secret) if game.dealt else ""
        if game.turn and game.turn.seat == ticket.seat and ticket.seat not in game.leavers:
            return self.links.turn(turn_token(self.tokens, ticket, address))
        return self.links.game(log.game_id)

    async def _thread(self, log: Log, person: Person, seat: int, key: str) -> str:
        if log.game.setup.guest(seat) is Guest.BY_MAIL:
            key = invitation_id(self.store, log.game_id, seat)
        return await self.deliveries.thread(log.game_id, person, key)
