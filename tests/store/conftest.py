import pytest

from arboretum_server.store.store import open_store


class Clock:
    now = 1_800_000_000_000

    def __call__(self):
        return self.now


@pytest.fixture
def clock():
    return Clock()


@pytest.fixture
async def store(redis_url, clock):
    async with open_store(redis_url, clock) as opened:
        yield opened


@pytest.fixture
async def other_store(redis_url, clock):
    """Another server's, with a cache of its own."""
    async with open_store(redis_url, clock) as opened:
        yield opened
