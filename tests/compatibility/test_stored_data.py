"""What an earlier version stored must open whole in this one."""

import json

import pytest

from arboretum.v1.game_pb2 import STATUS_ENDED, STATUS_RUNNING
from arboretum_client import sdk
from tests.compatibility.capture import FIXTURES, answers
from tests.support.processes import Terminal
from tests.support.service import running_service


def only_what(expected, found):
    """`found` without the fields that have been added since."""
    if isinstance(expected, dict) and isinstance(found, dict):
        return {key: only_what(expected[key], found[key]) for key in expected if key in found}
    if isinstance(expected, list) and len(expected) == len(found):
        return list(map(only_what, expected, found))
    return found


@pytest.mark.parametrize("fixture", sorted(FIXTURES.glob("*.jsonl")), ids=lambda path: path.stem)
def test_stored_games_open_as_they_were_and_play_on(redis, redis_url, tmp_path, fixture):
    account, *lines = map(json.loads, fixture.read_text().splitlines())
    for line in lines:
        if "redis" in line:
            redis.execute_command(
                line["redis"][0], *(a.encode("latin-1") for a in line["redis"][1:])
            )
    expected = [line["answer"] for line in lines if "answer" in line]

    with running_service(redis_url) as service:
        assert only_what(expected, answers(service.address, account["token"])) == expected
        ana = sdk.Client(service.address, account["token"])
        running = next(game for game in ana.games() if game.status == STATUS_RUNNING)

        login = {"server": service.address, "registered": True, **account}
        config = {"format": 1, "server": service.address, "logins": [login]}
        (tmp_path / "config.json").write_text(json.dumps(config))
        assert "You drew" in Terminal(tmp_path).out("move", running.id, "draw deck")
        assert ana.resign(running.id).status == STATUS_ENDED
