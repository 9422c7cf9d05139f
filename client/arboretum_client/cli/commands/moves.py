"""`moves` and `move`."""

from typing import Annotated

import typer

from arboretum.text import words
from arboretum.text.sheet import result_sheet
from arboretum.text.story import story
from arboretum.text.table import (
    MOVE_ENDS_VACATION,
    move_ends_vacation,
    placement,
    standing,
    would_do,
)
from arboretum.v1.cards_pb2 import Action
from arboretum.v1.game_pb2 import STATUS_ENDED
from arboretum_client import sdk
from arboretum_client.cli import options
from arboretum_client.cli.output import confirm, hint, on_terminal, say, say_json
from arboretum_client.cli.results import rating_lines
from arboretum_client.cli.session import log_in
from arboretum_client.shared import game_ids


def moves(
    game: options.Game,
    gains: Annotated[
        bool, typer.Option("--gains", help="List the plantings that would add to your paths.")
    ] = False,
    seat: options.Seat = None,
    server: options.Server = None,
    account: options.Account = None,
    as_json: options.Json = False,
) -> None:
    """List your legal next actions, one a line. Prints nothing when it isn't your turn.

    \b
      arboretum moves k3x9
      arboretum moves k3x9 --gains
    """
    with log_in(server, account) as client:
        view = client.get(game_ids.resolve(client, game), seat=seat or 0)
        found = client.placements(view) if gains else view.legal_actions
    for each in found:
        if as_json:
            say_json(each)
        else:
            say(words.action(each) if isinstance(each, Action) else placement(each))


def move(
    game: options.Game,
    text: Annotated[list[str], typer.Argument(metavar="TEXT...", help="One or more actions.")],
    preview: Annotated[
        bool, typer.Option("--preview", help="Only show what it would do to your paths.")
    ] = False,
    revision: Annotated[
        int | None,
        typer.Option(metavar="N", min=1, help="Move only if the game is still at this revision."),
    ] = None,
    seat: options.Seat = None,
    server: options.Server = None,
    account: options.Account = None,
    as_json: options.Json = False,
) -> None:
    """Make one or more actions. They succeed or fail together.

    \b
      arboretum move GAME draw deck, draw pile 2
      arboretum move GAME plant O5 at -1,0, discard W1
      arboretum move GAME plant oak 5 left of M2
    """
    with log_in(server, account) as client:
        view = client.get(game_ids.resolve(client, game), seat=seat or 0)
        if revision not in (None, view.revision):
            raise sdk.Stale(
                f"The game is at revision {view.revision}, not {revision}, so nothing was played. "
                f"To look again: arboretum show {view.id}"
            )
        if preview:
            tried = client.preview(view, " ".join(text))
            return say_json(tried) if as_json else say(*would_do(tried))
        if move_ends_vacation(view):
            hint(str(MOVE_ENDS_VACATION))
            if on_terminal() and not as_json and not confirm("Move anyway?", default=False):
                raise typer.Abort
        try:
            made = client.submit(view, " ".join(text))
        except sdk.Unreachable as error:
            raise sdk.Unreachable(
                f"{error} The move may have been stored. Look before you repeat it, or repeat it "
                f"with --revision {view.revision}."
            ) from None
        ratings = [] if as_json else rating_lines(client, made.game)
    if move_ends_vacation(view):
        hint("Your move has ended your vacation.")
    if as_json:
        return say_json(made)
    say(*story(made.events, made.game))
    if made.game.status == STATUS_ENDED:
        return say("", *result_sheet(made.game), *ratings)
    return hint(standing(made.game))
