"""`annul --rated-games-of`."""

import pytest
import typer

from arboretum.v1.scores_pb2 import ENDING_CANCELLED
from arboretum_server.cli.moderation import games
from arboretum_server.moderation.acts import Acts
from arboretum_server.ratings.counting import HOLD, REBUILD, ResultCounter
from arboretum_server.ratings.projection import Projection
from arboretum_server.store.jobs import Done
from tests.server.maintenance.stock import check
from tests.server.ratings.stock import settle
from tests.server.ratings.support import beat
from tests.support.service import start_game

COMMAND = ("annul", "--rated-games-of", "ben", "--reason", "Arranged")


def annulled(client, game_ids):
    return [client.get(each).result.ending == ENDING_CANCELLED for each in game_ids]


def test_all_are_annulled_and_the_ratings_are_folded_once(
    ana, ben, cam, operator, redis, redis_url, monkeypatch
):
    bens = [beat(redis, ana, ben), *(beat(redis, ben, cam, turns=0) for _ in range(8))]
    bens.append(start_game(ana, ben, rated=True))
    others = [beat(redis, ana, cam), beat(redis, ana, ben, rated=False, turns=0)]
    others.append(ana.create(rated=True, invite=["ben"]).id)
    rebuild, rebuilds = Projection.rebuild, []
    monkeypatch.setattr(Projection, "rebuild", lambda self: rebuilds.append(1) or rebuild(self))

    said = operator.out(*COMMAND, "--yes")
    settle(redis)
    assert "Annulled 10 rated games of ben." in said
    assert [each in said for each in bens + others] == [True] * 10 + [False] * 3
    assert annulled(ana, bens + others) == [True] * 10 + [False] * 3
    assert (ana.players.profile().rating.value, cam.players.profile().rating.value) == (1579, 1421)
    assert not ben.players.profile().HasField("rating")
    assert "no rated game to annul" in operator.run(*COMMAND, "--yes").stderr
    assert (len(rebuilds), check(redis_url)) == (1, [])
    first, *rest = [(e["subject"], e["detail"]) for e in reversed(operator.json("audit"))]
    assert first == ("ben", "All rated games (10). Arranged")
    assert sorted(rest) == sorted((f"game {each}", "Arranged") for each in bens)


def test_it_asks_first_and_annuls_only_what_it_showed(ana, ben, operator, redis, monkeypatch):
    game_ids = [beat(redis, ana, ben, turns=0)]
    said = operator.error(*COMMAND)
    assert (game_ids[0] in said, "add: --yes" in said) == (True, True)
    assert "Nobody called" in operator.error("annul", "--rated-games-of", "bem", "--yes")
    assert "at most 500" in operator.error(*COMMAND, "--yes", "--reason", "x" * 501)
    assert "either a game" in operator.error(*COMMAND, game_ids[0], code=2)
    assert "either a game" in operator.error("annul", code=2)
    monkeypatch.setattr(games, "_can_ask", lambda: True)
    monkeypatch.setattr(typer, "confirm", lambda *_, **__: False)
    assert "Nothing was annulled" in operator.error(*COMMAND)
    assert (annulled(ana, game_ids), operator.json("audit")) == ([False], [])

    def agree_after_another_game(*_, **__):
        game_ids.append(beat(redis, ana, ben, turns=0))
        return True

    monkeypatch.setattr(typer, "confirm", agree_after_another_game)
    assert [game["ending"] for game in operator.json(*COMMAND)] == ["annulled"]
    assert annulled(ana, game_ids) == [True, False]


def test_one_that_is_cut_short_is_run_again(ana, ben, operator, redis, redis_url, monkeypatch):
    game_ids, annul = [beat(redis, ana, ben, turns=0) for _ in range(3)], Acts.annul

    async def failing(self, game_id, reason):
        await annul(self, game_id, reason)
        raise ConnectionAbortedError

    with monkeypatch.context() as patch:
        patch.setattr(Acts, "annul", failing)
        with pytest.raises(ConnectionAbortedError):
            operator.run(*COMMAND, "--yes")
    settle(redis)
    assert ben.players.profile().rating.games == 2
    assert "Annulled 2 rated games" in operator.out(*COMMAND, "--yes")
    settle(redis)
    assert (annulled(ana, game_ids), check(redis_url)) == ([True] * 3, [])


async def test_the_ratings_do_not_wait_long_for_a_command_that_was_killed(features):
    counting, now = ResultCounter.on(features.store, features.events), 10**12
    for clock, again_at in ((now, now + HOLD), (now + HOLD, None), (now - 10 * HOLD, None)):
        counting.clock = lambda time=clock: time
        await counting.projection.hold(now + HOLD)
        assert await counting.rebuild_job(REBUILD) == Done(again_at)
        assert await counting.projection.catch_up() is (again_at is None)
