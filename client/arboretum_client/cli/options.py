"""The arguments and options that several commands share."""

from typing import Annotated

import typer

Game = Annotated[
    str, typer.Argument(metavar="GAME", help="A game's id. For one of yours, its start is enough.")
]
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
OneCancelsEight = Annotated[
    bool,
    typer.Option(help="An opponent's 1 makes an 8 count as 0 for the right to score."),
]
