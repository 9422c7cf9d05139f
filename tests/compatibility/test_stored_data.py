"""What an earlier version stored must open whole in this one."""

import json

import pytest

from arboretum.record.shuffle import shuffle
from arboretum.v1.game_pb2 import STATUS_ENDED, STATUS_RUNNING
from arboretum_client import sdk
from arboretum_server.rules.cards import cards_in_play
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


def test_the_shuffle_never_changes():
    deck, starter = shuffle(cards_in_play(2), b"seed", [b"one", b""])
    assert starter == 1
    assert " ".join(map(str, deck)) == (
        "C2 W1 O8 J3 W4 D5 J8 M1 M6 O6 J6 D3 W3 C1 J4 J7 W5 D8 D7 J2 D6 O5 C4 W2 "
        "D2 M2 W7 D4 C3 C6 J5 O7 J1 O4 M8 D1 C5 O2 M7 M3 C7 C8 O1 W6 O3 W8 M5 M4"
    )
