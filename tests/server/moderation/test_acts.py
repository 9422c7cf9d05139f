import re

from arboretum.v1.scores_pb2 import ENDING_CANCELLED
from arboretum_server.moderation import keys as moderation_keys
from arboretum_server.store import keys
from tests.support.service import refused, start_game


def acts(operator):
    return [(e["act"], e["subject"], e["detail"]) for e in reversed(operator.json("audit"))]


def test_annulling_tells_the_players_why_and_is_logged_once(ana, ben, operator):
    running, ended = start_game(ana, ben), start_game(ana, ben)
    ben.resign(ended)
    for game_id in (running, ended):
        said = operator.out("annul", game_id[:6].upper(), "--reason", "A mistake")
        assert said == f"Game {game_id} (ana and ben) is annulled.\n"
        result = ben.get(game_id).result
        assert (result.ending, result.cancellation.note) == (ENDING_CANCELLED, "A mistake")
        assert "already has no result" in operator.out("annul", game_id)
    assert acts(operator) == [("annul", f"game {each}", "A mistake") for each in (running, ended)]
    assert [game["ending"] for game in operator.json("games")] == ["annulled"] * 2


def test_an_id_that_could_mean_another_game_annuls_nothing(ana, operator, redis):
    game_id = ana.create().id
    twin = game_id[:4] + "00000000"
    redis.restore(keys.log(twin), 0, redis.dump(keys.log(game_id)))
    redis.zadd(keys.unfinished(keys.partition_of(twin)), {twin: 1})
    assert twin in operator.error("annul", game_id[:4])
    assert "at least 4 characters" in operator.error("annul", game_id[:3])
    assert "at least 4 characters" in operator.error("annul", "")
    assert "No game's id begins" in operator.error("annul", "????*")
    assert "at most 500" in operator.error("annul", game_id, "--reason", "x" * 501)
    assert not ana.get(game_id).HasField("result")
    assert acts(operator) == []


def test_a_removed_message_is_gone_for_players_and_from_the_log(ana, ben, operator, redis):
    game_id = start_game(ana, ben)
    for client, text in ((ana, "Hello"), (ben, "You shrub"), (ana, "Well!")):
        client.chat.send(game_id, text)
    pages = operator.pages("chat", game_id, limit=2)
    assert [[said["number"] for said in page] for page in pages] == [[1, 2], [3]]
    assert "is removed" in operator.out("chat", game_id, "--remove", "2", "--reason", "Rude")
    assert "removed before" in operator.out("chat", game_id, "--remove", "2")
    assert "has no message 4" in operator.error("chat", game_id, "--remove", "4")

    texts = [said.text for said in ana.chat.messages(game_id)]
    assert texts == ["Hello", "(removed by the operator)", "Well!"]
    assert [said.removed for said in ana.chat.messages(game_id)] == [False, True, False]
    assert acts(operator) == [
        ("read-chat", f"game {game_id}", ""),
        ("remove-message", "ben", f"Message 2 of game {game_id}. Rude"),
    ]
    assert "shrub" not in str(redis.xrange(moderation_keys.audit()))


def test_the_log_follows_an_account_through_a_change_of_name(ana, ben, operator):
    operator.run("disable", "ben", "--reason", "Rude\n\x1b[2J")
    with refused("ACCOUNT_DISABLED"):
        ben.account()
    operator.run("enable", "ben")
    code = operator.out("login-code", "ben").strip()
    assert operator.out("rename", "BEN", "benno") == "ben is now benno.\n"
    assert "already" in operator.out("rename", "benno", "benno")
    assert "is taken" in operator.error("rename", "benno", "ana")
    assert "can't be a name" in operator.error("rename", "benno", "a b")
    assert "Nobody called" in operator.error("rename", "ben", "bob")

    assert acts(operator) == [
        ("disable", "benno", r"Rude \x1b[2J"),
        ("enable", "benno", ""),
        ("login-code", "benno", ""),
        ("rename", "benno", "From ben to benno."),
    ]
    assert code not in operator.out("audit")
    pages = operator.pages("audit", limit=3)
    assert [[entry["number"] for entry in page] for page in pages] == [[4, 3, 2], [1]]
    assert [account["name"] for account in operator.json("accounts")] == ["ana", "benno"]


def test_no_listing_shows_a_card(ana, ben, operator):
    game_id = start_game(ana, ben)
    report = ana.reports.send(game_id).report_id
    operator.run("disable", "ana")
    for args in (["accounts"], ["games"], ["games", "--stuck"], ["reports", report]):
        for text in (operator.out(*args), operator.out(*args, "--json")):
            assert "ana" in text
            assert not re.search(r"\b([BCDHJMORTW][1-8]|hands?|seed)\b", text)
