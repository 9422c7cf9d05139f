"""What a list shows of a game. It is stored beside the log, so that listing needs no replay.

It holds no hidden card.
"""

from typing import NamedTuple

from arboretum_server.rules.events import Cause, Discarded, Drew, Ended, Event, Left, Planted
from arboretum_server.rules.game import Step, Turn
from arboretum_server.rules.results import Cancellation, Ending
from arboretum_server.rules.setup import Clock, Guest, Options, Origin, Pairing, Person, Player
from arboretum_server.store import stored_pb2 as stored
from arboretum_server.store.games import codec
from arboretum_server.store.games.codec import (
    decode_cancellation,
    decode_clock,
    decode_guest,
    decode_pairing,
    decode_player,
    encode_cancellation,
    encode_clock,
    encode_guest,
    encode_pairing,
    encode_player,
)
from arboretum_server.store.games.log import Log

_STEPS = {step: stored.Step.Value(f"STEP_{step.name}") for step in Step}
_ORIGINS = {origin: stored.Origin.Value(f"ORIGIN_{origin.name}") for origin in Origin}


class SeatSummary(NamedTuple):
    player: Player | None
    invited: Person | None
    left: bool
    rank: int
    total: int
    guest: Guest | None
    untold: bool
    """Whoever is invited had blocked the creator, so the game is none of theirs."""
    timed_out: bool

    def is_for(self, person: Person) -> bool:
        return self.player == person or (self.invited == person and not self.untold)


class Summary(NamedTuple):
    game_id: str
    revision: int
    time: int
    """Of the last event; but an annulled game keeps the time at which it had ended."""
    seats: tuple[SeatSummary, ...]
    turn: Turn | None
    ending: Ending | None
    origin: Origin
    creator: Person
    options: Options
    clock: Clock | None
    private: bool
    deadline: int | None
    overdue: bool
    last_move: tuple[Event, ...]
    played: int | None
    """An imported game's date, if its record has one."""
    rated: bool
    pairing: Pairing | None
    cancellation: Cancellation | None
    call_off: tuple[int, ...]
    expires: int | None
    filed: int
    """Like `time`, but a draw or a planting leaves it as it is. The operator's lists go by it."""
    takebacks: bool
    takeback_awaits: tuple[int, ...]
    given: int = 0
    """How much time it has been given while it counted for a league."""
    given_in_turn: int = 0
    """How much of that this turn has had, while the league waits for it."""

    def involves(self, person: Person) -> bool:
        return any(seat.is_for(person) for seat in self.seats)

    def invites(self, person: Person) -> bool:
        return not self.ending and any(s.invited and s.is_for(person) for s in self.seats)

    def asks_of(self, person: Person) -> bool:
        """Whether a request for a takeback awaits their answer."""
        return any(self.seats[seat - 1].player == person for seat in self.takeback_awaits)

    def waits_for(self, person: Person) -> bool:
        seat = self.turn and self.seats[self.turn.seat - 1]
        return seat is not None and seat.player == person and not seat.left


def summarise(log: Log) -> Summary:
    game, timer = log.game, log.game.timer
    setup, result = game.setup, game.result
    seats = tuple(
        SeatSummary(
            place.player,
            place.invited,
            left=at + 1 in game.leavers,
            rank=result.ranks[at] if result and result.ranks else 0,
            total=result.scores[at].total if result and result.scores else 0,
            guest=place.guest,
            untold=at + 1 in setup.blocked_by and not place.player,
            timed_out=Left(at + 1, Cause.TIMED_OUT) in game.departures,
        )
        for at, place in enumerate(game.places)
    )
    last = log.entries[-1]
    time = ((result and log.last(Ended)) or last).time
    filed = next(e for e in reversed(log.entries) if not isinstance(e.event, Drew | Planted))
    ending = result.ending if result else None
    return Summary(
        log.game_id,
        last.revision,
        time,
        seats,
        game.turn,
        ending,
        setup.origin,
        setup.creator,
        setup.options,
        setup.clock,
        setup.private,
        timer.deadline if timer else None,
        timer is not None and timer.overdue,
        _last_move(log),
        setup.metadata.started if setup.metadata.ended is None else setup.metadata.ended,
        setup.rated,
        setup.pairing,
        result.cancellation if result else None,
        game.call_off,
        setup.expires,
        time if result else filed.time,
        setup.takebacks,
        tuple(game.takeback_awaits),
        game.given,
        _given_in_turn(log),
    )


def _given_in_turn(log: Log) -> int:
    game, clock = log.game, log.game.setup.clock
    if not (game.given and game.timer and clock) or game.setup.extra_time is None:
        return 0
    return min(game.given, max(0, game.timer.allowance - clock.per_turn))


def _last_move(log: Log) -> tuple[Event, ...]:
    discard: tuple[Event, ...] = ()
    for entry in reversed(log.line):
        if isinstance(entry.event, Planted):
            return (entry.event, *discard)
        if isinstance(entry.event, Discarded):
            discard = (entry.event,)
    return ()


def encode_summary(s: Summary) -> bytes:
    message = stored.Summary(
        revision=s.revision,
        time=s.time,
        creator=s.creator.account,
        deadline=s.deadline or 0,
        overdue=s.overdue,
        last_move=map(codec.encode, s.last_move),
        clock=encode_clock(s.clock),
        private=s.private,
        one_cancels_eight=s.options.one_cancels_eight,
        opening_discards=s.options.opening_discards,
        played=s.played,
        origin=_ORIGINS[s.origin],
        rated=s.rated,
        pairing=encode_pairing(s.pairing),
        cancellation=encode_cancellation(s.cancellation),
        call_off=s.call_off,
        expires=s.expires or 0,
        filed=s.filed,
        takebacks=s.takebacks,
        takeback_awaits=s.takeback_awaits,
        given=s.given,
        given_in_turn=s.given_in_turn,
    )
    for player, invited, left, rank, total, guest, untold, timed_out in s.seats:
        message.seats.add(
            player=encode_player(player),
            invited=invited.account if invited else "",
            left=left,
            rank=rank,
            total=total,
            guest=encode_guest(guest),
            untold=untold,
            timed_out=timed_out,
        )
    if s.turn:
        message.turn, message.turn_seat = s.turn.number, s.turn.seat
        message.step = _STEPS[s.turn.step]
    if s.ending:
        message.ending = stored.Ending.Value(f"ENDING_{s.ending.name}")
    return message.SerializeToString()


def encode_draw(log: Log) -> bytes:
    """What draws change. Put after the summary from before them, it replaces those fields."""
    assert log.game.turn
    time, step = log.entries[-1].time, _STEPS[log.game.turn.step]
    return stored.Summary(revision=log.head.revision, time=time, step=step).SerializeToString()


def decode_summary(game_id: str, data: bytes) -> Summary:
    m = stored.Summary.FromString(data)
    seats = tuple(
        SeatSummary(
            decode_player(s.player),
            Person(s.invited) if s.invited else None,
            s.left,
            s.rank,
            s.total,
            decode_guest(s.guest),
            s.untold,
            s.timed_out,
        )
        for s in m.seats
    )
    turn = ending = None
    if m.turn:
        turn = Turn(m.turn, m.turn_seat, Step[stored.Step.Name(m.step).removeprefix("STEP_")])
    if m.ending:
        ending = Ending[stored.Ending.Name(m.ending).removeprefix("ENDING_")]
    origin = Origin[stored.Origin.Name(m.origin).removeprefix("ORIGIN_")]
    return Summary(
        game_id,
        m.revision,
        m.time,
        seats,
        turn,
        ending,
        origin,
        Person(m.creator),
        Options(m.one_cancels_eight, m.opening_discards),
        decode_clock(m.clock),
        m.private,
        m.deadline or None,
        m.overdue,
        tuple(map(codec.decode, m.last_move)),
        m.played if m.HasField("played") else None,
        m.rated,
        decode_pairing(m.pairing),
        decode_cancellation(m.cancellation),
        tuple(m.call_off),
        m.expires or None,
        m.filed,
        m.takebacks,
        tuple(m.takeback_awaits),
        m.given,
        m.given_in_turn,
    )
