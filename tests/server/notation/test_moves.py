import pytest
from hypothesis import given
from hypothesis import strategies as st

from arboretum_server.notation.moves import read_moves, write_action
from arboretum_server.notation.refusals import AmbiguousMove, UnreadableMove, worded
from arboretum_server.rules import refusals
from arboretum_server.rules.arboretum import Cell
from arboretum_server.rules.events import Discarded, Drew, Planted
from arboretum_server.rules.evolve import fold
from arboretum_server.rules.sight import see
from arboretum_server.rules.turn import legal_actions
from tests.support.refusals import refusing
from tests.support.tables import card, dealt, random_game

NAMES = ["Ana", "Zoë", "easy-bot"]
FIRST = dealt("M2 O5 O6 W1 B3 C1 C2", "D1", "D2", deck="J1 J2 J3", piles=("R1", "W2 W3", ""))
FIRST_TREE = [*FIRST, Drew(1, card("J1"), None), Drew(1, card("J2"), None)]
PLANTING = [
    *FIRST_TREE,
    Planted(1, card("M2"), Cell(0, 0)),
    Discarded(1, card("J1")),
    Drew(1, card("J1"), 1),
    Drew(1, card("R1"), 1),
]


def read(text, log=FIRST, names=NAMES):
    return ", ".join(map(write_action, read_moves(text, see(fold(log), 1), names)))


@pytest.mark.parametrize(
    "text",
    ["draw pile 2", " DRAW  Pile2 ", "drawpile2", "draw w3", "draw willow 3", "draw 3 willow",
     "draw zoë", "draw ZOE\u0308", "Draw from Zoë\u2019s pile.", "draw\u00a0pile\t\uff12"],
)  # fmt: skip
def test_one_draw_has_many_spellings(text):
    assert read(text) == "draw pile 2"


@pytest.mark.parametrize(
    "text",
    ["plant O5 at -1,0", "plant o 5 at - 1 , 0", "plant oak 5 at (-1, 0)", "plant 5 oak -1,0",
     "plantO5at-1,0", "plant O5 at \u22121,0", "plant O5 left of M2",
     "plant o5 to the left of maple 2"],
)  # fmt: skip
def test_one_planting_has_many_spellings(text):
    assert read(text, PLANTING) == "plant O5 at -1,0"


@pytest.mark.parametrize(
    ("place", "cell"), [("right of", "1,0"), ("above", "0,-1"), ("below", "0,1")]
)
def test_x_grows_to_the_right_and_y_downward(place, cell):
    assert read(f"plant blue spruce 3 {place} M2", PLANTING) == f"plant B3 at {cell}"


def test_the_first_tree_needs_no_place():
    assert read("plant O5", FIRST_TREE) == "plant O5 at 0,0"


@pytest.mark.parametrize("gap", [", ", ";", "\n", "\r\n\r\n", " ", " and ", ", then "])
def test_a_whole_turn_fits_in_one_text(gap):
    turn = ["draw deck", "draw pile 1", "plant R1 at 0,0", "discard W1"]
    assert read(gap.join(turn)) == ", ".join(turn)


def test_each_action_is_read_after_the_one_before():
    assert read("draw W3, draw W2") == "draw pile 2, draw pile 2"


@pytest.mark.parametrize(
    ("text", "log", "choices"),
    [
        ("draw", FIRST, "draw deck; draw pile 1; draw pile 2"),
        ("draw pile", FIRST, "draw pile 1; draw pile 2"),
        ("draw 2", FIRST, "a pile or a count"),
        ("plant oak at 1,0", PLANTING, "O5 or O6"),
        ("plant O5", PLANTING, "plant O5 at 0,-1; plant O5 at -1,0; plant O5 at 1,0"),
        ("plant O5 next to M2", PLANTING, "plant O5 at 0,-1; plant O5 at -1,0"),
    ],
)
def test_what_is_ambiguous_is_refused_with_the_choices(text, log, choices):
    with refusing(AmbiguousMove, choices):
        read(text, log)


def test_a_name_that_holds_two_seats_is_ambiguous():
    with refusing(AmbiguousMove, "draw pile 1; draw pile 2"):
        read("draw ana", names=["ana", "ana", "ben"])


@pytest.mark.parametrize(
    ("text", "log", "kind", "why"),
    [
        (" , ", FIRST, UnreadableMove, "no move in that"),
        ("take deck", FIRST, UnreadableMove, '"take deck" isn\'t a move.*"draw deck"'),
        ("draw bob", FIRST, UnreadableMove, '"bob" is no deck.*draw pile 2'),
        ("draw W2", FIRST, refusals.NothingToDraw, r"only a top card.*pile 2 \(W3\)"),
        ("draw easy-bot", FIRST, refusals.NothingToDraw, "Pile 3 is empty"),
        ("plant O5 left of M2", FIRST, refusals.WrongStep, "draw two cards"),
        ("plant O9 at 1,0", PLANTING, UnreadableMove, "no O9: values go from 1 to 8"),
        ("plant X5 at 1,0", PLANTING, UnreadableMove, '"x5" isn\'t a card'),
        ("plant O5 at 1", PLANTING, UnreadableMove, "isn't a place"),
        ("plant O5 above W1", PLANTING, refusals.CellNotFree, "W1 isn't in your arboretum"),
        ("\x1b[2J", FIRST, UnreadableMove, r"\\x1b\[2j"),
    ],
)
def test_an_error_says_why_and_what_would_work(text, log, kind, why):
    with refusing(kind, why):
        read(text, log)


def test_every_legal_action_reads_back_as_written():
    for _, game in list(random_game(3, players=4))[::5]:
        view = see(game, game.turn.seat if game.turn else None)
        for action in legal_actions(view):
            assert read_moves(write_action(action), view, ["a", "b", "c", "d"]) == (action,)


WORDS = ["draw", "plant", "discard", "deck", "pile", "oak", "O5", "M2", "at", "-", "1", "0", ",",
         "left", "of", "beside", "ana", "my", " ", "\n", "and", "."]  # fmt: skip


@given(st.lists(st.sampled_from(WORDS) | st.text(max_size=2)), st.sampled_from([FIRST, PLANTING]))
def test_any_text_is_a_move_or_a_refusal_fit_to_print(words, log):
    try:
        said = read(" ".join(words), log)
    except refusals.Refusal as refusal:
        said = worded(refusal)
    assert said
    assert min(said) >= " "
