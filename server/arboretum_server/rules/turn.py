"""A turn: draw two cards, plant one, discard one.

Actions are judged on the player's view and never on the game itself, so neither a refusal nor
its wording can depend on a hidden card. "Draw deck, plant O8" fails even when O8 is on top.
"""

from collections.abc import Iterable

from arboretum_server.rules.arboretum import free_cells
from arboretum_server.rules.cards import HIDDEN, Card
from arboretum_server.rules.commands import Action, Discard, Draw, Plant
from arboretum_server.rules.events import Discarded, Drew, Event, Planted
from arboretum_server.rules.evolve import evolve
from arboretum_server.rules.game import Game, Seat, Step, Turn
from arboretum_server.rules.refusals import (
    CardNotInHand,
    CellNotFree,
    GameOver,
    NothingToDraw,
    NotStarted,
    NotYourTurn,
    Why,
    WrongStep,
)
from arboretum_server.rules.sight import View

_ACTIONS: dict[Step, type[Action]] = {
    Step.FIRST_DRAW: Draw,
    Step.SECOND_DRAW: Draw,
    Step.PLANT: Plant,
    Step.DISCARD: Discard,
}


def legal_actions(view: View) -> list[Action]:
    game, turn = view.game, view.game.turn
    if turn is None or turn.seat != view.seat:
        return []
    seat = game.seat(turn.seat)
    match turn.step:
        case Step.FIRST_DRAW | Step.SECOND_DRAW:
            piles = [Draw(number) for number in game.seat_numbers if game.seat(number).pile]
            return [Draw(), *piles] if game.deck else [*piles]
        case Step.PLANT:
            cells = free_cells(seat.arboretum)
            return [Plant(card, cell) for card in _cards_in_sight(seat) for cell in cells]
        case Step.DISCARD:
            return [Discard(card) for card in _cards_in_sight(seat)]


def rehearse(view: View, actions: Iterable[Action]) -> View:
    """The view after these actions, or their refusal. A card drawn from the deck stays HIDDEN."""
    for action in actions:
        turn = require_step(view, type(action))
        _check(view, turn, action)
        view = View(evolve(view.game, outcome(view.game, turn.seat, action)), view.seat)
    return view


def outcome(game: Game, seat: int, action: Action) -> Event:
    match action:
        case Draw(pile):
            return Drew(seat, game.deck[0] if pile is None else game.seat(pile).pile[-1], pile)
        case Plant(card, cell):
            return Planted(seat, card, cell)
        case Discard(card):
            return Discarded(seat, card)


def require_turn(view: View) -> Turn:
    """The current turn, if it is the viewer's."""
    game, turn = view.game, view.game.turn
    if not game.dealt and not game.result:
        raise NotStarted(Why.MOVING_BEFORE_DEAL)
    if turn is None:
        raise GameOver(Why.MOVING_AFTER_END)
    if turn.seat != view.seat:
        raise NotYourTurn(Why.OUT_OF_TURN, seat=turn.seat, step=f"STEP_{turn.step.name}")
    return turn


def require_step(view: View, kind: type[Action]) -> Turn:
    """The viewer's turn, if it calls for this kind of action."""
    turn = require_turn(view)
    if kind is not _ACTIONS[turn.step]:
        raise WrongStep(Why.OUT_OF_STEP, {"tried": kind}, step=f"STEP_{turn.step.name}")
    return turn


def _check(view: View, turn: Turn, action: Action) -> None:
    seat = view.game.seat(turn.seat)
    if isinstance(action, Draw):
        if action not in legal_actions(view):
            why = _why_no_draw(view.game, action)
            raise NothingToDraw(why, {"sources": sources(view.game)}, pile=action.pile or 0)
        return
    if action.card not in (hand := _cards_in_sight(seat)):
        why = Why.CARD_NOT_SEEN if HIDDEN in seat.hand else Why.CARD_NOT_HELD
        raise CardNotInHand(why, {"hand": hand}, card=action.card)
    if isinstance(action, Plant) and action.cell not in (free := free_cells(seat.arboretum)):
        facts = {"card": action.card, "cell": action.cell}
        if not seat.arboretum:
            raise CellNotFree(Why.NOT_FIRST_CELL, {"free": free}, **facts)
        if there := [tree.card for tree in seat.arboretum if tree.cell == action.cell]:
            raise CellNotFree(Why.CELL_TAKEN, {"free": free, "tree": there[0]}, **facts)
        raise CellNotFree(Why.CELL_APART, {"free": free}, **facts)


def _why_no_draw(game: Game, draw: Draw) -> Why:
    if draw.pile is None:
        return Why.DECK_EMPTY
    return Why.PILE_EMPTY if draw.pile in game.seat_numbers else Why.NO_SUCH_PILE


def sources(game: Game) -> dict[Draw, Card]:
    """Where a card can be drawn, with the card that shows there."""
    piles = {Draw(n): seat.pile[-1] for n, seat in enumerate(game.seats, 1) if seat.pile}
    return {Draw(): HIDDEN, **piles} if game.deck else piles


def _cards_in_sight(seat: Seat) -> list[Card]:
    return sorted(card for card in seat.hand if card != HIDDEN)
