"""`profile` and `players`."""

from itertools import islice
from typing import Annotated

import typer

from arboretum.text import players as text
from arboretum.v1.player_service_pb2 import PLAYER_ORDER_NAME, PLAYER_ORDER_UNSPECIFIED
from arboretum_client.cli import options
from arboretum_client.cli.output import hint, say, say_json
from arboretum_client.cli.session import log_in
from arboretum_client.shared.errors import UsageError

# Who a rating is shown to, as (hidden from others, hidden from its owner).
_AUDIENCES = {
    "everyone": (False, False),
    "me": (True, False),
    "others": (False, True),
    "nobody": (True, True),
}


def profile(
    name: Annotated[
        str | None, typer.Argument(metavar="[NAME]", help="By default, your own.")
    ] = None,
    listed: Annotated[
        bool | None,
        typer.Option(
            "--listed/--unlisted",
            show_default=False,
            help="Whether `players` shows you, and `export --public` names you.",
        ),
    ] = None,
    show_rating_to: Annotated[
        str | None,
        typer.Option(
            metavar="WHO",
            help=f"Who sees your rating: {', '.join(_AUDIENCES)}.",
            autocompletion=lambda: list(_AUDIENCES),
        ),
    ] = None,
    hide_others: Annotated[
        bool | None,
        typer.Option(
            "--hide-others-ratings/--show-others-ratings",
            show_default=False,
            help="Whether you see other players' ratings.",
        ),
    ] = None,
    settings: Annotated[
        bool, typer.Option("--settings", help="Show these settings, and change nothing.")
    ] = False,
    server: options.Server = None,
    account: options.Account = None,
    as_json: options.Json = False,
) -> None:
    """Show a player's rating and statistics, or choose what is shown of yours.

    \b
      arboretum profile
      arboretum profile ben
      arboretum profile --listed
      arboretum profile --show-rating-to me
      arboretum profile --show-rating-to nobody --hide-others-ratings

    A rating with a question mark is provisional. Private games count only in what you see of
    yourself, and in your record against their players.
    """
    changing = (listed, show_rating_to, hide_others) != (None, None, None)
    if name is not None and (changing or settings):
        raise UsageError("The settings are your own, so give them without a name.")
    from_others = from_me = None
    if show_rating_to is not None:
        from_others, from_me = options.one_of(_AUDIENCES, show_rating_to, "audience called")
    with log_in(server, account) as client:
        if changing:
            chosen = client.players.update_settings(
                listed=listed,
                hide_rating_from_others=from_others,
                hide_own_rating=from_me,
                hide_others_ratings=hide_others,
            )
        elif settings:
            chosen = client.players.settings()
        else:
            seen = client.players.profile(name or "")
            if as_json:
                return say_json(seen)
            say(*text.profile(seen))
            if seen.own and not seen.rating_hidden and not seen.HasField("rating"):
                hint("To get a rating: arboretum new --rated")
            return None
    return say_json(chosen) if as_json else say(*text.settings(chosen))


def players(
    search: Annotated[
        str | None, typer.Argument(metavar="[TEXT]", help="Only names that contain this.")
    ] = None,
    by_name: Annotated[
        bool, typer.Option("--by-name", help="In order of name, and not of rating.")
    ] = False,
    bots: Annotated[
        bool, typer.Option("--bots", help="The bots that take challenges, online ones first.")
    ] = False,
    limit: Annotated[int, typer.Option(metavar="N", min=1, max=10**6, help="How many.")] = 50,
    server: options.Server = None,
    account: options.Account = None,
    as_json: options.Json = False,
) -> None:
    """List or search the players who have asked to be listed, or the bots.

    \b
      arboretum players
      arboretum players ann
      arboretum players --bots
      arboretum profile --listed   add yourself

    A rating with a question mark is provisional, and is listed after the others. A whole name
    also finds a player who isn't listed.
    """
    order = PLAYER_ORDER_NAME if by_name else PLAYER_ORDER_UNSPECIFIED
    with log_in(server, account) as client:
        query = search or ""
        every = client.players.bots(query) if bots else client.players.listed(query, order)
        found = list(islice(every, limit + 1))
        unlisted = not (as_json or bots) and not client.players.settings().listed
    if as_json:
        for player in found[:limit]:
            say_json(player)
    elif found and bots:
        say(*text.bots(found[:limit]))
        hint("To challenge one: arboretum new --invite NAME")
    elif bots:
        hint("No bot with such a name takes challenges." if search else "No bot takes challenges.")
        hint("The server's own always play: arboretum new --bot easy")
    elif found:
        say(*text.listing(found[:limit]))
    else:
        nobody = "Nobody has this name, and no listed player's name contains it."
        hint(nobody if search else "Nobody has asked to be listed.")
    if len(found) > limit:
        hint(f"There are more. Add: --limit {2 * limit}")
    if unlisted:
        hint("You aren't listed. To be: arboretum profile --listed")
