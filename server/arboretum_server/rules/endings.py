"""Leaving, and the ways in which a game ends."""

from arboretum_server.rules.cards import species_in_play
from arboretum_server.rules.commands import Leave
from arboretum_server.rules.events import Annulled, Ended, Event, Left, SeatFreed
from arboretum_server.rules.game import Game
from arboretum_server.rules.refusals import AlreadyLeft, GameOver, NoSuchSeat, Why
from arboretum_server.rules.results import (
    CancelCause,
    Cancellation,
    Ending,
    Result,
    forfeited,
    no_result,
    scored,
)
from arboretum_server.rules.scoring import score
from arboretum_server.rules.seating import require_seat
from arboretum_server.rules.setup import Guest, Person, is_bot


def final_score(game: Game) -> Ended:
    return _ended(game, standing(game))


def standing(game: Game) -> Result:
    """The result if the game were scored as it stands."""
    scores = score(
        [seat.hand for seat in game.seats],
        [seat.arboretum for seat in game.seats],
        species_in_play(len(game.seats)),
        one_cancels_eight=game.setup.options.one_cancels_eight,
    )
    return scored(scores, game.leavers)


def leave(game: Game, command: Leave) -> list[Event]:
    seat, why = command.seat, Cancellation(CancelCause.LEFT, (command.seat,))
    if game.result:
        raise GameOver(Why.LEAVING_AFTER_END)
    require_seat(game, seat)
    if game.place(seat).guest is Guest.BY_MAIL:
        return [cancelled(game, why) if game.setup.private else SeatFreed(seat, None)]
    person = game.place(seat).player or game.place(seat).invited
    if person is None or is_bot(person):
        raise NoSuchSeat(Why.NOBODY_TO_LEAVE, seat=seat)
    if not game.dealt and isinstance(person, Person):
        # In a private game nobody else could take the seat, unless a link leads to it.
        replaceable = not game.setup.private or game.setup.guest(seat) is Guest.BY_LINK
        own_game = person == game.setup.creator and not game.setup.pairing
        reason = command.reason if game.place(seat).invited and not own_game else None
        if own_game or game.setup.pairing or not replaceable:
            return [cancelled(game, why._replace(reason=reason))]
        return [SeatFreed(seat, person, reason)]
    if seat in game.leavers:
        raise AlreadyLeft(Why.LEAVING_TWICE)

    left, leavers = Left(seat, command.cause), (*game.leavers, seat)
    stayers = [game.place(n).player for n in game.seat_numbers if n not in leavers]
    if len(stayers) == 1 or all(map(is_bot, stayers)):
        return [left, _ended(game, forfeited(len(game.seats), leavers))]
    return [left]


def expire(game: Game, not_needed: bool = False) -> list[Event]:
    """Nothing happens to a game that has been dealt, or has ended."""
    if game.dealt or game.result:
        return []
    why = Cancellation(CancelCause.EXPIRED, game.unanswered, not_needed=not_needed)
    return [cancelled(game, why)]


def annul(game: Game, note: str) -> list[Event]:
    """Nothing happens to a game that has ended with no result already."""
    if game.result is None:
        return [cancelled(game, Cancellation(CancelCause.ANNULLED, note=note))]
    return [] if game.result.ending is Ending.CANCELLED else [Annulled(note)]


def cancelled(game: Game, why: Cancellation | None) -> Ended:
    return _ended(game, no_result(why))


def _ended(game: Game, result: Result) -> Ended:
    return Ended(result, tuple(seat.hand for seat in game.seats), game.setup.seed)
