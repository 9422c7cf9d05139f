"""`league join`, `league leave`, and accepting pairings."""

from typing import Annotated

import typer

from arboretum.text import words
from arboretum.v1.leagues_pb2 import (
    LEAGUE_MEMBERSHIP_PLAYING,
    LEAGUE_STATUS_FORMING,
    LEAGUE_STATUS_RUNNING,
    League,
    LeaguePairing,
)
from arboretum_client import sdk
from arboretum_client.cli import options
from arboretum_client.cli.commands.league.naming import (
    LeagueArgument,
    Named,
    current_season,
    resolve,
)
from arboretum_client.cli.output import confirm, hint, on_terminal, say, say_json
from arboretum_client.cli.session import log_in
from arboretum_client.sdk.leagues import NO_LONGER_WAITS, to_accept
from arboretum_client.shared import joining
from arboretum_client.shared.errors import UsageError

Yes = Annotated[bool, typer.Option("--yes", "-y", help="Don't ask first.")]


def tell(league: League, as_json: bool, *lines: str) -> None:
    if as_json:
        say_json(league)
    else:
        say(*lines)


def how_it_starts(league: League) -> list[str]:
    lines = []
    if league.HasField("start_time"):
        lines.append(f"It starts by itself on {words.moment(league.start_time)}.")
    if league.starts_when_answered:
        lines.append("It starts by itself as soon as every invitation has been answered.")
    if league.start_missed and league.settings.HasField("repeat"):
        lines.append("It has too few players, and starts as soon as enough have joined.")
    elif league.start_missed:
        lines.append("It had too few players to start by itself, and now waits for its organiser.")
    return lines


def join(
    league: LeagueArgument,
    server: options.Server = None,
    account: options.Account = None,
    as_json: options.Json = False,
) -> None:
    """Join a league that hasn't started, or a ladder at any time.

    \b
      arboretum league join 7k2mq0x4ab

    For a league by invitation, give its whole link, unless you were invited by name.
    """
    with log_in(server, account) as client:
        named = resolve(client, league)
        try:
            joined = client.leagues.join(named.id, secret=named.secret)
        except sdk.InvalidRequest as refusal:
            if refusal.reason != "ERROR_REASON_INVALID_SETUP" or client.account().is_bot:
                raise
            raise UsageError(
                f"{refusal} To mark an account that a program plays: arboretum account --bot"
            ) from None
    said = f"You are in {joined.title}."
    if joined.in_next_season and joined.membership != LEAGUE_MEMBERSHIP_PLAYING:
        said = f"You are in the next season of {joined.name}."
    tell(joined, as_json, said, joined.description, *how_it_starts(joined))
    if joined.settings.bots_only:
        hint(
            "Each pairing arrives as an invitation. To have a program play them: arboretum bot run"
        )
    elif joined.status == LEAGUE_STATUS_FORMING:
        hint("Once it starts, each pairing arrives as an invitation. To see those: arboretum")


def accept_pairings(client: sdk.Client, league_id: str) -> list[LeaguePairing]:
    """Unlike the SDK's, it saves a receipt for each shuffle. Gives those that it has accepted."""
    accepted = set()
    for pairing in to_accept(client.leagues.get(league_id)):
        try:
            accepted.add(joining.join(client, client.get(pairing.game_id)).id)
        except sdk.Refused as refusal:
            if refusal.reason not in NO_LONGER_WAITS:
                raise
    return [each for each in client.leagues.get(league_id).own_pairings if each.game_id in accepted]


def leave(
    league: LeagueArgument,
    yes: Yes = False,
    server: options.Server = None,
    account: options.Account = None,
    as_json: options.Json = False,
) -> None:
    """Leave a league, or decline an invitation to one.

    \b
      arboretum league leave 7k2mq0x4ab

    After the start this is for good, though you can join a ladder's next season. You resign your
    running games, and lose the rest of a round robin by walkover. A Swiss league pairs you no more.
    """
    with log_in(server, account) as client:
        league_id = resolve(client, league).id
        if on_terminal() and not yes:
            found = client.leagues.get(current_season(client, Named(league_id)).id).league
            question = f"Leave {found.title} for good, and resign your games in it?"
            if found.settings.HasField("repeat"):
                question = f"Leave {found.name}, and resign your games in this season?"
            plays = found.membership == LEAGUE_MEMBERSHIP_PLAYING
            if (
                plays
                and found.status == LEAGUE_STATUS_RUNNING
                and not confirm(question, default=False)
            ):
                return hint("You are still in the league.")
        left = client.leagues.leave(league_id)
    return tell(left, as_json, f"You have left {left.title}.")
