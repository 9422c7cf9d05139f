"""Which server a command talks to, and as whom."""

import getpass
import os
import re
import secrets
from contextlib import suppress

from arboretum.v1.account_service_pb2 import Account
from arboretum_client import sdk
from arboretum_client.cli import config, local_server
from arboretum_client.cli.config import LOCAL, Login
from arboretum_client.cli.failures import WrongCall

_ADDRESS = re.compile(r"([a-z0-9_.-]+|\[[0-9a-f:.]+\])(?::([0-9]{1,5}))?")


def chosen_server(flag: str | None) -> str:
    """`HOST:PORT`, or LOCAL."""
    text = (flag or os.environ.get("ARBORETUM_SERVER") or config.load().server).strip().lower()
    if text == LOCAL:
        return LOCAL
    match = _ADDRESS.fullmatch(text)
    port = int(match[2] or 50051) if match else 0
    if not match or not 0 < port < 65536:
        raise WrongCall(
            f'A server is HOST:PORT, such as example.org:50051, or "local". Not "{text}".'
        )
    return f"{match[1]}:{port}"


def connect(server: str, token: str | None = None) -> sdk.Client:
    return sdk.Client(local_server.address if server == LOCAL else server, token)


def log_in(server_flag: str | None, account_flag: str | None) -> sdk.Client:
    server = chosen_server(server_flag)
    return connect(server, _token(server, account_flag))


def log_in_async(server_flag: str | None, account_flag: str | None) -> sdk.AsyncClient:
    """This itself blocks, as it may have to start the local server. It needs no event loop."""
    server = chosen_server(server_flag)
    token = _token(server, account_flag)
    return sdk.AsyncClient(local_server.address if server == LOCAL else server, token)


def _token(server: str, account_flag: str | None) -> str:
    if not account_flag and (token := os.environ.get("ARBORETUM_TOKEN", "").strip()):
        return _sendable(token, "ARBORETUM_TOKEN")
    saved = config.load()
    name = account_flag or os.environ.get("ARBORETUM_ACCOUNT")
    logins = saved.registered(server)
    login = saved.named(server, name) if name else logins[-1] if logins else None
    if login:
        token = _sendable(login.token, str(config.config_path()))
        if server == LOCAL:
            with connect(LOCAL) as client:
                client.register(login.name, token)  # in case its games were deleted
        return token
    if server == LOCAL and not name:
        _first_local_account().close()
        return config.load().registered(LOCAL)[-1].token
    others = ", ".join(f"{e.name} on {e.server}" for e in saved.logins if e.registered)
    raise sdk.NotLoggedIn(
        f"You have no account {f'called {name} ' if name else ''}on {server}. "
        + (f"You have {others}. " if others else "")
        + f"To make one: arboretum register {name or 'NAME'} --server {server}"
    )


def register(client: sdk.Client, server: str, name: str, *, make_usual: bool) -> Account:
    """The token is saved before it is sent, so that a lost reply can't strand the name."""
    with config.editing() as saved:
        login = saved.named(server, name)
        if login is None:
            saved.logins.append(login := Login(server, name, sdk.new_token()))
    try:
        account = client.register(name, login.token)
    except (sdk.Refused, sdk.InvalidRequest):
        with config.editing() as saved:
            saved.logins = [e for e in saved.logins if e.registered or e.token != login.token]
        raise
    with config.editing() as saved:
        saved.logins = [e for e in saved.logins if e.token != login.token]
        saved.logins.append(Login(server, account.name, login.token, registered=True))
        if make_usual:
            saved.server = server
    return account


def _first_local_account() -> sdk.Client:
    client = connect(LOCAL)
    names = ["player"]
    with suppress(KeyError, OSError):
        names.insert(0, getpass.getuser().encode(errors="replace").decode())
    for name in names:
        with suppress(sdk.Refused, sdk.InvalidRequest):
            register(client, LOCAL, name, make_usual=False)
            return client
    register(client, LOCAL, f"player-{secrets.token_hex(2)}", make_usual=False)
    return client


def _sendable(token: str, source: str) -> str:
    if not re.fullmatch("[!-~]{1,128}", token):
        raise sdk.NotLoggedIn(
            f"The token in {source} isn't one: it has odd characters, or too many."
        )
    return token
