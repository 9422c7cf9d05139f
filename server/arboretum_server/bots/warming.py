"""A position for the levels to think about, so that their code is compiled before it is needed."""

from arboretum_server.rules.cards import HAND_SIZE, cards_in_play
from arboretum_server.rules.events import Created, Dealt, Drew, Event
from arboretum_server.rules.evolve import fold
from arboretum_server.rules.setup import Bot, Person, Setup
from arboretum_server.rules.sight import View, see


def last_turn() -> View:
    """Seat 1 has drawn the deck's last two cards."""
    cards = cards_in_play(2)
    hands = cards[0 : 2 * HAND_SIZE : 2], cards[1 : 2 * HAND_SIZE : 2]
    deck, pile = cards[-2:], cards[2 * HAND_SIZE : -2]
    events: tuple[Event, ...] = (
        Created(Setup(Person(""), (Bot(""), Bot("")))),
        Dealt(hands, ((), pile), deck, starter=1),
        *(Drew(1, card, None) for card in deck),
    )
    return see(fold(events), 1)
