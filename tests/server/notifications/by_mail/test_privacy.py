"""Blocks, who may invite, and the download of one's data."""

import json
from itertools import islice

from arboretum.v1.game_pb2 import STATUS_ENDED, STATUS_RUNNING, STATUS_WAITING
from arboretum.v1.game_service_pb2 import SHELF_ENDED, SHELF_LOBBY
from arboretum.v1.privacy_service_pb2 import INVITERS_NOBODY, INVITERS_OPPONENTS
from arboretum.v1.replay_service_pb2 import ForkGameRequest
from arboretum.v1.scores_pb2 import CANCEL_CAUSE_EXPIRED
from arboretum_server.policy import DAY, MINUTE
from tests.server.maintenance.stock import check
from tests.support.service import refused, start_game
from tests.support.world import opening, play_turn, text_of


def shape(game):
    """All of a view but what differs between any two games."""
    for field in ("id", "tag", "recent_events"):
        game.ClearField(field)
    game.setup.ClearField("seed_hash")
    return game


def test_a_blocked_players_invitation_looks_sent_and_never_arrives(world, redis_url, ana, ben):
    earlier = ben.create(invite=["ana"])
    assert [player.name for player in ana.privacy.block("BEN").blocked] == ["ben"]
    assert ben.get(earlier.id).status == STATUS_ENDED
    ana.accounts.update(name="anna"), ana.accounts.update(name="ana")

    later = ben.create(invite=["ana"])
    game_id = later.id
    assert shape(later) == shape(earlier)
    assert next(ben.games()).seats[1].invited.name == "ana"
    world.wait(MINUTE)
    assert (list(ana.games()), ana.count_waiting(), world.letters("ana")) == ([], 0, [])
    assert [found for found in check(redis_url) if "outages" not in found.where] == []

    world.wait(14 * DAY)
    assert ben.get(game_id).result.cancellation.cause == CANCEL_CAUSE_EXPIRED
    assert game_id not in [game.id for game in ana.games(SHELF_ENDED)]
    assert world.letters("ana") == []
    ana.privacy.unblock("ben")
    assert ben.create(invite=["ana"]).id == next(ana.games()).id


def test_a_rematch_a_fork_and_an_address_are_no_way_round_a_block(world, ana):
    cam = world.player("cam", by_mail=True)
    game_id = start_game(ana, cam)
    ana.resign(game_id)
    ana.privacy.block("cam")
    world.letters("ana")
    cam.rematch(game_id)
    cam.replays.fork(game_id, 0, seats=[ForkGameRequest.Seat(invite="ana"), ForkGameRequest.Seat()])
    cam.create(invite=["ana@example.org"])
    world.wait(MINUTE)
    assert (list(ana.games()), world.letters("ana")) == ([], [])


def test_a_blocked_player_finds_no_seat_in_my_games(world, ana, ben):
    cam = world.player("cam")
    own, joined, linked = ana.create().id, cam.create(players=3).id, ana.create(link=True).id
    ana.join(joined), ana.join(linked)
    ana.privacy.block("ben")
    assert list(ben.games(SHELF_LOBBY)) == []
    for game_id in (own, joined):
        with refused("SEAT_TAKEN", "Every seat is taken"):
            ben.join(game_id)
    link = ana.invitations.link(linked).invitation
    with refused("SEAT_TAKEN", "has been used"):
        ben.join(linked, invitation=link)
    assert cam.join(linked, invitation=link).status == STATUS_RUNNING
    assert ben.join(ana.create(invite=["ben"]).id).viewer_seat == 2


def test_a_blocked_players_chat_reaches_others_but_not_me(world, ana, ben):
    cam = world.player("cam")
    game_id, heard = world.game(ben, ana, cam), []
    ana.privacy.block("ben")
    for count in range(60):
        ben.chat.send(game_id, "pest")
        world.wait(MINUTE) if count == 29 else None
    world.wait(10 * MINUTE)
    assert world.letters("ana") == []
    cam.chat.send(game_id, "friend")
    assert [(each.number, each.text) for each in ana.chat.messages(game_id)] == [(61, "friend")]
    assert len(list(cam.chat.messages(game_id))) == 61
    play_turn(ben, game_id)
    world.wait(10 * MINUTE)
    letters = "".join(map(text_of, world.letters("ana")))
    assert "friend" in letters
    assert "pest" not in letters
    ben.resign(game_id), cam.resign(game_id)
    list(islice(ana.watch(game_id, on_chat=heard.append), 5))
    assert [each.text for each in heard] == ["friend"]


def test_the_answer_to_a_chat_letter_can_block_its_writer(world, ana, ben):
    game_id = world.game(ben, ana)
    ben.chat.send(game_id, "pest")
    world.wait(10 * MINUTE)
    world.reply(world.letter("ana"), "Block ben\n\nSent from my iPhone")
    assert opening(world.letter("ana")).startswith("ben is blocked")
    assert [player.name for player in ana.privacy.get().blocked] == ["ben"]
    assert [each.text for each in ben.chat.messages(game_id)] == ["pest"]


def test_i_choose_who_may_invite_me(world, ana, ben):
    cam = world.player("cam", by_mail=True)
    ben.resign(start_game(ana, ben))
    ana.resign(cam.create(invite=["ana"]).id)
    ana.privacy.set_inviters(INVITERS_OPPONENTS)
    world.letters("ana")
    with refused("NOT_INVITABLE", "ana isn't taking invitations"):
        cam.create(invite=["ana"])
    assert cam.create(invite=["ana@example.org"]).status == STATUS_WAITING
    world.wait(MINUTE)
    assert world.letters("ana") == []
    assert ben.create(invite=["ana"]).id == next(ana.games()).id

    ana.privacy.set_inviters(INVITERS_NOBODY)
    ana.privacy.block("ben")
    with refused("NOT_INVITABLE"):
        ben.create(invite=["ana"])
    assert ana.create(invite=["cam"]).status == STATUS_WAITING
    with refused("INVALID_REQUEST"):
        ana.privacy.block("ana")


def test_the_download_has_all_of_mine_and_no_secret(world, ana, ben):
    assert json.loads("".join(ben.privacy.download()))["ended_games"] == []
    ended = [ana.resign(ana.create().id).id for _ in range(11)]
    imported = ana.replays.import_game(ana.replays.export(ended[0]).text).id
    running, waiting = start_game(ana, ben), ana.create(invite=["dora@example.org"]).id
    ana.chat.send(running, 'Mine "\N{DECIDUOUS TREE}"')
    ben.chat.send(running, "His words")
    ana.chat.set_notes(running, "My plan")
    ben.chat.set_notes(running, "His plan")
    ana.privacy.block("ben")

    text = "".join(ana.privacy.download())
    data = json.loads(text)
    account, games = data["account"], {game["id"]: game for game in data["unfinished_games"]}
    assert (account["name"], account["blocked"]) == ("ana", ["ben"])
    assert account["mail"]["to"] == "ana@example.org"
    assert account["tokens"] == [dict.fromkeys(("created", "used"), "2027-03-01T12:00:00Z")]
    assert sorted(game["id"] for game in data["ended_games"]) == sorted(ended)
    assert [game["id"] for game in data["imported_games"]] == [imported]
    assert games[running]["record"] == ana.replays.export(running).text
    assert [each["text"] for each in games[running]["messages"]] == ['Mine "\N{DECIDUOUS TREE}"']
    assert games[running]["notes"] == "My plan"
    assert games[waiting]["invited_addresses"] == ["dora@example.org"]
    assert "His" not in text
    assert "hash" not in text.replace("Seed-hash", "")
