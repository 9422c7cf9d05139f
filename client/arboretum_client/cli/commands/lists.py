"""The inbox, `lobby` and `history`."""

from contextlib import suppress
from datetime import date, datetime, time, timedelta
from itertools import islice
from typing import Annotated

import typer

from arboretum.text import listing, sheet
from arboretum.v1.game_pb2 import NEED_RESULT
from arboretum.v1.game_service_pb2 import (
    SHELF_ENDED,
    SHELF_IMPORTED,
    SHELF_LOBBY,
    SHELF_OVERVIEW,
    GameOutcome,
)
from arboretum_client import sdk
from arboretum_client.cli import options
from arboretum_client.cli.notice_settings import delivery_warnings
from arboretum_client.cli.output import hint, say, say_json, width
from arboretum_client.cli.seen import mark_result_seen
from arboretum_client.cli.session import log_in
from arboretum_client.shared.errors import UsageError

_LATEST = 10
_RESULTS = {name.removeprefix("GAME_OUTCOME_").lower(): n for name, n in GameOutcome.items() if n}


def inbox(server: str | None, account: str | None, as_json: bool, count: bool) -> None:
    with log_in(server, account) as client:
        if count:
            say(str(client.count_waiting()))
            return
        games = list(client.games())
        if not as_json:
            with suppress(sdk.Forbidden):  # A limited token isn't told of the account's mail.
                hint(*delivery_warnings(client.notices.get()))
            if (about := client.server()).notice:
                hint(f"From {about.name or 'the operator'}: {about.notice}")
            _tell_of_declines(client)
    if as_json:
        for game in games:
            say_json(game)
    elif games:
        say(*listing.listing(games, width()))
        if invited := next((game.id for game in games if game.invited), None):
            hint(f"To answer: arboretum join {invited}, or arboretum decline {invited}")
        if asks := next((game.id for game in games if game.takeback_awaits_me), None):
            hint(f"To agree to the takeback: arboretum take-back {asks}. To refuse, add --decline")
        if any(game.my_turn for game in games):
            hint("To play the games that wait for you: arboretum play")
    else:
        hint("You have no game going. To play a bot: arboretum play. For more: arboretum --help")


def _tell_of_declines(client: sdk.Client) -> None:
    """Once each, since a game that a bot has declined is no longer in the inbox."""
    for ended in islice(client.games(SHELF_ENDED), _LATEST):
        news = client.games(SHELF_OVERVIEW, id_prefix=ended.id) if ended.cancellation.reason else ()
        if any(NEED_RESULT in each.needs for each in news):
            game = client.get(ended.id)
            hint(f"{game.id}: {sheet.verdict(game)}")
            mark_result_seen(client, game)


def lobby(
    limit: Annotated[int, typer.Option(metavar="N", min=1, max=10**6, help="How many.")] = 50,
    server: options.Server = None,
    account: options.Account = None,
    as_json: options.Json = False,
) -> None:
    """List the games that anyone may join, newest first.

    \b
      arboretum lobby
      arboretum join k3x9
    """
    with log_in(server, account) as client:
        games = list(islice(client.games(SHELF_LOBBY), limit + 1))
    if as_json:
        for game in games[:limit]:
            say_json(game)
    else:
        say(*listing.lobby(games[:limit], width()))
    if len(games) > limit:
        hint(f"There are older ones. Add: --limit {2 * limit}")
    hint(
        "To sit down: arboretum join GAME" if games else "No game is open. Open one: arboretum new"
    )


def history(
    opponent: Annotated[
        str | None, typer.Option(metavar="NAME", help="Only the games against this player.")
    ] = None,
    result: Annotated[
        str | None, typer.Option(metavar="HOW", help=f"Only those: {', '.join(_RESULTS)}.")
    ] = None,
    players: Annotated[
        int | None, typer.Option(metavar="N", min=2, max=4, help="Only those with so many players.")
    ] = None,
    since: Annotated[
        str | None, typer.Option(metavar="DATE", help="The first day, as 2026-12-01.")
    ] = None,
    until: Annotated[str | None, typer.Option(metavar="DATE", help="The last day.")] = None,
    counted: Annotated[
        bool, typer.Option("--counted", help="Only those that count in `profile` and `insights`.")
    ] = False,
    page: Annotated[int, typer.Option(metavar="N", min=1, max=10**6, help="Which page.")] = 1,
    limit: Annotated[int, typer.Option(metavar="N", min=1, max=10**6, help="Games a page.")] = 20,
    imported: Annotated[
        bool, typer.Option("--imported", help="The games that you imported instead.")
    ] = False,
    server: options.Server = None,
    account: options.Account = None,
    as_json: options.Json = False,
) -> None:
    """List your finished games, newest first.

    \b
      arboretum history
      arboretum history --opponent ben
      arboretum history --result lost --players 2 --since 2026-12-01
    """
    outcome = None if result is None else options.one_of(_RESULTS, result, "result called")
    start, end = _midnight(since, "--since"), _midnight(until, "--until", days_later=1)
    with log_in(server, account) as client:
        found = client.games(
            SHELF_IMPORTED if imported else SHELF_ENDED,
            opponent=opponent or "",
            outcome=outcome or GameOutcome.GAME_OUTCOME_UNSPECIFIED,
            players=players or 0,
            since=start,
            before=end,
            counted=counted,
        )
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
        against += " match" if result or players or since or until or counted else ""
        hint(f"No {'more ' * (page > 1)}{'imported' if imported else 'finished'} games{against}.")


def _midnight(typed: str | None, flag: str, days_later: int = 0) -> datetime | None:
    """In this computer's time zone, in which the games' dates are printed."""
    if typed is None:
        return None
    try:
        day = date.fromisoformat(typed) + timedelta(days_later)
        return datetime.combine(day, time()).astimezone()
    except (ValueError, OverflowError, OSError):
        raise UsageError(f'{flag} takes a date such as 2026-12-01, and not "{typed}".') from None
