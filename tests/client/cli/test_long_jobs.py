"""Commands that make many calls finish under the server's limits, or print nothing."""

import json
from itertools import count

import pytest

from arboretum_server.downloads import Downloads
from arboretum_server.games.replays.records import Records
from arboretum_server.policy import SECOND, Policy
from arboretum_server.refusals import InvalidRequest
from arboretum_server.store.errors import RateLimited
from arboretum_server.store.rates import Rates
from tests.support.records import shuffled_game, text_of
from tests.support.service import refused, running_service, start_game


@pytest.fixture
def waits(monkeypatch):
    """Every other costly call is one too many."""
    spend, calls, refusals = Rates.spend, count(), []

    async def nearly_spent(self, name, *args):
        if name == "costly" and next(calls) % 2 == 0:
            refusals.append(name)
            raise RateLimited("That is too many costly calls.", name, SECOND // 100)
        await spend(self, name, *args)

    monkeypatch.setattr(Rates, "spend", nearly_spent)
    return refusals


@pytest.fixture
def ended(ana, ben):
    games = [start_game(ana, ben) for _ in range(12)]
    for game_id in games:
        ben.resign(game_id)
    return games


def test_a_download_and_an_export_wait_for_the_limit(terminal, ended, waits):
    downloaded = json.loads(terminal.out("download"))["ended_games"]
    assert sorted(game["id"] for game in downloaded) == sorted(ended)
    assert len(waits) == 5
    assert len(terminal.out("export", "--all", "--json").splitlines()) == len(ended)


def test_an_import_waits_for_the_limit(terminal, waits):
    records = "\n".join(text_of(shuffled_game(seed)) for seed in range(3))
    assert len(set(terminal.run("import", "-", stdin=records).stdout.split())) == 3
    assert len(waits) == 6


def test_a_limit_that_takes_hours_to_come_back_is_not_waited_for(redis_url):
    with running_service(redis_url, policy=Policy(most={"imports": 1})) as service:
        ana = service.player("ana")
        ana.replays.import_game(text_of(shuffled_game(1)))
        with refused("RATE_LIMITED", "imported games"):
            ana.replays.import_game(text_of(shuffled_game(2)))


@pytest.mark.parametrize(
    ("command", "owner", "method"),
    [(["download"], Downloads, "page"), (["export", "--all"], Records, "export")],
)
def test_one_that_fails_midway_prints_nothing(terminal, ended, monkeypatch, command, owner, method):
    answer, calls = getattr(owner, method), count()

    async def fail_later(*args, **options):
        if next(calls) == 3:
            raise InvalidRequest("Not now.")
        return await answer(*args, **options)

    monkeypatch.setattr(owner, method, fail_later)
    done = terminal.run(*command, code=2)
    assert (done.stdout, "Not now." in done.stderr) == ("", True)
