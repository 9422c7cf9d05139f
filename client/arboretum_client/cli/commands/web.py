"""`web`: opening the browser client."""

import webbrowser
from contextlib import suppress
from threading import Thread
from urllib.parse import urlencode

from arboretum_client import sdk
from arboretum_client.cli import config, local_server, options, session
from arboretum_client.cli.links import only_here
from arboretum_client.cli.output import hint, say
from arboretum_client.sdk.route import on_this_machine


def web(server: options.Server = None, account: options.Account = None) -> None:
    """Play in your browser, logged in as you are here.

    \b
      arboretum web

    With no server of your own choosing, this serves the page itself until you press Ctrl-C, and
    lets in only the browser that it opens. The link that it prints works once.
    """
    address = session.chosen_server(server)
    with session.log_in(server, account) as client:
        if address == config.LOCAL:
            return _serve(client)
        if not (url := client.accounts.login_code().url):
            raise sdk.Refused(f"{address} serves no page. Whoever runs it can add --web.")
    hint(*([] if on_this_machine(address) else only_here(url)))
    return _open(url).join()


def _serve(client: sdk.Client) -> None:
    with local_server.page() as origin, suppress(KeyboardInterrupt):
        login = {"name": client.account().name, "code": client.accounts.login_code().code}
        _open(f"{origin}/login#{urlencode(login)}")
        hint("Leave this running while you play. Ctrl-C stops it, and your games are kept.")
        for _ in client.watch_all():  # An open stream keeps the local server from stopping.
            pass


def _open(url: str) -> Thread:
    """In a thread, since some browsers don't return until they are closed."""
    hint("Opening your browser. If nothing appears, open this link:")
    say(url)
    (opening := Thread(target=webbrowser.open, args=[url], daemon=True)).start()
    return opening
