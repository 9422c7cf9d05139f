"""The clocks that a player's vacation doesn't stop, or stops for only a part of it."""

from collections.abc import Callable
from dataclasses import dataclass

from arboretum.v1.account_service_pb2 import RunningClock
from arboretum_server.accounts.vacations import booked_vacation, current_vacation
from arboretum_server.games.clocks.pauses import ClockPauses, vacations_in
from arboretum_server.games.clocks.vacations import SHORTEST_PAUSED_CLOCK
from arboretum_server.games.indexes import Indexes
from arboretum_server.notation.names import seat_names
from arboretum_server.rules.setup import Person
from arboretum_server.store.games.events import EventStore
from arboretum_server.store.games.log import Log
from arboretum_server.store.games.summaries import Summary
from arboretum_server.store.stored_pb2 import Account
from arboretum_server.views import players
from arboretum_server.views.times import timestamp
from arboretum_server.views.updates import Views


@dataclass
class RunningClocks:
    events: EventStore
    indexes: Indexes
    pauses: ClockPauses
    views: Views
    clock: Callable[[], int]

    async def of(self, person: Person, account: Account) -> list[RunningClock]:
        """During the vacation that is under way, or the booked one. The soonest due come first."""
        now = self.clock()
        vacations = [
            v for v in (current_vacation(account, now), booked_vacation(account, now)) if v
        ]
        found = []
        for game in await self.indexes.open(person) if vacations else ():
            if _may_run(game, person, now):
                log = await self.events.load(game.game_id)
                ends = [(_paused_until(log, account, each), each) for each in vacations]
                short = [end for end, vacation in ends if end < vacation.end]
                if short or _is_late(game, person, now):
                    found.append(await self._described(log, person, min(short, default=0)))
        return sorted(found, key=lambda c: (not c.HasField("due_time"), c.due_time.seconds))

    async def _described(self, log: Log, person: Person, start: int) -> RunningClock:
        game, timer = log.game, await self.pauses.timer_for(log, person)
        people = [place.player or place.invited for place in game.places]
        names = seat_names(people, await self.views.names_of(people))
        due = timer.deadline if timer and people[timer.seat - 1] == person else None
        return RunningClock(
            game_id=log.game_id,
            opponents=[n for who, n in zip(people, names, strict=True) if who and who != person],
            clock=players.clock(game.setup.clock),
            pairing=players.pairing(game.setup.pairing, game.setup.creator),
            start_time=timestamp(start if start > self.clock() else None),
            due_time=timestamp(due),
        )


def _may_run(game: Summary, person: Person, now: int) -> bool:
    """It spares most games the reading of their log."""
    seated = any(seat.player == person and not seat.left for seat in game.seats)
    fast = game.clock is not None and game.clock.per_turn < SHORTEST_PAUSED_CLOCK
    paired = game.pairing is not None and (seated or game.invites(person))
    return paired or (seated and fast) or _is_late(game, person, now)


def _is_late(game: Summary, person: Person, now: int) -> bool:
    return game.waits_for(person) and game.deadline is not None and game.deadline <= now


def _paused_until(log: Log, account: Account, vacation: Account.Vacation) -> int:
    """0 if this vacation doesn't pause the game at all."""
    own = (s.end for s in vacations_in(log, account) if vacation.start < s.end <= vacation.end)
    return max(own, default=0)
