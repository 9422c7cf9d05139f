"""The coach: a hint's time beside the release's, and how many mistakes get a specific reason."""

import json
import os
import subprocess
import sys
import tempfile
from collections import Counter
from contextlib import contextmanager
from pathlib import Path
from random import Random
from statistics import fmean, median

from arboretum_server import bots
from arboretum_server.api.handlers.reviews import reason_messages
from arboretum_server.bots.coach.comparing import why_better
from arboretum_server.bots.reviews import judging
from arboretum_server.rules.sight import see
from tests.benchmarks.rows import Row
from tests.server.bots.coach.facts import check
from tests.server.bots.positions import new_game, played, with_unseen_reshuffled
from tests.server.bots.test_review import turns_of
from tests.support.views import view_of

ROOT = Path(__file__).parents[2]


def measure(options):
    yield hint_times(games=1 if options.quick else 6)
    yield specific_reasons(games=3 if options.quick else 18)


def hint_times(games):
    """The two take turns, a game at a time, on the same positions."""
    old, new = [], []
    with tempfile.TemporaryDirectory() as folder:
        subprocess.run([ROOT / "tools/released-source", folder], check=True)
        with timer(Path(folder), "release") as release, timer(ROOT, "today") as today:
            for seed in range(games):
                old += release(seed, 2 + seed % 3)
                new += today(seed, 2 + seed % 3)
    assert [move for _, move in old] == [move for _, move in new]
    before, now = ([seconds for seconds, _ in timed] for timed in (old, new))
    ratios = [b / a for a, b in zip(before, now, strict=True)]
    detail = (
        f"CPU time of {len(now)} hints, with the same moves: a mean of {fmean(now):.3f} s against "
        f"{fmean(before):.3f} s; the median ratio is {median(ratios):.2f}, "
        f"{sum(ratio > 1.5 for ratio in ratios)} are over 1.5, "
        f"and the most added is {max(b - a for a, b in zip(before, now, strict=True)):.3f} s"
    )
    return Row("a hint's time against the release's", sum(now) / sum(before), 1.5, detail)


@contextmanager
def timer(tree, which):
    path = os.pathsep.join(str(tree / part) for part in ("", "protos", "server", "client"))
    command = [sys.executable, "-P", Path(__file__).with_name("hint_timer.py"), which]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen(command, env=os.environ | {"PYTHONPATH": path}, **pipes) as process:

        def time_game(seed, players):
            print(json.dumps([seed, players]), file=process.stdin, flush=True)
            return json.loads(process.stdout.readline())

        yield time_game


def specific_reasons(games):
    """Every reason is also checked with the rules engine, and with the unseen cards reshuffled."""
    first = Counter()
    for seed in range(games):
        for game, mistake in mistakes_in(seed):
            moves = mistake.better, mistake.played
            reasons = why_better(mistake.view, *moves)
            for message in reason_messages(reasons, view_of(game, 1)):
                check(message, game, *moves)
            twin = with_unseen_reshuffled(game, Random(seed))
            assert why_better(see(twin, 1), *moves) == reasons
            first[reasons[0].kind.name] += 1
    specific = first.total() - first["NONE_FOUND"]
    kinds = ", ".join(f"{count} {kind}" for kind, count in first.most_common())
    detail = f"{specific} of {first.total()} in {games} reviews; the first reasons were {kinds}"
    share = 100 * specific / first.total()
    return Row("mistakes with a specific reason, in percent", share, 90, detail, at_least=True)


def mistakes_in(seed):
    """Those of `easy` or `medium` in seat 1, against its own kind, as the server's review finds."""
    players, level = 2 + seed % 3, (bots.play_easy, bots.play_medium)[seed % 2]
    history, chance = list(played(new_game(seed, players), [level] * players, seed)), Random(seed)
    judged = [each for turn in turns_of(1, history) for each in judging.judge_turn(turn, chance)]
    found = judging.mistakes([judging.recheck(each, chance) for each in judging.suspects(judged)])
    games = {game.turn: game for game, _ in history}
    return [(games[each.view.game.turn], each) for each in found]
