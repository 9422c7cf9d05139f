"""The coach: a hint's time, whether its odds come true, and whether its reasons matter.

The seeds from 2000 and from 4000 are for these figures. Tune on others.
"""

import time
from collections import Counter
from itertools import count
from math import log
from random import Random
from statistics import fmean

import numpy as np

from arboretum_server import bots
from arboretum_server.api.handlers.reviews import reason_messages
from arboretum_server.bots import hard
from arboretum_server.bots.coach.candidates import advise
from arboretum_server.bots.coach.comparing import estimate, leads, why_better
from arboretum_server.bots.coach.reasons import Kind
from arboretum_server.bots.coach.stakes import species_in_play
from arboretum_server.bots.fast.loading import move_of
from arboretum_server.bots.reviews import judging
from arboretum_server.bots.search import Search
from arboretum_server.rules.sight import see
from tests.benchmarks.rows import Row
from tests.server.bots.coach.facts import check, rights_now
from tests.server.bots.positions import new_game, played, with_unseen_reshuffled
from tests.server.bots.test_review import turns_of
from tests.support.views import view_of

EVERY = 5
"""Of a game's actions. It shares no factor with a turn's four, so every step is timed."""
LEVELS = {
    "easy": bots.play_easy,
    "medium": bots.play_medium,
    "hard, thinking briefly": lambda view, chance: hard.choose(view, chance, iterations=1),
}
VAGUE = (
    *(Kind.NONE_FOUND, Kind.OUTWEIGHED, Kind.CLOSE_CALL, Kind.PLAYED_OUT),
    *(Kind.SPARE_DISCARD, Kind.IDLE_DRAW, Kind.DRAW_CAN_WAIT, Kind.USEFUL_UNSEEN),
)
"""These name no cause, or could be said of many moves, so they don't count as specific."""


def measure(options):
    yield hint_times(games=1 if options.quick else 6)
    yield from calibration(range(4000, 4009 if options.quick else 4063))
    found = []
    for seed in count(2000):
        found += mistakes_in(seed)
        if len(found) >= (6 if options.quick else 200):
            break
    yield from reasons(found)


def hint_times(games):
    """The two take turns on the same positions."""
    timed(hint, new_game(0, 2))
    moves, hints = [], []
    for seed in range(games):
        players = 2 + seed % 3
        history = list(played(new_game(seed, players), [bots.play_medium] * players))
        for game, _ in history[:-1][::EVERY]:
            moves.append(timed(bare_move, game))
            hints.append(timed(hint, game))
    assert [move for _, move in moves] == [move for _, move in hints]
    bare, whole = ([seconds for seconds, _ in each] for each in (moves, hints))
    detail = (
        f"CPU time of {len(whole)} hints, with the same moves: a mean of {fmean(whole):.3f} s "
        f"against {fmean(bare):.3f} s"
    )
    return Row("a hint's time against the hard bot's move", sum(whole) / sum(bare), 1.5, detail)


def timed(choose, game):
    start = time.process_time()
    move = choose(game)
    return time.process_time() - start, move


def bare_move(game):
    return bots.play_hard(see(game, game.turn.seat), Random(0))


def hint(game):
    found = advise(see(game, game.turn.seat), Random(0)).candidates
    view = view_of(game, game.turn.seat)
    for each in found:
        reason_messages(each.reasons, view)
    return found[0].actions


def calibration(seeds):
    """`leads` against the real hands, beside dealing the unseen cards evenly."""
    by_game = [(seed, forecasts(seed)) for seed in seeds]
    every = [each for _, found in by_game for each in found]
    gains = [brier(found, 1) - brier(found, 0) for _, found in by_game]
    detail = [
        f"{len(every)} chances in {len(gains)} games: {brier(every, 0):.4f} against "
        f"{brier(every, 1):.4f}; a game's gain is {fmean(gains):.4f}, with a standard error of "
        f"{np.std(gains, ddof=1) / len(gains) ** 0.5:.4f}",
        f"log loss: {log_loss(every, 0):.4f} against {log_loss(every, 1):.4f}",
    ]
    for at, name in enumerate(LEVELS):
        own = [each for seed, found in by_game if seed // 3 % 3 == at for each in found]
        detail.append(f"games of {name}: {brier(own, 0):.4f} against {brier(own, 1):.4f}")
    for tenth in range(10):
        groups = ([e for e in every if min(9, int(10 * e[way])) == tenth] for way in (0, 1))
        sides = [
            f"{len(group)} said {fmean(e[way] for e in group):.1%}, "
            f"true {fmean(e[2] for e in group):.1%}"
            for way, group in enumerate(groups)
            if group
        ]
        detail.append(f"from {10 * tenth}%: " + "; evenly, ".join(sides))
    ratio = brier(every, 0) / brier(every, 1)
    yield Row("the odds' Brier score against an even deal's", ratio, 1, "\n    ".join(detail))


def forecasts(seed):
    """For each species in some positions: the coach's chance, an even deal's, and the truth."""
    players, level, chance = 2 + seed % 3, [*LEVELS.values()][seed // 3 % 3], Random(seed)
    history = list(played(new_game(seed, players), [level] * players, seed))[:-1]
    found = []
    for game, _ in chance.sample(history, 8):
        seat = game.turn.seat
        even = np.mean(
            [rights_now(with_unseen_reshuffled(game, chance), seat) for _ in range(400)], 0
        )
        said = [lead.chance for lead in leads(see(game, seat), (), chance)]
        found += zip(said, even.tolist(), rights_now(game, seat), strict=True)
    return found


def brier(found, way):
    return fmean((each[way] - each[2]) ** 2 for each in found)


def log_loss(found, way):
    return fmean(-log(max(0.01, each[way] if each[2] else 1 - each[way])) for each in found)


def reasons(mistakes):
    """Every reason is also checked with the rules engine."""
    first, specific, by_rule, named = Counter(), 0, 0, Counter()
    for at, (game, mistake) in enumerate(mistakes):
        view, moves = mistake.view, (mistake.better, mistake.played)
        given = why_better(view, *moves, estimate(view, moves, Random(at)))
        for message in reason_messages(given, view_of(game, 1)):
            check(message, game, *moves)
        kinds = [each.kind for each in given if not each.against and each.kind not in VAGUE]
        specific += bool(kinds)
        by_rule += bool({*kinds} - {Kind.GETS_PLANTED, Kind.ENDS_IN_HAND})
        first[kinds[0].name if kinds else "no cause"] += 1
        species = next((each.species for each in given if each.species), None)
        named.update(way for way, most in differ_most(view, moves, at).items() if species in most)
    total = len(mistakes)
    kinds = ", ".join(f"{number} {kind}" for kind, number in first.most_common())
    detail = (
        f"{specific} of {total}, and {by_rule} without those that name a card from the playouts; "
        f"the first causes in the better move's favour were {kinds}"
    )
    yield Row(
        "mistakes with a specific reason, in percent", 100 * specific / total, 90, detail, True
    )
    detail = f"{named['lead']} of {total}; by the seat's own points alone, {named['own']}"
    what = "mistakes whose first species differs most when played out, in percent"
    yield Row(what, 100 * named["lead"] / total, 70, detail, at_least=True)


def differ_most(view, moves, seed):
    """On 300 new guesses. The lead is seat 1's points less the mean of its opponents'."""
    search, numbers = Search(view, Random(f"check {seed}")), [move_of(view, m) for m in moves]
    scored = np.mean([search.endings(numbers)["scored"] for _ in range(300)], 0)
    gaps = (scored[0] - scored[1])[: len(view.game.seats)]
    ways = {"lead": abs(gaps[0] - gaps[1:].mean(0)), "own": abs(gaps[0])}
    return {
        way: [s for at, s in enumerate(species_in_play(view.game)) if 0 < sizes[at] == sizes.max()]
        for way, sizes in ways.items()
    }


def mistakes_in(seed):
    """Those of `easy` or `medium` in seat 1, against its own kind, as the server's review finds."""
    players, level = 2 + seed % 3, (bots.play_easy, bots.play_medium)[seed % 2]
    history, chance = list(played(new_game(seed, players), [level] * players, seed)), Random(seed)
    judged = [each for turn in turns_of(1, history) for each in judging.judge_turn(turn, chance)]
    found = judging.mistakes([judging.recheck(each, chance) for each in judging.suspects(judged)])
    games = {game.turn: game for game, _ in history}
    return [(games[each.view.game.turn], each) for each in found]
