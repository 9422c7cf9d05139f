"""`register`, `login` and `link`: getting an account onto a device."""

import os
import re
import shlex
import warnings
from contextlib import suppress
from datetime import UTC
from pathlib import Path
from typing import Annotated

import typer

from arboretum.text import words
from arboretum.v1.account_service_pb2 import Account
from arboretum_client import sdk
from arboretum_client.cli import config, logins, options, security, session
from arboretum_client.cli.config import Security
from arboretum_client.cli.links import only_here, show_qr_code
from arboretum_client.cli.output import hint, on_terminal, report_error, say, say_json
from arboretum_client.sdk.route import on_this_machine
from arboretum_client.shared.errors import UsageError

_TRIES = 3
_INVITATION = re.compile(r"\b[0-9a-z]{12}-[0-9a-z]{20}\b|/join#", re.IGNORECASE)


def register(
    name: Annotated[str, typer.Argument(metavar="NAME", help="2 to 20 letters, digits, - or _.")],
    code: Annotated[
        str,
        typer.Option(
            "--code",
            metavar="CODE",
            show_default=False,
            help="For a closed server: its operator's code or link, or an invitation to a game.",
        ),
    ] = "",
    bot: Annotated[
        bool, typer.Option("--bot", help="Tell opponents that a program plays.")
    ] = False,
    server: options.Server = None,
    tls: security.Tls = None,
    ca: security.Ca = None,
    as_json: options.Json = False,
) -> None:
    """Make an account, and use it and its server from now on.

    \b
      arboretum register ana --server example.org:50051
      arboretum register ana --server example.org:50051 --code CODE
      arboretum register ana --server club.lan:50051 --ca club-ca.pem
      arboretum register ana --server local

    Naming an account that you already have switches back to it.
    """
    address = session.chosen_server(server)
    flags = security.from_flags(address, tls, ca)
    if code and address == config.LOCAL and not server:
        raise UsageError("Name the server that the code is for: add --server HOST:PORT")
    invitation = code if _INVITATION.search(code) else ""
    new = not any(login.registered for login in config.load().named(address, name))
    with session.connect(address, flags=flags) as client:
        account = _register(client, address, name, "" if invitation else code, invitation)
        logins.set_default(address, flags)
        if bot:
            account = client.accounts.update(is_bot=True)
        if new and (zone := _time_zone()):
            with suppress(sdk.ArboretumError):  # The account is made, and UTC will do.
                account = client.accounts.update(time_zone=zone)
    _welcome(account, address, as_json)
    if invitation:
        hint(f"To take your seat: arboretum join {shlex.quote(invitation)}")


def login(
    name: Annotated[
        str, typer.Argument(metavar="NAME", help="The account's name, or its mail address.")
    ],
    code: Annotated[
        str | None,
        typer.Option(
            "--code", metavar="CODE", help="From `link`, a mail or the server's operator."
        ),
    ] = None,
    server: options.Server = None,
    tls: security.Tls = None,
    ca: security.Ca = None,
    as_json: options.Json = False,
) -> None:
    """Use an account that you made elsewhere, or whose token is lost.

    \b
      arboretum login ana --server example.org:50051     have a code mailed to you
      arboretum login ana --server example.org:50051 --code CODE

    `arboretum link`, on a device that is logged in, prints the second form.
    """
    address = session.chosen_server(server)
    flags = security.from_flags(address, tls, ca)
    if address == config.LOCAL and not server and not config.load().named(address, name):
        raise UsageError(f"Name the server that {name} is on: add --server HOST:PORT")
    account = _still_logged_in(address, name, flags)
    if account is None:
        with session.connect(address, flags=flags) as client:
            if code is not None:
                account = _log_in(client, address, name, code)
            else:
                client.accounts.send_login_code(name)
                has = "an account" if "@" in name else "a confirmed address"
                hint(f"If {name} has {has}, a code is on its way there.")
                if not on_terminal():
                    hint(f"Then: {_login_line(name, address, flags, 'CODE')}")
                    return
                account = _ask_for_code(client, address, name)
    logins.set_default(address, flags)
    _welcome(account, address, as_json)


def link(
    server: options.Server = None, account: options.Account = None, as_json: options.Json = False
) -> None:
    """Print the command, the link and the QR code that log another device in.

    \b
      arboretum link

    Its code works once, and only for a short while.
    """
    address = session.chosen_server(server)
    if address == config.LOCAL:
        raise UsageError("Only this device can reach the local server. Name another with --server.")
    with session.log_in(server, account) as client:
        name, made = client.account().name, client.accounts.login_code()
    if as_json:
        say_json(made)
        return
    settings = security.chosen(address, Security())
    until = made.expire_time.ToDatetime(UTC).astimezone()
    hint(f"Run this on the other device. It works once, until {until:%H:%M}.")
    say(
        _login_line(
            name, address, Security(settings.tls, settings.ca and Path(settings.ca).name), made.code
        )
    )
    if settings.ca:
        hint(f"Copy {settings.ca} there first.")
    if on_this_machine(address):
        hint(f"In place of {address}, give the name by which it reaches this machine.")
    if made.url:
        hint("Or open this in its browser:", made.url, *only_here(made.url))
        show_qr_code(made.url)


def _register(client: sdk.Client, server: str, name: str, code: str, invitation: str) -> Account:
    try:
        return logins.register(client, server, name, code, invitation)[0]
    except sdk.Forbidden as error:
        if error.reason == "ERROR_REASON_REGISTRATION_CLOSED" and not invitation:
            error.args = (f"{error} Give it with --code.",)
        raise


def _still_logged_in(server: str, name: str, flags: Security) -> Account | None:
    """Also finds the token of an earlier login whose reply was lost."""
    for saved in config.load().named(server, name):
        with suppress(sdk.NotLoggedIn):
            token = session.sendable(saved.token, str(config.config_path()))
            with session.connect(server, token, flags) as client:
                account = client.account()
            logins.keep(server, account.name, token)
            return account
    return None


def _log_in(client: sdk.Client, server: str, name: str, code: str) -> Account:
    try:
        return logins.log_in(client, server, name, code)
    except sdk.Refused as error:
        if error.reason != "ERROR_REASON_SEVERAL_ACCOUNTS" or not on_terminal():
            raise
        hint(f"This address belongs to {words.listed(error.facts['names'].split())}.")
    return logins.log_in(client, server, input("Log in as: "), code)


def _ask_for_code(client: sdk.Client, server: str, name: str) -> Account:
    for _ in range(_TRIES - 1):
        try:
            return _log_in(client, server, name, input("Code: "))
        except (sdk.Forbidden, sdk.InvalidRequest) as error:
            report_error(error)
    return _log_in(client, server, name, input("Code: "))


def _login_line(name: str, server: str, settings: Security, code: str) -> str:
    tls = (
        ["--ca", settings.ca]
        if settings.ca
        else {True: ["--tls"], False: ["--no-tls"], None: []}[settings.tls]
    )
    flags = ["--server", server, *tls, "--code", code]
    arguments = [*flags, "--", name] if name.startswith("-") else [name, *flags]
    return shlex.join(["arboretum", "login", *arguments])


def _time_zone() -> str | None:
    import tzlocal

    with warnings.catch_warnings(action="ignore"), suppress(LookupError, ValueError, OSError):
        return tzlocal.get_localzone_name()
    return None


def _welcome(account: Account, server: str, as_json: bool) -> None:
    if as_json:
        say_json(account)
    else:
        say(f"You are {account.name} on {session.in_words(server)}.")
    hint(f"Your token is in {config.config_path()}. Keep it: it is the key to the account.")
    if others := [login.name for login in config.load().registered(server)[:-1]]:
        hint(f"Also saved here: {', '.join(others)}. To use one, add --account {others[-1]}")
    for variable in ("ARBORETUM_TOKEN", "ARBORETUM_ACCOUNT"):
        if os.environ.get(variable):
            hint(f"{variable} is set, and decides the account until you unset it.")
