"""`arena`."""

import secrets
import signal
import sys
from contextlib import closing
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

if TYPE_CHECKING:
    from arboretum_server.bots.arena.games import Outcome, Terms

_LONGEST_TIMEOUT = 86_400


def arena(
    contestants: Annotated[
        list[str],
        typer.Argument(metavar="A B [C D]", help="easy, medium, hard, random, or a command."),
    ],
    games: Annotated[
        int, typer.Option(metavar="N", min=1, help="Rounded up to a whole number of deals.")
    ] = 120,
    seed: Annotated[
        str | None, typer.Option(metavar="TEXT", help="Fixes the deals, and the bots' chance.")
    ] = None,
    jobs: Annotated[
        int | None, typer.Option(metavar="N", min=1, help="Games at once. By default, one a core.")
    ] = None,
    timeout: Annotated[
        float, typer.Option(metavar="SECONDS", help="For each answer of a command.")
    ] = 10,
    records: Annotated[
        Path | None, typer.Option(metavar="DIR", help="Save each game here, as a record.")
    ] = None,
    examples: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="Save each decision here, as a line of JSON."),
    ] = None,
    one_cancels_eight: Annotated[bool, typer.Option(help="A 1 cancels an opponent's 8.")] = True,
    opening_discards: Annotated[bool, typer.Option(help="Piles start with a card.")] = False,
    as_json: Annotated[bool, typer.Option("--json", help="One line for each contestant.")] = False,
) -> None:
    """Play bots against each other, and report who wins. Each deal is played from every seat.

    \b
      arboretum-server arena hard medium --games 100 --seed 1
      arboretum-server arena "python my_bot.py" easy easy --records games

    A command reads a GameView and writes an Action, both as lines of JSON.
    """
    from arboretum_server.bots.arena.contestants import UnknownContestant, read_contestants
    from arboretum_server.bots.arena.games import Terms
    from arboretum_server.bots.arena.standings import as_json as json_of
    from arboretum_server.bots.arena.standings import as_table, standing
    from arboretum_server.bots.availability import BotUnavailable
    from arboretum_server.bots.pool import usable_cores
    from arboretum_server.rules.cards import PLAYER_COUNTS
    from arboretum_server.rules.setup import Options

    if len(contestants) not in PLAYER_COUNTS:
        raise typer.BadParameter(f"a match has 2, 3 or 4 contestants, not {len(contestants)}.")
    if not 0 < timeout <= _LONGEST_TIMEOUT:
        raise typer.BadParameter(f"--timeout is above 0 seconds, and at most {_LONGEST_TIMEOUT}.")
    try:
        entered = read_contestants(contestants)
    except (UnknownContestant, BotUnavailable) as error:
        raise typer.BadParameter(str(error)) from None
    if records:
        _make_room(records)
    if examples:
        _begin(examples)
    if seed is None:
        seed = secrets.token_hex(4)
        typer.echo(f"To repeat this match, add --seed {seed}", err=True)
    if extra := -games % len(entered):
        games += extra
        typer.echo(f"Playing {games} games, so that each deal is played from every seat.", err=True)

    terms = Terms(
        entered, seed, Options(one_cancels_eight, opening_discards), timeout, bool(examples)
    )
    outcomes, exit_code = _play(terms, games, jobs or usable_cores(), records, examples)
    if outcomes:
        _explain_faults(terms, outcomes)
        showings = zip(*(outcome.showings for outcome in outcomes), strict=True)
        standings = list(map(standing, entered, showings))
        lines = map(json_of, standings) if as_json else [as_table(standings)]
        typer.echo("\n".join(lines))
    raise typer.Exit(exit_code)


def _make_room(records: Path) -> None:
    try:
        records.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise typer.BadParameter(f"{records} can't be a folder: {error.strerror}.") from None
    if any(records.glob("game-*.txt")):
        raise typer.BadParameter(f"{records} holds another match's games. Name a new folder.")


def _begin(examples: Path) -> None:
    try:
        examples.open("a").close()
    except OSError as error:
        raise typer.BadParameter(f"{examples} can't be written: {error.strerror}.") from None
    if examples.stat().st_size:
        raise typer.BadParameter(f"{examples} isn't empty. Name a new file.")


def _play(
    terms: "Terms", games: int, jobs: int, records: Path | None, examples: Path | None
) -> tuple[list["Outcome"], int]:
    """The games in order, and the exit code. A match that is cut short keeps what it has."""
    from concurrent.futures import BrokenExecutor

    from rich.console import Console
    from rich.progress import MofNCompleteColumn, Progress

    from arboretum_server.bots.arena.matches import play_match

    outcomes, exit_code = [], 0
    columns = (*Progress.get_default_columns(), MofNCompleteColumn())
    bar = Progress(
        *columns, console=Console(stderr=True), transient=True, disable=not sys.stderr.isatty()
    )
    usual = signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        with bar, closing(play_match(terms, games, jobs)) as match:
            for outcome in bar.track(match, games, description="Playing"):
                outcomes.append(outcome._replace(record="", examples=""))
                if records:
                    name = f"game-{outcome.number:0{len(str(games))}}.txt"
                    (records / name).write_text(outcome.record, encoding="utf-8")
                if examples:
                    with examples.open("a", encoding="utf-8") as file:
                        file.write(outcome.examples)
    except (KeyboardInterrupt, OSError, BrokenExecutor) as error:
        exit_code = 130 if isinstance(error, KeyboardInterrupt) else 1
        typer.echo(f"Stopped after {len(outcomes)} of {games} games. {error}".strip(), err=True)
    finally:
        signal.signal(signal.SIGTERM, usual)
    return sorted(outcomes), exit_code


def _explain_faults(terms: "Terms", outcomes: list["Outcome"]) -> None:
    """The first of each kind, for each contestant."""
    firsts: dict[tuple[str, str], str] = {}
    for outcome in outcomes:
        for contestant, showing in zip(terms.contestants, outcome.showings, strict=True):
            if showing.fault:
                kind, why = showing.fault
                line = f"{contestant.name}, game {outcome.number}, {kind}: {why}"
                firsts.setdefault((contestant.name, kind), line)
    for line in firsts.values():
        typer.echo(line, err=True)
