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

from arboretum_client.cli import options, usage
from arboretum_client.cli.exit_codes import Exit, exit_code
from arboretum_client.cli.output import hint, report_error, say
from arboretum_client.sdk import ArboretumError
from arboretum_client.shared.errors import UsageError

# Under each heading of the help: a module of `commands`, and the commands in it.
_SECTIONS = {
    "To begin with": {
        "play": "play",
        "web": "web",
        "accounts": "register login",
        "new": "new",
        "seats": "join",
        "show": "show",
        "moves": "move",
        "chat": "say",
        "lists": "history",
        "replay": "replay",
        "score": "score",
    },
    "Playing": {"show": "watch", "moves": "moves", "review": "hint"},
    "Starting and leaving": {
        "lists": "lobby",
        "new": "rematch",
        "seats": "decline cancel resign",
        "call_off": "call-off",
        "take_back": "take-back",
    },
    "Long games": {
        "chat": "chat note",
        "clocks": "claim give vacation",
        "notices": "mail confirm webhook notices",
    },
    "Looking back, and learning": {
        "review": "review",
        "puzzle": "puzzle",
        "insights": "insights",
        "fork": "fork",
        "comment": "comment",
        "share": "share",
        "records": "export import",
        "verify": "verify",
    },
    "Leagues and players": {"league": "league", "players": "profile players", "bot": "bot"},
    "Privacy": {"privacy": "block unblock privacy download", "report": "report"},
    "Your account": {
        "accounts": "link",
        "account": "account",
        "tokens": "tokens new-token revoke logout",
    },
}
COMMANDS = {
    name: (section, module)
    for section, modules in _SECTIONS.items()
    for module, names in modules.items()
    for name in names.split()
}
_FUNCTIONS = {"import": "import_records", "say": "send"}
_FREE_TEXT = ("move", "say", "note", "puzzle", "comment")  # -1,0 is a cell, and not an option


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
      arboretum web                the same in your browser
      arboretum                    list your games, those that wait for you first
      arboretum register ana --server example.org:50051
      arboretum new --invite ben   start a game with a friend
      arboretum new --help         examples and flags, as for every command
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
        cls=usage.Group,
        add_completion=len(names) > 1,
        rich_markup_mode=None,
        pretty_exceptions_enable=False,
        context_settings={"help_option_names": ["--help", "-h"], "max_content_width": 100},
    )
    app.callback(invoke_without_command=True)(arboretum)
    for name in names:
        section, module = COMMANDS[name]
        settings = {"ignore_unknown_options": name in _FREE_TEXT}
        commands = import_module(f"arboretum_client.cli.commands.{module}")
        command = getattr(commands, _FUNCTIONS.get(name, name.replace("-", "_")))
        if isinstance(command, typer.Typer):
            app.add_typer(command, name=name, rich_help_panel=section)
            continue
        register = app.command(
            name, cls=usage.Command, rich_help_panel=section, context_settings=settings
        )
        register(command)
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
        report_error(usage.error_message(error))
        called = [name for name in sys.argv[1:] if name in COMMANDS][:1]
        hint(" ".join(["For help: arboretum", *called, "--help"]))
        return Exit.USAGE
    except (ArboretumError, UsageError) as error:
        report_error(error)
        return exit_code(error)
    except UnicodeError:
        report_error("An argument isn't valid text in this terminal's encoding.")
        return Exit.USAGE
    except OSError as error:
        report_error(f"Can't use {error.filename or 'a file'}: {error.strerror}.")
        return Exit.BROKEN
    except (KeyboardInterrupt, EOFError, typer.Abort):
        return Exit.INTERRUPTED
