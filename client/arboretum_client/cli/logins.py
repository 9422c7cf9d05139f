"""Adding and dropping saved tokens. Each is saved before it is sent, so no reply can lose it."""

import socket
from collections.abc import Callable
from functools import partial

from arboretum.v1.account_service_pb2 import Account
from arboretum_client import sdk
from arboretum_client.cli import config
from arboretum_client.cli.config import Login, Security

_LABEL_LENGTH = 60


def register(
    client: sdk.Client, server: str, name: str, code: str = "", invitation: str = ""
) -> tuple[Account, str]:
    """Gives the account and its token. A token saved for that name is used again."""
    with config.editing() as saved:
        if not saved.named(server, name):
            saved.logins.append(Login(server, name, sdk.new_token()))
        token = saved.named(server, name)[0].token
    send = partial(client.register, name, token, _device(), code=code, invitation=invitation)
    return _send(server, token, send), token


def log_in(client: sdk.Client, server: str, name: str, code: str) -> Account:
    token = sdk.new_token()
    with config.editing() as saved:
        saved.logins.append(Login(server, name, token))
    return _send(server, token, lambda: client.log_in(name, code, token, _device()))


def keep(server: str, name: str, token: str) -> None:
    """Makes a token that works the account's only one here, and the server's default."""
    with config.editing() as saved:
        replaced = saved.named(server, name)
        saved.logins = [e for e in saved.logins if e not in replaced and e.token != token]
        saved.logins.append(Login(server, name, token, registered=True))


def rename(server: str, token: str, name: str) -> None:
    with config.editing() as saved:
        saved.logins = [
            Login(server, name, token, e.registered)
            if (e.server, e.token) == (server, token)
            else e
            for e in saved.logins
        ]


def set_default(server: str, flags: Security) -> None:
    with config.editing() as saved:
        saved.server = server
        if flags != Security():
            saved.security[server] = flags


def forget(server: str, token: str) -> None:
    with config.editing() as saved:
        saved.logins = [e for e in saved.logins if (e.server, e.token) != (server, token)]


def _send(server: str, token: str, send: Callable[[], Account]) -> Account:
    try:
        account = send()
    except (sdk.Refused, sdk.InvalidRequest, sdk.NotFound):
        with config.editing() as saved:
            saved.logins = [e for e in saved.logins if e.registered or e.token != token]
        raise
    keep(server, account.name, token)
    return account


def _device() -> str:
    return "".join(filter(str.isprintable, socket.gethostname()))[:_LABEL_LENGTH]
