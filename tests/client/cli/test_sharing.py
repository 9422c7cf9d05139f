"""`share`, `comment`, `import --delete`, and `fork --link`."""

import pytest

from arboretum_client import sdk
from arboretum_server.api.http.settings import WebSettings
from tests.support.pages import data_in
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


def test_comments_are_shared_and_exported_only_when_asked(terminal, ben, ended):
    assert terminal.out("comment", ended, "0", "Plant", "at", "-1,0") == "The deal: Plant at -1,0"
    assert terminal.out("comment", ended) == "The deal: Plant at -1,0"
    assert "Your comment: Plant at -1,0" in terminal.out("replay", ended, "--turn", "0")
    assert "Plant at" not in terminal.out("export", ended)
    assert "{Plant at -1,0}" in terminal.out("export", ended, "--comments")
    assert "{Plant at -1,0}" in terminal.out("export", "--all", "--comments")
    assert "Plant at" not in str(data_in(terminal.out("export", ended, "--html")))
    assert data_in(terminal.out("export", ended, "--html", "--comments")).comments

    secret = terminal.out("share", ended, "--comments").partition("#key=")[2]
    assert ben.replays.get_shared(ended, secret).comments[0].text == "Plant at -1,0"
    terminal.run("share", ended, "--comments", "--withdraw")
    with pytest.raises(sdk.NotFound):
        ben.replays.get_shared(ended, secret)
    terminal.run("comment", ended, "0", "--clear")
    assert terminal.out("comment", ended) == ""


def test_an_import_is_deleted(terminal, ended, tmp_path):
    (file := tmp_path / "game.txt").write_text(terminal.out("export", ended), encoding="utf-8")
    terminal.run("import", "--delete", terminal.out("import", str(file))[:6])
    assert terminal.out("history", "--imported", "--json") == ""
