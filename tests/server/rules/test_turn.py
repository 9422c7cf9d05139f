import pytest

from arboretum_server.notation.refusals import worded
from arboretum_server.rules import refusals
from arboretum_server.rules.arboretum import Cell
from arboretum_server.rules.commands import Discard, Draw, Plant, Play
from arboretum_server.rules.events import Discarded, Drew, Ended, Planted
from arboretum_server.rules.evolve import fold
from arboretum_server.rules.game import Step, Turn
from tests.support.refusals import refusing
from tests.support.tables import ANA, BEN, card, cards, dealt, seated, when

HANDS = ("O1 O2 O3 O4 O5 O6 O7", "M1 M2 M3 M4 M5 M6 M7")
START = dealt(*HANDS, deck="O8 W2 W3 W4 W5 W6", piles=("C1", "D1 D2"))
DRAWN = [*START, Drew(1, card("O8"), None), Drew(1, card("W2"), None)]
PLANTED = [*DRAWN, Planted(1, card("O1"), Cell(0, 0))]
SECOND_TREE = [
    *PLANTED,
    Discarded(1, card("O2")),
    *(Drew(2, card("W3"), None), Drew(2, card("D2"), 2)),
    *(Planted(2, card("M1"), Cell(0, 0)), Discarded(2, card("M2"))),
    *(Drew(1, card("W4"), None), Drew(1, card("M2"), 2)),
]


def play(*actions, seat=1):
    return Play(seat, actions)


def test_both_cards_may_come_from_the_deck():
    assert when(START, play(Draw(), Draw())) == DRAWN[-2:]


def test_both_cards_may_come_from_one_pile_top_first():
    assert when(START, play(Draw(2), Draw(2))) == [Drew(1, card("D2"), 2), Drew(1, card("D1"), 2)]


def test_a_player_may_draw_from_their_own_pile():
    assert when(START, play(Draw(1))) == [Drew(1, card("C1"), 1)]


@pytest.mark.parametrize(
    ("draws", "why"), [((1, 1), "Pile 1 is empty"), ((3,), "no pile 3"), ((0,), "no pile 0")]
)
def test_a_draw_needs_a_card_to_take(draws, why):
    with refusing(refusals.NothingToDraw, rf"{why}.*the deck.* or pile 2 \(D2\)"):
        when(START, play(*map(Draw, draws)))


def test_the_first_tree_goes_at_the_origin():
    assert when(DRAWN, play(Plant(card("O1"), Cell(0, 0)))) == PLANTED[-1:]
    with refusing(refusals.CellNotFree, "first tree goes at 0,0"):
        when(DRAWN, play(Plant(card("O1"), Cell(1, 0))))


@pytest.mark.parametrize("cell", [Cell(-1, 0), Cell(1, 0), Cell(0, -1), Cell(0, 1)])
def test_a_later_tree_shares_an_edge_whatever_its_species_and_value(cell):
    assert when(SECOND_TREE, play(Plant(card("M2"), cell))) == [Planted(1, card("M2"), cell)]


@pytest.mark.parametrize(
    ("cell", "why"), [(Cell(0, 0), "holds O1"), (Cell(1, 1), "no edge"), (Cell(2, 0), "no edge")]
)
def test_trees_neither_stack_nor_stand_apart(cell, why):
    with refusing(refusals.CellNotFree, f"{why}.*0,-1  -1,0  1,0  0,1"):
        when(SECOND_TREE, play(Plant(card("M2"), cell)))


def test_a_card_just_drawn_may_be_discarded_and_the_turn_passes():
    events = when(PLANTED, play(Discard(card("W2"))))
    assert events == [Discarded(1, card("W2"))]
    game = fold(PLANTED + events)
    assert game.seat(1).pile == cards("C1 W2")
    assert game.turn == Turn(2, 2, Step.FIRST_DRAW)


@pytest.mark.parametrize("text", ["M1", "O1"])
def test_only_a_card_in_the_hand_can_be_played(text):
    with refusing(refusals.CardNotInHand, "You hold O2 O3 O4 O5 O6 O7 O8 W2"):
        when(PLANTED, play(Discard(card(text))))


@pytest.mark.parametrize(
    ("given", "action", "instead"),
    [
        (START, Plant(card("O1"), Cell(0, 0)), "draw two cards"),
        (DRAWN[:-1], Discard(card("O1")), "draw a second card"),
        (DRAWN, Draw(), "plant a tree"),
        (PLANTED, Plant(card("O2"), Cell(1, 0)), "discard a card"),
    ],
)
def test_the_steps_come_in_order(given, action, instead):
    with refusing(refusals.WrongStep, instead):
        when(given, play(action))


def test_nobody_moves_out_of_turn_or_before_the_deal():
    with refusing(refusals.NotYourTurn, "seat 1 is to draw"):
        when(START, play(Draw(), seat=2))
    with pytest.raises(refusals.NotStarted):
        when(seated(ANA, BEN), play(Draw()))


def test_a_whole_turn_can_be_one_command_if_it_names_only_cards_in_sight():
    events = when(START, play(Draw(), Draw(2), Plant(card("D2"), Cell(0, 0)), Discard(card("O1"))))
    assert [type(event) for event in events] == [Drew, Drew, Planted, Discarded]


def test_a_command_cannot_guess_at_the_top_of_the_deck():
    with refusing(refusals.CardNotInHand, "send the draw by itself") as refusal:
        when(START, play(Draw(), Draw(), Plant(card("O8"), Cell(0, 0))))
    assert "W2" not in worded(refusal.value)


def test_whoever_draws_the_last_card_finishes_the_turn_and_the_game_ends():
    given = [*dealt(*HANDS, deck="O8", piles=("", "D1")), Drew(1, card("O8"), None)]
    with refusing(refusals.NothingToDraw, r"deck is empty. You can draw from pile 2"):
        when(given, play(Draw()))
    events = when(given, play(Draw(2), Plant(card("O1"), Cell(0, 0)), Discard(card("D1"))))
    assert [type(event) for event in events] == [Drew, Planted, Discarded, Ended]
    with pytest.raises(refusals.GameOver):
        when(given + events, play(Draw(1), seat=2))
