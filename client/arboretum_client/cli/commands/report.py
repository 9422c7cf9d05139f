"""`report`."""

from typing import Annotated

import typer

from arboretum.text.words import count
from arboretum_client.cli import options
from arboretum_client.cli.commands.league.naming import resolve
from arboretum_client.cli.output import hint, say, say_json
from arboretum_client.cli.session import log_in
from arboretum_client.shared import game_ids
from arboretum_client.shared.errors import UsageError


def report(
    game: options.OptionalGame = None,
    reason: Annotated[
        list[str] | None, typer.Argument(metavar="[REASON...]", help="What is wrong.")
    ] = None,
    about: Annotated[
        str | None, typer.Option(metavar="NAME", help="The player whom it is about.")
    ] = None,
    league: Annotated[
        str | None,
        typer.Option("--league", metavar="LEAGUE", help="Report this league, in place of a game."),
    ] = None,
    profile: Annotated[
        str | None, typer.Option(metavar="NAME", help="Report this profile, in place of a game.")
    ] = None,
    server: options.Server = None,
    account: options.Account = None,
    as_json: options.Json = False,
) -> None:
    """Send a game, a league or a profile to whoever runs the server. No other player is told.

    \b
      arboretum report k3x9 --about ben He insults me at every turn
      arboretum report --league 7k2mq0x4ab Its description is an advert
      arboretum report --profile ben This name is offensive

    A game goes with its chat, and a league with what its organiser has typed.
    """
    if profile and (league or about):
        raise UsageError("--profile goes with neither --league nor --about.")
    if not (game or league or profile):
        raise UsageError("Name a game, or give --league or --profile.")
    words = list(reason or ())
    why = " ".join([game, *words] if game and (league or profile) else words)
    with log_in(server, account) as client:
        if league:
            league_id, secret = resolve(client, league)
            what = f"League {league_id}"
            sent = client.reports.send("", why, about or "", league_id=league_id, secret=secret)
        elif profile:
            what, sent = f"The profile of {profile}", client.reports.send("", why, profile)
        else:
            game_id = game_ids.resolve(client, game or "")
            what, sent = f"Game {game_id}", client.reports.send(game_id, why, about or "")
    if as_json:
        return say_json(sent)
    chat = f", with {count(sent.messages, 'chat message')}" if sent.messages else ""
    say(f"{what} was sent to the operator{chat}. Your report is {sent.report_id}.")
    if about or profile:
        hint(f"To hear no more from them: arboretum block {about or profile}")
    return None
