"""`report`."""

from typing import Annotated

import typer

from arboretum.text.words import count
from arboretum_client.cli import options
from arboretum_client.cli.output import hint, say, say_json
from arboretum_client.cli.session import log_in
from arboretum_client.shared import game_ids


def report(
    game: options.Game,
    reason: Annotated[
        list[str] | None, typer.Argument(metavar="[REASON...]", help="What is wrong.")
    ] = None,
    about: Annotated[
        str | None, typer.Option(metavar="NAME", help="The player whom it is about.")
    ] = None,
    server: options.Server = None,
    account: options.Account = None,
    as_json: options.Json = False,
) -> None:
    """Send a game and its chat to whoever runs the server. No other player is told.

    \b
      arboretum report k3x9 --about ben He insults me at every turn
      arboretum report k3x9 This game seems to be stuck
    """
    with log_in(server, account) as client:
        game_id = game_ids.resolve(client, game)
        sent = client.reports.send(game_id, " ".join(reason or ()), about or "")
    if as_json:
        return say_json(sent)
    chat = f", with {count(sent.messages, 'chat message')}" if sent.messages else ""
    say(f"Game {game_id} was sent to the operator{chat}. Your report is {sent.report_id}.")
    if about:
        hint(f"To hear no more from them: arboretum block {about}")
    return None
