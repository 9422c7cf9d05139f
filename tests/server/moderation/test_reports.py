import asyncio
import json

import pytest

from arboretum_server.moderation import keys
from arboretum_server.policy import Policy
from arboretum_server.store.errors import RateLimited
from tests.server.maintenance.stock import check, reindex
from tests.support.service import refused, running_service, start_game
from tests.support.stores import create


@pytest.fixture
def game(ana, ben):
    game_id = start_game(ana, ben, invite=["ben"])
    ben.chat.send(game_id, "You play like a shrub")
    return game_id


def download(client):
    return json.loads("".join(client.privacy.download()))


def test_a_report_keeps_the_chat_as_it_stood(ana, ben, game, terminal, operator):
    said = terminal.out("report", game[:4], "--about", "BEN", "He", "is", "rude")
    assert "with 1 chat message." in said
    ben.chat.send(game, "Sorry")
    operator.run("chat", game, "--remove", "1")

    [listed] = operator.json("reports")
    assert listed["id"] in said
    assert [listed[key] for key in ("reporter", "about", "game")] == ["ana", "ben", game]
    [report] = operator.json("reports", listed["id"][:3])
    assert report["reason"] == "He is rude"
    assert [(m["author"], m["text"]) for m in report["chat"]] == [("ben", "You play like a shrub")]
    assert "You play like a shrub" in operator.out("reports", listed["id"])


def test_closing_moves_a_report_once(ana, game, operator):
    sent = [ana.reports.send(game, str(n)).report_id for n in range(5)]
    assert "is closed" in operator.out("reports", sent[1], "--close", "--reason", "Warned him")
    assert "closed before" in operator.out("reports", sent[1], "--close", "--reason", "Again")

    pages = operator.pages("reports", limit=2)
    assert [[each["reason"] for each in page] for page in pages] == [["4", "3"], ["2", "0"]]
    [closed] = operator.json("reports", "--closed")
    assert (closed["id"], closed["closingReason"]) == (sent[1], "Warned him")
    assert [entry["act"] for entry in operator.json("audit")] == ["close-report"]
    assert "No report's id begins" in operator.error("reports", "*")
    assert "needs a report's id" in operator.error("reports", "--close", code=2)


def test_only_a_game_that_one_may_watch_and_only_its_players(ana, ben, cam, game, operator):
    with refused("NO_SUCH_GAME"):
        cam.reports.send(game)
    with refused("NO_SUCH_ACCOUNT"):
        ana.reports.send(game, about="nobody")
    with refused("INVALID_REQUEST", "no part in this game"):
        ana.reports.send(game, about="cam")
    with refused("INVALID_REQUEST", "yourself"):
        ana.reports.send(game, about="ana")
    with refused("TOO_LARGE", "2,000"):
        ana.reports.send(game, "x" * 2001)
    assert operator.json("reports") == []
    assert cam.reports.send(start_game(ana, ben), about="ana").messages == 0


def test_reports_are_limited(redis_url):
    with running_service(redis_url, policy=Policy({"reports": 1})) as service:
        ana = service.player("ana")
        ana.reports.send(game_id := ana.create().id)
        with refused("RATE_LIMITED", "too many reports"):
            ana.reports.send(game_id)


@pytest.mark.parametrize("policy", [Policy({"reports": 3})])
async def test_a_retry_makes_no_second_report_and_spends_nothing(features, moderation, people):
    reporting, game_id = features.parts[0].account_data.reporting, await create(features, people[0])

    def send(request_id):
        return reporting.report(people[1], game_id, request_id, "Why", "")

    first, second = await asyncio.gather(send("a"), send("a"))
    assert first == second
    with pytest.raises(RateLimited):
        await asyncio.gather(*map(send, "bcd"))
    assert await send("a") == first
    found = (await moderation.reports.page(10, "", closed=False)).items
    assert [each.id for each in found].count(first[0]) == 1


def test_a_players_text_stays_text_and_fits(ana, ben, game, operator):
    ben.chat.send(game, "\x1b[2J[bold]" + "木" * 200)
    report = ana.reports.send(game, "\x1b]0;x\x07\u202e\nClosed  by me\n" + "word " * 90).report_id
    for args in (["reports"], ["reports", report], ["chat", game]):
        text = operator.out(*args, columns=80)
        assert text.replace("\n", "").isprintable()
        assert max(len(line) + line.count("木") for line in text.splitlines()) <= 80
        assert "\nClosed" not in text
    assert r"\x1b[2J[bold]" in text
    assert text.count("木") == 200


def test_a_download_has_ones_own_reports_and_none_about_one(ana, ben, game):
    sent = ana.reports.send(game, "He is rude", about="ben")
    [mine] = download(ana)["reports"]
    assert (mine["id"], mine["reason"], mine["about"]) == (sent.report_id, "He is rude", "ben")
    his = download(ben)
    assert his["reports"] == []
    assert "He is rude" not in json.dumps(his)


def test_deleting_an_account_takes_its_words_but_leaves_the_evidence(
    ana, ben, game, operator, redis, redis_url
):
    account, report = ana.account().id, ana.reports.send(game, "He is rude", about="ben").report_id
    ana.accounts.delete("ana")
    ben.accounts.delete("ben")
    [shown] = operator.json("reports", report)
    assert (shown["reporter"], shown["about"], shown["reason"]) == ("(deleted)", "(deleted)", "")
    assert shown["chat"][0]["text"] == "You play like a shrub"
    held = [*redis.hvals(keys.report(report)), *redis.zrange(keys.reports(), 0, -1)]
    assert account.encode() not in b"".join(held)
    assert check(redis_url) == []


def test_check_finds_damage_and_reindex_mends_the_index(ana, game, operator, redis, redis_url):
    good, bad = (ana.reports.send(game).report_id for _ in range(2))
    redis.delete(keys.reports())
    redis.zadd(keys.reports(), {"open:00000000000001:gone": 0})
    redis.hset(keys.report(bad), "chat", b"\xff")
    assert {(found.where, found.repairable) for found in reindex(redis_url)} == {
        (f"report {good}", True),
        (f"report {bad}", False),
        (keys.reports(), True),
    }
    assert [each["id"] for each in operator.json("reports")] == [good]
    assert [found.where for found in check(redis_url)] == [f"report {bad}"]
