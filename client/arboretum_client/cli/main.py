"""The `arboretum` command: its subcommands, and how any of them ends."""

import io
import os
import sys
from typing import Annotated

# gRPC reads these as it is imported. Its own log would only repeat our errors, less clearly.
os.environ.setdefault("GRPC_VERBOSITY", "NONE")
os.environ.setdefault("GRPC_ENABLE_FORK_SUPPORT", "0")

import typer

from arboretum_client.cli import options
from arboretum_client.cli.commands import (
    accounts,
    fork,
    looking,
    moving,
    play,
    records,
    replay,
    score,
    seating,
    verify,
)
from arboretum_client.cli.failures import Exit, WrongCall, exit_code
from arboretum_client.cli.output import complain, hint, say
from arboretum_client.sdk import ArboretumError

app = typer.Typer(
    add_completion=False,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["--help", "-h"], "max_content_width": 100},
)
app.command()(play.play)
app.command()(accounts.register)
app.command()(seating.new)
app.command()(seating.join)
app.command()(looking.show)
app.command()(moving.moves)
app.command(context_settings={"ignore_unknown_options": True})(moving.move)  # -1,0 is a cell
app.command()(looking.watch)
app.command()(seating.resign)
app.command()(score.score)
app.command()(looking.history)
app.command()(replay.replay)
app.command()(records.export)
app.command("import")(records.import_records)
app.command()(verify.verify)
app.command()(fork.fork)


@app.callback(invoke_without_command=True)
def arboretum(
    context: typer.Context,
    server: options.Server = None,
    account: options.Account = None,
    as_json: options.Json = False,
    version: Annotated[bool, typer.Option("--version", help="Print the version.")] = False,
) -> None:
    """Play Arboretum, the tree-planting card game.

    \b
      arboretum play               play a bot, here and now
      arboretum                    list your games, those that wait for you first
      arboretum register ana --server example.org:50051
      arboretum new --invite ben   start a game with a friend
    """
    if version:
        from importlib import metadata

        say(metadata.version("arboretum-online"))
        raise typer.Exit
    if context.invoked_subcommand is None:
        looking.my_games(server, account, as_json)
    else:
        shared = {"server": server, "account": account, "as_json": as_json}
        context.default_map = {context.invoked_subcommand: shared}


def main() -> None:
    for stream in (sys.stdin, sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")
    sys.exit(_run())


def _run() -> int:
    try:
        return int(app(prog_name="arboretum", standalone_mode=False) or 0)
    except typer.TyperException as error:
        complain(error.format_message())
        usage = getattr(error, "ctx", None)
        hint(f"For help: {usage.command_path if usage else 'arboretum'} --help")
        return Exit.WRONG_CALL
    except (ArboretumError, WrongCall) as error:
        complain(error)
        return exit_code(error)
    except UnicodeError:
        complain("An argument isn't valid text in this terminal's encoding.")
        return Exit.WRONG_CALL
    except OSError as error:
        complain(f"Can't use {error.filename or 'a file'}: {error.strerror}.")
        return Exit.BROKEN
    except (KeyboardInterrupt, EOFError, typer.Abort):
        return Exit.INTERRUPTED
