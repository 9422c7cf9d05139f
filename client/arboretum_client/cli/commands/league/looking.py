"""`league list`, `show`, `pairings`, `history` and `export`."""

from collections.abc import Callable, Sequence
from itertools import islice
from typing import Annotated, TypeVar

import typer
from google.protobuf.message import Message

from arboretum.text import leagues as text
from arboretum.text import words
from arboretum.text.words import Heading
from arboretum.v1 import league_service_pb2 as pb
from arboretum.v1.leagues_pb2 import (
    LEAGUE_MEMBERSHIP_PLAYING,
    LEAGUE_STATUS_FORMING,
    LEAGUE_STATUS_RUNNING,
    LeagueRecord,
)
from arboretum_client import sdk
from arboretum_client.cli import options
from arboretum_client.cli.commands.league.naming import (
    LeagueArgument,
    PairingArgument,
    current_season,
    resolve,
    shareable,
)
from arboretum_client.cli.commands.league.playing import accept_pairings, how_it_starts
from arboretum_client.cli.output import hint, say, say_json, say_text
from arboretum_client.cli.session import log_in, visit
from arboretum_client.sdk.leagues import to_accept
from arboretum_client.shared.errors import UsageError

_M = TypeVar("_M", bound=Message)

_MOST_LISTED = 200
_SMALL = 12
"""Up to this many players, the cross table is shown unasked."""


def list_leagues(
    open_to_join: Annotated[
        bool, typer.Option("--open", help="List the public leagues that can be joined.")
    ] = False,
    started: Annotated[
        bool, typer.Option("--started", help="List the public leagues that have started.")
    ] = False,
    server: options.Server = None,
    account: options.Account = None,
    as_json: options.Json = False,
) -> None:
    """List your leagues, or the public ones, newest first.

    \b
      arboretum league list
      arboretum league list --open
    """
    if open_to_join and started:
        raise UsageError("Give either --open or --started, not both.")
    if not (open_to_join or started):
        with log_in(server, account) as client:
            found = list(client.leagues.list())
        none = "You are in no league. To find one: arboretum league list --open"
        return _say_all(found, as_json, text.listing, none)
    with visit(server, account) as client:
        shelf = pb.LEAGUE_SHELF_STARTED if started else pb.LEAGUE_SHELF_OPEN
        found = list(islice(client.leagues.list(shelf), _MOST_LISTED))
    none = 'There is none. To make one: arboretum league new "Winter league"'
    return _say_all(found, as_json, text.listing, none)


def show(
    league: LeagueArgument,
    cross_table: Annotated[
        bool, typer.Option("--cross-table", help="Show the cross table of a large league too.")
    ] = False,
    csv: Annotated[bool, typer.Option("--csv", help="Print the standings as CSV.")] = False,
    server: options.Server = None,
    account: options.Account = None,
    as_json: options.Json = False,
) -> None:
    """Show a league's standings, its cross table, your open pairings and its past seasons.

    \b
      arboretum league show 7k2mq0x4ab
      arboretum league show "Winter league" --csv > standings.csv

    A public league needs no account.
    """
    if csv and as_json:
        raise UsageError("Give either --csv or --json, not both.")
    with visit(server, account) as client:
        league_id, secret = resolve(client, league)
        if csv:
            return say_text(client.leagues.export(league_id, secret=secret))
        whole = cross_table or as_json
        found = client.leagues.get(league_id, secret=secret, cross_table=whole)
        small = found.league.pairings > 0 and found.league.players <= _SMALL
        if (small and not whole) or found.league.previous_league_id:
            found = client.leagues.get(
                league_id, secret=secret, cross_table=whole or small, past_seasons=True
            )
        if as_json:
            return say_json(found)
        say(*_page(found), *_past_seasons(client, found, secret))
    return hint(*_next_steps(found))


def pairings(
    league: LeagueArgument,
    round_: Annotated[
        int | None, typer.Option("--round", metavar="N", min=1, max=1000, help="Only this round.")
    ] = None,
    player: Annotated[str | None, typer.Option(metavar="NAME", help="Only this player's.")] = None,
    only_open: Annotated[
        bool, typer.Option("--open", help="Only those that wait for somebody.")
    ] = False,
    accept: Annotated[
        bool, typer.Option("--accept", help="Accept all that wait for you, and list those.")
    ] = False,
    server: options.Server = None,
    account: options.Account = None,
    as_json: options.Json = False,
) -> None:
    """List a league's pairings, with their games, results and deadlines.

    \b
      arboretum league pairings 7k2mq0x4ab --open
      arboretum league pairings 7k2mq0x4ab --player ben
      arboretum league pairings 7k2mq0x4ab --accept
    """
    if accept:
        if round_ or player or only_open:
            raise UsageError("--accept takes all your pairings, so give it no filter.")
        with log_in(server, account) as client:
            accepted = accept_pairings(client, current_season(client, resolve(client, league)).id)
        return _say_all(accepted, as_json, text.pairings, "No pairing waits for you to accept it.")
    with visit(server, account) as client:
        league_id, secret = resolve(client, league)
        found = client.leagues.pairings(
            league_id, secret=secret, round=round_ or 0, player=player or "", only_open=only_open
        )
        return _say_all(list(found), as_json, text.pairings, "There is no such pairing yet.")


def history(
    league: LeagueArgument,
    server: options.Server = None,
    account: options.Account = None,
    as_json: options.Json = False,
) -> None:
    """List what the organiser has done, and who has withdrawn, oldest first.

    \b
      arboretum league history 7k2mq0x4ab
    """

    def lines(records: Sequence[LeagueRecord]) -> list[str]:
        return words.columns([[words.moment(each.time), each.text] for each in records])

    with visit(server, account) as client:
        league_id, secret = resolve(client, league)
        _say_all(list(client.leagues.history(league_id, secret=secret))[::-1], as_json, lines, "")


def export(
    league: LeagueArgument,
    pairing: PairingArgument,
    server: options.Server = None,
    account: options.Account = None,
    as_json: options.Json = False,
) -> None:
    """Print the record of a pairing's finished game, also in a league by invitation.

    \b
      arboretum league export 7k2mq0x4ab 3 > game.txt
      arboretum replay game.txt
    """
    with visit(server, account) as client:
        league_id, secret = resolve(client, league)
        every = client.leagues.pairings(league_id, secret=secret)
        found = next((each for each in every if each.number == pairing), None)
        if not (found and found.has_replay):
            raise sdk.NotFound(f"This league has no pairing {pairing} with a finished game.")
        key = client.leagues.get(league_id, secret=secret).league.replay_secret
        replay = client.replays.get_shared(found.game_id, key)
    return say_json(replay.record) if as_json else say_text(replay.record_text)


def _say_all(
    found: Sequence[_M], as_json: bool, lines: Callable[[Sequence[_M]], list[str]], none: str
) -> None:
    if as_json:
        for each in found:
            say_json(each)
    elif found:
        say(*lines(found))
    else:
        hint(none)


def _page(found: pb.GetLeagueResponse) -> list[str]:
    league = found.league
    lines = [Heading(f"{league.title}: {text.status(league)}"), league.description]
    lines.append(f"Organised by {league.organiser.name}. {shareable(league)}")
    lines += how_it_starts(league)
    if league.about:
        lines += ["", *(f"> {line}" for line in league.about.splitlines())]
    if league.status == LEAGUE_STATUS_FORMING:
        names = ", ".join(line.player.name for line in found.standings)
        lines += ["", f"{words.count(league.players, 'player')}: {names}".removesuffix(": ")]
        return lines + [f"Invited: {', '.join(p.name for p in found.invited)}"] * bool(
            found.invited
        )
    lines += ["", *text.standings(found.standings, found.tie_breaks)]
    if any(line.decided_by for line in found.standings):
        lines.append("< the tie-break that decided")
    if last := [line.player.name for line in found.standings if line.demotion]:
        lines.append(f"Ranked last, whatever their points: {words.listed(last)}")
    if any(line.cells for line in found.standings):
        lines += ["", *text.cross_table(league, found.standings), text.KEY]
    if found.own_pairings:
        lines += ["", *text.pairings(found.own_pairings)]
    lines += ["", found.scoring, "Players with the same points are ordered by:"]
    return lines + [f"  {each.name}: {each.description}" for each in found.tie_breaks]


def _past_seasons(client: sdk.Client, found: pb.GetLeagueResponse, secret: str) -> list[str]:
    """A ladder spends most of its time between seasons, and the last one is then its standings."""
    league, past, lines = found.league, found.past_seasons, []
    if past and league.status == LEAGUE_STATUS_FORMING and league.settings.HasField("repeat"):
        last = client.leagues.get(past[0].id, secret=secret)
        heading = Heading(f"The last season, {last.league.id}: {text.status(last.league)}")
        lines = ["", heading, *text.standings(last.standings, last.tie_breaks)]
        if not past[1:]:
            return lines
    return [*lines, "", *text.past_seasons(past)] if past else []


def _next_steps(found: pb.GetLeagueResponse) -> list[str]:
    league = found.league
    waiting = to_accept(found)
    steps = [f"To accept pairing {each.number}: arboretum join {each.game_id}" for each in waiting]
    if waiting[1:]:
        steps.append(f"To accept them all: arboretum league pairings {league.id} --accept")
    link = shareable(league) if league.secret and not league.organising else league.id
    running = league.status == LEAGUE_STATUS_RUNNING
    if running and league.settings.HasField("repeat") and not league.in_next_season:
        steps.append(f"To play from the next season: arboretum league join {link}")
    if league.status == LEAGUE_STATUS_FORMING:
        if league.membership != LEAGUE_MEMBERSHIP_PLAYING:
            steps.append(f"To play in it: arboretum league join {link}")
        steps += [f"To start it: arboretum league start {league.id}"] * league.organising
    if league.organising and league.secret:
        steps.append(f"Its link: {shareable(league)}")
    if league.current_league_id != league.id:
        steps.append(f"The current season: arboretum league show {league.current_league_id}")
    elif league.next_league_id:
        steps.append(f"The next season: arboretum league show {league.next_league_id}")
    return steps
