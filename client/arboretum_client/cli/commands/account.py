"""`account`."""

from datetime import UTC
from typing import Annotated

import typer

from arboretum.text import words
from arboretum.v1.account_service_pb2 import Account
from arboretum_client import sdk
from arboretum_client.cli import logins, options, session
from arboretum_client.cli.output import hint, require_terminal, say, say_json
from arboretum_client.shared.errors import UsageError


def account(
    name: Annotated[
        str | None, typer.Option("--name", metavar="NAME", help="Change your name to this.")
    ] = None,
    bot: Annotated[
        bool | None,
        typer.Option("--bot/--no-bot", show_default=False, help="Whether a program plays it."),
    ] = None,
    about: Annotated[
        str | None,
        typer.Option(metavar="TEXT", help='Describe a bot in up to 200 characters. "" removes it.'),
    ] = None,
    time_zone: Annotated[
        str | None,
        typer.Option(metavar="ZONE", help="The zone in which mail and webhooks give deadlines."),
    ] = None,
    language: Annotated[
        str | None,
        typer.Option(metavar="CODE", help="The language of the page, mail and refusals."),
    ] = None,
    delete: Annotated[
        bool, typer.Option("--delete", help="Leave your games, and erase the account for good.")
    ] = False,
    yes: Annotated[bool, typer.Option("--yes", "-y", help="Delete it without asking.")] = False,
    server: options.Server = None,
    account: options.Account = None,
    as_json: options.Json = False,
) -> None:
    """Show, change or delete your account.

    \b
      arboretum account
      arboretum account --time-zone Europe/Lisbon
      arboretum account --language cs
      arboretum account --name dora
      arboretum account --bot --about "Counts cards, and likes oaks."
      arboretum account --delete

    Nobody else can take a name for 30 days after you give it up or delete it.
    """
    changing = any(each is not None for each in (name, bot, about, time_zone, language))
    if delete and changing:
        raise UsageError("Give either --delete or a change, not both.")
    address = session.chosen_server(server)
    token = session.chosen_token(address, account)
    with session.connect(address, token) as client:
        if changing:
            mine = client.accounts.update(
                is_bot=bot, time_zone=time_zone, name=name, language=language, about=about
            )
            if name is not None:
                logins.rename(address, token, mine.name)
        else:
            mine = client.account()
        if delete:
            _delete(client, mine.name, yes)
            logins.forget(address, token)
    if as_json:
        say_json(mine)
    elif delete:
        say(f"{mine.name} is deleted.")
    else:
        say(*words.columns(_rows(mine, address)))


def _delete(client: sdk.Client, name: str, yes: bool) -> None:
    warning = f"This resigns all the unfinished games of {name}, and can't be undone."
    if not yes:
        require_terminal(warning)
        hint(warning)
        name = input("To go on, type the account's name: ").strip()
        if not name:
            raise typer.Abort
    client.accounts.delete(name)


def _rows(account: Account, server: str) -> list[tuple[str, str]]:
    vacation = f"{words.count(account.vacation_days_left, 'day')} left this year"
    if account.HasField("away_until"):
        until = account.away_until.ToDatetime(UTC).astimezone()
        vacation = f"until {until:%Y-%m-%d %H:%M}; {vacation}"
    if account.HasField("booked_vacation"):
        vacation = f"{vacation}; booked from {account.booked_vacation.first_day}"
    return [
        ("Name", account.name + (" (a bot)" if account.is_bot else "")),
        *([("About", account.about)] if account.about else []),
        ("Server", session.in_words(server)),
        ("Time zone", account.time_zone or "UTC"),
        ("Language", account.language or "not chosen"),
        ("Vacation", vacation),
    ]
