"""Ratings and profiles, as players see them."""

from collections import Counter
from datetime import timedelta

import pytest

from arboretum.v1 import player_service_pb2 as pb
from arboretum.v1.account_service_pb2 import PERMISSION_READ
from arboretum.v1.setup_pb2 import BOT_LEVEL_EASY, LEAVE_CAUSE_TIMED_OUT
from arboretum_client import sdk
from arboretum_server.policy import HOUR, MINUTE
from arboretum_server.ratings import keys
from tests.server.ratings.stock import settle
from tests.server.ratings.support import beat, play_turns
from tests.support.service import play_on, refused, start_game
from tests.support.world import World, play_turn


def moves(response):
    return {each.player.name: each.after.value - each.before for each in response.changes}


def test_a_rated_game_moves_both_ratings_and_says_by_how_much(ana, ben, cam):
    game_id = start_game(ana, ben, rated=True)
    assert cam.players.rating_changes(game_id) == pb.GetRatingChangesResponse()
    ben.resign(play_turns([ana, ben], game_id))
    assert moves(cam.players.rating_changes(game_id)) == {"ana": 79, "ben": -79}
    seen = ben.players.profile("ANA")
    assert seen.rating == pb.Rating(
        value=1579, deviation=242, games=1, provisional=True, games_needed=9, opponents_needed=4
    )
    assert seen.head_to_head == pb.HeadToHead(losses=1)
    [change] = seen.latest_changes
    assert (change.game_id, [each.name for each in change.opponents]) == (game_id, ["ben"])
    assert ana.players.profile("ben").head_to_head == pb.HeadToHead(wins=1)
    assert ben.players.profile().statistics.resignations == 1
    with refused("NO_SUCH_ACCOUNT"):
        ana.players.profile("nobody")


def test_resigning_early_costs_but_raises_nobody(ana, ben, redis):
    for _ in range(10):
        beat(redis, ana, ben, turns=0)
    game_id = beat(redis, ana, ben, turns=3)
    won, lost = ana.players.rating_changes(game_id).changes
    assert (won.before, won.after.value, won.left_early) == (1500, 1500, [lost.player])
    assert lost.after.value < lost.before < 1421
    assert not lost.left_early
    seen = ana.players.profile()
    assert seen.rating == pb.Rating(
        value=1500, deviation=250, games=11, provisional=True, games_needed=10, opponents_needed=5
    )
    assert [change.after.games for change in seen.latest_changes] == list(range(11, 1, -1))


def test_the_turns_that_a_bot_plays_for_a_leaver_are_not_theirs(ana, ben, cam, redis):
    game_id = start_game(ana, ben, cam, rated=True)
    cam.resign(game_id)
    play_on([ana, ben, cam], game_id)
    changes = ana.players.rating_changes(game_id).changes
    assert [[who.name for who in each.left_early] for each in changes] == [["cam"], ["cam"], []]
    assert [each.after.value for each in changes] in (
        [1579, 1421, 1421],
        [1421, 1579, 1421],
        [1500, 1500, 1421],
    )


def test_statistics_agree_with_the_score_sheets(ana, ben, redis):
    games = [play_on([ana, ben], start_game(ana, ben, seed=seed)) for seed in "ab"]
    settle(redis)
    sheets = [game.result.players[0] for game in games]
    lines = [line for sheet in sheets for line in sheet.species if line.may_score]
    points = Counter()
    for line in lines:
        points[line.species] += line.path_points
    seen = ben.players.profile("ana")
    of = seen.statistics
    assert (of.games, of.wins) == (2, sum(sheet.winner for sheet in sheets))
    assert of.average_score == sum(sheet.total for sheet in sheets) / 2
    assert of.best_path.points == max(line.path_points for line in lines) > 0
    assert of.best_path.cards in [line.path for line in lines]
    assert points[of.favourite_species] == max(points.values())
    assert not seen.HasField("rating")


def test_only_games_that_a_player_played_alone_to_a_result_count(ana, ben, redis):
    with_a_bot = play_on([ana], start_game(ana, bots=[BOT_LEVEL_EASY])).id
    ana.replays.import_game(ana.replays.export(with_a_bot).text)
    ana.resign(ana.replays.fork(with_a_bot, 2, reshuffle=True).id, seat=1)
    hot_seat = ana.create().id
    for seat in (1, 2):
        ana.join(hot_seat, seat=seat)
    ana.resign(hot_seat, seat=1)
    ben.resign(ana.create(invite=["ben"], rated=True).id)
    settle(redis)
    seen = ana.players.profile()
    assert (seen.statistics.games, seen.statistics.games_with_bots) == (1, 1)
    assert not seen.HasField("rating")
    assert ben.players.profile().statistics == pb.Statistics()


def test_a_timeout_is_a_loss_and_turns_are_timed(redis, redis_url, mail):
    world = World(redis, redis_url, mail)
    world.start()
    try:
        ana, ben = world.player("ana"), world.player("ben")
        game_id = start_game(ana, ben, rated=True, clock=timedelta(hours=5), strict=True)
        for player, time in [(ana, 20 * MINUTE), (ben, 3 * HOUR)] * 2:
            world.wait(time)
            play_turn(player, game_id)
        world.wait(6 * HOUR)
        seen, other = ana.players.profile(), ben.players.profile()
    finally:
        world.stop()
    assert (seen.rating.value, seen.statistics.timeouts, other.statistics.wins) == (1421, 1, 1)
    assert seen.latest_changes[0].leave_cause == LEAVE_CAUSE_TIMED_OUT
    assert seen.statistics.usual_turn.seconds == pytest.approx(20 * 60, rel=0.1)
    assert other.statistics.usual_turn.seconds == pytest.approx(3 * 3600, rel=0.1)
    assert not seen.statistics.HasField("average_score")


def test_a_private_game_changes_nothing_that_an_outsider_can_ask_for(ana, ben, cam, redis):
    public = beat(redis, ana, cam)
    ana.players.update_settings(listed=True)

    def all_that_cam_sees():
        profiles = [cam.players.profile(name) for name in ("ana", "ben", "cam")]
        return profiles, list(cam.players.listed()), cam.players.rating_changes(public)

    before = all_that_cam_sees()
    private = start_game(ana, ben, invite=["ben"], rated=True, private=True)
    play_on([ana, ben], private)
    settle(redis)
    assert all_that_cam_sees() == before
    with refused("NO_SUCH_GAME"):
        cam.players.rating_changes(private)

    own = ana.players.profile()
    assert (own.statistics.games, own.private_games, own.rating.games) == (2, 1, 2)
    assert own.public_rating == before[0][0].rating
    assert list(moves(ben.players.rating_changes(private))) == ["ben"]
    record = ben.players.profile("ana").head_to_head
    assert record.wins + record.losses + record.draws == 1


@pytest.mark.parametrize(
    ("setting", "ana_sees", "ben_sees"),
    [
        ("hide_rating_from_others", {"ana", "ben"}, {"ben"}),
        ("hide_own_rating", {"ben"}, {"ana", "ben"}),
        ("hide_others_ratings", {"ana"}, {"ana", "ben"}),
    ],
)
def test_a_hidden_rating_is_hidden_everywhere(ana, ben, redis, setting, ana_sees, ben_sees):
    game_id = beat(redis, ana, ben, turns=0)
    ben.players.update_settings(listed=True)
    chosen = ana.players.update_settings(listed=True, **{setting: True})
    assert chosen == ana.players.settings() == pb.ProfileSettings(listed=True, **{setting: True})
    for viewer, shown in ((ana, ana_sees), (ben, ben_sees)):
        assert set(moves(viewer.players.rating_changes(game_id))) == shown
        assert {p.player.name for p in viewer.players.listed() if p.HasField("rating")} <= shown
        for name in ("ana", "ben"):
            seen = viewer.players.profile(name)
            parts = (
                seen.rating.value or seen.chart or seen.latest_changes or seen.public_rating.value
            )
            assert (bool(parts), seen.rating_hidden) == (name in shown, name not in shown)
            assert seen.statistics.games == 1


def test_a_deleted_account_leaves_its_opponents_ratings_and_no_name(ana, ben, redis):
    game_id = beat(redis, ana, ben)
    ben.players.update_settings(listed=True)
    with_names = keys.listed(), keys.players()
    pair = ":".join(sorted(player.account().id for player in (ana, ben))).encode()
    assert redis.exists(*with_names) == 2
    ben.accounts.delete("ben")
    seen = ana.players.profile()
    assert (seen.rating.value, seen.latest_changes[0].opponents[0].name) == (1579, "(deleted)")
    assert list(moves(ana.players.rating_changes(game_id))) == ["ana"]
    assert list(ana.players.listed()) == []
    assert not redis.exists(*with_names)
    assert redis.hkeys(keys.pairs()) == [pair]
    assert b"ben" not in redis.hget(keys.pairs(), pair)
    with refused("NO_SUCH_ACCOUNT"):
        ana.players.profile("ben")


def test_a_token_for_one_game_sees_only_that_games_changes(service, ana, ben, redis):
    game_id, other, token = *(beat(redis, ana, ben, turns=0) for _ in range(2)), sdk.new_token()
    ana.accounts.create_token(token, PERMISSION_READ, game_id=game_id)
    players = sdk.Client(service.address, token).players
    assert len(players.rating_changes(game_id).changes) == 2
    for call in (players.profile, lambda: list(players.listed()), players.update_settings):
        with refused("TOKEN_LIMITED"):
            call()
    with refused("TOKEN_LIMITED"):
        players.rating_changes(other)
