"""The lists of games, `show` and `watch`."""

from itertools import islice
from typing import Annotated

import typer

from arboretum.v1.game_pb2 import STATUS_ENDED
from arboretum.v1.game_service_pb2 import SHELF_ENDED, SHELF_IMPORTED
from arboretum_client.cli import game_ids, options
from arboretum_client.cli.output import hint, say, say_json
from arboretum_client.cli.render import listing
from arboretum_client.cli.render.sheet import result_sheet
from arboretum_client.cli.render.story import story
from arboretum_client.cli.render.table import table
from arboretum_client.cli.session import log_in


def my_games(server: str | None, account: str | None, as_json: bool) -> None:
    with log_in(server, account) as client:
        games = list(client.games())
    if as_json:
        for game in games:
            say_json(game)
    elif games:
        say(*listing.listing(games))
    else:
        hint("You have no game going. To play a bot: arboretum play. For more: arboretum --help")


def history(
    opponent: Annotated[
        str | None, typer.Option(metavar="NAME", help="Only the games against this player.")
    ] = None,
    page: Annotated[int, typer.Option(metavar="N", min=1, max=10**6, help="Which page.")] = 1,
    limit: Annotated[int, typer.Option(metavar="N", min=1, max=10**6, help="Games a page.")] = 20,
    imported: Annotated[
        bool, typer.Option("--imported", help="The games that you imported instead.")
    ] = False,
    server: options.Server = None,
    account: options.Account = None,
    as_json: options.Json = False,
) -> None:
    """List your finished games, newest first."""
    with log_in(server, account) as client:
        found = client.games(SHELF_IMPORTED if imported else SHELF_ENDED, opponent=opponent or "")
        games = list(islice(found, (page - 1) * limit, page * limit + 1))
    if as_json:
        for game in games[:limit]:
            say_json(game)
    else:
        say(*listing.history(games[:limit]))
    if len(games) > limit:
        hint(f"There are older ones. Add: --page {page + 1}")
    elif not games:
        against = f" against {opponent}" if opponent else ""
        hint(f"No {'more ' * (page > 1)}{'imported' if imported else 'finished'} games{against}.")


def show(
    game: options.Game,
    seat: options.Seat = None,
    server: options.Server = None,
    account: options.Account = None,
    as_json: options.Json = False,
) -> None:
    """Show the table, your hand, and what happened since your last turn.

    In a grid, columns are x, rows are y, and a dot is a cell where a tree may go.
    """
    with log_in(server, account) as client:
        view = client.get(game_ids.resolve(client, game), seat=seat or 0)
    if as_json:
        say_json(view)
    else:
        say(*table(view))


def watch(
    game: options.Game,
    after: Annotated[
        int, typer.Option(metavar="REVISION", min=0, max=10**6, help="Skip this many events.")
    ] = 0,
    seat: options.Seat = None,
    server: options.Server = None,
    account: options.Account = None,
    as_json: options.Json = False,
) -> None:
    """Print a game's events so far, then follow it until it ends."""
    with log_in(server, account) as client:
        # Watching waits out any outage, so first find out that the server is there at all.
        game_id = client.get(game_ids.resolve(client, game)).id
        for update in client.watch(game_id, after=after, seat=seat or 0, on_lost=tell_lost):
            if as_json:
                for event in update.events:
                    say_json(event)
                continue
            say(*story(update.events, update.game))
            if update.game.status == STATUS_ENDED:
                say("", *result_sheet(update.game))


def tell_lost(error: Exception) -> None:
    hint(f"{error} Reconnecting...")
