"""Pausing one's clocks, from a yearly allowance. Fast clocks run on, and a move ends the pause."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import date, timedelta

from arboretum.text.language import phrase, phrase_plural, spoken
from arboretum_server.accounts.repository import Accounts
from arboretum_server.accounts.vacations import booked_vacation, current_vacation
from arboretum_server.games.clocks.jobs import CLOCK, VACATION
from arboretum_server.games.indexes import Indexes
from arboretum_server.notation.text import quoted
from arboretum_server.notation.times import day_of, midnight, moment
from arboretum_server.policy import DAY, MINUTE, Policy
from arboretum_server.refusals import InvalidRequest, NoVacationLeft
from arboretum_server.rules.game import Game
from arboretum_server.rules.setup import Person
from arboretum_server.store.games.events import Change
from arboretum_server.store.jobs import Job, Jobs
from arboretum_server.store.stored_pb2 import Account

SHORTEST_PAUSED_CLOCK = DAY
_REMEMBERED = 2 * 365 * DAY
_FURTHEST_BOOKING = timedelta(days=365)


@dataclass
class Vacations:
    accounts: Accounts
    indexes: Indexes
    jobs: Jobs
    policy: Policy
    clock: Callable[[], int]

    async def set_vacation(
        self, person: Person, days: int, start: int = 0, first_day: str = ""
    ) -> Account:
        """It begins on `first_day`, or else now, unless `start` says that it was asked for earlier.

        No days end the vacation, or with `first_day` cancel the one that is booked for then.
        """
        now, first = start or self.clock(), _read_day(first_day) if first_day else None

        def edit(account: Account) -> None:
            if first and not days:
                self._cancel(account, first)
            elif first and first != day_of(self.clock(), account.time_zone):
                self._book(account, days, first)
            else:
                self._begin(account, days, now)
            while account.vacations and account.vacations[0].end < now - _REMEMBERED:
                del account.vacations[0]

        account = await self.accounts.update(person, edit)
        await self.jobs.queue(Job(VACATION, person.account))
        for game in await self.indexes.open(person):
            if game.waits_for(person):
                await self.jobs.queue(Job(CLOCK, game.game_id))
        return account

    async def end_by_move(self, person: Person, move: Change) -> bool:
        """Whoever moves against other people isn't away. Returns whether that ended a vacation."""
        away = await self.at_stake(person, move.log.game)
        # By the move's own time, so that the retry of an old move doesn't end a later vacation.
        if away is None or away.start > move.entries[0].time:
            return False
        await self.set_vacation(person, 0)
        return True

    async def at_stake(self, person: Person, game: Game) -> Account.Vacation | None:
        """The vacation that a move in this game would end."""
        account = await self.accounts.recent(person)
        away = current_vacation(account, self.clock()) if account.vacations else None
        return away if away and any(player != person for player in game.people) else None

    def days_left(self, account: Account, year: int = 0) -> int:
        year = year or day_of(self.clock()).year
        used = sum(-((v.start - v.end) // DAY) for v in account.vacations if _year(v) == year)
        return max(0, self.policy.quota("vacation-days").most - used)

    def _begin(self, account: Account, days: int, now: int) -> None:
        end, left = now + days * DAY, self.days_left(account)
        # A mailed request is dated back, maybe to before a booked vacation began.
        if away := current_vacation(account, now) or current_vacation(account, self.clock()):
            if days and abs(away.end - end) < MINUTE:
                return
            left += (away.end - now) // DAY
            # The days to come are a vacation of their own, which may fall in another year.
            away.end, away.announced = max(now, away.start + 1), False
        if not days:
            return
        if days > left:
            raise NoVacationLeft(
                phrase_plural(
                    "You have {n} day of vacation left this year, not {days}.",
                    "You have {n} days of vacation left this year, not {days}.",
                    left,
                    days=days,
                ),
                most=left,
            )
        booked = booked_vacation(account, self.clock())
        if booked and booked.start < end:
            raise InvalidRequest(
                phrase(
                    "That would run into the vacation that you have booked from {time}. Take "
                    "fewer days, or cancel that one.",
                    time=moment(booked.start, account.time_zone),
                )
            )
        account.vacations.insert(len(account.vacations) - bool(booked), _vacation(now, days))

    def _book(self, account: Account, days: int, first: date) -> None:
        now, zone = self.clock(), account.time_zone
        today = day_of(now, zone)
        if not today < first <= today + _FURTHEST_BOOKING:
            raise InvalidRequest(
                phrase(
                    "A vacation can begin from today, {today}, to {last}, and not on {first}.",
                    today=spoken().day(today),
                    last=spoken().day(today + _FURTHEST_BOOKING),
                    first=spoken().day(first),
                ),
                field="first_day",
            )
        start = midnight(first, zone)
        if (away := current_vacation(account, now)) and start < away.end:
            raise InvalidRequest(
                phrase(
                    "You are on vacation until {time}. Book from a later day.",
                    time=moment(away.end, zone),
                ),
                field="first_day",
            )
        self._cancel(account)
        if days > (left := self.days_left(account, first.year)):
            raise NoVacationLeft(
                phrase_plural(
                    "You have {n} day of vacation left in {year}, not {days}.",
                    "You have {n} days of vacation left in {year}, not {days}.",
                    left,
                    year=first.year,
                    days=days,
                ),
                most=left,
            )
        account.vacations.append(_vacation(start, days, first.isoformat()))

    def _cancel(self, account: Account, first: date | None = None) -> None:
        if not (booked := booked_vacation(account, self.clock())):
            return
        if first and first.isoformat() != booked.first_day:
            raise InvalidRequest(
                phrase(
                    "Your vacation is booked from {first_day}, and not from {first}.",
                    first_day=spoken().day(date.fromisoformat(booked.first_day)),
                    first=spoken().day(first),
                ),
                field="first_day",
            )
        del account.vacations[-1]
        account.booking_cancelled = self.clock() + 1


def _vacation(start: int, days: int, first_day: str = "") -> Account.Vacation:
    return Account.Vacation(
        start=start,
        end=start + days * DAY,
        shortest_clock=SHORTEST_PAUSED_CLOCK,
        first_day=first_day,
        announced=True,
    )


def _read_day(text: str) -> date:
    try:
        return date.fromisoformat(text)
    except ValueError:
        why = phrase(
            "{text} isn't a date. Write the year, month and day, as in 2027-08-14.",
            text=quoted(text),
        )
        raise InvalidRequest(why, field="first_day") from None


def _year(vacation: Account.Vacation) -> int:
    """The one that it counts for: that of its booked first day, or in UTC of its start."""
    first = date.fromisoformat(vacation.first_day) if vacation.first_day else day_of(vacation.start)
    return first.year
