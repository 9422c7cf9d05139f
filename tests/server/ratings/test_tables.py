"""The arithmetic, with no store."""

import subprocess
import sys
from itertools import product
from random import Random

import pytest
from openskill.models import BradleyTerryPart

from arboretum_server.ratings import keys, skill, totals
from arboretum_server.ratings.outcomes import turn_length
from arboretum_server.ratings.stored_pb2 import Changes, Skill, Totals
from arboretum_server.ratings.tables import own_totals
from tests.server.ratings.support import entry, folded, rankings


def random_results(seed, many, private=0.0, leavers=0):
    chance = Random(seed)
    return [
        entry(
            f"g{n}",
            *chance.sample("abcdef", chance.randint(2, 4)),
            private=chance.random() < private,
            left=chance.sample("abcdef", leavers),
            turns=chance.randint(0, 7),
        )
        for n in range(many)
    ]


def value(tables, account):
    return skill.value(tables.records[account].public.skill)


def test_ratings_are_openskills_on_our_scale(monkeypatch):
    monkeypatch.setattr(skill, "MOST_FROM_ONE", 10_000)
    results, model = random_results(1, 200), BradleyTerryPart()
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
        "a": (25671230, 7601921),
        "b": (23236782, 7606872),
        "c": (23624910, 7808194),
        "d": (25893108, 8053852),
    }


def last_change(tables, account):
    return tables.records[account].public.latest[-1]


def needs(tables, account):
    its = tables.records[account].public.skill
    return skill.games_needed(its), skill.opponents_needed(its), skill.is_provisional(its)


def test_four_newcomers_of_whom_two_share_the_win():
    tables = folded([entry("1", *"abcd", ranks=[1, 1, 3, 4])])
    assert [value(tables, who) - 1500 for who in "abcd"] == [53, 53, -26, -79]


def test_among_equal_ratings_a_better_place_gains_more_and_an_equal_one_the_same():
    """Some of the table have the same rating, and the rest have any."""
    chance = Random(1)

    def any_skill():
        return Skill(
            mu=chance.randint(10**7, 4 * 10**7), sigma=chance.randint(10**6, 8 * 10**6), games=1
        )

    for ranks, equals in product(rankings(), (2, 3, 4)):
        tables, shared, accounts = folded([]), any_skill(), "abcd"[: len(ranks)]
        for at, who in enumerate(accounts):
            tables.records[who].public.skill.CopyFrom(shared if at < equals else any_skill())
        tables.add(entry("1", *accounts, ranks=ranks))
        after = [tables.records[who].public.skill.mu for who in accounts[:equals]]
        for (rank, mu), (other_rank, other_mu) in product(
            zip(ranks, after, strict=False), repeat=2
        ):
            assert (rank < other_rank) == (mu > other_mu), ranks


@pytest.mark.parametrize("turns", range(4))
def test_games_that_were_hardly_played_raise_and_establish_nobody(turns):
    tables = folded(entry(who, "a", who, left=[who], turns=turns) for who in map(str, range(30)))
    assert (value(tables, "a"), needs(tables, "a")) == (1500, (10, 5, True))
    assert (value(tables, "0"), needs(tables, "0")) == (1421, (10, 5, True))
    assert skill.deviation(tables.records["a"].public.skill) == 250
    assert last_change(tables, "a").left_early == [2]


@pytest.mark.parametrize("stayers", ["ab", "abc"])
def test_an_early_leaver_changes_nothing_for_those_who_play_on(stayers):
    history = random_results(2, 12)
    with_d = folded([*history, entry("last", *stayers, "d", left="d", turns=3)])
    without = folded([*history, entry("last", *stayers)])
    for who in stayers:
        assert with_d.records[who].public.skill == without.records[who].public.skill


@pytest.mark.parametrize("turns", [0, 4])
@pytest.mark.parametrize("table", ["ad", "abd", "abcd"])
def test_leaving_costs_as_much_as_coming_last(table, turns):
    history = random_results(3, 12)
    left = folded([*history, entry("last", *table, left=table[1:], turns=turns)])
    assert value(left, "d") == value(folded([*history, entry("last", *table)]), "d")


@pytest.mark.parametrize("losers", ["b", "bc", "bcd"])
def test_one_opponent_gives_at_most_200_points_and_few_establish_no_rating(losers):
    tables = folded(entry(str(n), "a", *losers, left=losers) for n in range(120))
    assert value(tables, "a") <= 1500 + 200 * len(losers)
    assert needs(tables, "a") == (0, 5 - len(losers), True)


def test_what_was_lost_to_an_opponent_can_be_won_back_and_no_more():
    tables = folded(entry(str(n), *"ab") for n in range(30))
    assert (value(tables, "a"), last_change(tables, "a").at_limit) == (1700, [2])
    tables.add(entry("lost", *"ba"))
    lowest = value(tables, "a")
    tables.add(entry("won", *"ab"))
    assert lowest < value(tables, "a") < 1700
    assert not last_change(tables, "a").at_limit
    tables.add(entry("another", *"ac"))
    assert not last_change(tables, "a").at_limit


def test_ten_games_against_five_opponents_establish_a_rating():
    for opponents, before in (("bcdefbbbbb", (1, 0, True)), ("bbbbbbbcdef", (0, 1, True))):
        tables = folded(entry(str(n), "a", who) for n, who in enumerate(opponents[:-1]))
        assert needs(tables, "a") == before
        tables.add(entry("last", opponents[-1], "a"))
        assert needs(tables, "a") == (0, 0, False)


def test_whoever_leaves_loses_rating_even_ahead_of_stronger_leavers():
    history = [entry(f"g{n}", strong, "weak") for n, strong in enumerate("abc" * 10)]
    last = entry("last", "a", "weak", "b", "c", left=("weak", "b", "c"))
    before, after = folded(history), folded([*history, last])
    for account in ("weak", "b", "c"):
        assert after.records[account].public.skill.mu < before.records[account].public.skill.mu
    assert value(after, "a") > value(before, "a")


@pytest.mark.parametrize("most", [20, 200])
def test_private_games_leave_no_trace_in_what_others_see(monkeypatch, most):
    monkeypatch.setattr(skill, "MOST_FROM_ONE", most)
    for seed in range(3):
        results = random_results(seed, 120, private=0.3, leavers=1)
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
