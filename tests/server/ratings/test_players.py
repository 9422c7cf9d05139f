"""The list of players, and the two commands."""

import asyncio
import json

import grpc
import pytest

from arboretum.v1 import player_service_pb2 as pb
from arboretum.v1.player_service_pb2_grpc import PlayerServiceStub
from arboretum_server.policy import Policy
from arboretum_server.ratings import directory, skill
from tests.server.maintenance.stock import check
from tests.server.ratings.support import beat
from tests.support.service import refused, running_service
from tests.support.stores import open_features


@pytest.fixture
def service(redis_url):
    with running_service(redis_url, policy=Policy({"page-size": 2})) as running:
        yield running


def names(client, *args):
    return [each.player.name for each in client.players.listed(*args)]


def test_only_the_willing_are_listed_by_rating_then_by_name(service, redis, monkeypatch):
    monkeypatch.setattr(skill, "ESTABLISHING_GAMES", 2)
    monkeypatch.setattr(skill, "ESTABLISHING_OPPONENTS", 1)
    everyone = [service.player(name) for name in ("zoe", "Yan", "xia", "wim", "Émile", "shy")]
    zoe, yan, xia, wim, _, shy = everyone
    beat(redis, zoe, yan)
    assert names(shy) == []
    for player in everyone[:-1]:
        player.players.update_settings(listed=True)
    for winner, loser in ((zoe, yan), (xia, shy), (shy, wim)):
        beat(redis, winner, loser)
    assert names(shy) == ["zoe", "Yan", "xia", "wim", "Émile"]
    by_name = ["wim", "xia", "Yan", "zoe", "Émile"]
    assert names(shy, "", pb.PLAYER_ORDER_NAME) == by_name

    zoe.players.update_settings(hide_rating_from_others=True)
    assert names(shy) == ["Yan", "xia", "wim", "zoe", "Émile"]
    shy.players.update_settings(hide_others_ratings=True)
    assert names(shy) == by_name
    zoe.players.update_settings(listed=False)
    assert "zoe" not in names(yan)


def test_a_search_follows_renaming_and_disabling(service, redis_url, monkeypatch):
    async def set_disabled(name, disabled):
        async with open_features(redis_url) as features:
            await features.closing.set_disabled(await features.accounts.find(name), disabled)

    monkeypatch.setattr(directory, "_STRETCH", 2)
    players = [service.player(n) for n in ("Anna", "bob", "dora", "Hannes", "joANNe", "susanna")]
    for player in players:
        player.players.update_settings(listed=True)
    anna, bob, *_ = players
    assert names(bob, "ANN") == ["Anna", "Hannes", "joANNe", "susanna"]
    assert names(bob, "*") == names(bob, "%a") == []
    anna.accounts.update(name="Zelda")
    asyncio.run(set_disabled("Hannes", True))
    assert (names(bob, "ann"), names(bob, "zel")) == (["joANNe", "susanna"], ["Zelda"])
    asyncio.run(set_disabled("Hannes", False))
    assert names(bob, "han") == ["Hannes"]
    assert check(redis_url) == []


@pytest.mark.parametrize("size", [1, 2])
def test_a_whole_name_finds_a_player_who_is_not_listed(redis_url, size):
    with running_service(redis_url, policy=Policy({"page-size": size})) as service:
        ann, *listed = map(service.player, ("Ann", "anna", "Hanna", "Joanna"))
        for player in listed:
            player.players.update_settings(listed=True)
        viewer, rest = listed[0], ["anna", "Hanna", "Joanna"]
        assert names(viewer, "aNN") == ["Ann", *rest]
        assert names(viewer, "an") == names(viewer, "") == names(viewer, "anna") == rest
        ann.accounts.update(name="Zelda")
        assert (names(viewer, "ann"), names(viewer, "zeld")) == (rest, [])
        assert names(viewer, "zelda") == ["Zelda"]
        ann.accounts.delete("Zelda")
        assert names(viewer, "zelda") == []


def test_a_search_by_whole_name_shows_no_more_than_the_profile(ana, ben, cam, redis):
    beat(redis, ana, ben, turns=0)
    beat(redis, ana, ben, turns=0, invite=["ben"], private=True)
    ana.players.update_settings(hide_rating_from_others=True)
    [found] = cam.players.listed("ana")
    assert (found.games, found.HasField("rating")) == (1, False)


def test_the_commands_say_why_a_game_raised_nothing(terminal, ana, ben, redis):
    for turns in (4, 4, 4, 4, 0):
        beat(redis, ana, ben, turns=turns)
    shown = " ".join(terminal.out("profile").split())
    assert "1700? after 5 rated games" in shown
    assert "Still needs 6 more games and 4 new opponents" in shown
    assert f"nothing from ben, who left before playing {skill.FEWEST_TURNS} turns." in shown
    assert f"ana has gained {skill.MOST_FROM_ONE} points from ben, the most" in shown


def test_a_bad_request_for_the_list_is_refused(service, ana):
    with refused("TOO_LARGE", "at most 100 characters"):
        names(ana, "a" * 101)
    with refused("INVALID_REQUEST", "by rating or by name"):
        names(ana, "", 7)
    login = [("authorization", f"Bearer {service.tokens['ana']}")]
    with grpc.insecure_channel(service.address) as channel:
        for token in ("?", "é", "bgkJ"):
            request = pb.ListPlayersRequest(page_token=token)
            with pytest.raises(grpc.RpcError, match="page token"):
                PlayerServiceStub(channel).ListPlayers(request, metadata=login)


def test_the_commands_show_a_profile_and_change_the_settings(terminal, ana, ben, redis):
    _, game_id = beat(redis, ana, ben), beat(redis, ben, ana)
    shown = " ".join(terminal.out("profile").split())
    assert "Rating 1488? after 2 rated games (provisional)" in shown
    assert game_id in shown
    assert "1488? (-91) resigned against ben" in shown
    assert "you won 1, lost 1 and tied 0" in terminal.out("profile", "ben")
    assert "--listed" in terminal.run("players").stderr
    assert "shown only to you" in terminal.out("profile", "--listed", "--show-rating-to", "me")
    assert ben.players.profile("ana").rating_hidden
    assert json.loads(terminal.out("players", "an", "--json"))["games"] == 2
    assert "without a name" in terminal.run("profile", "ben", "--listed", code=2).stderr
