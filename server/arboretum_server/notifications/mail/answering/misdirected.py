"""A reply that came to our From address with no secret, since its program ignores Reply-To.

Its own From line can be forged, so all that follows is a letter to that confirmed address.
"""

from dataclasses import dataclass

from arboretum.text.language import phrase, speak
from arboretum_server.accounts.language import language_of
from arboretum_server.accounts.repository import Accounts
from arboretum_server.games import Indexes
from arboretum_server.notifications.channels import relies_on_mail
from arboretum_server.notifications.deliveries import Deliveries
from arboretum_server.notifications.mail.answering.answers import Answer
from arboretum_server.notifications.mail.directory import Directory
from arboretum_server.notifications.mail.reading.envelopes import Envelope
from arboretum_server.notifications.mail.settings import MailSettings, require_mail
from arboretum_server.notifications.mail.writing.letters import message_id
from arboretum_server.rules.setup import Person
from arboretum_server.store.stored_pb2 import Account

_WHY = phrase(
    "A reply in your name didn't come to its letter's own reply address, so we can't tell that it "
    "was yours. If it was, answer this letter, and leave it quoted in your reply."
)


@dataclass
class Misdirected:
    settings: MailSettings | None
    accounts: Accounts
    directory: Directory
    indexes: Indexes
    deliveries: Deliveries

    async def answer(self, reply: Envelope) -> tuple[Person, Answer] | None:
        """About the game whose thread the reply is in, or else about the account."""
        if not reply.sender or not reply.references:
            return None
        holders = await self.directory.holders(reply.sender)
        people = [person for person, account in holders.items() if relies_on_mail(account)]
        for person in people:
            for game in await self.indexes.open(person):
                root = await self.deliveries.thread_of(game.game_id, person)
                if root and message_id(require_mail(self.settings), root) in reply.references:
                    held = [seat.player or seat.invited for seat in game.seats]
                    here = Answer("", game.game_id, held.index(person) + 1)
                    speak(language_of(holders[person]))
                    return person, here.refused(_WHY)
        if not people:
            return None
        speak(language_of(holders[people[0]]))
        return people[0], Answer("").refused(_WHY)

    async def remember(self, person: Person) -> None:
        """Such a reply had a secret in its quote. Later letters then give it one to find."""
        shows = Account(shows_reply_address=True)
        await self.accounts.update(person, lambda account: account.MergeFrom(shows))
