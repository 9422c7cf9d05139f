"""Who may do what, and what the organiser's acts change."""

import json
from datetime import timedelta

import grpc
import pytest

from arboretum.v1 import league_service_pb2 as service_pb
from arboretum.v1 import leagues_pb2 as pb
from arboretum.v1.account_service_pb2 import PERMISSION_READ
from arboretum.v1.league_service_pb2_grpc import LeagueServiceStub
from arboretum_client import sdk
from arboretum_server.policy import DAY, Policy
from tests.server.leagues.support import SWISS, Served, names_in, state_of
from tests.support.service import refused


def test_a_league_is_by_default_an_open_single_round_robin_of_pairs(ana, ben):
    league = ana.leagues.create("  Winter\n\x1b[2Jleague ")
    assert league.name == "Winter [2Jleague"
    assert league.description.startswith("Round robin at tables of 2, 3 days a turn, 3 days to")
    assert [each.id for each in ben.leagues.list(service_pb.LEAGUE_SHELF_OPEN)] == [league.id]
    assert [each.organising for each in ana.leagues.list()] == [True]
    assert not list(ben.leagues.list())


def test_wrong_settings_are_refused_with_their_cause(ana):
    for settings, saying in [
        ({"table_size": 5}, "2, 3 or 4"),
        ({"format": 9}, "no such format"),
        ({"rounds": 3}, "Only a Swiss"),
        ({"format": SWISS, "rounds": 31}, "at most 30"),
        ({"format": SWISS, "double_round_robin": True}, "can't be double"),
        ({"games_at_once": 21}, "at most 20"),
        ({"clock": {"per_turn": {"seconds": 1}}}, "5 seconds"),
        ({"vacation_limit": {"seconds": -1}}, "0 to 365"),
        ({"extra_time": {"seconds": -1}}, "extra time"),
    ]:
        with refused("INVALID_REQUEST", saying):
            ana.leagues.create("Cup", pb.LeagueSettings(**settings))
    with refused("INVALID_REQUEST", "needs a name"):
        ana.leagues.create(" ")
    with refused("TOO_LARGE"):
        ana.leagues.create("x" * 61)


def test_each_act_has_its_time_and_only_the_organiser_may_do_it(world, ana, ben, cam):
    cup = Served(world, ana, ben, start=False, table_size=3)
    for act in (
        lambda: ben.leagues.start(cup.id),
        lambda: ben.leagues.invite(cup.id, "cam"),
        lambda: ben.leagues.remove(cup.id, "ana"),
        lambda: ben.leagues.extend(cup.id),
        lambda: ben.leagues.correct(cup.id, 1, None),
        lambda: ben.leagues.cancel(cup.id),
        lambda: ben.leagues.update(cup.id, about="Mine"),
        lambda: ben.leagues.undo_correction(cup.id, 1),
        lambda: ben.leagues.next_season(cup.id),
    ):
        with refused("NOT_ORGANISER"):
            act()
    with refused("TOO_FEW_PLAYERS", "at least 3"):
        ana.leagues.start(cup.id)
    with refused("LEAGUE_NOT_STARTED"):
        ana.leagues.correct(cup.id, 1, None)
    with refused("NOT_IN_LEAGUE"):
        cam.leagues.leave(cup.id)
    cam.leagues.join(cup.id)
    ana.leagues.start(cup.id)
    with refused("STILL_RUNNING"):
        ana.leagues.next_season(cup.id)
    with refused("NO_SUCH_PAIRING"):
        ana.leagues.extend(cup.id, 2)
    with refused("INVALID_REQUEST", "from 1 to 3"):
        ana.leagues.correct(cup.id, 1, [1, 2])


def test_a_repeated_request_changes_nothing(world, ana, ben):
    with grpc.insecure_channel(world.service.address) as channel:
        stub = LeagueServiceStub(channel)
        login = [("authorization", f"Bearer {world.service.tokens['ana']}")]
        create = service_pb.CreateLeagueRequest(request_id="1", name="Cup")
        [league] = {stub.CreateLeague(create, metadata=login).league.id for _ in range(2)}
        for player in (ana, ben):
            player.leagues.join(league)
        for call in ("StartLeague", "ExtendLeagueDeadline", "CancelLeague"):
            request = getattr(service_pb, f"{call}Request")(league_id=league, request_id="1")
            for _ in range(2):
                getattr(stub, call)(request, metadata=login)
                world.settle()
    kinds = [record.kind for record in ben.leagues.history(league)]
    assert kinds == ["cancelled", "extended", "started", "created"]


def test_a_private_league_is_open_only_to_its_members_and_its_link(world, ana, ben, cam, dee):
    cup, anybody = Served(world, ana, start=False, private=True), sdk.Client(world.service.address)
    for attempt in (ben.leagues.get, ben.leagues.join, ben.leagues.start, anybody.leagues.export):
        with refused("NO_SUCH_LEAGUE"):
            attempt(cup.id)
    assert not list(ben.leagues.list(service_pb.LEAGUE_SHELF_OPEN))
    assert anybody.leagues.get(cup.id, secret=cup.secret).league.name == "Cup"
    ben.leagues.join(cup.id, secret=cup.secret)
    ana.leagues.invite(cup.id, "cam")
    assert [each.membership for each in cam.leagues.list()] == [pb.LEAGUE_MEMBERSHIP_INVITED]
    assert not cam.leagues.join(cup.id).secret
    ana.accounts.create_token(token := sdk.new_token(), PERMISSION_READ)
    assert not sdk.Client(world.service.address, token).leagues.get(cup.id).league.secret

    ana.leagues.start(cup.id)
    cup.clients |= {"ben": ben, "cam": cam}
    running, ended = cup.accept(cup.between("ana", "cam")), cup.win("ana", "ben")
    key = cam.leagues.get(cup.id).league.replay_secret
    assert cam.replays.get_shared(ended, key).record_text
    other = dee.leagues.create("Other", pb.LeagueSettings(private=True)).replay_secret
    for game_id, secret in ((ended, ""), (ended, other), (running, key)):
        with refused("NO_SUCH_REPLAY"):
            dee.replays.get_shared(game_id, secret)


def test_an_invitation_heeds_preferences_and_hides_a_block(world, ana, ben, cam):
    cup = Served(world, ana, start=False)
    ben.privacy.block("ana")
    ana.leagues.invite(cup.id, "ben")
    assert [player.name for player in cup.get().invited] == ["ben"]
    assert not list(ben.leagues.list())
    cam.privacy.set_inviters(3)
    with refused("NOT_INVITABLE"):
        ana.leagues.invite(cup.id, "cam")


def test_a_bot_cannot_join_a_rated_league(world, ana, ben):
    ben.accounts.update(is_bot=True)
    with refused("INVALID_SETUP", "rated"):
        Served(world, ana, ben, rated=True)


def test_a_removed_player_can_come_back_only_if_invited(world, ana, ben):
    cup = Served(world, ana, ben, start=False)
    ana.leagues.remove(cup.id, "BEN", "Wrong club")
    with refused("NOT_IN_LEAGUE", "removed"):
        ben.leagues.join(cup.id)
    ana.leagues.invite(cup.id, "ben")
    assert ben.leagues.join(cup.id).players == 2
    assert next(ben.leagues.history(cup.id)).text == (
        'ana removed ben. The reason given: "Wrong club"'
    )


def test_a_download_has_the_players_leagues(world, ana, ben):
    cup = Served(world, ana, ben)
    game_id = cup.win("ben", "ana")
    [league] = json.loads("".join(ben.privacy.download()))["leagues"]
    assert (league["title"], league["rank"], league["games"]) == ("Cup", 1, [game_id])


def test_an_extension_moves_the_deadline_to_accept_or_to_move_once(world, ana, ben, cam):
    cup = Served(world, ana, ben, cam)
    cup.accept(cup.pairings()[0])
    ana.leagues.extend(cup.id, time=timedelta(days=2))
    ana.leagues.extend(cup.id, 2)
    world.wait(DAY)
    left = [each.deadline.ToMilliseconds() - world.now for each in cup.pairings()]
    assert left == [4 * DAY, 7 * DAY, 4 * DAY]
    world.wait(4 * DAY)
    assert [state_of(each) for each in cup.pairings()] == ["played", "invited", "walkover"]


def test_a_correction_settles_an_open_pairing_and_works_after_the_end(world, ana, ben):
    cup = Served(world, ana, ben)
    first, second = names_in(cup.pairings()[0])
    ana.leagues.correct(cup.id, 1, [1, 2], "Played at the club")
    assert cup.ended
    assert not list(ben.games())
    assert cup.points() == {first: 1, second: 0}
    ana.leagues.correct(cup.id, 1, [2, 1])
    assert [winner.name for winner in cup.get().league.winners] == [second]
    ana.leagues.correct(cup.id, 1, None)
    assert set(cup.points().values()) == {0}
    assert [each.kind for each in ben.leagues.history(cup.id)].count("corrected") == 3


def test_cancelling_clears_the_invitations_and_lets_running_games_go_on(world, ana, ben, cam):
    cup = Served(world, ana, ben, cam)
    running = cup.accept(cup.between("ana", "ben"))
    ana.leagues.cancel(cup.id)
    world.settle()
    assert ([game.id for game in ben.games()], list(cam.games())) == ([running], [])
    assert not ben.get(running).setup.clock.strict
    ben.resign(running)
    assert set(cup.points().values()) == {0}


@pytest.mark.parametrize("shelf", [service_pb.LEAGUE_SHELF_MINE, service_pb.LEAGUE_SHELF_OPEN])
def test_every_list_comes_whole_in_small_pages(world, ana, ben, cam, shelf):
    world.restart(policy=Policy({"page-size": 2}))
    made = {ana.leagues.create(f"Cup {n}").id for n in range(5)}
    assert {each.id for each in ana.leagues.list(shelf)} == made
    cup = Served(world, ana, ben, cam)
    ana.leagues.extend(cup.id)
    assert [line.position for line in cup.get().standings] == [1, 2, 3]
    assert [each.number for each in cup.pairings()] == [1, 2, 3]
    assert len(list(ana.leagues.history(cup.id))) == 3
