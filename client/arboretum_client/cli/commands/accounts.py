"""`register`."""

import os
from typing import Annotated

import typer

from arboretum_client.cli import config, options, session
from arboretum_client.cli.output import hint, say, say_json


def register(
    name: Annotated[str, typer.Argument(metavar="NAME", help="2 to 20 letters, digits, - or _.")],
    server: options.Server = None,
    as_json: options.Json = False,
) -> None:
    """Make an account, and use it and its server from now on.

    \b
      arboretum register ana --server example.org:50051
      arboretum register ana --server local

    Naming an account that you already have switches back to it.
    """
    address = session.chosen_server(server)
    with session.connect(address) as client:
        account = session.register(client, address, name, make_usual=True)
    if as_json:
        say_json(account)
    else:
        where = "the local server" if address == config.LOCAL else address
        say(f"You are {account.name} on {where}.")
    hint(f"Your token is in {config.config_path()}. Keep it: it is the only key to the account.")
    if others := [login.name for login in config.load().registered(address)[:-1]]:
        hint(f"Also saved here: {', '.join(others)}. To use one, add --account {others[-1]}")
    for variable in ("ARBORETUM_TOKEN", "ARBORETUM_ACCOUNT"):
        if os.environ.get(variable):
            hint(f"{variable} is set, and decides the account until you unset it.")
