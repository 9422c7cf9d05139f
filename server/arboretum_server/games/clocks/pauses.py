"""When a player's clock stands still: on vacation, in an outage, or with blocked mail."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass

from arboretum_server.accounts.repository import Accounts
from arboretum_server.policy import DAY
from arboretum_server.rules import clocks
from arboretum_server.rules.pauses import Pauses, Span, at_most
from arboretum_server.rules.setup import Person
from arboretum_server.rules.timer import Timer
from arboretum_server.store.games.log import Log
from arboretum_server.store.outages import Outages
from arboretum_server.store.stored_pb2 import Account

LONGEST_BLOCK = 5 * DAY
"""As long as a letter is tried. A block may never end, and the opponents can't wait for ever."""


@dataclass
class ClockPauses:
    accounts: Accounts
    outages: Outages
    clock: Callable[[], int]
    relies_on_mail: Callable[[Account], bool]
    accept_by: Callable[[Log], Awaitable[int | None]]
    """The deadline for accepting a pairing, from the feature that made it."""

    async def mover(self, log: Log, timer: Timer) -> Account:
        player = log.game.place(timer.seat).player
        assert isinstance(player, Person), "only a person has a timer"
        return await self.accounts.get(player)

    async def of(self, account: Account, timer: Timer, log: Log, now: int) -> Pauses:
        """An outage of the mail is among them only once it has ended."""
        by_mail = self.relies_on_mail(account)
        outages = await self.outages.since(timer.started, now, of_mail_too=by_mail)
        if by_mail:
            outages += [Span(pause.start, pause.end) for pause in account.mail.pauses]
            outages += filter(None, [mail_block(account, now)])
        vacations = vacations_in(log, account)
        if account.booking_cancelled:
            # A vacation of no length, so that a deadline that counted on the booking comes back.
            vacations.append(Span(account.booking_cancelled, account.booking_cancelled))
        return Pauses(vacations, outages)

    async def timer_for(self, log: Log, person: Person) -> Timer | None:
        """Like `timer_now`, but whoever has yet to accept a pairing gets the time for that."""
        seats = log.game.invitations_of(person) if log.game.setup.pairing else []
        if seats and (deadline := await self.accept_by(log)):
            made = log.entries[0].time
            return Timer(seats[0], made, deadline - made, deadline, 0, made)
        return await self.timer_now(log)

    async def timer_now(self, log: Log) -> Timer | None:
        """With every pause so far. The log learns of those only at the next judgement."""
        timer, now = log.game.timer, self.clock()
        if timer is None or timer.deadline is None:
            return timer
        account, mail = await self.mover(log, timer), await self.outages.mail()
        if account.disabled:
            return timer
        pauses = await self.of(account, timer, log, now)
        if mail.down is not None and self.relies_on_mail(account):
            pauses = pauses._replace(outages=[*pauses.outages, Span(mail.down, now)])
        return timer._replace(deadline=clocks.due(timer, pauses))


def vacations_in(log: Log, account: Account) -> list[Span]:
    """As far as they pause this game."""
    clock, pairing = log.game.setup.clock, log.game.setup.pairing
    vacations = [
        Span(away.start, away.end)
        for away in account.vacations
        if clock is None or clock.per_turn >= away.shortest_clock
    ]
    if pairing and pairing.vacation_limit is not None and not pairing.detached:
        return at_most(vacations, log.entries[0].time, pairing.vacation_limit)
    return vacations


def mail_block(account: Account, now: int) -> Span | None:
    """The pause so far, if our provider refuses this one player's mail."""
    refusal = account.mail.refusal
    end = min(now, refusal.since + LONGEST_BLOCK)
    return Span(refusal.since, end) if refusal.blocked and refusal.since <= now else None
