"""What an earlier version stored must open whole in this one."""

import json

import pytest

from arboretum.v1.game_pb2 import STATUS_ENDED, STATUS_RUNNING
from arboretum_client import sdk
from tests.server.maintenance.stock import restore
from tests.support.processes import Terminal
from tests.support.service import running_service
from tests.system.compatibility.additions import only_what
from tests.system.compatibility.capture import FIXTURES, answers, club, reviews


@pytest.mark.parametrize("source", ["redis", "backup"])
@pytest.mark.parametrize("fixture", sorted(FIXTURES.glob("*.jsonl")), ids=lambda path: path.stem)
def test_stored_games_open_as_they_were_and_play_on(redis, redis_url, tmp_path, fixture, source):
    def lines_of(kind):
        return [line[kind] for line in lines if kind in line]

    account, *lines = map(json.loads, fixture.read_text().splitlines())
    now, token = account.pop("time"), account["token"]
    if source == "redis":
        for name, *arguments in lines_of("redis"):
            redis.execute_command(name, *(argument.encode("latin-1") for argument in arguments))
    else:
        backup = fixture.with_suffix(".backup").read_bytes()
        assert restore(redis_url, backup, clock=lambda: now) == []

    with running_service(redis_url, clock=lambda: now) as service:
        expected = lines_of("answer")
        assert only_what(expected, answers(service.address, token)) == expected
        expected = lines_of("review") if source == "redis" else []
        assert only_what(expected, reviews(service.address, token)) == expected
        if expected := lines_of("club"):
            assert only_what(expected, club(service.address, token)) == expected
        ana = sdk.Client(service.address, token)
        running = next(game for game in ana.games() if game.status == STATUS_RUNNING)

        login = {"server": service.address, "registered": True, **account}
        security = {service.address: {"tls": False, "ca": None}}
        config = {"format": 1, "server": service.address, "logins": [login], "security": security}
        (tmp_path / "config.json").write_text(json.dumps(config))
        assert "You drew" in Terminal(tmp_path).out("move", running.id, "draw deck")
        assert ana.resign(running.id).status == STATUS_ENDED
