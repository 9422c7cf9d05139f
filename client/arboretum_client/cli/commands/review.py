"""`review` and `hint`."""

import sys
from collections.abc import Iterator
from typing import Annotated

import typer

from arboretum.text import review as render
from arboretum.v1.review_service_pb2 import Review
from arboretum_client.cli import options, output
from arboretum_client.cli.commands.replay import seat_called, seat_list
from arboretum_client.cli.output import say, say_json
from arboretum_client.cli.session import log_in
from arboretum_client.shared import game_ids
from arboretum_client.shared.errors import UsageError


def review(
    game: options.Game,
    as_name: Annotated[
        str | None,
        typer.Option(
            "--as", metavar="NAME", help="Whose play, or which seat's. By default, yours."
        ),
    ] = None,
    server: options.Server = None,
    account: options.Account = None,
    as_json: options.Json = False,
) -> None:
    """Go through your turns of a finished game, and find the decisions that cost most.

    \b
      arboretum review k3x9
      arboretum review k3x9 --as ben

    It takes some 20 seconds. The server goes on if you stop waiting, and keeps the review, which
    `replay` and `export --html` then show too.
    """
    with log_in(server, account) as client:
        view = client.get(game_ids.resolve(client, game))
        seat = seat_called(view, as_name) if as_name else view.viewer_seat
        if not seat and view.HasField("result"):
            raise UsageError(
                f"You had no seat in this game. Name one with --as: {seat_list(view)}."
            )
        made = wait_for(client.reviews.follow(view.id, seat))
    return say_json(made) if as_json else say(*render.review_sheet(made, view))


def hint(
    game: options.Game,
    seat: options.Seat = None,
    server: options.Server = None,
    account: options.Account = None,
    as_json: options.Json = False,
) -> None:
    """Print what the hard bot would do in your place, and why. It plays nothing.

    \b
      arboretum hint k3x9
      arboretum move k3x9 "$(arboretum hint k3x9)"

    The move goes to standard output, and the three best moves with their reasons to standard error.
    It works only where every other seat is the server's bot or your own. `history` marks the game.
    """
    with log_in(server, account) as client:
        game_id = game_ids.resolve(client, game)
        given = client.reviews.hint(game_id, seat or 0)
        if as_json:
            return say_json(given)
        view = client.get(game_id)
    say(render.move(given.actions))
    # A pile's card is named from the view, which must be of the hint's position.
    return output.hint(*render.hint_sheet(given, view if view.revision == given.revision else None))


def wait_for(stages: Iterator[Review]) -> Review:
    latest = next(stages)
    if latest.finished:
        return latest
    if not sys.stderr.isatty():
        output.hint("Reviewing...")
        return list(stages)[-1]

    from rich.console import Console
    from rich.progress import Progress

    with Progress(console=Console(stderr=True), transient=True) as bar:
        task = bar.add_task("Reviewing", total=1, completed=0)
        for latest in stages:
            bar.update(task, completed=latest.progress)
    return latest
