"""Leagues on a real server, whose clock the test moves."""

import csv
from datetime import timedelta

from arboretum.v1 import leagues_pb2 as pb
from arboretum.v1.game_service_pb2 import SHELF_LOBBY, SHELF_OVERVIEW
from arboretum.v1.setup_pb2 import LEAVE_CAUSE_TIMED_OUT
from arboretum_client import sdk
from arboretum_server.policy import DAY, HOUR, MINUTE
from tests.server.leagues.support import SWISS, Served, names_in, state_of
from tests.support.service import play_on, refused


def test_a_round_robin_runs_from_its_invitations_to_its_standings(world, ana, ben, cam):
    cup = Served(world, ana, ben, cam, rated=True, options={"opening_discards": True})
    assert [game.invited for game in ben.games()] == [True, True]
    assert not list(ben.games(SHELF_LOBBY))
    pairing = cup.between("ana", "ben")
    game = play_on([cup.clients[name] for name in names_in(pairing)], cup.accept(pairing))
    assert (game.setup.rated, game.setup.options.opening_discards) == (True, True)
    assert (game.setup.clock.per_turn.ToTimedelta().days, game.setup.clock.strict) == (3, True)
    cup.win("cam", "ana")
    assert not cup.ended
    cup.win("cam", "ben")

    anybody = sdk.Client(world.service.address)
    found = anybody.leagues.get(cup.id, cross_table=True)
    assert [winner.name for winner in found.league.winners] == ["cam"]
    assert [(c.points, c.has_replay) for c in found.standings[0].cells] == [(1, True)] * 2
    totals = {player.name: player.total for player in game.result.players} | {"cam": 0}
    assert {line.player.name: line.tie_breaks[-1] for line in found.standings} == totals
    assert anybody.replays.get_shared(game.id).record_text
    rows = list(csv.DictReader(anybody.leagues.export(cup.id).splitlines()))
    assert [row["name"] for row in rows] == [line.player.name for line in found.standings]
    assert cam.players.profile().rating.games == 2


def test_a_player_has_no_more_games_at_once_than_the_organiser_chose(world, ana, ben, cam, dee):
    cup = Served(world, ana, ben, cam, dee, games_at_once=1)
    first, second = cup.pairings(only_open=True)
    cup.win(*names_in(first))
    assert [each.number for each in cup.pairings(only_open=True)] == [second.number]
    cup.win(*names_in(second))
    assert [each.round for each in cup.pairings(only_open=True)] == [2, 2]


def test_swiss_pairs_the_winners_once_the_round_is_over(world, ana, ben, cam, dee):
    cup = Served(world, ana, ben, cam, dee, format=SWISS)
    first = [names_in(each) for each in cup.pairings()]
    for names in first:
        assert len(cup.pairings()) == 2
        cup.win(*names)
    top = cup.pairings(round=2)[0]
    assert set(names_in(top)) == {first[0][0], first[1][0]}
    for pairing in cup.pairings(round=2):
        cup.win(*names_in(pairing))
    assert cup.ended
    assert list(cup.points().values()) == [2, 1, 1, 0]


def test_no_block_or_preference_swallows_a_pairing(world, ana, ben):
    cup = Served(world, ana, ben, start=False)
    ben.privacy.block("ana")
    ana.privacy.block("ben")
    ana.leagues.start(cup.id)
    world.settle()
    assert [game.invited for game in ben.games()] == [True]
    cup.win("ben", "ana")
    assert cup.points() == {"ben": 1, "ana": 0}


def test_declining_or_leaving_before_the_deal_is_a_walkover_and_is_not_rated(world, ana, ben, cam):
    cup = Served(world, ana, ben, cam, rated=True)
    ben.resign(cup.between("ana", "ben").game_id)
    ana.resign(ana.join(cup.between("ana", "cam").game_id).id)
    assert cup.points() == {"cam": 1, "ana": 1, "ben": 0}
    assert not ana.players.profile().HasField("rating")


def test_when_one_of_four_walks_over_the_others_still_play(world, ana, ben, cam, dee):
    cup = Served(world, ana, ben, cam, dee, table_size=4)
    [pairing] = cup.pairings()
    dee.resign(pairing.game_id)
    [pairing] = cup.pairings()
    for player in (ana, ben):
        player.join(pairing.game_id)
    world.wait(3 * DAY)
    [pairing] = cup.pairings()
    assert {seat.player.name for seat in pairing.seats if seat.awaited} == {"ana", "ben"}
    ana.resign(cup.accept(pairing))
    assert cup.ended
    assert cup.points() == {"ben": 3, "ana": 2, "cam": 0, "dee": 0}


def test_the_overview_gives_the_time_to_accept_to_whoever_has_yet_to(world, ana, ben):
    cup = Served(world, ana, ben)
    ana.join(cup.pairings()[0].game_id)
    ana.leagues.extend(cup.id, time=timedelta(days=2))
    [accepted], [awaited] = ana.games(SHELF_OVERVIEW), ben.games(SHELF_OVERVIEW)
    assert not accepted.HasField("deadline")
    assert awaited.deadline.time.ToMilliseconds() == world.now + 5 * DAY


def test_the_time_to_accept_stands_still_in_an_outage(world, ana, ben):
    cup = Served(world, ana, ben)
    ana.join(cup.pairings()[0].game_id)
    world.wait(DAY)
    world.restart(after=5 * DAY)
    assert cup.pairings()[0].deadline.ToMilliseconds() == world.now + 2 * DAY
    world.wait(2 * DAY - MINUTE)
    assert not cup.ended
    world.wait(MINUTE)
    assert cup.ended
    assert cup.points() == {"ana": 1, "ben": 0}


def test_a_vacation_delays_accepting_only_up_to_the_limit(world, ana, ben):
    ben.accounts.vacation(30)
    cup = Served(world, ana, ben, vacation_limit=timedelta(days=5))
    ana.join(cup.pairings()[0].game_id)
    world.wait(8 * DAY - HOUR)
    assert not cup.ended
    world.wait(HOUR)
    assert cup.ended


def test_a_silent_player_is_timed_out_with_no_claim_even_on_a_long_vacation(world, ana, ben):
    cup = Served(world, ana, ben)
    [pairing] = cup.pairings()
    game_id, (starter, other) = cup.accept(pairing), names_in(pairing)
    cup.clients[starter].accounts.vacation(30)
    assert cup.pairings()[0].deadline.ToMilliseconds() == world.now + 17 * DAY
    world.wait(17 * DAY)
    assert ana.get(game_id).seats[0].left == LEAVE_CAUSE_TIMED_OUT
    assert cup.points() == {other: 1, starter: 0}


def test_whoever_misses_two_pairings_in_a_row_is_not_waited_for_again(world, ana, ben, cam, dee):
    cup = Served(world, ana, ben, cam, dee, games_at_once=1)
    for _ in range(2):
        for pairing in cup.pairings(only_open=True):
            if "dee" in names_in(pairing):
                cup.clients[min(names_in(pairing))].join(pairing.game_id)
            else:
                cup.win(*names_in(pairing))
        assert dee.leagues.get(cup.id).league.membership == pb.LEAGUE_MEMBERSHIP_PLAYING
        world.wait(3 * DAY)
    assert dee.leagues.get(cup.id).league.membership == pb.LEAGUE_MEMBERSHIP_ABSENT
    assert [state_of(each) for each in cup.pairings(player="dee")] == ["walkover"] * 3


def test_pairings_that_are_missed_together_count_as_one_absence(world, ana, ben, cam):
    cup = Served(world, ana, ben, cam, double_round_robin=True, games_at_once=2)
    world.wait(3 * DAY)
    assert {line.membership for line in cup.get().standings} == {pb.LEAGUE_MEMBERSHIP_PLAYING}
    assert len(cup.pairings(only_open=True)) == 3


def test_someone_who_withdraws_keeps_their_results_and_loses_the_rest(world, ana, ben, cam, dee):
    cup = Served(world, ana, ben, cam, dee)
    cup.win("dee", "ana")
    cup.accept(cup.between("dee", "ben"))
    dee.leagues.leave(cup.id)
    assert cup.points() == {"ben": 1, "cam": 1, "dee": 1, "ana": 0}
    assert not list(dee.games())
    with refused("LEAGUE_STARTED"):
        dee.leagues.join(cup.id)


def test_a_game_that_is_called_off_gives_nobody_a_point(world, ana, ben):
    cup = Served(world, ana, ben)
    game_id = cup.accept(cup.pairings()[0])
    for player in (ana, ben):
        player.call_off(game_id)
    assert cup.ended
    assert (state_of(cup.pairings()[0]), cup.points()) == ("void", {"ana": 0, "ben": 0})


def test_a_deleted_account_withdraws_and_its_unstarted_leagues_are_cancelled(world, ana, ben, cam):
    cup, forming = Served(world, ana, ben, cam), Served(world, ben, cam, start=False)
    ben.accounts.delete("ben")
    assert cup.points() == {"ana": 1, "cam": 1, "(deleted)": 0}
    assert cam.leagues.get(forming.id).league.status == pb.LEAGUE_STATUS_CANCELLED
    assert len(world.redis.keys("*:leagues:of:*")) == 2
