"""What an organiser, and two players who agree, can't do to others."""

import json
from contextlib import closing
from datetime import timedelta

import pytest

from arboretum.text import sheet
from arboretum.v1 import league_service_pb2 as service_pb
from arboretum.v1 import leagues_pb2 as pb
from arboretum_server.policy import DAY, HOUR, MINUTE
from tests.server.leagues.support import Served, names_in, state_of
from tests.server.maintenance.stock import check
from tests.server.moderation.conftest import operator
from tests.support.processes import eventually
from tests.support.push import Subscription
from tests.support.service import refused
from tests.support.world import play_turn, words_of

__all__ = ["operator"]


def mail_of(world, name):
    world.wait(5 * MINUTE)
    return " ".join(f"{each['Subject']} {words_of(each)}" for each in world.letters(name))


def history(cup):
    cup.world.settle()
    return [record.text for record in cup.organiser.leagues.history(cup.id)]


@pytest.mark.parametrize("rated", [False, True])
def test_a_removal_is_a_walkover_and_its_game_goes_on_as_an_ordinary_one(
    world, redis_url, ana, rated
):
    ben, cam = (world.player(name, by_mail=True) for name in ("ben", "cam"))
    cup = Served(world, ana, ben, cam, rated=rated)
    game_id = cup.accept(cup.between("ben", "cam"))
    ana.leagues.remove(cup.id, "ben")
    assert cup.points() == {"ana": 1, "cam": 1, "ben": 0}
    for name in ("ben", "cam"):
        told = mail_of(world, name)
        assert f"Your game {game_id} no longer counts for Cup." in told
        assert ("It is still rated." in told) is rated
    world.wait(4 * DAY)
    game = cam.get(game_id)
    assert (game.deadline.overdue, game.HasField("result"), game.setup.HasField("pairing")) == (
        True,
        False,
        False,
    )
    assert not ben.players.profile().statistics.resignations
    cam.resign(game_id)
    assert cup.points()["ben"] == 0
    assert check(redis_url, clock=lambda: world.now) == []


def test_a_removal_at_a_larger_table_gives_the_others_a_new_game(world, ana, ben, cam):
    cup = Served(world, ana, ben, cam, table_size=3)
    old = cup.accept(cup.pairings()[0])
    ana.leagues.remove(cup.id, "cam")
    assert ana.resign(cup.accept(cup.pairings()[0])).id != old
    assert cup.points() == {"ben": 2, "ana": 1, "cam": 0}
    game = cam.get(old)
    assert (game.setup.clock.strict, game.HasField("result")) == (False, False)


def test_a_removed_player_is_not_said_to_have_declined(world, ana, ben):
    cup = Served(world, ana, ben)
    game_id = ana.join(cup.pairings()[0].game_id).id
    ana.leagues.remove(cup.id, "ben")
    eventually(lambda: ana.get(game_id).HasField("result"))
    assert sheet.verdict(ana.get(game_id)).endswith("or is no longer in the league.")


def test_a_removal_gives_no_second_game_to_a_player_who_had_resigned(world, ana, ben, cam, dee):
    cup = Served(world, ana, ben, cam, dee, table_size=4)
    ana.resign(cup.accept(cup.pairings()[0]))
    ana.leagues.remove(cup.id, "dee")
    [pairing] = cup.pairings()
    assert {seat.player.name for seat in pairing.seats if seat.awaited} == {"ben", "cam"}
    cam.resign(cup.accept(pairing))
    assert cup.points() == {"ben": 3, "cam": 2, "ana": 0, "dee": 0}


def test_no_shows_do_not_win_on_the_walkovers_of_a_player_who_left(world, ana, ben, cam):
    cup = Served(world, ana, ben, cam)
    ana.leagues.leave(cup.id)
    world.wait(4 * DAY)
    assert cup.points() == {"ben": 1, "cam": 1, "ana": 0}
    assert cup.ended
    assert not cup.get().league.winners


def test_a_bot_is_not_invited_to_a_rated_league_that_it_could_never_join(world, ana, ben):
    ben.accounts.update(is_bot=True)
    with refused("NOT_INVITABLE", "a program plays the account ben"):
        ana.leagues.invite(Served(world, ana, start=False, rated=True).id, "ben")


def test_a_player_who_becomes_a_bot_cannot_accept_a_rated_pairing(world, ana, ben):
    cup = Served(world, ana, ben, rated=True)
    ben.accounts.update(is_bot=True)
    with refused("INVALID_SETUP", "a program plays it"):
        ben.join(cup.pairings()[0].game_id)


def test_a_result_set_on_a_running_game_frees_it_and_undoing_that_has_it_count_again(world, ana):
    ben = world.player("ben", by_mail=True)
    cup = Served(world, ana, ben)
    game_id = cup.accept(cup.pairings()[0])
    ana.leagues.correct(cup.id, 1, None)
    assert cup.ended
    assert not cup.get().league.winners
    [pairing] = cup.pairings()
    assert (pairing.voided_by, pairing.undo_reopens) == (pairing.VOIDED_BY_ORGANISER, True)
    assert not ben.get(game_id).setup.HasField("pairing")
    told = mail_of(world, "ben")
    assert "Cup has ended with no winner." in told
    assert "no longer counts" in told

    ana.leagues.undo_correction(cup.id, 1)
    assert not cup.ended
    assert "counts for Cup again" in mail_of(world, "ben")
    setup = ben.get(game_id).setup
    assert (setup.pairing.league_id, setup.clock.strict) == (cup.id, False)
    ana.resign(game_id)
    assert [winner.name for winner in cup.get().league.winners] == ["ben"]
    with refused("INVALID_REQUEST", "no correction"):
        ana.leagues.undo_correction(cup.id, 1)


def test_undoing_a_correction_replaces_a_cancelled_game_and_makes_nobody_resign(
    world, ana, ben, cam
):
    cup = Served(world, ana, ben, cam)
    waiting, running = cup.between("ana", "ben"), cup.between("ana", "cam")
    cup.accept(running)
    for pairing in (waiting, running):
        ana.leagues.correct(cup.id, pairing.number, [1, 1])
    world.settle()
    cam.leagues.leave(cup.id)
    for pairing in (waiting, running):
        ana.leagues.undo_correction(cup.id, pairing.number)
    assert state_of(cup.between("ana", "cam")) == "walkover"
    assert not cam.get(running.game_id).HasField("result")
    assert cup.win("ben", "ana") != waiting.game_id
    assert cup.points() == {"ben": 2, "ana": 1, "cam": 0}


def test_gifts_and_extensions_share_one_limit_and_are_seen(world, ana, ben):
    cup = Served(world, ana, ben)
    [pairing] = cup.pairings()
    with refused("TOO_LARGE", "9 days"):
        ana.leagues.extend(cup.id, 1, timedelta(days=365))
    game_id, (mover, other) = cup.accept(pairing), names_in(pairing)
    world.wait(MINUTE)
    with refused("TOO_LARGE", "9 days"):
        ana.leagues.extend(cup.id, 1, timedelta(days=365))
    with refused("TOO_LARGE", "9 days"):
        cup.clients[other].give_time(game_id, timedelta(days=10))
    cup.clients[other].give_time(game_id, timedelta(days=5))
    assert history(cup)[0] == f"{other} gave {mover} 5 days more in pairing 1."
    ana.leagues.extend(cup.id, 1)
    world.settle()
    cup.clients[other].give_time(game_id)
    assert cup.pairings()[0].deadline.ToMilliseconds() == world.now + 12 * DAY - MINUTE
    play_turn(cup.clients[mover], game_id)
    with refused("TOO_LARGE", "no more extra time"):
        cup.clients[mover].give_time(game_id)
    with refused("TOO_LARGE", "none is left"):
        ana.leagues.extend(cup.id)
    assert len(history(cup)) == 5


def test_extending_every_deadline_gives_each_what_it_has_left(world, ana, ben, cam):
    cup = Served(world, ana, ben, cam, extra_time=timedelta(days=1))
    running = cup.between("ben", "cam")
    cup.accept(running)
    ana.leagues.extend(cup.id, time=timedelta(days=2))
    left = {p.number: p.deadline.ToMilliseconds() - world.now for p in cup.pairings()}
    assert (left.pop(running.number), set(left.values())) == (4 * DAY, {5 * DAY})
    assert "as far as the limit on extra time allowed" in history(cup)[0]


def test_a_disabled_account_does_not_win_and_anybody_can_be_removed_after_the_end(
    world, operator, ana, ben, cam
):
    cup = Served(world, ana, ben, cam)
    cup.win("cam", "ana")
    cup.win("cam", "ben")
    operator.run("disable", "cam")
    cup.win("ben", "ana")
    found = cup.get()
    assert [winner.name for winner in found.league.winners] == ["ben"]
    assert (found.standings[-1].points, found.standings[-1].demotion) == (
        2,
        pb.LEAGUE_DEMOTION_ACCOUNT_CLOSED,
    )
    ana.leagues.remove(cup.id, "cam")
    assert not ana.leagues.remove(cup.id, "ben").winners
    with refused("NOT_IN_LEAGUE"):
        ana.leagues.remove(cup.id, "ben")


def test_an_annulled_pairing_says_who_annulled_it(world, operator, ana, ben):
    cup = Served(world, ana, ben)
    operator.run("annul", cup.win("ana", "ben"))
    world.wait(MINUTE)
    assert cup.pairings()[0].voided_by == pb.LeaguePairing.VOIDED_BY_OPERATOR
    assert history(cup)[0].startswith("The operator annulled")


def test_nothing_that_a_blocked_organiser_typed_reaches_the_blocker(world, hooks, ana, cam):
    ben = world.player("ben", by_mail=True)
    ben.notices.set_webhook(hooks.url)
    device = Subscription(hooks.url + "/push")
    device.subscribe(ben)
    cup = Served(world, ana, ben, cam, start=False)
    ben.privacy.block("ana")
    ana.leagues.update(cup.id, pb.LeagueSettings(rated=True), name="Taunt", about="Taunt")
    world.wait(HOUR)
    ana.leagues.start(cup.id)
    world.wait(HOUR)
    letters = world.letters("ben")
    world.reply(next(each for each in letters if "has started" in words_of(each)), "standings")
    game_id = cup.accept(cup.between("ben", "cam"))
    assert "Taunt" in cam.get(game_id).setup.pairing.title
    seen = [ben.get(game_id), *ben.games(), ben.replays.export(game_id)]
    with closing(ben.watch(game_id)) as stream:
        seen.append(next(stream))
    ana.leagues.extend(cup.id, reason="Taunt")
    ana.leagues.correct(cup.id, cup.between("ana", "ben").number, [1, 1], "Taunt")
    world.wait(HOUR)
    ana.leagues.remove(cup.id, "ben", "Taunt")
    world.wait(HOUR)
    ana.leagues.cancel(cup.id, "Taunt")
    world.wait(HOUR)

    seen += [ben.leagues.get(cup.id), *ben.leagues.list(), *ben.leagues.history(cup.id)]
    seen += [*ben.leagues.pairings(cup.id), "".join(ben.privacy.download())]
    letters += world.letters("ben")
    seen += [
        f"{each['Subject']} {words_of(each)} {each.get_body(['html']).get_content()}"
        for each in letters
    ]
    for path, call in zip(hooks.paths, hooks.received, strict=True):
        seen.append(device.decrypt(call.body) if path.endswith("push") else call.body)
    assert {"/hook", "/hook/push"} <= set(hooks.paths)
    assert f"The standings of {cup.id}" in str(seen)
    assert f"ana has removed you from {cup.id}." in str(seen)
    assert [each for each in seen if "Taunt" in str(each)] == []
    assert cam.leagues.get(cup.id).league.about == "Taunt"


def test_a_block_ends_an_invitation_and_keeps_the_blocked_out_of_the_blockers_league(
    world, ana, ben
):
    cup, own = Served(world, ana, start=False), Served(world, ben, start=False)
    ana.leagues.invite(cup.id, "ben")
    ben.privacy.block("ana")
    assert [each.id for each in ben.leagues.list()] == [own.id]
    for player, league in ((ana, cup), (ben, own)):
        assert [each.id for each in player.leagues.list(service_pb.LEAGUE_SHELF_OPEN)] == [
            league.id
        ]
    with refused("TOO_LARGE", "no place left"):
        ana.leagues.join(own.id)
    with refused("NOT_INVITABLE", "You have blocked ana"):
        ben.leagues.invite(own.id, "ana")


def test_a_league_and_a_profile_can_be_reported(world, operator, ana, ben, cam):
    cup = Served(world, ana, ben, start=False, private=True)
    ana.leagues.update(cup.id, about="Buy pills")
    ana.leagues.remove(cup.id, "ben", "Fool")
    with refused("NO_SUCH_LEAGUE"):
        cam.reports.send(league_id=cup.id)
    with refused("INVALID_REQUEST", "Nobody called"):
        ben.reports.send(league_id=cup.id, about="cam")
    with refused("INVALID_REQUEST", "yourself"):
        ben.reports.send(about="ben")
    league = ben.reports.send(reason="Rude", league_id=cup.id).report_id
    profile = ben.reports.send(reason="That name", about="cam").report_id
    ana.leagues.update(cup.id, about="")
    listed = {
        each["id"]: (each["about"], each["league"], each["texts"])
        for each in operator.json("reports")
    }
    assert listed == {
        league: ("ana", cup.id, ["Cup", "Buy pills", "Fool"]),
        profile: ("cam", None, []),
    }
    assert "- Buy pills" in operator.out("reports", league)
    assert "That name" in operator.out("reports", profile)
    made = json.loads("".join(ben.privacy.download()))["reports"]
    assert {each["league"] for each in made} == {cup.id, None}
