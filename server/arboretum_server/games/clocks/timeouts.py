"""Judging deadlines: by the clock's job, on a claim, and when an opponent gives more time."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

from redis.asyncio import Redis

from arboretum.text.language import phrase
from arboretum_server import limits
from arboretum_server.access.games import acting_seat, viewer_for
from arboretum_server.games.clocks.jobs import CLOCK
from arboretum_server.games.clocks.pauses import ClockPauses, mail_block
from arboretum_server.games.commands import Commands
from arboretum_server.notation.times import length
from arboretum_server.policy import Policy
from arboretum_server.refusals import TooLarge
from arboretum_server.rules import clocks
from arboretum_server.rules.commands import CutShort, GiveTime, Hold, KeepTime, Leave, Release
from arboretum_server.rules.decide import decide
from arboretum_server.rules.events import Cause, Event, Left
from arboretum_server.rules.game import Game
from arboretum_server.rules.pauses import Pauses
from arboretum_server.rules.refusals import GameOver, NoDeadline, NotOverdue, NotStarted
from arboretum_server.rules.setup import Person
from arboretum_server.rules.timer import WARNING, Timer
from arboretum_server.store.games.events import Change, EventStore
from arboretum_server.store.games.log import Log
from arboretum_server.store.ids import request_digest
from arboretum_server.store.jobs import Done, Job, Jobs
from arboretum_server.store.outages import Outages
from arboretum_server.views.updates import Update, Views


class _Timing(NamedTuple):
    now: int
    pauses: Pauses
    postponed: bool
    """The player uses mail, and ours has failed to reach them since before their deadline."""


@dataclass
class Timeouts:
    redis: Redis
    events: EventStore
    commands: Commands
    views: Views
    pauses: ClockPauses
    outages: Outages
    jobs: Jobs
    policy: Policy
    clock: Callable[[], int]
    takes_replies: bool
    read_mailbox: Callable[[int], Awaitable[None]]
    """Handles all mail that had come by that time."""

    async def keep_time(self, job: Job) -> Done:
        """An append is refused if the log has moved, so a move that arrives meanwhile wins."""
        again_at = None

        async def decide_on(log: Log) -> list[Event]:
            nonlocal again_at
            again_at, timer = None, log.game.timer
            if timer is None:
                return []
            if events := await self._cut_short(log, timer):
                return events
            now, pauses, postponed = await self._timing(log, timer, judging=True)
            if postponed:
                again_at = now + self.policy.mailbox_every
                return []
            again_at = clocks.next_judgement(timer, pauses, now)
            return decide(log.game, KeepTime(pauses, now))

        # Whatever it appends queues this job again.
        await self.commands.execute(job.subject, decide_on)
        return Done(again_at)

    async def give_back(self, _: Job) -> Done:
        """Has every clock judged, so that each log, list and stream learns of an outage."""
        await self.outages.pulse()  # The worker that queued this may not have recorded it yet.
        await self.jobs.hasten(CLOCK)
        return Done()

    async def hold(self, person: Person, game_id: str, since: int) -> int | None:
        """For a mailed reading that awaits its "yes". If this begins a hold, says when it ends."""
        change = await self._in_own_turn(person, game_id, partial(Hold, since))
        timer = change.log.game.timer
        return timer.hold.end if change.entries and timer and timer.hold else None

    async def release(self, person: Person, game_id: str) -> None:
        await self._in_own_turn(person, game_id, lambda pauses: Release(pauses, self.clock()))

    async def _in_own_turn(
        self, person: Person, game_id: str, command: Callable[[Pauses], Hold | Release]
    ) -> Change:
        async def decide_on(log: Log) -> list[Event]:
            if not (timer := log.game.timer) or log.game.place(timer.seat).player != person:
                return []
            timing = await self._timing(log, timer, judging=False)
            return decide(log.game, command(timing.pauses))

        return await self.commands.execute(game_id, decide_on)

    async def claim(self, person: Person, game_id: str, request_id: str) -> Update:
        async def decide_on(log: Log) -> list[Event]:
            timer = _rivals_timer(log, person, NotOverdue)
            if events := await self._cut_short(log, timer):
                return events + decide(log.game, Leave(timer.seat, Cause.TIMED_OUT))
            now, pauses, postponed = await self._timing(log, timer, judging=True)
            left = clocks.due(timer, pauses) - now
            if postponed:
                raise NotOverdue(
                    phrase(
                        "Your opponent plays by mail, and this server's mail is down for them. "
                        "Their clock stands still until it is back."
                    )
                )
            if timer.deadline is None:
                raise NotOverdue(
                    phrase(
                        "This game has no clock. If your opponent stays silent, they are warned "
                        "in {time}, and you can claim {warning} after that.",
                        time=length(left),
                        warning=length(WARNING),
                    )
                )
            if left > 0:
                raise NotOverdue(
                    phrase("Your opponent still has {time} for this turn.", time=length(left)),
                    seat=timer.seat,
                    seconds=-(-left // 1000),
                )
            events = decide(log.game, KeepTime(pauses, now))
            if any(isinstance(event, Left) for event in events):
                return events
            return events + decide(log.game, Leave(timer.seat, Cause.TIMED_OUT))

        request = request_digest("claim", person, request_id)
        change = await self.commands.execute_for(person, game_id, request, decide_on)
        return await self.views.after(change, person, viewer_for(change.log.game, person, None))

    async def give_time(
        self, person: Person, game_id: str, request_id: str, time: int | None
    ) -> Update:
        async def decide_on(log: Log) -> list[Event]:
            timer, clock = _rivals_timer(log, person, NoDeadline), log.game.setup.clock
            if timer.deadline is None:
                raise NoDeadline(phrase("This game has no clock, so there is no deadline to move."))
            if timer.gifts >= limits.GIFTS_A_TURN:
                raise TooLarge(
                    phrase(
                        "More time can be given at most {most} times a turn.",
                        most=limits.GIFTS_A_TURN,
                    ),
                    most=limits.GIFTS_A_TURN,
                )
            _require_time_to_give(log.game, time)
            now, pauses, _ = await self._timing(log, timer, judging=False)
            gift = time or (clock.per_turn if clock else WARNING)
            giver = acting_seat(log.game, person, None)
            return decide(log.game, GiveTime(giver, gift, pauses, now))

        request = request_digest("give", person, request_id)
        change = await self.commands.execute_for(person, game_id, request, decide_on)
        return await self.views.after(change, person, viewer_for(change.log.game, person, None))

    async def extend(self, game_id: str, request: bytes, given_at: int, time: int) -> None:
        """An organiser's extension goes to the turn that was being played when it was given."""

        async def decide_on(log: Log) -> list[Event]:
            if not (timer := log.game.timer) or timer.started > given_at:
                return []
            now, account = self.clock(), await self.pauses.mover(log, timer)
            pauses = await self.pauses.of(account, timer, log, now)
            return decide(log.game, GiveTime(None, time, pauses, now))

        await self.commands.execute(game_id, decide_on, request)

    async def _cut_short(self, log: Log, timer: Timer) -> list[Event]:
        """Nobody need wait for a player whom the operator has shut out."""
        disabled = log.game.rivals and (await self.pauses.mover(log, timer)).disabled
        return decide(log.game, CutShort(self.clock())) if disabled else []

    async def _timing(self, log: Log, timer: Timer, *, judging: bool) -> _Timing:
        now, account = self.clock(), await self.pauses.mover(log, timer)
        if account.disabled and log.game.rivals:
            return _Timing(now, Pauses(), postponed=False)
        pauses = await self.pauses.of(account, timer, log, now)
        if not judging or not self.pauses.relies_on_mail(account):
            return _Timing(now, pauses, postponed=False)
        if clocks.due(timer, pauses) <= now:
            # Mail that came late but before this moment is played too. It may be a vacation.
            await self.read_mailbox(now)
            account = await self.pauses.mover(log, timer)
        mail = await self.outages.mail()
        # Read after the mail's state, so that an outage that ends just now is in one or the other.
        pauses = await self.pauses.of(account, timer, log, now)
        due = clocks.due(timer, pauses)
        unread = self.takes_replies and (mail.read or 0) < due <= now
        block = mail_block(account, now)
        down = (mail.down, block.start if block and block.end == now else None)
        cut_off = any(since is not None and since < due for since in down)
        return _Timing(now, pauses, postponed=unread or cut_off)


def _require_time_to_give(game: Game, time: int | None) -> None:
    """A gift of no named length is cut to what is left."""
    left = game.time_to_give
    if left is not None and (time or 1) > left:
        if not left:
            why = phrase("This game's league allows it no more extra time.")
        else:
            why = phrase(
                "This game's league limits extra time. What is left: {length}.", length=length(left)
            )
        raise TooLarge(why, most=left // 1000)


def _rivals_timer(log: Log, person: Person, refusal: type[NotOverdue | NoDeadline]) -> Timer:
    game, timer = log.game, log.game.timer
    seat = acting_seat(game, person, None)
    if game.result:
        raise GameOver(phrase("The game is over, so no clock is running."))
    if not game.dealt:
        raise NotStarted(phrase("The game hasn't started, so no clock is running."))
    if timer is None or seat not in game.rivals:
        raise refusal(
            phrase("It isn't an opponent's turn. Only their clock can be claimed or extended.")
        )
    return timer
