import pytest

from arboretum.text.review import move
from arboretum.v1.setup_pb2 import BOT_LEVEL_EASY
from arboretum_server.bots.reviews import keys as review_keys
from arboretum_server.policy import Policy
from arboretum_server.store import keys
from arboretum_server.store.stored_pb2 import Review as Stored
from tests.support.blunders import BLUNDER, DRAWS, SEAT, TURN, thrown_away
from tests.support.processes import eventually
from tests.support.service import await_turn, play_on, refused, running_service, start_game


def resigned_after(actions, ana, ben, **setup):
    game_id = play_on([ana, ben], start_game(ana, ben, **setup), actions).id
    ana.resign(game_id)
    return game_id


def test_a_review_finds_the_blunder_and_its_better_move_wins(ana):
    game_id = thrown_away(ana)
    stages = list(ana.reviews.follow(game_id, SEAT))
    progress, review = [each.progress for each in stages], stages[-1]
    assert (progress[0], progress[-1], progress) == (0, 1, sorted(progress))
    assert [(each.turn, round(each.win_chance, 1)) for each in review.turns] == [(TURN, 0)]
    (mistake,) = review.mistakes
    assert (move(mistake.lead_up), move(mistake.played)) == (DRAWS, BLUNDER)
    assert mistake.cost > 0.9
    opponent = mistake.game.seats[0]
    assert len(opponent.hand) < opponent.hand_size, "the position is as the seat saw it"

    again = ana.get(ana.replays.fork(game_id, mistake.turn - 1).id)
    ended = ana.submit(ana.submit(again, mistake.lead_up).game, mistake.better).game
    assert [player.winner for player in ended.result.players] == [False, True]
    assert ana.reviews.of_game(game_id) == [review]


def test_a_review_has_odds_and_points_and_one_stored_without_them_still_reads(ana, redis):
    game_id = thrown_away(ana)
    *_, review = ana.reviews.follow(game_id, SEAT)
    [turn], [mistake] = review.turns, review.mistakes
    lines = ana.get(game_id).result.players[SEAT - 1].species
    assert {e.species: e.chance for e in turn.leads} == {e.species: e.may_score for e in lines}
    assert len(mistake.leads) == 6
    first = mistake.reasons[0]
    assert first.text.startswith("This move gains about 12 points in Maple. Keeping M4 in hand")
    assert (first.right.seat, first.right.this_move, first.right.other_move) == (1, 0, 1)

    key = review_keys.review_of(game_id, SEAT)
    earlier = Stored.FromString(redis.get(key))
    del earlier.explanations[:], earlier.turns[0].leads[:]
    redis.set(key, earlier.SerializeToString())
    [mistake] = ana.reviews.of_game(game_id)[0].mistakes
    assert not mistake.leads
    assert mistake.reasons[0].text.startswith("Keeping M4 in hand helps to stop")
    assert mistake.reasons[0].text.endswith("their Maple path, worth 9. You then hold 10.")


def test_a_review_outlasts_its_server_and_is_kept(redis_url, redis):
    with running_service(redis_url) as first:
        ana, ben = first.player("ana"), first.player("ben")
        game_id = resigned_after(10, ana, ben)
        ana.reviews.start(game_id)
    assert not Stored.FromString(redis.get(review_keys.review_of(game_id, 1))).finished

    with running_service(redis_url) as second:
        ana = first.player("ana", second.address)
        eventually(lambda: ana.reviews.of_game(game_id)[0].finished, 150)
        review = ana.reviews.start(game_id)
        assert (review.finished, [each.turn for each in review.turns]) == (True, [1, 3])
        assert [len(each.leads) for each in review.turns] == [6, 6]
        eventually(lambda: not redis.zscore(jobs_of(game_id), f"review:{game_id}:1"))


def jobs_of(game_id):
    return keys.jobs(keys.partition_of(game_id))


def test_only_a_new_review_counts_against_the_limit(redis_url):
    with running_service(redis_url, policy=Policy({"reviews": 1})) as service:
        ana, ben = service.player("ana"), service.player("ben")
        first, second, unplayed = (resigned_after(actions, ana, ben) for actions in (1, 1, 0))
        for _ in range(2):
            ana.reviews.start(first)
        assert ana.reviews.start(unplayed).finished
        with refused("RATE_LIMITED", "too many reviews: the most is 1 in"):
            ana.reviews.start(second)
        assert ana.reviews.of_game(second) == []
        assert ben.reviews.start(second, seat=1).seat == 1


def test_starting_again_mends_a_lost_job_and_a_review_of_another_history(ana, ben, redis):
    game_id = resigned_after(1, ana, ben)
    key = review_keys.review_of(game_id, 1)
    redis.set(key, Stored(tag="another", finished=True).SerializeToString())
    assert ana.reviews.of_game(game_id) == []
    *_, review = ana.reviews.follow(game_id)
    assert len(review.turns) == 1

    eventually(lambda: not redis.zscore(jobs_of(game_id), f"review:{game_id}:1"))
    redis.set(key, Stored(tag=ana.get(game_id).tag, turns_in_all=1).SerializeToString())
    assert list(ana.reviews.follow(game_id))[-1] == review


def test_the_turns_of_a_stand_in_are_not_the_leavers(ana, ben):
    game_id = start_game(ana, ben, bots=[BOT_LEVEL_EASY])
    ana.resign(game_id)
    await_turn(ben, game_id)
    ben.resign(game_id)
    review = ana.reviews.start(game_id)
    assert (review.finished, list(review.turns)) == (True, [])


@pytest.mark.parametrize("seat", [0, 1, 2])
def test_a_running_game_has_no_review(ana, ben, seat):
    game_id = play_on([ana, ben], start_game(ana, ben), 8).id
    with refused("STILL_RUNNING"):
        ana.reviews.start(game_id, seat)
    assert ana.reviews.of_game(game_id) == []


def test_an_outsider_must_name_a_seat_of_a_game_that_is_not_private(ana, ben, cam):
    public, private = resigned_after(0, ana, ben), resigned_after(0, ana, ben, invite=["ben"])
    with refused("NOT_YOUR_SEAT", "Name the one"):
        cam.reviews.start(public)
    with refused("NO_SUCH_SEAT"):
        cam.reviews.start(public, 3)
    assert cam.reviews.start(public, 2).seat == 2
    for call in (cam.reviews.start, cam.reviews.of_game, cam.reviews.hint):
        with refused("NO_SUCH_GAME"):
            call(private)
