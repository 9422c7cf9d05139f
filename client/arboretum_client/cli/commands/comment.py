"""`comment`."""

from typing import Annotated

import typer

from arboretum_client.cli import options
from arboretum_client.cli.output import hint, say, say_json
from arboretum_client.cli.session import log_in
from arboretum_client.shared import game_ids
from arboretum_client.shared.errors import UsageError


def comment(
    game: options.Game,
    turn: Annotated[
        int | None, typer.Argument(metavar="[TURN]", min=0, max=10**6, help="0 is the deal.")
    ] = None,
    text: Annotated[
        list[str] | None,
        typer.Argument(metavar="[TEXT...]", help="It replaces your comment on that turn."),
    ] = None,
    clear: Annotated[bool, typer.Option("--clear", help="Remove that turn's comment.")] = False,
    server: options.Server = None,
    account: options.Account = None,
    as_json: options.Json = False,
) -> None:
    """Comment on a turn of a finished game, or print your comments.

    \b
      arboretum comment k3x9 12 I should have kept the oak
      arboretum comment k3x9 12 --clear
      arboretum comment k3x9

    Only you see them, unless you give --comments to share or export.
    """
    if text and text[0].startswith("--"):
        raise UsageError(f"No such option: {text[0]}")
    if clear and (turn is None or text):
        raise UsageError(
            "--clear takes a turn and no text, as in: arboretum comment k3x9 12 --clear"
        )
    with log_in(server, account) as client:
        game_id = game_ids.resolve(client, game)
        if turn is not None and (text or clear):
            shown = [client.comments.set(game_id, turn, " ".join(text or ()))]
        else:
            shown = [each for each in client.comments.of_game(game_id) if turn in (None, each.turn)]
    for each in shown:
        if as_json:
            say_json(each)
        elif each.text:
            say(f"Turn {each.turn}: {each.text}" if each.turn else f"The deal: {each.text}")
    if not any(each.text for each in shown):
        hint(f"You have no comment on this {'game' if turn is None else 'turn'}.")
