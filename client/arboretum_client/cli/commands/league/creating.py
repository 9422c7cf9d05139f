"""`league new`, `league edit` and `league next`."""

from typing import Annotated

import typer

from arboretum.text import leagues as text
from arboretum.text import words
from arboretum.v1 import leagues_pb2 as pb
from arboretum_client.cli import options
from arboretum_client.cli.commands.league import settings
from arboretum_client.cli.commands.league.naming import (
    LeagueArgument,
    current_season,
    resolve,
    shareable,
)
from arboretum_client.cli.commands.league.playing import how_it_starts, tell
from arboretum_client.cli.links import only_here
from arboretum_client.cli.output import hint
from arboretum_client.cli.session import log_in
from arboretum_client.shared.errors import UsageError


def new(
    name: Annotated[str, typer.Argument(metavar="NAME", help="What to call it.")],
    description: settings.Description = None,
    start_date: settings.StartDate = None,
    format_: settings.Format = None,
    clock: settings.Clock = None,
    skip_weekends: settings.SkipWeekends = None,
    table: settings.Table = None,
    double: settings.Double = None,
    at_once: settings.AtOnce = None,
    rounds: settings.Rounds = None,
    private: settings.Private = None,
    rated: settings.Rated = None,
    accept: settings.Accept = None,
    vacation: settings.Vacation = None,
    extra_time: settings.ExtraTime = None,
    takebacks: settings.Takebacks = None,
    one_cancels_eight: settings.OneCancelsEight = None,
    opening_discards: settings.OpeningDiscards = None,
    bots: settings.Bots = None,
    bots_only: settings.BotsOnly = None,
    repeat: settings.Repeat = None,
    server: options.Server = None,
    account: options.Account = None,
    as_json: options.Json = False,
) -> None:
    """Create a league, and print its id.

    \b
      arboretum league new "Winter league"
      arboretum league new "Club cup" --format swiss --clock 1d --rated
      arboretum league new Family --table 3 --private --start-date 2027-01-10
      arboretum league new Ladder --bots-only --bot easy --bot hard --repeat 1d

    You are its organiser. To play in it too, join it like anyone else.
    """
    flags = settings.Flags(
        format_,
        clock,
        skip_weekends,
        table,
        double,
        at_once,
        rounds,
        private,
        rated,
        accept,
        vacation,
        extra_time,
        takebacks,
        one_cancels_eight,
        opening_discards,
        bots or None,
        bots_only,
        repeat,
    )
    chosen, start_time = flags.applied_to(pb.LeagueSettings()), settings.read_start(start_date)
    with log_in(server, account) as client:
        league = client.leagues.create(name, chosen, about=description or "", start_time=start_time)
    tell(league, as_json, league.id)
    hint(league.description, *_invitation(league))


def edit(
    league: LeagueArgument,
    name: Annotated[
        str | None, typer.Option("--name", metavar="NAME", help="What to call it.")
    ] = None,
    description: settings.Description = None,
    start_date: settings.StartDate = None,
    format_: settings.Format = None,
    clock: settings.Clock = None,
    skip_weekends: settings.SkipWeekends = None,
    table: settings.Table = None,
    double: settings.Double = None,
    at_once: settings.AtOnce = None,
    rounds: settings.Rounds = None,
    private: settings.Private = None,
    rated: settings.Rated = None,
    accept: settings.Accept = None,
    vacation: settings.Vacation = None,
    extra_time: settings.ExtraTime = None,
    takebacks: settings.Takebacks = None,
    one_cancels_eight: settings.OneCancelsEight = None,
    opening_discards: settings.OpeningDiscards = None,
    bots: settings.Bots = None,
    bots_only: settings.BotsOnly = None,
    repeat: settings.Repeat = None,
    server: options.Server = None,
    account: options.Account = None,
    as_json: options.Json = False,
) -> None:
    """Change your league's settings until it starts, or its description at any time.

    \b
      arboretum league edit 7k2mq0x4ab --clock 2d --rated
      arboretum league edit 7k2mq0x4ab --description "We meet on Fridays."
      arboretum league edit 7k2mq0x4ab --start-date off

    Its players are told of new settings or a new date. --repeat can change during a season too.
    """
    flags = settings.Flags(
        format_,
        clock,
        skip_weekends,
        table,
        double,
        at_once,
        rounds,
        private,
        rated,
        accept,
        vacation,
        extra_time,
        takebacks,
        one_cancels_eight,
        opening_discards,
        bots or None,
        bots_only,
        repeat,
    )
    if not flags.given and (name, description, start_date) == (None, None, None):
        raise UsageError("Say what to change. To see the flags: arboretum league edit --help")
    off = settings.is_off(start_date)
    start_time = None if off else settings.read_start(start_date)
    with log_in(server, account) as client:
        league_id = current_season(client, resolve(client, league)).id
        chosen = (
            flags.applied_to(client.leagues.get(league_id).league.settings) if flags.given else None
        )
        found = client.leagues.update(
            league_id,
            chosen,
            name=name,
            about=description,
            start_time=start_time,
            no_start_time=off,
        )
    tell(
        found,
        as_json,
        f"{found.title}: {text.status(found)}",
        found.description,
        *found.about.splitlines(),
    )


def next_season(
    league: LeagueArgument,
    start: Annotated[
        bool, typer.Option("--start", help="Start it as soon as everybody has answered.")
    ] = False,
    start_date: settings.StartDate = None,
    server: options.Server = None,
    account: options.Account = None,
    as_json: options.Json = False,
) -> None:
    """Create the next season of a league that is over, and print its id.

    \b
      arboretum league next "Winter league"
      arboretum league next 7k2mq0x4ab --start-date 2027-04-01

    Those who played to the end are invited, and only those who join are paired. It has the same
    settings, which `league edit` changes.
    """
    start_time = settings.read_start(start_date)
    with log_in(server, account) as client:
        season = client.leagues.next_season(
            resolve(client, league).id, start=start, start_time=start_time
        )
        invited = [player.name for player in client.leagues.get(season.id).invited]
    tell(season, as_json, season.id)
    hint(f"{season.title} has {words.count(season.players, 'player')}.")
    if invited:
        hint(f"Invited: {', '.join(invited)}")
    if season.status == pb.LEAGUE_STATUS_FORMING:
        hint(*_invitation(season))


def _invitation(league: pb.League) -> list[str]:
    link = shareable(league)
    lines = [f"Send players its link: {league.url}", *only_here(league.url)] if league.url else []
    when = "To start its seasons" if league.settings.HasField("repeat") else "When all are in"
    return [
        *lines,
        f"They join with: arboretum league join {link if league.secret else league.id}",
        *how_it_starts(league),
        f"{when}: arboretum league start {league.id}",
    ]
