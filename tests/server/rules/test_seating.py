import pytest

from arboretum_server.rules import refusals
from arboretum_server.rules.cards import cards_in_play
from arboretum_server.rules.commands import Create, Deal, Join
from arboretum_server.rules.decide import decide
from arboretum_server.rules.events import Created, Joined
from arboretum_server.rules.setup import Bot, Options, Setup
from tests.support.refusals import refusing
from tests.support.tables import ANA, BEN, CAM, DEE, PEOPLE, cards, seated, when

OPEN = [Created(Setup(ANA, (ANA, BEN, None, Bot("easy"))))]


@pytest.mark.parametrize(
    ("players", "letters"), [(2, "CDJMOW"), (3, "BCDJMORW"), (4, "BCDHJMORTW")]
)
def test_more_players_bring_more_species(players, letters):
    assert [str(card) for card in cards_in_play(players)] == [
        f"{letter}{value}" for letter in letters for value in range(1, 9)
    ]


@pytest.mark.parametrize(
    "setup", [Setup(ANA, (ANA,)), Setup(ANA, (ANA,) * 5), Setup(ANA, (ANA, None), starter=3)]
)
def test_a_game_has_two_to_four_seats_and_its_starter_is_one(setup):
    with pytest.raises(refusals.InvalidSetup):
        decide(None, Create(setup))


def test_the_invited_get_their_own_seat_and_others_a_free_one():
    assert when(OPEN, Join(BEN, b"b")) == [Joined(2, BEN, b"b")]
    assert when(OPEN, Join(CAM, b"c")) == [Joined(3, CAM, b"c")]


def test_a_kept_seat_is_closed_to_others():
    with refusing(refusals.SeatTaken, "You can take seat 3"):
        when(OPEN, Join(CAM, seat=2))
    with refusing(refusals.SeatTaken, "Every seat"):
        when([*OPEN, Joined(3, CAM, b"")], Join(DEE))


def test_a_second_seat_must_be_asked_for_by_number():
    given = [*OPEN, Joined(1, ANA, b"")]
    with refusing(refusals.AlreadySeated, "seat 3"):
        when(given, Join(ANA))
    assert when(given, Join(ANA, seat=3)) == [Joined(3, ANA, b"")]


def test_each_seat_is_dealt_seven_cards_from_the_top():
    [deal] = when(seated(ANA, BEN), Deal(cards_in_play(2), starter=2))
    assert deal.hands == (cards("C1 C2 C3 C4 C5 C6 C7"), cards("C8 D1 D2 D3 D4 D5 D6"))
    assert (deal.piles, deal.deck, deal.starter) == (((), ()), cards_in_play(2)[14:], 2)


def test_a_starter_named_by_the_creator_beats_the_shuffles():
    [deal] = when(seated(ANA, BEN, starter=1), Deal(cards_in_play(2), starter=2))
    assert deal.starter == 1


def test_opening_discards_go_to_all_but_the_starter():
    given = seated(*PEOPLE[:3], options=Options(opening_discards=True))
    [deal] = when(given, Deal(cards_in_play(3), starter=2))
    assert deal.piles == (cards("D6"), (), cards("D7"))
    assert deal.deck == cards_in_play(3)[23:]


@pytest.mark.parametrize(
    ("given", "deck"), [(OPEN, cards_in_play(4)), (seated(ANA, BEN), cards_in_play(2)[1:])]
)
def test_a_deal_needs_a_full_table_and_every_card(given, deck):
    with pytest.raises(refusals.InvalidSetup):
        when(given, Deal(deck, starter=1))
