import pytest

from arboretum_server import bots
from arboretum_server.bots.pool import Pool
from tests.server.notifications.by_mail.conftest import hooks, world

__all__ = ["hooks", "world"]


@pytest.fixture
def thinkers(monkeypatch):
    """Every level plays as easy does, with no process. Gives the pool that each call went to."""
    asked = []

    async def run(pool, function, *args):
        if function is bots.prepare:
            return None
        asked.append(pool._level)
        return bots.play_easy(*args)

    monkeypatch.setattr(Pool, "run", run)
    return asked


@pytest.fixture
def ana(world):
    return world.player("ana")


@pytest.fixture
def ben(world):
    return world.player("ben")


@pytest.fixture
def cam(world):
    return world.player("cam")


@pytest.fixture
def dee(world):
    return world.player("dee")
