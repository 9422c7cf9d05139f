from random import Random

import pytest

from arboretum_server.bots.reviews.reading import decisions_of
from arboretum_server.bots.reviews.reconciling import reconcile
from arboretum_server.bots.reviews.trying import Verdict, on_the_reviews_scale, verdict_on
from arboretum_server.store.stored_pb2 import Action, Review

DECK, PILE, DISCARD = Action(draw=0), Action(draw=2), Action(discard=1)


def judged(revision, played, chance, cost=0.0):
    moves = {"played": [played], "better": [Action(draw=1)]}
    return Review.Judgement(revision=revision, chance=chance, cost=cost, error=0.005, **moves)


def review(*judgements, rechecked=()):
    stored = Review(turns=[Review.Turn(number=1, judgements=judgements)], rechecked=rechecked)
    reconcile(stored)
    return stored


def chances(stored):
    return [(round(d.chance, 3), round(d.better_chance, 3)) for d in decisions_of(stored)]


def test_the_second_look_at_a_decision_replaces_the_first():
    first, second = judged(5, DISCARD, 0.31, 0.2), judged(5, DISCARD, 0.28, 0.17)
    stored = review(first, rechecked=[second])
    assert (chances(stored), stored.turns[0].judgements) == ([(0.28, 0.45)], [second])


def test_a_draw_from_a_pile_is_worth_what_can_follow_and_one_from_the_deck_is_a_gamble():
    stored = review(judged(3, DECK, 0.7), judged(4, PILE, 0.99), judged(5, DISCARD, 0, 1))
    assert chances(stored) == [(0.7, 0.7), (1, 1), (0, 1)]


def test_a_draw_that_still_allowed_a_certain_win_was_no_mistake():
    draw = judged(4, PILE, 0.8, 0.2)
    stored = review(draw, judged(5, DISCARD, 1), rechecked=[draw])
    assert (stored.rechecked[0].cost, decisions_of(stored)[0].better) == (0, ())


def test_whatever_is_stored_the_chances_fit_together():
    chance = Random(0)
    for _ in range(500):
        pairs = [sorted((chance.random(), chance.random())) for _ in range(3)]
        moves = zip((PILE, PILE, DISCARD), pairs, strict=True)
        found = decisions_of(
            review(
                *(judged(n, move, low, high - low) for n, (move, (low, high)) in enumerate(moves))
            )
        )
        assert [d.chance for d in found[:2]] == [d.better_chance for d in found[1:]]
        assert all(0 <= d.chance <= d.better_chance < 1 for d in found)
        assert all(d.cost >= 0.04 if d.better else d.cost == 0 for d in found)


@pytest.mark.parametrize(
    ("tried", "shown", "verdict"),
    [
        (0.53, 0.51, Verdict.BEST),
        (0.45, 0.43, Verdict.BETTER),
        (0.34, 0.31, Verdict.SAME),
        (0.01, 0, Verdict.WORSE),
    ],
)
def test_a_tried_move_is_placed_among_the_chances_that_the_review_shows(tried, shown, verdict):
    [decision] = decisions_of(review(judged(5, DISCARD, 0.3, 0.2)))
    placed = on_the_reviews_scale(tried, [0.33, 0.52], [0.3, 0.5])
    assert (placed, verdict_on(placed, decision)) == (pytest.approx(shown), verdict)
