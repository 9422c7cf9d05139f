"""`web`: opening the browser client."""

import webbrowser
from contextlib import suppress
from threading import Thread
from urllib.parse import urlencode

from arboretum.v1.account_service_pb2 import CreateLoginCodeResponse
from arboretum_client import sdk
from arboretum_client.cli import config, local_server, options, session
from arboretum_client.cli.links import only_here
from arboretum_client.cli.output import hint, say, say_json
from arboretum_client.sdk.route import on_this_machine


def web(
    server: options.Server = None, account: options.Account = None, as_json: options.Json = False
) -> None:
    """Play in your browser, logged in as you are here.

    \b
      arboretum web

    With no server of your own choosing, this serves the page itself until you press Ctrl-C, and
    lets in only the browser that it opens. The link that it prints works once.
    """
    address = session.chosen_server(server)
    with session.log_in(server, account) as client:
        if address == config.LOCAL:
            return _serve(client, as_json)
        login = client.accounts.login_code()
    if not login.url:
        raise sdk.Refused(f"{address} serves no page. Whoever runs it can add --web.")
    hint(*([] if on_this_machine(address) else only_here(login.url)))
    return _open(login, as_json).join()


def _serve(client: sdk.Client, as_json: bool) -> None:
    with local_server.page() as origin, suppress(KeyboardInterrupt):
        code = client.accounts.login_code()
        url = f"{origin}/login#{urlencode({'name': client.account().name, 'code': code.code})}"
        _open(
            CreateLoginCodeResponse(code=code.code, expire_time=code.expire_time, url=url), as_json
        )
        hint("Leave this running while you play. Ctrl-C stops it, and your games are kept.")
        for _ in client.watch_all():  # An open stream keeps the local server from stopping.
            pass


def _open(login: CreateLoginCodeResponse, as_json: bool) -> Thread:
    """In a thread, since some browsers don't return until they are closed."""
    hint("Opening your browser. If nothing appears, open this link:")
    say_json(login) if as_json else say(login.url)
    (opening := Thread(target=webbrowser.open, args=[login.url], daemon=True)).start()
    return opening
