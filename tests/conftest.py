import os

os.environ.setdefault("GRPC_VERBOSITY", "NONE")
os.environ.setdefault("GRPC_ENABLE_FORK_SUPPORT", "0")

import pytest
from hypothesis import settings
from redis import Redis

pytest.register_assert_rewrite("tests.support")

from arboretum_server.store.managed.process import managed_redis  # noqa: E402
from tests.support.service import in_background, running_service  # noqa: E402

settings.register_profile("seeded", derandomize=True, database=None, deadline=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def session_redis(tmp_path_factory):
    with in_background(managed_redis(tmp_path_factory.mktemp("redis"))) as url:
        yield url


@pytest.fixture
def redis(session_redis):
    with Redis.from_url(session_redis) as client:
        client.flushall()
        yield client


@pytest.fixture
def redis_url(session_redis, redis):
    return session_redis


@pytest.fixture
def service(redis_url):
    with running_service(redis_url) as running:
        yield running


@pytest.fixture
def ana(service):
    return service.player("ana")


@pytest.fixture
def ben(service):
    return service.player("ben")


@pytest.fixture
def cam(service):
    return service.player("cam")
