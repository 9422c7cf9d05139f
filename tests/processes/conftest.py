import pytest

from tests.support.processes import ServerProcess


@pytest.fixture
def start_server():
    started = []

    def start(*args, **settings):
        started.append(ServerProcess(*args, **settings))
        return started[-1]

    yield start
    for server in started:
        if server.process.returncode is None:
            server.finish()
