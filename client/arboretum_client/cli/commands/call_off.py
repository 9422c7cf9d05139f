"""`call-off`."""

from typing import Annotated

import typer

from arboretum.text import words
from arboretum.text.sheet import verdict
from arboretum_client.cli import options
from arboretum_client.cli.output import hint, say, say_json
from arboretum_client.cli.seen import mark_result_seen
from arboretum_client.cli.session import log_in
from arboretum_client.shared import game_ids


def call_off(
    game: options.Game,
    play_on: Annotated[
        bool, typer.Option("--play-on", help="Decline the offer, or withdraw your own.")
    ] = False,
    server: options.Server = None,
    account: options.Account = None,
    as_json: options.Json = False,
) -> None:
    """Offer to end a running game with no result, or agree to.

    \b
      arboretum call-off k3x9
      arboretum call-off k3x9 --play-on

    It ends once every person in it has agreed. Whoever finishes a turn instead has declined.
    """
    with log_in(server, account) as client:
        view = client.call_off(game_ids.resolve(client, game), play_on=play_on)
        mark_result_seen(client, view)
    if as_json:
        say_json(view)
    elif view.HasField("result"):
        say(verdict(view))
    elif view.call_off_seats:
        say(words.call_off(view))
        hint(f"Clocks run on until the others agree. They run: arboretum call-off {view.id}")
    else:
        say("The game goes on.")
