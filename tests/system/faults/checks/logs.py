"""Each log by itself: every command legal and whole, and nothing left undone."""

from itertools import groupby

from arboretum_server.games.starting.seating import start_if_full
from arboretum_server.rules.commands import (
    Create,
    Discard,
    Draw,
    Join,
    Leave,
    Plant,
    Play,
    TakeBack,
)
from arboretum_server.rules.decide import decide
from arboretum_server.rules.endings import expire
from arboretum_server.rules.events import (
    Aside,
    Cause,
    Created,
    Discarded,
    Drew,
    Ended,
    Joined,
    Left,
    Move,
    Planted,
    TakebackAgreed,
    TakebackAsked,
    TakebackDeclined,
    TookBack,
)
from arboretum_server.rules.evolve import fold
from arboretum_server.rules.refusals import Refusal
from arboretum_server.rules.results import CancelCause
from arboretum_server.store.games.summaries import summarise
from tests.system.faults.checks.evidence import Finding


def check(evidence):
    for game_id, log in evidence.logs.items():
        if log is None:
            yield Finding("illegal", f"{game_id}: the log can't be read.")
            continue
        yield from _judge(log, evidence.tally)
        if evidence.summaries.get(game_id) != summarise(log):
            yield Finding("half", f"{game_id}: the summary isn't that of the log.")
        if what := owed(log):
            yield Finding("forgotten", f"{game_id}: {what} at revision {log.head.revision}.")


def owed(log):
    """Nobody plays on after a run, so every clock should run out."""
    if log.game.waits_for_bot:
        return "a bot's turn"
    return (
        "a deadline"
        if log.game.timer and log.game.timer.deadline and not log.game.timer.overdue
        else None
    )


def commands(log):
    return [tuple(entries) for _, entries in groupby(log.entries, lambda entry: entry.tag)]


def action_of(event):
    match event:
        case Drew(_, _, pile):
            return Draw(pile)
        case Planted(_, card, cell):
            return Plant(card, cell)
        case Discarded(_, card):
            return Discard(card)


def _judge(log, tally):
    game = None
    for entries in commands(log):
        first, where = entries[0], f"{log.game_id}, revision {entries[0].revision}"
        events = [entry.event for entry in entries if not isinstance(entry.event, Aside)]
        try:
            if events and events != _decided(game, events):
                yield Finding("illegal", f"{where}: the rules give other events.")
        except Refusal as refusal:
            yield Finding("illegal", f"{where}: {refusal}")
        if isinstance(first.event, Move) and not first.request:
            tally["bots' actions"] += sum(isinstance(event, Move) for event in events)
            if not game.waits_for_bot:
                yield Finding("half", f"{where}: a person's move that begins no request.")
        if events and isinstance(events[0], Left) and events[0].cause is Cause.TIMED_OUT:
            tally["timeouts"] += 1
            if first.time < log.until(first.revision - 1).game.timer.deadline:
                yield Finding("illegal", f"{where}: timed out before the deadline.")
        tally["takebacks declined"] += isinstance(first.event, TakebackDeclined)
        if isinstance(entries[-1].event, TookBack):
            tally["takebacks"] += 1
            yield from _judge_takeback(log, entries[-1], where)
        game = fold([entry.event for entry in entries], game)


def _judge_takeback(log, took, where):
    """The table must be as it was before the first undone move, and the clock no fuller."""
    moves = [entry for entry in log.entries[: took.revision] if isinstance(entry.event, Move)]
    first, last = moves[-len(took.event.undone)], moves[-1]
    then, now = log.until(first.revision - 1).game, log.until(took.revision).game
    tables = [
        (game.turn, game.deck, [(set(s.hand), s.arboretum, s.pile) for s in game.seats])
        for game in (then, now)
    ]
    if tables[0] != tables[1]:
        yield Finding("illegal", f"{where}: the takeback led to another table.")
    if now.setup.clock and now.timer.allowance > log.until(last.revision - 1).game.timer.allowance:
        yield Finding("illegal", f"{where}: the takeback gained time.")


def _decided(game, events):
    match events[0]:
        case Created(setup):
            return decide(game, Create(setup))
        case Joined(seat, person, value):
            joined = decide(game, Join(person, value, seat))
            return joined + start_if_full(fold(joined, game))
        case Left(seat, cause):
            return decide(game, Leave(seat, cause))
        case Ended(result) if why := result.cancellation:
            left = why.cause is CancelCause.LEFT
            return decide(game, Leave(why.seats[0])) if left else expire(game, why.not_needed)
        case TakebackAsked(seat) | TakebackAgreed(seat):
            return decide(game, TakeBack(seat, time_left=getattr(events[-1], "time_left", 0)))
        case TakebackDeclined(seat):
            return decide(game, TakeBack(seat, wanted=False))
        case Drew(seat) | Planted(seat) | Discarded(seat):
            return decide(game, Play(seat, tuple(filter(None, map(action_of, events)))))
