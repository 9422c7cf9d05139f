"""What a bounce changes. Each step is safe to repeat, as a mail may be read twice.

No clock stops for a bounce, since whoever got a letter can write a bounce for it.
"""

import asyncio
from dataclasses import dataclass

from arboretum.text.language import phrase
from arboretum_server.accounts.repository import Accounts
from arboretum_server.notifications.channels import Channels, relies_on_mail
from arboretum_server.notifications.deliveries import Deliveries
from arboretum_server.notifications.failures import Bounced, Failures, without_addresses
from arboretum_server.notifications.mail.reading.bounces import read_bounce, tracking_token
from arboretum_server.notifications.mail.tokens import MailTokens, Tracked
from arboretum_server.notifications.mail.transport.statuses import About
from arboretum_server.notifications.notices import MAIL
from arboretum_server.policy import DAY
from arboretum_server.rules.setup import Person
from arboretum_server.store.games.events import EventStore
from arboretum_server.store.store import Store
from arboretum_server.store.stored_pb2 import Account, Letter

_SHOWN_FOR = 30 * DAY


@dataclass
class Bounces:
    store: Store
    tokens: MailTokens
    events: EventStore
    accounts: Accounts
    deliveries: Deliveries
    channels: Channels
    failures: Failures

    async def receive(self, raw: bytes) -> bool:
        """False unless the mail is a bounce of a letter that we sent to an address still in use."""
        token = await asyncio.to_thread(tracking_token, raw)
        letter = await self.tokens.read_tracking(token)
        if letter is None or (bounce := await asyncio.to_thread(read_bounce, raw)) is None:
            return False
        why = phrase("A letter came back: {report}", report=bounce.reason)
        if not bounce.reason:
            why = phrase("A letter came back, and no reason was given.")
        self.failures.record(MAIL, Bounced(without_addresses(str(why))))
        account = await self.accounts.get(letter.person)
        if bounce.about is About.ADDRESS or letter.address != account.mail.to:
            await self.channels.stop(letter.person, MAIL, letter.address, why)
            return True

        def edit(account: Account) -> None:
            if account.mail.to == letter.address:
                account.mail.bounce.reason, account.mail.bounce.time = (
                    bounce.reason,
                    self.store.clock(),
                )

        await self.accounts.update(letter.person, edit)
        if bounce.about is About.ANYTHING_ELSE and letter.game_id and relies_on_mail(account):
            await self._send_again_bare(letter, self.store.derive("bounce", token).hex()[:32])
        return True

    async def forget(self, person: Person) -> None:
        """A reply shows that letters arrive."""
        await self.accounts.update(person, lambda account: account.mail.ClearField("bounce"))

    async def _send_again_bare(self, letter: Tracked, letter_id: str) -> None:
        game, person = (await self.events.load(letter.game_id)).game, letter.person
        if seats := game.seats_of(person) or game.invitations_of(person):
            again = Letter(account=person.account, game=letter.game_id, seat=seats[0], bare=True)
            again.purpose, again.time = Letter.PURPOSE_ANSWER, self.store.clock()
            await self.deliveries.post(letter_id, again)


def latest(account: Account, now: int) -> Account.Bounce | None:
    """One that didn't stop the mail."""
    bounce = account.mail.bounce
    return bounce if bounce.time and now < bounce.time + _SHOWN_FOR else None
