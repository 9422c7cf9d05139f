import json
import os
import pty
import re
import shlex
import socket

import pytest
import trustme

from arboretum.v1.account_service_pb2 import PERMISSION_PLAY
from arboretum_client import sdk
from arboretum_server.api.http.settings import WebSettings
from tests.support.mail import mail_servers
from tests.support.passkeys import Authenticator
from tests.support.processes import ServerProcess, Terminal, eventually
from tests.support.service import running_service
from tests.support.world import code_in


def saved(terminal):
    return json.loads((terminal.home / "config.json").read_text())["logins"]


def linked(terminal):
    program, *args = shlex.split(terminal.out("link"))
    assert program == "arboretum"
    return args


def test_a_second_device_logs_in_is_revoked_and_gets_back_in(terminal_of, tmp_path):
    desk, phone = terminal_of("ana"), Terminal(tmp_path / "phone")
    line = linked(desk)
    assert "You are ana on" in phone.out(*line)
    assert "code" in Terminal(tmp_path / "late").run(*line, code=1).stderr
    assert saved(Terminal(tmp_path / "late")) == []

    own, other = map(json.loads, desk.out("tokens", "--json").splitlines())
    assert (own["current"], other["current"]) == (True, False)
    assert other["label"] == own["label"] == socket.gethostname()[:60]
    assert "None of your tokens" in desk.run("revoke", "", code=2).stderr
    desk.run("revoke", other["id"][:-1])
    phone.run("account", code=3)

    [dead] = saved(phone)
    phone.run(*linked(desk))
    [live] = saved(phone)
    assert live["token"] != dead["token"]
    phone.run("logout")
    assert saved(phone) == []
    [row] = desk.out("tokens", own["id"][:4], "--label", "Old desk").splitlines()
    assert re.match(f"{own['id']} .* Old desk +used 20", row)
    assert desk.out("tokens") == row


def test_a_limited_token_is_made_listed_used_and_revoked(terminal_of, service, tmp_path):
    ana = terminal_of("ana")
    game = ana.out("new", "--bot", "easy", "--starter", "me")
    limits = "--game", game[:4], "--expires", "2 days", "--label", "wall"
    secret = ana.out("new-token", "READ", *limits)
    own, limited = ana.out("tokens").splitlines()
    assert "may do everything" in own
    assert re.search(f"wall +may only read game {game} until 20", limited)

    wall = Terminal(tmp_path / "wall", ARBORETUM_SERVER=service.address, ARBORETUM_TOKEN=secret)
    assert json.loads(wall.out("show", game[:4], "--json"))["viewerSeat"] == 1
    assert game in wall.out()
    assert "may only read" in wall.run("move", game, "draw deck", code=1).stderr
    ana.run("revoke", limited.split()[0])
    wall.run("show", game, code=3)

    made = json.loads(ana.out("new-token", "play", "--json"))
    assert (
        sdk.Client(service.address, made["secret"]).accounts.scope().permission == PERMISSION_PLAY
    )
    assert "read" in ana.run("new-token", "write", code=2).stderr
    ana.run("new-token", "play", "--expires", "soon", code=2)


def test_a_login_whose_reply_was_lost_needs_no_second_code(service, ana, tmp_path):
    token = sdk.new_token()
    sdk.Client(service.address).log_in("ana", ana.accounts.login_code().code, token)
    waiting = {"server": service.address, "name": "ANA", "token": token, "registered": False}
    config = {"format": 1, "server": "local", "logins": [waiting]}
    (tmp_path / "config.json").write_text(json.dumps(config))
    terminal = Terminal(tmp_path)
    terminal.run("login", "ana", "--server", service.address)
    assert saved(terminal) == [waiting | {"name": "ana", "registered": True}]


def test_a_lost_token_is_replaced_with_a_mailed_code_typed_at_the_terminal(redis_url, tmp_path):
    with mail_servers() as mail, running_service(redis_url, mail=mail.settings) as service:

        def code(number):
            eventually(lambda: len(mail.received) >= number)
            text = mail.received[number - 1].get_body(["plain"]).get_content()
            return re.search(r"your\s+code\s+is\s+(\S+)\.", text)[1]

        ana = service.player("ana")
        ana.notices.set_address("ana@players.test")
        ana.notices.confirm(code(1))
        terminal, (keyboard, screen) = Terminal(tmp_path), pty.openpty()
        assert "--server" in terminal.run("login", "ana", code=2).stderr
        login = terminal.start(
            "login", "ana", "--server", service.address, stdin=screen, stdout=screen
        )
        try:
            os.write(keyboard, f"mistyped\n {code(2).lower()} \n".encode())
            assert login.communicate(timeout=60)[1].count("error:") == 1
        finally:
            login.kill()
            os.close(keyboard)
            os.close(screen)
        assert sdk.Client(service.address, saved(terminal)[0]["token"]).account().name == "ana"


def answering(terminal, typed, *args):
    """The exit code of a command at whose prompts this is typed."""
    keyboard, screen = pty.openpty()
    command = terminal.start(*args, stdin=screen, stdout=screen)
    try:
        os.write(keyboard, typed.encode())
        command.communicate(timeout=60)
        return command.returncode
    finally:
        command.kill()
        os.close(keyboard)
        os.close(screen)


def test_a_terminal_asks_before_an_address_is_shared_or_lost_and_whose_it_is(redis_url, tmp_path):
    with mail_servers() as mail, running_service(redis_url, mail=mail.settings) as service:
        address, ben = "ana@players.test", service.player("ben")

        def code(number):
            return code_in(eventually(lambda: mail.received[number - 1 :])[0])

        ana = service.player("ana")
        ana.notices.set_address(address)
        ana.notices.confirm(code(1))
        token = service.tokens["ben"]
        his = Terminal(tmp_path / "his", ARBORETUM_SERVER=service.address, ARBORETUM_TOKEN=token)
        ben.notices.set_address(address)
        for typed, expected in (("n\n", ""), ("y\n", address)):
            answering(his, typed, "confirm", code(2))
            assert ben.notices.get().address == expected
        assert answering(his, "\n", "mail", "off") != 0

        new, login = Terminal(tmp_path / "new"), ("login", address, "--server", service.address)
        ben.accounts.send_login_code(address)
        assert answering(new, "ben\n", *login, "--code", code(3)) == 0
        assert [each["name"] for each in saved(new)] == ["ben"]


def test_a_passkey_is_listed_named_and_as_the_only_one_removed_on_purpose(redis_url, tmp_path):
    with running_service(redis_url, web=WebSettings(port=0)) as service:
        ana, token = service.player("ana"), sdk.new_token()
        key, new = Authenticator(ana.server().passkey_origin), sdk.Client(service.address).accounts
        passkey = ana.accounts.add_passkey(key.create(ana.accounts.passkey_options()))
        new.log_in_with_passkey(key.get(new.passkey_login_options()), token)
        terminal = Terminal(tmp_path, ARBORETUM_SERVER=service.address, ARBORETUM_TOKEN=token)
        terminal.run("tokens", passkey.id, "--label", "Phone")
        assert re.search("Phone +used .* is a passkey", terminal.out("tokens").splitlines()[-1])
        assert "only passkey" in terminal.run("revoke", passkey.id, code=2).stderr
        terminal.run("revoke", passkey.id, "--yes")
        assert ana.accounts.passkeys() == []


def test_login_without_a_code_says_when_the_server_sends_no_mail(service, ana, tmp_path):
    done = Terminal(tmp_path).run("login", "ana", "--server", service.address, code=1)
    assert "mail" in done.stderr


def test_the_last_way_into_an_account_is_given_up_only_on_purpose(terminal_of, service):
    ana = terminal_of("ana")
    [login] = saved(ana)
    ana.run("new-token", "play")  # This is no way back in.
    assert "--yes" in ana.run("logout", code=2).stderr
    assert "--yes" in ana.run("account", "--delete", code=2).stderr
    assert saved(ana) == [login]
    ana.run("account", "--delete", "--yes")
    assert saved(ana) == []
    script = Terminal(ana.home, ARBORETUM_TOKEN=login["token"])
    script.run("account", code=3)


def test_an_account_shows_and_changes_its_settings(service, tmp_path):
    terminal = Terminal(tmp_path, ARBORETUM_SERVER=service.address, TZ="Asia/Tokyo")
    made = json.loads(terminal.out("register", "oakley", "--bot", "--json"))
    assert (made["isBot"], made["timeZone"]) == (True, "Asia/Tokyo")
    shown = terminal.out("account", "--no-bot", "--time-zone", "Europe/Lisbon")
    assert "Europe/Lisbon" in shown
    assert "bot" not in shown
    assert "Mars" in terminal.run("account", "--time-zone", "Mars", code=2).stderr


def test_with_a_language_the_servers_refusals_are_in_it_and_the_terminal_is_not(terminal_of):
    terminal = terminal_of("ana")
    assert re.search("Language +not chosen", terminal.out("account"))
    assert re.search("Language +cs", terminal.out("account", "--language", "cs"))
    assert "není časové pásmo" in terminal.run("account", "--time-zone", "Mars", code=2).stderr
    assert "Klingon" in terminal.run("account", "--language", "Klingon", code=2).stderr
    assert re.search("Language +not chosen", terminal.out("account", "--language", ""))
    assert "isn't a time zone" in terminal.run("account", "--time-zone", "Mars", code=2).stderr


@pytest.mark.slow
def test_commands_work_against_a_tls_server_on_this_machine(redis_url, tmp_path):
    authority, ca, cert, key = trustme.CA(), *(tmp_path / f for f in ("ca.pem", "cert", "key"))
    issued = authority.issue_cert("localhost", "127.0.0.1")
    authority.cert_pem.write_to_path(ca)
    issued.cert_chain_pems[0].write_to_path(cert)
    issued.private_key_pem.write_to_path(key)
    server = ServerProcess("--redis", redis_url, "--tls-cert", cert, "--tls-key", key)
    try:
        ana, address = Terminal(tmp_path / "ana"), f"localhost:{server.ready().port}"
        assert (
            "--ca FILE" in ana.run("register", "ana", "--server", address, "--tls", code=4).stderr
        )
        ana.run("register", "ana", "--server", address, "--ca", ca)
        assert ana.out("new", "--bot", "easy") in ana.out()
        assert linked(ana)[:6] == ["login", "ana", "--server", address, "--ca", "ca.pem"]
    finally:
        server.finish()
