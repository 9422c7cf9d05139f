"""Ending a running game with no result, which all the people in it must agree to."""

from arboretum_server.rules.commands import CallOff
from arboretum_server.rules.endings import cancelled
from arboretum_server.rules.events import CallOffDeclined, CallOffOffered, Event
from arboretum_server.rules.game import Game
from arboretum_server.rules.refusals import GameOver, NotStarted, Why
from arboretum_server.rules.results import CancelCause, Cancellation


def call_off(game: Game, command: CallOff) -> list[Event]:
    """No event follows from saying what already holds."""
    if game.result:
        raise GameOver(Why.CALLING_OFF_AFTER_END)
    if not game.dealt:
        raise NotStarted(Why.CALLING_OFF_BEFORE_DEAL)
    if not command.wanted:
        return [CallOffDeclined(command.seat)] if game.call_off else []
    events: list[Event] = []
    if command.seat in game.not_calling_off:
        events.append(CallOffOffered(command.seat))
        game = game._replace(call_off=(*game.call_off, command.seat))
    if all(game.place(seat).player in command.absent for seat in game.not_calling_off):
        events.append(cancelled(game, Cancellation(CancelCause.AGREED)))
    return events
