import pytest

from arboretum_server.notation.names import read_name
from arboretum_server.notation.refusals import InvalidName
from arboretum_server.notation.text import fold_case


@pytest.mark.parametrize(
    "name", ["ana", "Zoë", "李雷", "प्रिया", "Ольга", "a_b-9", "x" * 20, "oakley", "b52s"]
)
def test_a_name_may_be_in_any_script(name):
    assert read_name(name) == name


@pytest.mark.parametrize(
    ("name", "why"),
    [
        ("a", "2 to 20"),
        ("x" * 21, "2 to 20"),
        ("ana maria", 'leave out " "'),
        ("ana\x1b[0m", r"\\x1b"),
        ("ana\u202e", r"\\u202e"),
        ("ana\u3164", "only letters"),
        ("O5", "a card"),
        ("5oak", "a card"),
        ("\uff2f\uff15", "a card"),
        ("42", "a number"),
        ("-1", "a number"),
        ("Deck", "word used in moves"),
        ("pile2", "word used in moves"),
        ("oak", "word used in moves"),
        ("Easy-Bot", "server's bots"),
    ],
)
def test_a_name_cannot_hide_or_be_mistaken(name, why):
    with pytest.raises(InvalidName, match=why):
        read_name(name)


@pytest.mark.parametrize(
    ("one", "other"), [("ANA", "ana"), ("Zoe\u0308", "zoë"), ("Weiß", "WEISS")]
)
def test_names_are_the_same_whatever_their_case_or_composition(one, other):
    assert fold_case(one) == fold_case(other)
