"""What an earlier version stored must open whole in this one."""

import json

import pytest

from arboretum.v1.game_pb2 import STATUS_ENDED, STATUS_RUNNING
from arboretum_client import sdk
from tests.server.maintenance.stock import restore
from tests.support.processes import Terminal
from tests.support.service import running_service
from tests.system.compatibility.additions import only_what
from tests.system.compatibility.capture import FIXTURES, answers, club, everything, reviews
from tests.system.compatibility.stored import Fixture


def without_vacations(answer):
    if isinstance(answer, dict):
        return {key: without_vacations(each) for key, each in answer.items() if key != "awayUntil"}
    return list(map(without_vacations, answer)) if isinstance(answer, list) else answer


def as_told_now(answer):
    """A game that is over no longer says when its players are back from vacation."""
    ended = answer.get("game", answer).get("status") == "STATUS_ENDED"
    return without_vacations(answer) if ended else answer


def as_rated_now(answer):
    """Rae's one win was a resignation before the first turn."""
    if answer.get("player", {}).get("name") != "rae":
        return answer
    return answer | {"rating": answer["rating"] | {"value": 1500, "deviation": 250}}


@pytest.mark.parametrize("source", ["redis", "backup"])
@pytest.mark.parametrize("fixture", sorted(FIXTURES.glob("*.jsonl")), ids=lambda path: path.stem)
def test_stored_games_open_as_they_were_and_play_on(redis, redis_url, tmp_path, fixture, source):
    stored = Fixture(fixture)
    account, now, token = stored.account, stored.now, stored.account["token"]
    if source == "redis":
        stored.put_in(redis)
        stored.migrate(redis_url)
    else:
        assert restore(redis_url, stored.backup, clock=lambda: now) == []

    with running_service(redis_url, clock=lambda: now) as service:
        expected = list(map(as_told_now, stored.lines_of("answer")))
        assert only_what(expected, answers(service.address, token)) == expected
        expected = without_vacations(stored.lines_of("review")) if source == "redis" else []
        reviewed = reviews(service.address, token)
        for old, new in zip(expected, reviewed, strict=True):
            # Their reasons weren't stored, and are worked out as today's coach would.
            for was, now_given in zip(
                old.get("mistakes", ()), new.get("mistakes", ()), strict=True
            ):
                was.pop("reasons", None)
                assert now_given["reasons"][0]["text"].endswith(".")
        assert only_what(expected, reviewed) == expected
        if expected := list(map(as_rated_now, without_vacations(stored.lines_of("club")))):
            assert only_what(expected, club(service.address, token)) == expected
        for kept in stored.lines_of("everything"):
            found = everything(service.address, kept["token"])
            assert only_what(kept["answers"], found) == kept["answers"]
        ana = sdk.Client(service.address, token)
        running = next(game for game in ana.games() if game.status == STATUS_RUNNING)

        login = {"server": service.address, "registered": True, **account}
        security = {service.address: {"tls": False, "ca": None}}
        config = {"format": 1, "server": service.address, "logins": [login], "security": security}
        (tmp_path / "config.json").write_text(json.dumps(config))
        assert "You drew" in Terminal(tmp_path).out("move", running.id, "draw deck")
        assert ana.resign(running.id).status == STATUS_ENDED
