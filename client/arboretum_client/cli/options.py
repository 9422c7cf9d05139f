"""The arguments and options that several commands share."""

from collections.abc import Mapping
from datetime import date
from typing import Annotated, TypeVar

import typer

from arboretum.v1.setup_pb2 import BotLevel
from arboretum_client.shared.bots import BOT_LEVELS
from arboretum_client.shared.errors import UsageError

_T = TypeVar("_T")
_GAME = "A game's id. For one of yours, its start is enough."


def my_games(context: typer.Context, incomplete: str) -> list[tuple[str, str]]:
    """For the shell's completion. It must be quick and quiet, whatever goes wrong."""
    from arboretum_client.cli.completion import game_ids

    return game_ids(context, incomplete)


Game = Annotated[str, typer.Argument(metavar="GAME", help=_GAME, autocompletion=my_games)]
OptionalGame = Annotated[
    str | None, typer.Argument(metavar="[GAME]", help=_GAME, autocompletion=my_games)
]
RecordFile = Annotated[str, typer.Argument(metavar="FILE", help='Records. "-" is standard input.')]
Json = Annotated[bool, typer.Option("--json", help="Print JSON, one object a line.")]
Server = Annotated[
    str | None,
    typer.Option(metavar="HOST:PORT", help='The server, or "local". [env: ARBORETUM_SERVER]'),
]
Account = Annotated[
    str | None,
    typer.Option(metavar="NAME", help="Which saved account to use. [env: ARBORETUM_ACCOUNT]"),
]
Seat = Annotated[
    int | None, typer.Option(metavar="N", min=1, max=4, help="Which seat, if you hold several.")
]
SkipWeekends = Annotated[
    bool,
    typer.Option("--skip-weekends", help="Stop each player's clock on their Saturday and Sunday."),
]
OneCancelsEight = Annotated[
    bool,
    typer.Option(help="An opponent's 1 makes an 8 count as 0 for the right to score."),
]
Invite = Annotated[
    list[str] | None, typer.Option(metavar="NAME", help="Keep a seat for this player.")
]
Bots = Annotated[
    list[str] | None,
    typer.Option(
        metavar="LEVEL",
        help=f"Add a bot: {', '.join(BOT_LEVELS)}.",
        autocompletion=lambda: list(BOT_LEVELS),
    ),
]


def bot_level(name: str) -> BotLevel.ValueType:
    return one_of(BOT_LEVELS, name, "bot called")


def day(typed: str, flag: str) -> date:
    try:
        return date.fromisoformat(typed)
    except ValueError:
        raise UsageError(f'{flag} takes a date such as 2026-12-01, and not "{typed}".') from None


def one_of(choices: Mapping[str, _T], name: str, what: str) -> _T:
    if name.strip().lower() not in choices:
        raise UsageError(f'There is no {what} "{name}". Choose from: {", ".join(choices)}.')
    return choices[name.strip().lower()]
