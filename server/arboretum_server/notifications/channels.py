"""A player's channels (their address, devices and webhook), and what each is sent."""

from collections.abc import Collection
from dataclasses import dataclass

from arboretum.text.language import Phrase
from arboretum_server.accounts.repository import Accounts
from arboretum_server.games import Indexes
from arboretum_server.notifications.deliveries import Deliveries
from arboretum_server.notifications.failures import RetryAfter, TryLater, to_store
from arboretum_server.notifications.notices import HOOK, MAIL, PUSH, Kind
from arboretum_server.policy import DAY, SECOND
from arboretum_server.rules.setup import Person
from arboretum_server.store.jobs import Job, Jobs
from arboretum_server.store.stored_pb2 import Account

LONGEST_PAUSE = DAY
"""That a webhook or a push service can ask for."""


def route_of(account: Account, channel: str) -> Account.Route:
    """That of push is only for reading: it is made of its switches and of the devices."""
    if channel != PUSH:
        return _stored_route(account, channel)
    pauses = [push.paused_until for push in subscriptions(account)]
    return Account.Route(
        to=PUSH * bool(pauses), off=account.push.off, paused_until=min(pauses, default=0)
    )


def subscriptions(account: Account) -> list[Account.Push]:
    return [token.push for token in account.tokens if token.HasField("push")]


def _stored_route(account: Account, channel: str) -> Account.Route:
    return {MAIL: account.mail, HOOK: account.hook, PUSH: account.push}[channel]


def relies_on_mail(account: Account) -> bool:
    route = account.mail
    return bool(route.to and not route.failure and Kind.TURN not in route.off)


@dataclass
class Channels:
    accounts: Accounts
    indexes: Indexes
    jobs: Jobs
    deliveries: Deliveries

    async def switch(
        self, person: Person, kinds: Collection[Kind], channels: Collection[str], on: bool
    ) -> Account:
        def edit(account: Account) -> None:
            for channel in channels:
                route = _stored_route(account, channel)
                route.off[:] = [k for k in Kind if (not on if k in kinds else k in route.off)]
                route.unsubscribed[:] = [kind for kind in route.unsubscribed if kind not in kinds]

        account = await self.accounts.update(person, edit)
        await self.announce_what_waits(person, channels if on else ())
        return account

    async def unsubscribe(self, person: Person) -> Account:
        """Turns every notice by mail off. The address stays, to recover the account by."""

        def edit(account: Account) -> None:
            if on := [kind for kind in Kind if kind not in account.mail.off]:
                account.mail.unsubscribed.extend(on)
                account.mail.off[:] = Kind
                account.mail.stops += 1

        return await self.accounts.update(person, edit)

    async def stop(self, person: Person, channel: str, to: str, why: str | Phrase) -> None:
        """A mail address may be the confirmed one, or one that waits for its code."""

        def edit(account: Account) -> None:
            if route_of(account, channel).to == to:
                route_of(account, channel).failure = to_store(why)
            for code in account.codes:
                if to and code.address == to:
                    code.failure = to_store(why)

        await self.accounts.update(person, edit)

    async def announce_what_waits(
        self, person: Person, channels: Collection[str], *, again: bool = False
    ) -> None:
        for game in await self.indexes.open(person):
            if game.waits_for(person) or game.invites(person) or game.overdue:
                for channel in channels:
                    job = Job(channel, game.game_id, person.account)
                    if again:
                        await self.deliveries.untell(job)
                    await self.jobs.queue(job)


def paused_until(route: Account.Route | Account.Push, now: int) -> int:
    """A pause longer than any that we grant was stored while the clock was wrong."""
    return route.paused_until if route.paused_until <= now + LONGEST_PAUSE else 0


def note_outcome(route: Account.Route | Account.Push, failure: TryLater | None, now: int) -> None:
    """Of a post. A Retry-After pauses the whole route, so that other games' notices heed it too."""
    route.last_error = to_store(failure.why) if failure else ""
    if isinstance(failure, RetryAfter):
        until = now + round(min(failure.seconds * SECOND, LONGEST_PAUSE))
        route.paused_until = max(until, paused_until(route, now))
