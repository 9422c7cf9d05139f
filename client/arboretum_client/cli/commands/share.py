"""`share`."""

from typing import Annotated

import typer

from arboretum.v1.replay_service_pb2 import WithdrawReplayLinkResponse
from arboretum_client.cli import options
from arboretum_client.cli.links import only_here
from arboretum_client.cli.output import hint, say, say_json
from arboretum_client.cli.session import log_in
from arboretum_client.shared import game_ids
from arboretum_client.shared.errors import UsageError


def share(
    game: options.Game,
    withdraw: Annotated[
        bool, typer.Option("--withdraw", help="Make your links to a private game stop working.")
    ] = False,
    comments: Annotated[
        bool, typer.Option("--comments", help="The separate link that also shows your comments.")
    ] = False,
    server: options.Server = None,
    account: options.Account = None,
    as_json: options.Json = False,
) -> None:
    """Print a link that opens a finished game's replay with no login.

    \b
      arboretum share k3x9
      arboretum share k3x9 --comments
      arboretum share k3x9 --withdraw

    Whoever has the link sees every hand and the reviews, but no chat or notes. With
    --comments, --withdraw ends only that link.
    """
    with log_in(server, account) as client:
        game_id = game_ids.resolve(client, game)
        if withdraw:
            client.replays.withdraw_link(game_id, with_comments=comments)
            if as_json:
                say_json(WithdrawReplayLinkResponse())
            if comments:
                return hint("That link no longer shows your comments.")
            return hint("Your links to this game no longer open it.")
        link = client.replays.create_link(game_id, with_comments=comments)
    if as_json:
        return say_json(link)
    if not link.url:
        raise UsageError(f"This server has no page. Send a file: arboretum export {game_id} --html")
    say(link.url)
    flags = "--comments --withdraw" if comments else "--withdraw"
    advice = [f"To withdraw it: arboretum share {game_id} {flags}"] if link.secret else []
    return hint(*only_here(link.url), *advice)
