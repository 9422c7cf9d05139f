"""Which of openskill's models rates a simulated season best, and how far a rating can be pumped.

It needs no server. A model qualifies if, among newcomers, a better place always gains more. Of
those, the one to use is that whose ratings foretell the games best.
"""

import math
from collections import defaultdict
from itertools import combinations, product
from random import Random
from statistics import fmean, pstdev

from openskill import models

from arboretum_server.ratings import skill
from arboretum_server.ratings.tables import Tables
from tests.benchmarks.rows import Row
from tests.server.ratings.support import entry, folded, rankings

SEEDS = range(1, 11)
CLUBS = {"60 players, 30 rounds": (60, 30), "6 players, 150 rounds": (6, 150)}
MODELS = ("PlackettLuce", "BradleyTerryFull", "BradleyTerryPart", "ThurstoneMostellerFull")
_SPREAD, _TIE = 200, 20
"""In Elo points: the deviation of strengths, and how close two performances are to be a tie."""


class Library:
    def __init__(self, name):
        self._model = getattr(models, name)()
        self._ratings = defaultdict(self._model.rating)

    def add(self, ranks):
        after = self._model.rate([[self._ratings[who]] for who in ranks], [*ranks.values()])
        self._ratings.update({who: new for who, [new] in zip(ranks, after, strict=True)})

    def value(self, who):
        return 1500 + 30 * (self._ratings[who].mu - 25)


class Ours:
    def __init__(self, _):
        self._tables = Tables()

    def add(self, ranks):
        self._tables.add(entry("game", *ranks, ranks=ranks.values()))

    def value(self, who):
        return skill.value(skill.or_newcomer(self._tables.records[who].public.skill))


def measure(options):
    seeds = SEEDS[:2] if options.quick else SEEDS
    raters = {**dict.fromkeys(MODELS, Library), "the server": Ours}
    for name, rater in raters.items():
        target = 0 if rater is Ours else None
        yield (
            f"{name}: results that reward a place wrongly",
            _unfair(rater, name),
            target,
            f"of {len(rankings())}",
        )
    for club, size in CLUBS.items():
        seasons = [_season(Random(seed), *size) for seed in seeds]
        for name, rater in raters.items():
            figures = zip(*(_judge(rater(name), *season) for season in seasons), strict=True)
            brier, order, error = map(fmean, figures)
            detail = f"{order:.1%} of pairs in their true order; ratings are {error:.0f} points off"
            yield Row(f"{club}, {name}: Brier score, in hundredths", 100 * brier, None, detail)
    yield from _pumping()


def _season(chance, players, rounds):
    """Gumbel noise gives any two players Elo's odds, and is what Plackett-Luce assumes."""
    strengths, games = {f"p{n}": chance.gauss(0, _SPREAD) for n in range(players)}, []
    for _ in range(rounds):
        waiting = chance.sample(list(strengths), players)
        while len(waiting) > 1:
            table = [waiting.pop() for _ in range(min(chance.randint(2, 4), len(waiting)))]
            form = {who: strengths[who] - 400 * math.log10(chance.expovariate(1)) for who in table}
            games.append({a: 1 + sum(form[b] > form[a] + _TIE for b in table) for a in table})
    return strengths, games


def _judge(rater, strengths, games):
    """Each game is foretold, pair by pair and at Elo's odds, before it is rated."""
    misses = []
    for ranks in games:
        for a, b in combinations(ranks, 2):
            expected = 1 / (1 + 10 ** ((rater.value(b) - rater.value(a)) / 400))
            misses.append((expected - (ranks[a] < ranks[b]) - (ranks[a] == ranks[b]) / 2) ** 2)
        rater.add(ranks)
    pairs = combinations(sorted(strengths, key=strengths.get), 2)
    order = fmean(rater.value(weaker) < rater.value(stronger) for weaker, stronger in pairs)
    return fmean(misses), order, pstdev(rater.value(who) - its for who, its in strengths.items())


def _unfair(rater, name):
    def is_unfair(ranks):
        table = rater(name)
        table.add(by_player := dict(zip("abcd", ranks, strict=False)))
        return any(
            (by_player[a] < by_player[b]) != (table.value(a) > table.value(b) + 0.5)
            for a, b in product(by_player, repeat=2)
        )

    return sum(map(is_unfair, rankings()))


def _pumping():
    for accounts, turns in ((30, 0), (1, 4), (5, 4), (30, 4)):
        losers = [f"loser{n % accounts}" for n in range(30)]
        tables = folded(entry("game", "a", who, left=[who], turns=turns) for who in losers)
        after = skill.or_newcomer(tables.records["a"].public.skill)
        what = f"a rating after 30 resignations at {turns} turns, by accounts numbering {accounts}"
        yield what, skill.value(after), None, f"provisional: {skill.is_provisional(after)}"
