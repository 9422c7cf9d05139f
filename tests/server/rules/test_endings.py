import pytest

from arboretum_server.rules import refusals
from arboretum_server.rules.arboretum import Cell
from arboretum_server.rules.commands import Discard, Join, Leave, Play
from arboretum_server.rules.events import Cause, Created, Drew, Joined, Left, Planted, SeatFreed
from arboretum_server.rules.evolve import fold
from arboretum_server.rules.game import Step, Turn
from arboretum_server.rules.results import CancelCause, Cancellation, Ending, Result, no_result
from arboretum_server.rules.setup import Bot, Options, Setup
from tests.support.tables import ANA, BEN, CAM, card, cards, dealt, when

BOT = Bot("easy")
WAITING = [Created(Setup(ANA, (ANA, BEN, None), seed=b"seed")), Joined(2, BEN, b"b")]


def resigned(*seats):
    return [Left(seat, Cause.RESIGNED) for seat in seats]


def last_turn(*hands, **setup):
    """Seat 1 has the path O1 O2, and has only to discard W1."""
    given = dealt("O1 O2 W1 " + hands[0], *hands[1:], deck="", **setup)
    return [*given, Planted(1, card("O1"), Cell(0, 0)), Planted(1, card("O2"), Cell(1, 0))]


FINISH = Play(1, (Discard(card("W1")),))


def test_leaving_before_the_deal_frees_the_seat_for_anyone():
    events = when(WAITING, Leave(2))
    assert events == [SeatFreed(2, BEN)]
    assert when(WAITING + events, Join(CAM)) == [Joined(2, CAM, b"")]


def test_the_creators_leaving_before_the_deal_cancels_the_game():
    [ended] = when(WAITING, Leave(1))
    assert (ended.result, ended.seed) == (no_result(Cancellation(CancelCause.LEFT, (1,))), b"seed")
    with pytest.raises(refusals.GameOver):
        when([*WAITING, ended], Join(CAM))


def test_the_last_player_to_stay_wins_by_forfeit_and_all_is_revealed():
    left, ended = when(dealt("O1", "O2", deck="O3"), Leave(1, Cause.TIMED_OUT))
    assert left == Left(1, Cause.TIMED_OUT)
    assert ended.result == Result(Ending.FORFEITED, ranks=(2, 1))
    assert (ended.hands, ended.seed) == ((cards("O1"), cards("O2")), b"seed")


def test_a_bot_plays_a_left_seat_on_from_the_same_step():
    given = [*dealt("O1", "O2", "O3", deck="O4 O5"), Drew(1, card("O4"), None)]
    events = when(given, Leave(1))
    assert events == resigned(1)
    game = fold(given + events)
    assert game.waits_for_bot
    assert game.turn == Turn(1, 1, Step.SECOND_DRAW)
    with pytest.raises(refusals.AlreadyLeft):
        when(given + events, Leave(1))


def test_a_bot_that_was_dealt_in_counts_as_a_seat_not_left():
    given = dealt("O1", "O2", "O3", deck="O4", players=(ANA, BEN, BOT))
    assert when(given, Leave(2)) == resigned(2)


def test_when_no_person_remains_the_bots_share_first_place():
    given = dealt("O1", "O2", "O3", "O4", deck="O5", players=(ANA, BEN, BOT, BOT))
    _, ended = when(given + resigned(2), Leave(1))
    assert ended.result == Result(Ending.FORFEITED, ranks=(3, 4, 1, 1))


def test_leavers_rank_last_whatever_they_score_and_the_later_one_higher():
    _, ended = when(last_turn("O7", "M1", "M2", "M3") + resigned(1, 3), FINISH)
    assert ended.result.ending is Ending.SCORED
    assert [score.total for score in ended.result.scores] == [3, 0, 0, 0]
    assert ended.result.ranks == (4, 1, 3, 1)


def test_a_leavers_hand_still_counts_for_the_right_to_score():
    _, ended = when(last_turn("O3", "O7", "M2") + resigned(2), FINISH)
    assert ended.result.scores[0].total == 0


@pytest.mark.parametrize(("cancels", "may_score"), [(True, False), (False, True)])
def test_the_final_score_follows_the_games_option(cancels, may_score):
    _, ended = when(last_turn("M8", "M1", options=Options(one_cancels_eight=cancels)), FINISH)
    [maple] = [line for line in ended.result.scores[0].by_species if line.species == "M"]
    assert maple.may_score is may_score
