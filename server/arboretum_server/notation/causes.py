"""The words for each cause that the rules name. They say what is wrong and what would work."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Any

from arboretum.text.language import Phrase, phrase, spoken, tr_in
from arboretum_server.rules.arboretum import Cell
from arboretum_server.rules.cards import Card
from arboretum_server.rules.commands import Discard, Draw, Plant
from arboretum_server.rules.refusals import Why

_SENTENCES = {
    Why.PLAYER_COUNT: phrase("A game has 2, 3 or 4 players, not {players}."),
    Why.STARTER_HAS_NO_SEAT: phrase("The starter must be a seat from 1 to {seats}, not {starter}."),
    Why.PRIVATE_WITH_FREE_SEAT: phrase(
        "A private game needs an invited player, a link or a bot for every seat."
    ),
    Why.RATED_AND_SEEDED: phrase("A seeded game can't be rated, since somebody may know its deck."),
    Why.RATED_WITH_BOT: phrase("A game with a bot can't be rated."),
    Why.RATED_WITH_TWO_SEATS: phrase("In a rated game each player has only one seat."),
    Why.NO_SUCH_SEAT: phrase("There is no seat {seat}. This game has seats 1 to {seats}."),
    Why.JOINING_AFTER_END: phrase("This game is over. Start a new one."),
    Why.JOINING_AFTER_LEAVING: phrase(
        "You have left this game, and can't come back to it. You can watch it."
    ),
    Why.SEATED: phrase("You already have seat {seat} in this game."),
    Why.SEATED_AND_ANOTHER_FREE: phrase(
        "You already have seat {seat} in this game. To take another as well, name it: seat {other}."
    ),
    Why.SEATED_IN_RATED_GAME: phrase(
        "You already have seat {seat}. In a rated game each player has only one seat."
    ),
    Why.NO_SEAT_FREE: phrase(
        "Every seat is taken, or kept for an invited player. You can still watch."
    ),
    Why.SEAT_NOT_FREE: phrase("Seat {seat} isn't free. You can take seat {other}."),
    Why.DEAL_NOT_DUE: phrase("A game is dealt once, when its seats are full."),
    Why.WRONG_DECK: phrase("The deck must hold each card in play exactly once."),
    Why.RESHUFFLE_NOT_DUE: phrase("The deck can be reshuffled only as a turn begins."),
    Why.WRONG_RESHUFFLE: phrase("A reshuffled deck must hold the same cards as before."),
    Why.MOVING_BEFORE_DEAL: phrase(
        "The game hasn't started. It is dealt when every seat is taken."
    ),
    Why.MOVING_AFTER_END: phrase(
        "The game is over, so there is no move left to make. Start a new one."
    ),
    # Translators: {sources} is a list such as "the deck or pile 2 (D2)".
    Why.DECK_EMPTY: phrase("The deck is empty. You can draw from {sources}."),
    Why.PILE_EMPTY: phrase("Pile {pile} is empty. You can draw from {sources}."),
    Why.NO_SUCH_PILE: phrase("There is no pile {pile}. You can draw from {sources}."),
    Why.CARD_NOT_HELD: phrase("{card} isn't in your hand. You hold {hand}."),
    Why.CARD_NOT_SEEN: phrase(
        "{card} isn't among the cards that you have seen: {hand}. To use a card from the deck, "
        "send the draw by itself first."
    ),
    Why.NOT_FIRST_CELL: phrase("Your first tree goes at {free}."),
    Why.CELL_TAKEN: phrase("{cell} already holds {tree}. The free cells are {free}."),
    Why.CELL_APART: phrase(
        "{cell} shares no edge with any of your trees. The free cells are {free}."
    ),
    Why.LEAVING_AFTER_END: phrase("The game is already over, so there is nothing to leave."),
    Why.LEAVING_TWICE: phrase("You have already left this game. You can still watch it."),
    Why.NOBODY_TO_LEAVE: phrase("No person has seat {seat}, so nobody can leave it."),
    Why.CALLING_OFF_BEFORE_DEAL: phrase("The game hasn't started. Cancel or decline it instead."),
    Why.CALLING_OFF_AFTER_END: phrase("The game is already over, so there is nothing to call off."),
    Why.TAKEBACK_BEFORE_DEAL: phrase("The game hasn't started, so there is no turn to take back."),
    Why.TAKEBACK_AFTER_END: phrase("The game is over, so no turn can be taken back."),
    Why.TAKEBACKS_OFF: phrase("This game has no takebacks."),
    Why.NOTHING_TO_TAKE_BACK: phrase(
        "You have no move to take back, and nobody has asked to take back theirs. A draw from the "
        "deck always stays, and so does a turn once the next player has acted."
    ),
    Why.TAKEBACK_OF_LAST_TURN: phrase("The game's last turn can't be taken back."),
    Why.TAKEBACK_BEFORE_BOT: phrase("A bot plays after you, so your turn can't be taken back."),
    Why.TAKEBACK_BEFORE_FORK: phrase(
        "That turn was played before the fork, so it can't be taken back."
    ),
    Why.TOO_MANY_TAKEBACKS: phrase("You may ask for a takeback at most {most} times a game."),
}
_OUT_OF_TURN = {
    # Translators: {mover} is "seat 2" or "Ana (seat 2)".
    "STEP_FIRST_DRAW": phrase("It isn't your turn: {mover} is to draw two cards. Wait for yours."),
    "STEP_SECOND_DRAW": phrase(
        "It isn't your turn: {mover} is to draw a second card. Wait for yours."
    ),
    "STEP_PLANT": phrase("It isn't your turn: {mover} is to plant a tree. Wait for yours."),
    "STEP_DISCARD": phrase("It isn't your turn: {mover} is to discard a card. Wait for yours."),
}
_NOT_NOW = {
    Draw: phrase("You can't draw now."),
    Plant: phrase("You can't plant now."),
    Discard: phrase("You can't discard now."),
}
_NEXT_STEP = {
    "STEP_FIRST_DRAW": phrase(
        "A turn is draw, draw, plant, discard, and your next step is to draw two cards."
    ),
    "STEP_SECOND_DRAW": phrase(
        "A turn is draw, draw, plant, discard, and your next step is to draw a second card."
    ),
    "STEP_PLANT": phrase(
        "A turn is draw, draw, plant, discard, and your next step is to plant a tree."
    ),
    "STEP_DISCARD": phrase(
        "A turn is draw, draw, plant, discard, and your next step is to discard a card."
    ),
}


def explained(why: Why, known: Mapping[str, Any]) -> str:
    """From a refusal's facts and details."""
    if why is Why.OUT_OF_STEP:
        return f"{_NOT_NOW[known['tried']]} {_NEXT_STEP[known['step']]}"
    if why is Why.OUT_OF_TURN:
        mover = _mover(known["seat"], known.get("name", ""))
        return _filled(_OUT_OF_TURN[known["step"]], {"mover": mover})
    lists: dict[str, Any] = {"hand": write_cards, "free": write_cells, "sources": write_sources}
    return _filled(_SENTENCES[why], {name: lists.get(name, str)(known[name]) for name in known})


def write_cards(cards: Iterable[Card]) -> str:
    return " ".join(map(str, cards))


def write_cells(cells: Iterable[Cell]) -> str:
    return "  ".join(map(str, cells))


def write_sources(sources: Mapping[Draw, Card]) -> str:
    labels = [
        tr_in("where to draw", "pile {pile} ({card})", pile=draw.pile, card=card)
        if draw.pile
        else tr_in("where to draw", "the deck")
        for draw, card in sources.items()
    ]
    return spoken().listed(labels, "or")


def _mover(seat: str, name: str) -> str:
    if name:
        return tr_in("who is to move", "{name} (seat {seat})", name=name, seat=seat)
    return tr_in("who is to move", "seat {seat}", seat=seat)


def _filled(sentence: Phrase, values: Mapping[str, object]) -> str:
    return str(replace(sentence, values=values))
