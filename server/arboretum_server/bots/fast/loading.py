"""From a view to a table, and between moves and actions. Only a view is ever loaded."""

from collections.abc import Sequence

from arboretum_server.bots.fast.jit import Array, Record, records
from arboretum_server.bots.fast.layout import CELLS, DECK, NO_CARD, PLANT, ROW, TABLE
from arboretum_server.bots.fast.table import survey_all
from arboretum_server.rules.arboretum import Cell, free_cells
from arboretum_server.rules.cards import HIDDEN, Cards, cards_in_play
from arboretum_server.rules.commands import Action, Discard, Draw, Plant
from arboretum_server.rules.game import Step
from arboretum_server.rules.sight import View


def load(view: View) -> Array:
    """One table, without the cards that the view hides."""
    game = view.game
    assert game.turn is not None, "somebody is to move"
    number = {card: at for at, card in enumerate(cards_in_play(len(game.seats)))}

    def masks(cards: Cards) -> list[int]:
        by_species = [0] * TABLE["hand"].shape[1]
        for card in cards:
            if card != HIDDEN:
                by_species[number[card] >> 3] |= 1 << card.value - 1
        return by_species

    tables = records(TABLE, 1)
    t = tables[0]
    t["players"], t["species"] = len(game.seats), len(number) // 8
    t["one_cancels_eight"] = game.setup.options.one_cancels_eight
    t["seat"], t["step"] = game.turn.seat - 1, list(Step).index(game.turn.step)
    t["deck_size"] = len(game.deck)
    for seat, (hand, shown, arboretum, pile) in enumerate(game.seats):
        t["hand"][seat], t["shown"][seat], t["discarded"][seat] = map(masks, (hand, shown, pile))
        t["planted"][seat] = masks(tuple(tree.card for tree in arboretum))
        t["pile_size"][seat], t["trees"][seat] = len(pile), len(arboretum)
        t["pile"][seat, : len(pile)] = [number[card] for card in pile]
        for tree, (card, cell) in enumerate(arboretum):
            t["tree_card"][seat, tree], t["tree_cell"][seat, tree] = number[card], _index(cell)
            t["grid"][seat, _index(cell)] = tree + 1
    survey_all(t)
    return tables


def listed(choices: Record) -> tuple[Array, Array]:
    """The moves, and the worth of each."""
    return choices["move"][: choices["count"]], choices["worth"][: choices["count"]]


def actions_of(view: View, move: int) -> tuple[Action, ...]:
    game = view.game
    assert game.turn is not None, "somebody is to move"
    if list(Step).index(game.turn.step) < PLANT:
        return (Draw(None if move == DECK else move),)
    cards = cards_in_play(len(game.seats))
    discard = Discard(cards[move >> 7 & NO_CARD])
    if move & NO_CARD == NO_CARD:
        return (discard,)
    cells = {_index(cell): cell for cell in free_cells(game.seat(game.turn.seat).arboretum)}
    return Plant(cards[move & NO_CARD], cells[move >> 14]), discard


def move_of(view: View, actions: Sequence[Action]) -> int:
    cards = cards_in_play(len(view.game.seats))
    match actions:
        case [Draw(pile)]:
            return pile or DECK
        case [Plant(card, cell), Discard(spare)]:
            return cards.index(card) | cards.index(spare) << 7 | _index(cell) << 14
        case [Discard(spare)]:
            return NO_CARD | cards.index(spare) << 7
    raise ValueError("A move is one draw, or a plant with its discard, or a discard.")


def _index(cell: Cell) -> int:
    return (cell.x + ROW * cell.y) % CELLS
