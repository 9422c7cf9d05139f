"""The `arboretum` command: its subcommands, and how any of them ends."""

import io
import os
import sys
from collections.abc import Sequence
from importlib import import_module
from typing import Annotated

# gRPC reads these as it is imported. Its own log would only repeat our errors, less clearly.
os.environ.setdefault("GRPC_VERBOSITY", "NONE")
os.environ.setdefault("GRPC_ENABLE_FORK_SUPPORT", "0")

import typer

from arboretum_client.cli import options
from arboretum_client.cli.failures import Exit, WrongCall, exit_code
from arboretum_client.cli.output import complain, hint, say
from arboretum_client.sdk import ArboretumError

_MODULES = {
    "play": "play",
    "new": "new rematch",
    "seating": "join decline cancel resign",
    "lists": "lobby history",
    "looking": "show watch",
    "moving": "moves move",
    "talking": "say chat note",
    "clocks": "claim give vacation",
    "notices": "mail confirm webhook notices",
    "replay": "replay",
    "records": "export import",
    "verify": "verify",
    "fork": "fork",
    "advice": "review hint",
    "score": "score",
    "accounts": "register login link",
    "profile": "account",
    "tokens": "tokens revoke logout",
}
COMMANDS = {name: module for module, names in _MODULES.items() for name in names.split()}
_FUNCTIONS = {"import": "import_records", "say": "send"}
_FREE_TEXT = ("move", "say", "note")  # -1,0 is a cell, and not an option


def arboretum(
    context: typer.Context,
    count: Annotated[
        bool, typer.Option("--count", help="Print only how many games wait for you.")
    ] = False,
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
        from arboretum_client.cli.commands.lists import inbox

        inbox(server, account, as_json, count)
    else:
        shared = {"server": server, "account": account, "as_json": as_json}
        context.default_map = {context.invoked_subcommand: shared}


def app_for(arguments: Sequence[str]) -> typer.Typer:
    """Loads only the command that is called, since start-up is most of a command's time."""
    completing = "_ARBORETUM_COMPLETE" in os.environ
    names = list(COMMANDS)
    if arguments and arguments[0] in COMMANDS:
        names = [arguments[0]]
    elif not completing and set(arguments) <= {"--count", "--json", "--version"}:
        names = []
    app = typer.Typer(
        add_completion=len(names) > 1,
        rich_markup_mode=None,
        pretty_exceptions_enable=False,
        context_settings={"help_option_names": ["--help", "-h"], "max_content_width": 100},
    )
    app.callback(invoke_without_command=True)(arboretum)
    for name in names:
        module = import_module(f"arboretum_client.cli.commands.{COMMANDS[name]}")
        register = app.command(
            name, context_settings={"ignore_unknown_options": name in _FREE_TEXT}
        )
        register(getattr(module, _FUNCTIONS.get(name, name)))
    return app


def main() -> None:
    for stream in (sys.stdin, sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")
    sys.exit(_run())


def _run() -> int:
    try:
        return int(app_for(sys.argv[1:])(prog_name="arboretum", standalone_mode=False) or 0)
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
