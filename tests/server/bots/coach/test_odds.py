from random import Random

import pytest

from arboretum_server import bots
from arboretum_server.bots.coach.comparing import leads
from arboretum_server.bots.coach.stakes import species_in_play
from arboretum_server.rules.scoring import score
from arboretum_server.rules.sight import see
from tests.server.bots.coach.facts import rights_now
from tests.server.bots.positions import after, at_random, new_game, played, with_unseen_reshuffled


def history(seed):
    players = 2 + seed % 3
    return [g for g, _ in played(new_game(seed, players), [bots.play_medium] * players, seed)][:-1]


def chances(game, move=()):
    return [each.chance for each in leads(see(game, game.turn.seat), move, Random(0))]


@pytest.mark.parametrize("seed", range(3))
def test_the_odds_rest_on_no_unseen_card_and_a_certainty_holds_however_those_lie(seed):
    certain, chance = 0, Random(seed)
    for game in history(seed)[::7]:
        seat, twins = game.turn.seat, [with_unseen_reshuffled(game, chance) for _ in range(10)]
        move = at_random(see(game, seat), chance)
        said = chances(game, move)
        assert chances(twins[0], move) == said
        for twin in twins:
            for each, right in zip(said, rights_now(after(twin, move), seat), strict=True):
                assert each == right or 0.01 <= each <= 0.99
                certain += each == right
    assert certain


def test_with_two_players_and_an_empty_deck_the_odds_are_the_rules():
    game = history(0)[-2]
    hands, cancels = [seat.hand for seat in game.seats], game.setup.options.one_cancels_eight
    scores = score(hands, [(), ()], species_in_play(game), one_cancels_eight=cancels)
    rights = [line.may_score for line in scores[game.turn.seat - 1].by_species]
    assert chances(game) == rights == rights_now(game, game.turn.seat)


def test_the_odds_are_nearer_the_real_hands_than_an_even_deal():
    ours = even = 0
    for seed in range(6):
        for game in history(seed)[20::9]:
            seat, chance = game.turn.seat, Random(seed)
            deals = [rights_now(with_unseen_reshuffled(game, chance), seat) for _ in range(60)]
            for at, (said, right) in enumerate(
                zip(chances(game), rights_now(game, seat), strict=True)
            ):
                ours += (said - right) ** 2
                even += (sum(deal[at] for deal in deals) / len(deals) - right) ** 2
    assert ours < 0.9 * even
