"""The arithmetic, with no store."""

import subprocess
import sys
from random import Random

from openskill.models import PlackettLuce

from arboretum_server.ratings import keys, skill, totals
from arboretum_server.ratings.outcomes import turn_length
from arboretum_server.ratings.stored_pb2 import Changes, Totals
from arboretum_server.ratings.tables import own_totals
from tests.server.ratings.support import entry, folded


def random_results(seed, many, private=0.0):
    chance = Random(seed)
    return [
        entry(
            f"g{n}",
            *chance.sample("abcdef", chance.randint(2, 4)),
            private=chance.random() < private,
        )
        for n in range(many)
    ]


def value(tables, account):
    return skill.value(tables.records[account].public.skill)


def test_ratings_are_openskills_on_our_scale():
    results, model = random_results(1, 200), PlackettLuce()
    theirs = {account: model.rating() for account in "abcdef"}
    for result in results:
        accounts = [part.account for part in result.outcome.parts]
        for account, [new] in zip(
            accounts, model.rate([[theirs[each]] for each in accounts]), strict=True
        ):
            theirs[account] = new
    tables = folded(results)
    for account, rating in theirs.items():
        assert value(tables, account) == round(1500 + 30 * (rating.mu - 25))


def test_the_digits_do_not_move_with_a_new_openskill():
    """If they do, `check` would report every stored rating."""
    results = [entry("1", *"ab"), entry("2", *"cab"), entry("3", *"bdca", left="ca")]
    results[1].outcome.parts[1].rank = 1
    records = folded(results).records
    assert {who: (r.public.skill.mu, r.public.skill.sigma) for who, r in records.items()} == {
        "a": (23964159, 7710695),
        "b": (23992297, 7905856),
        "c": (21876551, 7950046),
        "d": (26685026, 8173022),
    }


def test_whoever_leaves_loses_rating_even_ahead_of_stronger_leavers():
    history = [entry(f"g{n}", strong, "weak") for n, strong in enumerate("abc" * 10)]
    last = entry("last", "a", "weak", "b", "c", left=("weak", "b", "c"))
    before, after = folded(history), folded([*history, last])
    for account in ("weak", "b", "c"):
        assert after.records[account].public.skill.mu < before.records[account].public.skill.mu
    assert value(after, "a") > value(before, "a")


def test_private_games_leave_no_trace_in_what_others_see():
    for seed in range(5):
        results = random_results(seed, 120, private=0.3)
        with_all = folded(results)
        public = folded(each for each in results if not each.outcome.private)
        for account, record in with_all.records.items():
            assert record.public == public.records[account].public
            assert with_all.value(keys.ranks, account) == public.value(keys.ranks, account)
        for game_id in public.fields(keys.changes):
            both = [Changes.FromString(t.value(keys.changes, game_id)) for t in (with_all, public)]
            assert both[0].public == both[1].public

        def open_to_a(outcome):
            return not outcome.private or "a" in [part.account for part in outcome.parts]

        known = folded(each for each in results if open_to_a(each.outcome))
        assert own_totals(with_all.records["a"]) == own_totals(known.records["a"])


def test_a_record_stops_growing_and_its_chart_spans_every_game():
    tables, sizes = folded([]), {}
    for n in range(1, 1_001):
        tables.add(entry(f"g{n:04}", *("ab" if n % 3 else "ba"), time=n))
        games = [point.skill.games for point in totals.chart(tables.records["a"].public)]
        assert min(n, 50) <= len(games) <= 100
        assert (games[0] <= 1 + n / 50, games[-1], games) == (True, n, sorted(set(games)))
        sizes[n] = len(tables.value(keys.records, "a"))
    assert max(sizes.values()) < 1.2 * sizes[100]


def test_the_usual_turn_is_the_median():
    assert totals.usual_turn(Totals()) == 0
    assert totals.usual_turn(Totals(turns=[1, 0, 0, 0, 2, *[0] * 60, 2])) == turn_length(4) == 2000


def test_a_server_starts_without_openskill():
    code = "import sys, arboretum_server.serving; sys.exit('openskill' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0
