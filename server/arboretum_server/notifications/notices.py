"""What a player should be told of a game. It follows from the log alone, so nothing is queued up:
a turn that has been played needs no notice, whether or not it was announced.
"""

from enum import StrEnum, auto
from typing import NamedTuple

from arboretum_server.policy import MINUTE, SECOND, Policy
from arboretum_server.rules.events import (
    CallOffOffered,
    Cause,
    Dealt,
    Discarded,
    Left,
    Move,
    Overdue,
    Reminded,
    TakebackAsked,
    TakebackDeclined,
    TookBack,
)
from arboretum_server.rules.setup import Person
from arboretum_server.store.games.log import Entry, Log
from arboretum_server.store.ids import came_by_mail
from arboretum_server.store.jobs import Job

CHANNELS = MAIL, HOOK, PUSH = "mail", "hook", "push"
"""The channels, each of which is a kind of job."""

AT_THE_TABLE = 30 * MINUTE
"""Whoever moved this recently, and not by mail, is taken to be playing live."""
_GRACE = 10 * SECOND


class Kind(StrEnum):
    INVITATION = auto()
    TURN = auto()
    REMINDER = auto()
    OVERDUE = auto()
    RESULT = auto()


class Notice(NamedTuple):
    kind: Kind
    seat: int
    """The player's own."""
    cause: Entry
    due: int

    def key(self, game_id: str, person: Person) -> str:
        """The same each time that this notice is sent."""
        return f"{game_id}.{person.account}.{self.cause.revision}.{self.cause.tag}"


def notice_jobs(log: Log, policy: Policy) -> dict[Job, int | None]:
    jobs: dict[Job, int | None] = {}
    for person in log.game.people:
        first = min((notice.due for notice in notices_for(log, person, policy)), default=None)
        jobs |= {Job(channel, log.game_id, person.account): first for channel in CHANNELS}
    return jobs


def notices_for(log: Log, person: Person, policy: Policy) -> list[Notice]:
    """The latest first. Each says all that an earlier one would, so only one need be sent."""
    game, last = log.game, log.entries[-1]
    held = game.seats_of(person)
    seats = held or game.invitations_of(person)
    if not seats:
        return []
    if game.result:
        return [Notice(Kind.RESULT, seats[0], last, last.time)]
    if game.turn is None:
        if held or (person == game.setup.creator and not game.setup.pairing):
            return []
        first = log.entries[0]
        return [Notice(Kind.INVITATION, seats[0], first, first.time + min(_GRACE, policy.quiet))]

    staying = [seat for seat in held if seat not in game.leavers]
    if not staying:
        timed_out = [e for e in log.entries if e.event == Left(held[0], Cause.TIMED_OUT)]
        return [Notice(Kind.RESULT, held[0], entry, entry.time) for entry in timed_out]

    timer, start = log.game.timer, log.last(Dealt | Discarded | TookBack)
    assert start, "a running game has been dealt"
    causes: dict[Kind, Entry | None] = {}
    seat = game.turn.seat if game.turn.seat in staying else staying[0]
    if seat == game.turn.seat:
        reminder = log.last(Reminded) if timer and timer.deadline else None
        if reminder and reminder.revision > start.revision:
            causes[Kind.REMINDER] = reminder
        offered = game.call_off and seat in game.not_calling_off and log.last(CallOffOffered)
        news = (entry for entry in (start, offered, _declined(log, seat)) if entry)
        causes[Kind.TURN] = max(news, key=lambda entry: entry.revision)
    elif timer and timer.overdue and seat in game.rivals:
        causes[Kind.OVERDUE] = log.last(Overdue)
    if seat in game.takeback_awaits:
        causes[Kind.TURN] = log.last(TakebackAsked)
    earliest = _not_before(log, held, start, policy) if causes else 0
    # Earlier events may have been stamped by a clock that ran ahead.
    latest = last.time + policy.quiet
    dues = ((kind, e, max(e.time, earliest)) for kind, e in causes.items() if e)
    notices = [Notice(kind, seat, e, min(due, latest)) for kind, e, due in dues]
    return sorted(notices, key=lambda notice: -notice.cause.revision)


def _declined(log: Log, seat: int) -> Entry | None:
    """The refusal of a takeback that this seat asked for, unless it has moved since."""
    if seat not in log.game.askers:
        return None
    asked, last = log.last(TakebackAsked), log.last(TakebackAsked | TakebackDeclined | Move)
    if asked and last and asked.event == TakebackAsked(seat):
        return (
            last if isinstance(last.event, TakebackDeclined) and last.event.seat != seat else None
        )
    return None


def last_move(log: Log, seats: list[int]) -> Entry | None:
    moves = (
        e for e in reversed(log.entries) if isinstance(e.event, Move) and e.event.seat in seats
    )
    return next(moves, None)


def was_mailed(log: Log, move: Entry) -> bool:
    """Only a command's first event says where it came from."""
    command = (e for e in log.entries[: move.revision][-4:] if e.tag == move.tag)
    return any(came_by_mail(e.request) for e in command)


def _not_before(log: Log, seats: list[int], start: Entry, policy: Policy) -> int:
    """Leaves a player who is at the table the time to move without being told."""
    own = last_move(log, seats)
    if own and was_mailed(log, own):
        return start.time
    if own is None or own.time < start.time - AT_THE_TABLE:
        return start.time + min(_GRACE, policy.quiet)
    clock = log.game.setup.clock
    quiet = min(policy.quiet, max(clock.per_turn // 2, MINUTE)) if clock else policy.quiet
    return max(start.time, own.time) + quiet
