"""`insights`."""

import time
from itertools import islice
from typing import Annotated

import typer

from arboretum.text import insights as render
from arboretum.text.words import count
from arboretum.v1 import insight_service_pb2 as pb
from arboretum_client import sdk
from arboretum_client.cli import options
from arboretum_client.cli.commands.review import wait_for
from arboretum_client.cli.output import hint, say, say_json
from arboretum_client.cli.session import log_in

_LISTS = {
    name.removeprefix("INSIGHT_LIST_").lower(): number
    for name, number in pb.InsightList.items()
    if number not in (pb.INSIGHT_LIST_UNSPECIFIED, pb.INSIGHT_LIST_MISTAKES)
}


def insights(
    games: Annotated[
        str | None,
        typer.Option(metavar="FIGURE", help=f"List the games behind it: {', '.join(_LISTS)}."),
    ] = None,
    limit: Annotated[int, typer.Option(metavar="N", min=1, max=10**6, help="How many.")] = 20,
    review: Annotated[
        int | None,
        typer.Option(
            metavar="N", min=1, max=100, help="First review so many of your latest games."
        ),
    ] = None,
    server: options.Server = None,
    account: options.Account = None,
    as_json: options.Json = False,
) -> None:
    """See where you lose games, and your record by opponent. Only you can see this.

    \b
      arboretum insights
      arboretum insights --review 3
      arboretum insights --games discards

    Cancelled games, imports, forks and games in which you had several seats are left out. Losses
    are known only for reviewed games that you played to the scoring without hints.
    """
    which = None if games is None else options.one_of(_LISTS, games, "figure called")
    with log_in(server, account) as client:
        if review:
            _review_latest(client, review)
        if which:
            return _list(list(islice(client.insights.games(which), limit + 1)), limit, as_json)
        found = client.insights.get()
    if as_json:
        return say_json(found)
    say(*render.insight_sheet(found))
    if found.figures.tally.games:
        hint(
            "",
            "The games behind a figure: arboretum insights --games draws",
            "Those behind a record: arboretum history --counted --opponent NAME --result lost",
        )
    if found.unreviewed:
        hint(f"To review your latest games: arboretum insights --review {len(found.unreviewed)}")
    if found.open_mistakes:
        hint(f"To try {count(found.open_mistakes, 'mistake')} again: arboretum puzzle --mistakes")
    return None


def _list(games: list[pb.InsightGame], limit: int, as_json: bool) -> None:
    if as_json:
        for game in games[:limit]:
            say_json(game)
    elif games:
        say(*render.game_list(games[:limit]))
    if len(games) > limit:
        hint(f"There are more. Add: --limit {2 * limit}")
    elif not games:
        hint("You have no such game.")


def _review_latest(client: sdk.Client, most: int) -> None:
    def waiting() -> list[pb.InsightGame]:
        return list(islice(client.insights.games(pb.INSIGHT_LIST_UNREVIEWED), most))

    if not (games := waiting()):
        return hint("No game is left to review.")
    for game in games:
        hint(f"Game {game.game_id}, against {render.against(game)}")
        wait_for(client.reviews.follow(game.game_id, game.seat))
    # A review is added a moment after it has finished.
    for _ in range(20):
        if games[-1].game_id not in (game.game_id for game in waiting()):
            break
        time.sleep(0.1)
    return None
