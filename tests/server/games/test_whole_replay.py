"""GetReplay says what the frames say."""

import pytest

from arboretum.v1 import records_pb2
from arboretum.v1.replay_service_pb2 import Source, Viewpoint
from tests.support.pages import well_played
from tests.support.service import play_on, start_game


def test_the_steps_add_up_to_every_viewers_frames(ana):
    source = Source(record=well_played(5, 3))
    replay = ana.replays.get(source)
    viewpoints = [{"open": True}, {"seat": 1}, {"seat": 2}, {"seat": 3}, {"spectator": True}]
    assert len(replay.viewers) == len(viewpoints)
    for at, viewpoint in enumerate(viewpoints):
        frames = ana.replays.frames(source, Viewpoint(**viewpoint), by_action=True)
        games, seats, hands = {frame.game.revision: frame.game for frame in frames}, {}, {}
        for step in replay.steps:
            seats |= {seat.seat: seat for seat in step.seats}
            hands |= {hand.seat: hand.cards for hand in step.sights[at].hands}
            game = games[step.revision]
            assert (step.deck_size, step.next) == (game.deck_size, game.turn)
            for seat in game.seats:
                assert hands[seat.seat] == seat.hand
                seat.ClearField("hand")
                seat.ClearField("player")
                assert seats[seat.seat] == seat
    assert len(replay.steps) == 1 + 4 * replay.steps[-1].turn


def test_a_spectators_totals_count_no_hidden_card(ana, ben):
    game_id = start_game(ana, ben)
    play_on([ana, ben], game_id, actions=48)
    public = [[p.total for p in frame.standing.players] for frame in ana.replays.frames(game_id)]
    ben.resign(game_id)
    totals = [step.sights[-1].totals for step in ana.replays.get(game_id).steps]
    assert list(filter(None, totals)) == public


@pytest.mark.parametrize(
    ("edit", "verdict"),
    [
        (("", ""), records_pb2.VERDICT_FAIR),
        (("[Seed ", "[Seed 00"), records_pb2.VERDICT_FAILED),
        (("[Origin fair]", ""), records_pb2.VERDICT_UNPROVABLE),
    ],
)
def test_a_records_shuffle_is_checked(ana, ben, edit, verdict):
    game_id = start_game(ana, ben)
    ben.resign(game_id)
    text = ana.replays.export(game_id).text.replace(*edit)
    assert ana.replays.get(Source(record=text)).verification.verdict == verdict
