"""`share`, and `fork --link`."""

import pytest

from arboretum_client import sdk
from arboretum_server.api.http.settings import WebSettings
from tests.support.service import running_service


@pytest.fixture
def service(redis_url):
    with running_service(redis_url, web=WebSettings(port=0)) as running:
        yield running


@pytest.fixture
def ended(terminal):
    game_id = terminal.out("new", "--bot", "easy", "--private")
    terminal.run("resign", game_id)
    return game_id


def test_share_prints_a_link_and_withdraws_it(service, terminal, ben, ended):
    page, _, secret = terminal.out("share", ended).partition("#key=")
    assert page == f"{service.url}/game/{ended}/replay"
    assert ben.replays.get_shared(ended, secret).game.id == ended
    terminal.run("share", ended, "--withdraw")
    with pytest.raises(sdk.NotFound):
        ben.replays.get_shared(ended, secret)


def test_a_fork_with_a_link_prints_its_invitation(terminal, ben, ended):
    done = terminal.run("fork", ended, "--turn", "0", "--link")
    (url,) = [line for line in done.stderr.splitlines() if "/join#" in line]
    assert ben.invitations.get(url).game_id == done.stdout.strip()
