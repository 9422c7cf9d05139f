"""Filtering a list of games by result, opponent, number of players and date."""

from datetime import UTC, datetime, timedelta

import pytest

from arboretum.v1 import game_service_pb2 as pb
from arboretum.v1.setup_pb2 import BOT_LEVEL_EASY
from arboretum_server.games import GameFilter, Outcome, Query, Shelf, outcome_for
from arboretum_server.policy import DAY
from arboretum_server.store.games.summaries import summarise
from tests.support import stores
from tests.support.service import refused, start_game


def test_each_filter_and_several_together(ana, ben, cam):
    def ended(loser, *others, **setup):
        loser.resign(game_id := start_game(loser, *others, **setup), seat=1)
        return game_id

    def found(**filters):
        return {game.id for game in ana.games(pb.SHELF_ENDED, **filters)}

    won, lost = ended(ben, ana), ended(ana, cam)
    alone = ana.resign(ana.join(ana.join(ana.create().id).id, seat=2).id, seat=1).id
    of_three = ended(ana, bots=[BOT_LEVEL_EASY] * 2)
    cancelled = ana.resign(ana.join(ana.create().id).id).id
    assert found(outcome=pb.GAME_OUTCOME_WON) == {won}
    assert found(outcome=pb.GAME_OUTCOME_LOST) == {lost, of_three}
    assert found(outcome=pb.GAME_OUTCOME_CANCELLED) == {cancelled}
    assert found(players=3) == {of_three}
    assert found(players=2, outcome=pb.GAME_OUTCOME_LOST, opponent="CAM") == {lost}
    assert found() - found(counted=True) == {alone, cancelled}
    now = datetime.now(UTC)
    assert len(found(since=now - timedelta(1), before=datetime(9999, 1, 1, tzinfo=UTC))) == 5
    assert found(since=now + timedelta(1)) == found(before=datetime(1, 1, 1, tzinfo=UTC)) == set()
    for wrong in ({"players": 5}, {"outcome": 9}, {"since": now, "before": now}):
        with refused("INVALID_REQUEST"):
            found(**wrong)


async def test_a_shared_first_place_is_neither_won_nor_lost(features):
    ana, ben = [await stores.register(features, name) for name in ("ana", "ben")]
    game = summarise(await features.events.load(await stores.forfeited(features, ana, ben)))
    tied = game._replace(seats=tuple(seat._replace(rank=1, left=False) for seat in game.seats))
    assert [outcome_for(each, ben) for each in (game, tied)] == [Outcome.WON, Outcome.SHARED]


@pytest.mark.parametrize("size", [1, 2, 5])
async def test_filtered_pages_miss_no_game_and_look_only_at_their_own(
    features, clock, size, monkeypatch
):
    ana, ben = [await stores.register(features, name) for name in ("ana", "ben")]
    games, start = [], clock.now
    for day in range(12):
        clock.now = start + day * DAY
        games.append(await stores.forfeited(features, *((ana, ben) if day % 3 else (ben, ana))))
    only = GameFilter(Outcome.WON, times=range(start + 3 * DAY, start + 9 * DAY))
    listing, looked_at = features.games.listing, []
    summaries = listing._summaries
    monkeypatch.setattr(
        listing, "_summaries", lambda keys: looked_at.append(keys) or summaries(keys)
    )

    found, token = [], ""
    while token or not looked_at:
        page = await listing.list_games(ana, Query(Shelf.ENDED, size, token, "", only=only))
        found, token = found + [game.game_id for game in page.summaries], page.next_token
    assert found == [games[6], games[3]]
    assert (sum(map(len, looked_at)), max(map(len, looked_at))) == (6, size)
