"""Applying an event. An event is a fact, so nothing here checks a rule."""

from collections.abc import Iterable
from typing import TypeVar, assert_never

from arboretum_server.rules.arboretum import Tree
from arboretum_server.rules.cards import without
from arboretum_server.rules.events import (
    Annulled,
    CallOffDeclined,
    CallOffOffered,
    Created,
    DeadlineMoved,
    Dealt,
    Delay,
    Discarded,
    Drew,
    Ended,
    Event,
    Joined,
    LeagueChanged,
    Left,
    Move,
    Overdue,
    Planted,
    Reminded,
    Reshuffled,
    SeatFreed,
    TakebackAgreed,
    TakebackAsked,
    TakebackDeclined,
    Tick,
    TookBack,
)
from arboretum_server.rules.game import Game, Place, Seat, Step, Turn
from arboretum_server.rules.results import CancelCause, Cancellation, no_result
from arboretum_server.rules.setup import Guest, Person
from arboretum_server.rules.timer import Timer, after_move, after_tick, start_timer

_T = TypeVar("_T")


def fold(events: Iterable[Event], game: Game | None = None) -> Game:
    for event in events:
        game = evolve(game, event)
    if game is None:
        raise ValueError("a game has at least one event")
    return game


def evolve(game: Game | None, event: Event, time: int | None = None) -> Game:
    """`time` is when it happened. Without one, as in a rehearsal, the timer stays as it is."""
    if isinstance(event, Created):
        return _created(event)
    if game is None:
        raise ValueError("a game begins with Created")
    game = _table_after(game, event)
    timer = game.timer if time is None else _timer_after(game, event, time)
    return game if timer is game.timer else game._replace(timer=timer)


def _timer_after(game: Game, event: Event, time: int) -> Timer | None:
    clock = game.setup.clock
    if game.turn is None or game.waits_for_bot or not (clock or game.rivals):
        return None
    zone = game.zones[game.turn.seat - 1] if game.zones else ()
    # A clock runs for the whole turn. Without one, any move breaks the silence.
    if isinstance(event, Dealt | Discarded) or (not clock and isinstance(event, Move)):
        return start_timer(game.turn.seat, clock, time, zone)
    if isinstance(event, TookBack) and event.reopens_turn:
        return start_timer(event.seat, clock, time, zone, event.time_left)
    if game.timer and isinstance(event, Tick):
        return after_tick(game.timer, event, time)
    if game.timer and isinstance(event, Move):
        return after_move(game.timer, time)
    return game.timer


def _table_after(game: Game, event: Event) -> Game:
    match event:
        case Drew():
            return _drew(game, event)
        case Planted():
            return _planted(game, event)
        case Discarded():
            return _discarded(game, event)
        case Joined(seat, person, random_value):
            place = Place(person, random_value=random_value)
            return game._replace(places=_put(game.places, seat, place))
        case SeatFreed(seat):
            by_link = game.setup.guest(seat) is Guest.BY_LINK
            return game._replace(
                places=_put(game.places, seat, Place(guest=Guest.BY_LINK if by_link else None))
            )
        case Dealt(hands, piles, deck, starter, zones):
            seats = tuple(Seat(hand, pile=pile) for hand, pile in zip(hands, piles, strict=True))
            turn = Turn(1, starter, Step.FIRST_DRAW)
            return game._replace(seats=seats, deck=deck, turn=turn, starter=starter, zones=zones)
        case Reshuffled(deck):
            return game._replace(deck=deck)
        case Left():
            return game._replace(departures=(*game.departures, event), call_off=(), takeback=())
        case Ended(result):
            return game._replace(result=result, turn=None, call_off=(), takeback=())
        case Annulled(note):
            return game._replace(result=no_result(Cancellation(CancelCause.ANNULLED, note=note)))
        case CallOffOffered(seat):
            return game._replace(call_off=(*game.call_off, seat))
        case CallOffDeclined():
            return game._replace(call_off=())
        case TakebackAsked(seat):
            return game._replace(takeback=(seat,), askers=(*game.askers, seat))
        case TakebackAgreed(seat):
            return game._replace(takeback=(*game.takeback, seat))
        case TakebackDeclined():
            return game._replace(takeback=())
        case TookBack():
            return _took_back(game, event)
        case LeagueChanged(counts):
            pairing, clock = game.setup.pairing, game.setup.clock
            setup = game.setup._replace(
                pairing=pairing and pairing._replace(detached=not counts),
                clock=clock and clock._replace(strict=False),
            )
            return game._replace(setup=setup)
        case DeadlineMoved(cause=Delay.GIVEN) if game.setup.extra_time is not None:
            return game._replace(given=game.given + event.given)
        case Created() | DeadlineMoved() | Reminded() | Overdue():
            return game
        case _:
            assert_never(event)


def _created(event: Created) -> Game:
    setup = event.setup
    places = (
        Place(invited=who) if isinstance(who, Person) else Place(who, guest=setup.guest(seat))
        for seat, who in enumerate(setup.places, 1)
    )
    return Game(setup, tuple(places), seats=(Seat(),) * len(setup.places), opening=event.opening)


def _drew(game: Game, event: Drew) -> Game:
    seats, deck = game.seats, game.deck
    hand, shown, arboretum, pile = game.seat(event.seat)
    if event.pile is None:
        deck = deck[1:]
    else:
        shown += (event.card,)
    seats = _put(seats, event.seat, Seat((*hand, event.card), shown, arboretum, pile))
    if event.pile is not None:
        source = seats[event.pile - 1]
        seats = _put(seats, event.pile, source._replace(pile=source.pile[:-1]))
    first = game.turn is not None and game.turn.step is Step.FIRST_DRAW
    turn = Turn(game.turns_played + 1, event.seat, Step.SECOND_DRAW if first else Step.PLANT)
    undoable = () if event.pile is None else (event,) if first else (*game.undoable, event)
    return game._replace(seats=seats, deck=deck, turn=turn, undoable=undoable, takeback=())


def _planted(game: Game, event: Planted) -> Game:
    hand, shown, arboretum, pile = game.seat(event.seat)
    card = event.card
    shown = without(shown, card) if card in shown else shown
    seat = Seat(without(hand, card), shown, (*arboretum, Tree(card, event.cell)), pile)
    turn = Turn(game.turns_played + 1, event.seat, Step.DISCARD)
    seats, undoable = _put(game.seats, event.seat, seat), (*game.undoable, event)
    return game._replace(seats=seats, turn=turn, undoable=undoable, takeback=())


def _discarded(game: Game, event: Discarded) -> Game:
    hand, shown, arboretum, pile = game.seat(event.seat)
    card = event.card
    shown = without(shown, card) if card in shown else shown
    seats = _put(game.seats, event.seat, Seat(without(hand, card), shown, arboretum, (*pile, card)))
    played = game.turns_played + 1
    # Whoever draws the deck's last card finishes that turn, and no other follows.
    turn = Turn(played + 1, event.seat % len(seats) + 1, Step.FIRST_DRAW) if game.deck else None
    undoable = (*game.undoable, event)
    game = game._replace(
        seats=seats, turn=turn, turns_played=played, undoable=undoable, takeback=()
    )
    # To play on is to decline. Otherwise an offer could be kept until the game was as good as lost.
    if game.call_off and event.seat in game.not_calling_off:
        return game._replace(call_off=())
    return game


def _took_back(game: Game, event: TookBack) -> Game:
    seats = game.seats
    for move in reversed(event.undone):
        hand, shown, arboretum, pile = seats[event.seat - 1]
        if isinstance(move, Drew):
            assert move.pile, "a draw from the deck stays"
            seat = Seat(without(hand, move.card), without(shown, move.card), arboretum, pile)
            seats = _put(seats, event.seat, seat)
            source = seats[move.pile - 1]
            seats = _put(seats, move.pile, source._replace(pile=(*source.pile, move.card)))
        else:
            planted = isinstance(move, Planted)
            arboretum, pile = (arboretum[:-1], pile) if planted else (arboretum, pile[:-1])
            seat = Seat((*hand, move.card), (*shown, move.card), arboretum, pile)
            seats = _put(seats, event.seat, seat)
    steps, played = list(Step), game.turns_played - event.reopens_turn
    done = len(steps) if event.reopens_turn or not game.turn else steps.index(game.turn.step)
    turn = Turn(played + 1, event.seat, steps[done - len(event.undone)])
    return game._replace(seats=seats, turn=turn, turns_played=played, undoable=(), takeback=())


def _put(by_seat: tuple[_T, ...], seat: int, value: _T) -> tuple[_T, ...]:
    return (*by_seat[: seat - 1], value, *by_seat[seat:])
