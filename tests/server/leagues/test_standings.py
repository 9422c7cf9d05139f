"""Points, tie-breaks and the CSV, worked out by the rules alone."""

import json
from base64 import b64decode

import pytest

from arboretum_server.leagues import codec
from arboretum_server.leagues.api.spreadsheet import as_cell
from arboretum_server.leagues.rules import decide, progress
from arboretum_server.leagues.rules.events import Paired
from arboretum_server.leagues.rules.evolve import evolve
from arboretum_server.leagues.rules.settings import Format
from arboretum_server.leagues.rules.standings import TieBreak, points_in, standings
from arboretum_server.rules.results import (
    CancelCause,
    Cancellation,
    Ending,
    Result,
    no_result,
    scored,
)
from arboretum_server.rules.scoring import Score
from tests.server.leagues.support import Pure
from tests.system.compatibility.capture import FIXTURES


def finish(cup, **ranks):
    cup.advance()
    return finish_open(cup, **ranks)


def finish_open(cup, **ranks):
    cup.apply(progress.offers(cup.league, lambda pairing, _: str(pairing.number)))
    [pairing] = [p for p in cup.league.open_pairings if {x.account for x in p.present} == {*ranks}]
    by_seat = tuple(ranks[person.account] for person in pairing.offer.people)
    cup.report(pairing, Result(Ending.FORFEITED, by_seat))
    return cup.league.pairing(pairing.number)


def table(cup):
    kind = cup.league.settings.format
    return [
        (s.rank, s.person.account, s.points, *s.tie_breaks(kind)) for s in standings(cup.league)
    ]


def test_of_two_with_the_same_points_the_winner_of_their_game_is_ahead():
    cup = Pure(4)
    for winner, loser in ("10", "02", "03", "12", "31", "23"):
        finish(cup, **{f"p{winner}": 1, f"p{loser}": 2})
    assert table(cup) == [
        (1, "p1", 2, 1, 3, 2, 0),
        (2, "p0", 2, 0, 2, 2, 0),
        (3, "p2", 1, 1, 1, 1, 0),
        (4, "p3", 1, 0, 2, 1, 0),
    ]
    assert {line.decided_by for line in standings(cup.league)} == {TieBreak.HEAD_TO_HEAD}


def test_players_who_are_level_on_everything_share_a_rank():
    cup = Pure(2)
    finish(cup, p0=1, p1=1)
    assert table(cup) == [(1, "p0", 0.5, 0.5, 0.25, 0, 0), (1, "p1", 0.5, 0.5, 0.25, 0, 0)]


def test_a_point_is_earned_for_each_opponent_beaten():
    cup = Pure(4, table_size=4)
    finish(cup, p0=2, p1=1, p2=4, p3=2)
    assert [row[1:3] for row in table(cup)] == [("p1", 3), ("p0", 1.5), ("p3", 1.5), ("p2", 0)]


def test_a_win_is_worth_the_same_at_a_smaller_table():
    cup = Pure(5, format=Format.SWISS, table_size=4)
    cup.advance()
    earned = []
    for pairing in cup.league.open_pairings:
        done = finish(cup, **{who.account: n for n, who in enumerate(pairing.players, 1)})
        earned.append(points_in(cup.league, done))
    assert earned == [[3, 1.5, 0], [3, 0]]


def test_a_bye_is_a_win_over_a_dummy_with_at_most_half_the_points_of_all_rounds():
    cup = Pure(3, format=Format.SWISS, rounds=1)
    cup.advance()
    (winner, loser), (alone,) = ([p.account for p in each.players] for each in cup.league.pairings)
    finish(cup, **{winner: 1, loser: 2})
    assert [row[1:5] for row in table(cup)] == [
        (alone, 1, 0.5, 0.5),
        (winner, 1, 0, 0),
        (loser, 0, 1, 0),
    ]


def swiss(size, *rounds):
    """Each round is its tables, and each table its players' numbers in the order of finishing."""
    cup = Pure(len("".join(rounds[0].split())), format=Format.SWISS, table_size=size)
    for number, tables in enumerate(rounds, 1):
        seated = tuple(tuple(cup.people[int(n)] for n in each) for each in tables.split())
        cup.apply([Paired(number, seated)])
        for each in tables.split():
            finish_open(cup, **{f"p{n}": rank for rank, n in enumerate(each, 1)})
    return {line.person.account: line for line in standings(cup.league)}


def test_buchholz_does_not_grow_with_the_number_of_opponents():
    lines = swiss(3, "012 34", "120 43", "201 34", "012 43", "120 34", "201 43")
    assert {(line.points, line.buchholz, line.sonneborn_berger) for line in lines.values()} == {
        (6, 72, 36)
    }


def test_an_opponent_who_withdrew_counts_as_drawing_the_rounds_since():
    lines = swiss(2, "01 23", "02")
    assert (lines["p0"].buchholz, lines["p0"].sonneborn_berger) == (1.5, 1.5)


def test_a_correction_keeps_the_scores_and_can_be_undone():
    cup = Pure(2)
    cup.advance()
    pairing = cup.league.pairing(1)
    cup.report(pairing, scored((Score((), 0, 30), Score((), 0, 20))))
    before, (first, second) = table(cup), pairing.players
    assert decide.correct(cup.league, 1, [1, 2], "Again") == []
    cup.apply(decide.correct(cup.league, 1, [2, 1], ""))
    assert [(s.person, s.score) for s in standings(cup.league)] == [(second, 20), (first, 30)]
    cup.apply(decide.undo_correction(cup.league, 1, ""))
    assert table(cup) == before


def test_a_player_who_leaves_is_not_credited_with_the_bots_score():
    cup = Pure(3, table_size=3)
    cup.advance()
    scores = tuple(Score((), 0, total) for total in (40, 20, 10))
    cup.report(cup.league.pairing(1), scored(scores, [1]), [1])
    assert [(s.score, s.middle) for s in standings(cup.league)] == [(20, 0), (10, 1), (0, 0)]


@pytest.mark.parametrize("kind", Format)
def test_a_league_in_which_nobody_played_has_no_winner(kind):
    cup = Pure(3, format=kind)
    cup.advance()
    while not cup.league.over:
        for pairing in cup.league.open_pairings:
            cup.report(pairing, no_result(Cancellation(CancelCause.EXPIRED, (1, 2))))
        cup.advance()
    assert not any(line.winner for line in standings(cup.league))


@pytest.mark.parametrize("season", json.loads((FIXTURES / "release-0.1-seasons.json").read_text()))
def test_a_league_that_was_over_in_the_last_release_keeps_its_table(season):
    """That release's own code wrote the events, and worked out the table."""
    events = [codec.decode(b64decode(each)) for each in season["events"].split()]

    def folded(events):
        league = evolve(None, [(event, 0) for event in events])
        return [
            [
                s.rank,
                s.person.account,
                s.points,
                s.won,
                s.drawn,
                s.lost,
                s.walkovers,
                *s.tie_breaks(league.settings.format),
            ]
            for s in standings(league)
        ]

    assert folded(events) == season["table"]
    assert folded(events[:-1]) != season["table"]


def test_two_who_both_miss_their_game_both_lose():
    cup = Pure(2)
    cup.advance()
    cup.report(cup.league.pairing(1), no_result(Cancellation(CancelCause.EXPIRED, (1, 2))))
    assert [(s.points, s.lost, s.walkovers) for s in standings(cup.league)] == [(0, 1, 1)] * 2


def test_a_result_reported_twice_counts_once_and_a_changed_one_replaces_it():
    cup = Pure(2)
    pairing = finish(cup, p0=1, p1=2)
    assert cup.report(pairing, Result(Ending.FORFEITED, pairing.outcome.ranks)) == []
    cup.report(pairing, Result(Ending.FORFEITED, pairing.outcome.ranks[::-1]))
    assert [row[1:3] for row in table(cup)] == [("p1", 1), ("p0", 0)]


def test_a_removed_player_ranks_last_whatever_their_points():
    cup = Pure(3)
    finish(cup, p0=1, p1=2)
    cup.apply(decide.remove(cup.league, cup.people[0], ""))
    assert table(cup)[-1][:3] == (3, "p0", 1)


@pytest.mark.parametrize(
    "name",
    [
        "=1+1",
        "+ana",
        "-ana",
        "@ana",
        "\uff1d1",
        "1e5",
        "2027-03-01",
        "MAR-1",
        "3may",
        "true",
        "5pm",
    ],
)
def test_a_name_that_a_spreadsheet_would_not_leave_as_text_is_marked(name):
    assert as_cell(name) == "'" + name


@pytest.mark.parametrize("name", ["ana", "Bén", "3musketeers", "marco1", "may", "(deleted)"])
def test_any_other_name_is_written_as_it_is(name):
    assert as_cell(name) == name
