"""Which moves a takeback undoes, and who must agree."""

import pytest

from arboretum_server.rules.arboretum import Cell
from arboretum_server.rules.clocks import left_at
from arboretum_server.rules.commands import Discard, Draw, Leave, Plant, Play, TakeBack
from arboretum_server.rules.decide import decide
from arboretum_server.rules.evolve import fold
from arboretum_server.rules.game import Step, Turn
from arboretum_server.rules.pauses import Pauses, Span
from arboretum_server.rules.refusals import GameOver, NoTakeback
from arboretum_server.rules.setup import Bot, Clock
from arboretum_server.rules.sight import see
from arboretum_server.rules.taking_back import MOST_REQUESTS, may_ask
from arboretum_server.rules.timer import start_timer
from tests.support.refusals import refusing
from tests.support.tables import ANA, BEN, CAM, card, cards, dealt

HANDS = "O1 O2 O3", "M1 M2 M3", "J1 J2 J3"
DECK, PILE = Draw(), Draw(2)
ENDING = Plant(card("O1"), Cell(0, 0)), Discard(card("O2"))


def table(*players, deck="W1 W2 W3 W4 W5 W6", takebacks=True):
    players = players or (ANA, BEN)
    piles = ["", "C1 C2", ""][: len(players)]
    hands = HANDS[: len(players)]
    return fold(dealt(*hands, deck=deck, piles=piles, players=players, takebacks=takebacks))


def after(game, *commands):
    for command in commands:
        game = fold(decide(game, command), game)
    return game


def turn(*draws):
    return Play(1, (*(draws or (DECK, DECK)), *ENDING))


@pytest.mark.parametrize(
    ("draws", "step", "known", "pile"),
    [
        ((DECK, DECK), Step.PLANT, "O1 O2", "C1 C2"),
        ((PILE, DECK), Step.PLANT, "C2 O1 O2", "C1"),
        ((DECK, PILE), Step.SECOND_DRAW, "O1 O2", "C1 C2"),
        ((PILE, PILE), Step.FIRST_DRAW, "O1 O2", "C1 C2"),
    ],
)
def test_a_turn_goes_back_to_its_last_draw_from_the_deck(draws, step, known, pile):
    played = after(table(), turn(*draws))
    game = after(played, TakeBack(1), TakeBack(2))
    assert (game.turn, game.deck) == (Turn(1, 1, step), played.deck)
    assert (game.seat(1).arboretum, game.seat(1).pile, game.seat(2).pile) == ((), (), cards(pile))
    assert {c for c in see(game, 2).game.seat(1).hand if c.value} == set(cards(known))


def test_a_draw_from_a_pile_can_be_taken_back_in_mid_turn():
    start = table()
    game = after(start, Play(1, (PILE,)), TakeBack(1), TakeBack(2))
    assert (game.seats, game.turn) == (start.seats, start.turn)


def test_everyone_who_still_plays_must_agree():
    asked = after(table(ANA, BEN, CAM), turn(), TakeBack(1), TakeBack(2))
    assert asked.takeback_awaits == [3]
    assert decide(asked, TakeBack(1)) == decide(asked, TakeBack(2)) == []
    assert after(asked, TakeBack(3)).turn.seat == 1
    assert after(asked, Leave(3), TakeBack(1), TakeBack(2)).turn.seat == 1
    assert after(table(ANA, BEN, Bot("easy")), turn(), TakeBack(1), TakeBack(2)).turn.seat == 1
    assert after(table(ANA, ANA), turn(), TakeBack(2)).turn.seat == 1


@pytest.mark.parametrize(
    "command", [TakeBack(1, False), TakeBack(3, False), Play(2, (DECK,)), Leave(3)]
)
def test_a_request_ends_with_a_no_a_move_or_a_leaving(command):
    game = after(table(ANA, BEN, CAM), turn(), TakeBack(1), command)
    assert (game.takeback, game.turn.seat) == ((), 2)


@pytest.mark.parametrize(
    ("game", "seat", "why"),
    [
        (after(table(takebacks=False), turn()), 1, "has no takebacks"),
        (after(table(), Play(1, (PILE, DECK))), 1, "no move to take back"),
        (after(table(), turn()), 2, "no move to take back"),
        (after(table(), turn(), Play(2, (PILE,))), 1, "no move to take back"),
        (after(table(), turn(), Play(2, (PILE,)), TakeBack(2), TakeBack(1)), 1, "no move"),
        (after(table(ANA, Bot("easy"), CAM), turn()), 1, "A bot plays after you"),
        (after(table(ANA, BEN, CAM), turn(), Leave(2)), 1, "A bot plays after you"),
        (after(table(deck="W1"), Play(1, (DECK, PILE))), 1, "last turn"),
        (after(table(), turn(), *[TakeBack(1), TakeBack(2, False)] * MOST_REQUESTS), 1, "5 times"),
    ],
)
def test_what_can_not_be_asked(game, seat, why):
    assert not may_ask(game, seat)
    with refusing(NoTakeback, why):
        decide(game, TakeBack(seat))


def test_a_finished_game_stays_finished():
    with pytest.raises(GameOver):
        after(table(deck="W1 W2"), turn(), TakeBack(1))


@pytest.mark.parametrize(
    ("pauses", "left"),
    [
        (Pauses(), 60),
        (Pauses([Span(10, 30)], [Span(20, 35)]), 85),
        (Pauses([Span(30, 500)]), 70),
        (Pauses([Span(50, 500)]), 60),
    ],
)
def test_the_time_left_counts_only_the_pauses_that_had_passed(pauses, left):
    assert left_at(start_timer(1, Clock(100), 0), pauses, 40) == left
