"""Deadlines. Times are milliseconds since 1970, and always come in as arguments.

A turn has an allowance, which is used up except during pauses: the player's vacations, the
service's outages, a hold, and weekends if the clock skips them.

A game with no clock has no deadline until a long silence has brought a warning.
"""

from collections.abc import Iterable

from arboretum_server.rules.commands import (
    ClockCommand,
    CutShort,
    GiveTime,
    Hold,
    KeepTime,
    Leave,
    MoveDeadline,
    Release,
)
from arboretum_server.rules.endings import leave
from arboretum_server.rules.events import (
    Cause,
    DeadlineMoved,
    Delay,
    Event,
    Overdue,
    Reminded,
)
from arboretum_server.rules.game import Game
from arboretum_server.rules.pauses import DAY, Pauses, Span, time_run, used_up
from arboretum_server.rules.timer import WARNING, Timer, after_tick


def decide(game: Game, command: ClockCommand) -> list[Event]:
    """Nothing happens unless a timer is running."""
    if (timer := game.timer) is None:
        return []
    match command:
        case KeepTime(pauses, now):
            return judge(game, timer, pauses, now)
        case GiveTime(giver, time, pauses, now):
            time = time if game.time_to_give is None else min(time, game.time_to_give)
            return [give(timer, pauses, giver, time, now)] if time else []
        case Hold(since, pauses):
            return hold(game, timer, pauses, since)
        case Release(pauses, now):
            return release(timer, pauses, now)
        case CutShort(now):
            return cut_short(timer, now)
        case MoveDeadline(deadline, given):
            return [DeadlineMoved(timer.seat, deadline, Delay.OUTAGE, given=given)]


def due(timer: Timer, pauses: Pauses) -> int:
    """When the allowance runs out. Only cutting a vacation or a hold short brings that forward."""
    end = _after_running(timer, pauses, timer.allowance)
    away = _since(timer.started, (span for span in pauses.vacations if span.start <= end))
    return end if away or timer.hold else max(end, timer.deadline or 0)


def judge(game: Game, timer: Timer, pauses: Pauses, now: int) -> list[Event]:
    """What the passing of time has caused, and the log doesn't say yet."""
    seat, end = timer.seat, due(timer, pauses)
    if timer.deadline is None:
        return [Reminded(seat, used_up(now, WARNING, pauses))] if now >= end else []
    events: list[Event] = []
    if end != timer.deadline:
        events.append(moved := DeadlineMoved(seat, end, _cause(timer, pauses)))
        timer = after_tick(timer, moved, now)
    if now >= end and game.setup.clock and game.setup.clock.strict:
        return events + leave(game, Leave(seat, Cause.TIMED_OUT))
    if now >= end:
        return events if timer.overdue else [*events, Overdue(seat)]
    if not timer.reminded and now >= _time_to_remind(timer, pauses, now):
        events.append(Reminded(seat, end))
    return events


def next_judgement(timer: Timer, pauses: Pauses, now: int) -> int | None:
    """When `judge` will next have something to say, if nothing else happens."""
    if timer.overdue:
        return None
    if timer.deadline is None or timer.reminded:
        return due(timer, pauses)
    return _time_to_remind(timer, pauses, now)


def cut_short(timer: Timer, now: int) -> list[Event]:
    """For a player who has been shut out, so that their opponents needn't wait."""
    passed = timer.deadline is not None and timer.deadline <= now
    return [] if passed else [DeadlineMoved(timer.seat, now, Delay.DISABLED)]


def give(timer: Timer, pauses: Pauses, giver: int | None, time: int, now: int) -> DeadlineMoved:
    """Past the deadline, the gift counts from now. With no giver, it is the organiser's."""
    given = time + time_run(due(timer, pauses), now, pauses, timer.zone)
    deadline = due(timer._replace(allowance=timer.allowance + given), pauses)
    return DeadlineMoved(timer.seat, deadline, Delay.GIVEN, giver, given)


def hold(game: Game, timer: Timer, pauses: Pauses, since: int) -> list[Event]:
    """Once in a turn, and only in time. A fast clock is held no longer than a turn may take."""
    if timer.hold or timer.deadline is None or timer.overdue or due(timer, pauses) <= since:
        return []
    longest = min(DAY, game.setup.clock.per_turn) if game.setup.clock else DAY
    return [_held(timer, pauses, Span(since, since + longest))]


def release(timer: Timer, pauses: Pauses, now: int) -> list[Event]:
    if not timer.hold or timer.hold.end <= now:
        return []
    return [_held(timer, pauses, Span(timer.hold.start, now))]


def left_at(timer: Timer, pauses: Pauses, time: int) -> int:
    """How much of the allowance was unused then."""
    run = time_run(timer.started, time, _with_hold(timer, pauses), timer.zone)
    return max(0, timer.allowance - run)


def _held(timer: Timer, pauses: Pauses, span: Span) -> DeadlineMoved:
    return DeadlineMoved(timer.seat, due(timer._replace(hold=span), pauses), Delay.HOLD, hold=span)


def _with_hold(timer: Timer, pauses: Pauses) -> Pauses:
    return pauses._replace(outages=[*pauses.outages, timer.hold]) if timer.hold else pauses


def _after_running(timer: Timer, pauses: Pauses, time: int) -> int:
    return used_up(timer.started, time, _with_hold(timer, pauses), timer.zone)


def _cause(timer: Timer, pauses: Pauses) -> Delay:
    if timer.released:
        return Delay.HOLD
    away = _since(timer.started, pauses.vacations) and not _since(timer.announced, pauses.outages)
    return Delay.VACATION if away else Delay.OUTAGE


def _time_to_remind(timer: Timer, pauses: Pauses, now: int) -> int:
    """Not during a vacation, but as it ends. Not during a skipped weekend, but before it."""
    end = due(timer, pauses)
    at = end - timer.lead
    if timer.zone:
        at = min(at, _after_running(timer, pauses, max(0, timer.allowance - timer.lead)))
    at = max(at, now)
    return min(end, max([at, *(end for start, end in pauses.vacations if start <= at < end)]))


def _since(time: int, spans: Iterable[Span]) -> bool:
    return any(span.end > time for span in spans)
