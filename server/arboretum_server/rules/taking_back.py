"""Taking a turn back, which all the other people in the game must agree to.

It goes back no further than the turn's last draw from the deck, so no card has to be unseen.
"""

from arboretum_server.rules.commands import TakeBack
from arboretum_server.rules.events import (
    Event,
    TakebackAgreed,
    TakebackAsked,
    TakebackDeclined,
    TookBack,
)
from arboretum_server.rules.evolve import fold
from arboretum_server.rules.game import Game
from arboretum_server.rules.refusals import GameOver, NoTakeback, NotStarted, Why
from arboretum_server.rules.setup import Person

MOST_REQUESTS = 5
"""By one seat, in one game."""


def take_back(game: Game, command: TakeBack) -> list[Event]:
    """No event follows from saying what already holds."""
    if game.result:
        raise GameOver(Why.TAKEBACK_AFTER_END)
    if not game.dealt:
        raise NotStarted(Why.TAKEBACK_BEFORE_DEAL)
    if not command.wanted:
        return [TakebackDeclined(command.seat)] if game.takeback else []
    event: Event
    if not game.takeback:
        if why := _why_not(game, command.seat):
            raise NoTakeback(why, {"most": MOST_REQUESTS})
        event = TakebackAsked(game.undoable[0].seat)
    elif command.seat in game.takeback_awaits:
        event = TakebackAgreed(command.seat)
    else:
        return []
    if fold([event], game).takeback_awaits:
        return [event]
    return [event, TookBack(game.undoable[0].seat, game.undoable, command.time_left)]


def may_ask(game: Game, seat: int) -> bool:
    """Whether that seat's player may, for any of their seats. It depends on no hidden card."""
    return bool(game.undoable and game.turn) and not game.takeback and not _why_not(game, seat)


def _why_not(game: Game, seat: int) -> Why | None:
    if not game.setup.takebacks:
        return Why.TAKEBACKS_OFF
    mover = game.undoable[0].seat if game.undoable else 0
    if not mover or mover in game.leavers or game.place(mover).player != game.place(seat).player:
        return Why.NOTHING_TO_TAKE_BACK
    if not game.deck:
        return Why.TAKEBACK_OF_LAST_TURN
    following = mover % len(game.seats) + 1
    if following in game.leavers or not isinstance(game.place(following).player, Person):
        return Why.TAKEBACK_BEFORE_BOT
    parent, turn = game.setup.parent, game.turn
    if parent and turn and turn.seat != mover and game.turns_played == parent.turn:
        return Why.TAKEBACK_BEFORE_FORK
    if game.askers.count(mover) >= MOST_REQUESTS:
        return Why.TOO_MANY_TAKEBACKS
    return None
