from functools import cache
from random import Random

import pytest

from arboretum.v1 import reasons_pb2 as pb
from arboretum.v1.reasons_pb2 import ReasonKind
from arboretum_server import bots
from arboretum_server.api.handlers.reviews import reason_messages
from arboretum_server.bots.coach.candidates import advise
from arboretum_server.bots.coach.comparing import Comparison, estimate, why_better, why_good
from arboretum_server.bots.coach.reasons import Kind
from arboretum_server.bots.reviews.explanations import Explanation, decode, encode
from arboretum_server.rules.arboretum import Cell
from arboretum_server.rules.commands import Discard, Draw, Plant
from arboretum_server.rules.game import Step
from arboretum_server.rules.sight import see
from tests.server.bots.coach.facts import check
from tests.server.bots.positions import (
    at_random,
    new_game,
    played,
    position,
    with_unseen_reshuffled,
)
from tests.support.tables import card, trees
from tests.support.views import view_of

GAMES = 18


@cache
def positions(seed):
    """A few from each part of a game, and more from its end, where the deck's size matters."""
    players = 2 + seed % 3
    games = [g for g, _ in played(new_game(seed, players), [bots.play_medium] * players, seed)][:-1]
    return Random(seed).sample(games[:-16], 10) + Random(seed).sample(games[-16:], 6)


def explained(game, move, other, turns=600):
    view = see(game, game.turn.seat)
    return why_better(view, move, other, estimate(view, (move, other), Random(0), turns))


def worded(game, reasons):
    return reason_messages(reasons, view_of(game, game.turn.seat))


def texts(game, reasons):
    return [each.text for each in worded(game, reasons)]


def two_moves(game, chance):
    view = see(game, game.turn.seat)
    return chance.sample([bots.play_medium(view, chance), at_random(view, chance)], 2)


@pytest.mark.slow
def test_every_reason_holds_in_the_real_game_and_is_stored_whole():
    kinds = set()
    for seed in range(GAMES):
        for at, game in enumerate(positions(seed)):
            view, (move, other) = see(game, game.turn.seat), two_moves(game, Random(at))
            reasons = why_better(view, move, other) + why_good(view, move)
            if at % 3 == 0 and move != other:
                reasons += explained(game, move, other)
            for reason in worded(game, reasons):
                check(reason, game, move, other)
                kinds.add(reason.kind)
            assert decode(encode(1, Explanation(reasons, ()))).reasons == reasons
    assert set(ReasonKind.values()) - kinds <= {0, *TESTED_BELOW}


TESTED_BELOW = (
    pb.REASON_KIND_HASTENS_END,
    pb.REASON_KIND_TIED_SUM,
    pb.REASON_KIND_WINS_TIE_BREAK,
    pb.REASON_KIND_LOSES_TIE_BREAK,
    pb.REASON_KIND_CLOSE_CALL,
)


@pytest.mark.slow
def test_reshuffling_the_unseen_cards_changes_no_word():
    changed = 0
    for seed in range(6):
        for at, game in enumerate(positions(seed)[::4]):
            moves, twin = two_moves(game, Random(at)), with_unseen_reshuffled(game, Random(at))
            said = [worded(each, explained(each, *moves, turns=100)) for each in (game, twin)]
            assert said[0] == said[1]
            changed += game.seats != twin.seats
    assert changed > 18


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(3))
def test_a_hint_is_hards_move_and_the_next_best_and_never_argues_against_that_silently(seed):
    for game in positions(seed)[::3]:
        seat = game.turn.seat
        found = advise(see(game, seat), Random(1)).candidates
        moves, chances = [each.actions for each in found], [each.chance for each in found]
        assert moves[0] == bots.play_hard(see(game, seat), Random(1))
        assert len(set(moves)) == len(moves)
        assert len(moves) == 3 or game.turn.step in (Step.FIRST_DRAW, Step.SECOND_DRAW)
        assert [1, *chances, 0] == sorted([1, *chances, 0], reverse=True)
        assert [each.rival for each in found] == ([2, 1, 1][: len(found)] if found[1:] else [0])
        for at, (move, _, reasons, rival) in enumerate(found):
            for reason in worded(game, reasons):
                check(reason, game, move, moves[rival - 1])
            points = [each.points for each in reasons if each.points]
            assert points == sorted(points, reverse=True)
            said_so = reasons[-1].kind in (Kind.OUTWEIGHED, Kind.CLOSE_CALL)
            assert reasons[0].against == bool(at) or said_so


def move(plant, x, y, discard):
    return Plant(card(plant), Cell(x, y)), Discard(card(discard))


def oaks_against_maples():
    mine = "O7 O6 C2 C3 D2 D3 J2 J3 M8", trees("O1 O2 O3 O4")
    return position(mine, ("O5 M7 M6 M5 W2 W3 W4", trees("M2 M3 M4")), deck="W5 W6 W7 W8")


@pytest.mark.parametrize(
    ("better", "other", "text"),
    [
        (
            move("C2", 0, 1, "J2"),
            move("C2", 0, 1, "O7"),
            "Keeping O7 in hand makes sure of the right to score your Oak path, worth 9: "
            "you then hold 13, and nobody can gather more.",
        ),
        (
            move("C2", 0, 1, "J2"),
            move("C2", 0, 1, "M8"),
            "Discarding M8 would hand it to ben, who could plant it for a Maple path "
            "worth 10 (M2 M3 M4 M8), up from 3.",
        ),
        (
            move("O6", 4, 0, "J2"),
            move("O6", 0, 1, "J2"),
            "Planting O6 right of O4 makes an Oak path worth 11 (O1 O2 O3 O4 O6), up from 9.",
        ),
    ],
)
def test_without_estimates_the_first_reason_is_the_one_that_a_player_would_give(
    better, other, text
):
    game = oaks_against_maples()
    assert texts(game, why_better(see(game, 1), better, other))[0].lower() == text.lower()


def test_where_two_moves_dont_differ_no_reason_is_made_up():
    game = position(("O7 O6 C2 C3 D2 D3 J2 J3 J4", trees("O1")), ("M7 M6 M5 W2 W3 W4 W5", ()))
    [reason] = why_better(see(game, 1), move("C2", 0, 1, "J2"), move("C2", 0, -1, "J2"))
    assert (reason.estimate, reason.kind) == (True, Kind.NONE_FOUND)


def test_a_plan_that_plants_every_oak_says_what_that_does_to_the_right_to_score():
    mine = "O3 O5 O8 C2 C3 D2 D3 J2 J3", trees("O1")
    deck = "W1 W5 W6 W7 W8 C5 C6 C7 D5 D6 D7 J5"
    game = position(mine, ("O4 M7 M6 M5 W2 W3 W4", trees("M2")), deck=deck)
    view, planting = see(game, 1), move("O3", 1, 0, "J2")
    [text] = texts(game, why_good(view, planting, estimate(view, [planting], Random(0), 0)))
    assert text.endswith(
        "(O1 O3 O5 O8), once you plant O5 and O8. That would leave you no Oak in hand to claim the "
        "right to score. With those planted, your chance of the right to score it is 0%."
    )


def test_a_reason_about_the_right_to_score_gives_every_opponents_likely_sum():
    found = [
        reason
        for at, game in enumerate(positions(2)[:10])
        for reason in worded(game, explained(game, *two_moves(game, Random(at)), turns=0))
        if reason.holdings and not reason.certain
    ]
    assert any(
        each.likely_sum > reason.known_sum == 0 for reason in found for each in reason.holdings
    )
    for reason in found:
        assert sum(f"{name} " in reason.text.lower() for name in ("ana", "ben", "cam", "dee")) == 3
        assert "known to hold" not in reason.text


def test_praise_for_the_move_that_is_ranked_lower_says_that_it_is():
    game = oaks_against_maples()
    view, good, bad = see(game, 1), move("O6", 4, 0, "J2"), move("O6", 0, 1, "J2")
    comparison = Comparison(view, good, bad, None)
    assert [each.kind for each in comparison.reasons(0.1)] == [Kind.MAKES_PATH]
    assert texts(game, comparison.reasons(-0.1))[1:] == [
        "All in all, the other move still has the better chance of winning."
    ]
    assert comparison.reasons(-0.005)[-1].kind is Kind.CLOSE_CALL
    [text] = texts(game, Comparison(view, bad, good, None).reasons(-0.1))
    assert text.startswith("For the other move: Planting O6 right of O4 makes")


def test_bringing_the_end_nearer_says_what_that_is_good_for():
    game, _ = list(played(new_game(1002, 2), [bots.play_medium] * 2, 1002))[-5]
    [reason] = [e for e in worded(game, explained(game, (Draw(),), (Draw(1),))) if not e.species]
    check(reason, game, (Draw(),), (Draw(1),))
    assert reason.text.lower().endswith(
        "brings the end nearer. ana loses more time to plant than you do: "
        "on average their further turns come to 0, not 1."
    )
    bare = why_better(see(game, 2), (Draw(),), (Draw(1),))
    assert Kind.HASTENS_END not in [each.kind for each in bare]


def test_a_win_that_rests_on_a_tied_sum_and_the_tie_break_says_both():
    mine = "O6 C2 C3 C4 C5 D2 D3 J2 J3", trees("O3 O4 C6")
    game = position(mine, ("O1 O5 M7 M6 W2 W3 W4", trees("M2 M3")))
    winning, losing = move("J2", 0, 1, "J3"), move("J2", 0, 1, "O6")
    reasons = worded(game, explained(game, winning, losing))
    assert [each.text.lower() for each in reasons[-2:]] == [
        "you and ben both hold 6 in oak. a tied sum gives both the right to score, "
        "so your path worth 2 counts.",
        "after this move the points end level, and you win the tie-break: "
        "your arboretum has more species.",
    ]
    for reason in reasons:
        check(reason, game, winning, losing)


def test_a_move_that_loses_the_tie_break_is_told_so():
    mine = "O6 O7 O8 C2 C3 D2 D3 J2 J3", trees("O3 O4")
    game = position(mine, ("M8 M7 M6 W2 W3 W4 W5", trees("M2 M3 W1")))
    winning, losing = move("O6", 2, 0, "J3"), move("O6", 0, 1, "J3")
    last = worded(game, explained(game, winning, losing))[-1]
    assert last.text.startswith("After the other move the points end level, and you lose")
    check(last, game, winning, losing)
