import pytest

from tests.server.notifications.by_mail.conftest import hooks, world

__all__ = ["hooks", "world"]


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
