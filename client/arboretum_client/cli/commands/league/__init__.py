"""`league`, and the commands under it."""

from collections.abc import Callable

import typer

from arboretum_client.cli import options, usage
from arboretum_client.cli.commands.league import creating, looking, organising, playing

_SECTIONS: dict[str, dict[str, Callable[..., None]]] = {
    "Playing": {"list": looking.list_leagues, "join": playing.join, "leave": playing.leave},
    "Looking": {
        "show": looking.show,
        "pairings": looking.pairings,
        "history": looking.history,
        "export": looking.export,
    },
    "Organising": {
        "new": creating.new,
        "edit": creating.edit,
        "invite": organising.invite,
        "start": organising.start,
        "remove": organising.remove,
        "extend": organising.extend,
        "correct": organising.correct,
        "cancel": organising.cancel,
        "next": creating.next_season,
    },
}

league = typer.Typer(cls=usage.Group)


@league.callback(invoke_without_command=True)
def _league(
    context: typer.Context,
    server: options.Server = None,
    account: options.Account = None,
    as_json: options.Json = False,
) -> None:
    """Play in a league, or run one: round robin or Swiss.

    \b
      arboretum league new "Winter league" --format swiss --clock 3d
      arboretum league list --open
      arboretum league join 7k2mq0x4ab
      arboretum league start 7k2mq0x4ab
      arboretum league show 7k2mq0x4ab

    The server pairs the players. Each pairing arrives as an ordinary invitation.
    """
    if context.invoked_subcommand is None:
        looking.list_leagues(server=server, account=account, as_json=as_json)
    else:
        shared = {"server": server, "account": account, "as_json": as_json}
        context.default_map = {context.invoked_subcommand: shared}


for _section, _commands in _SECTIONS.items():
    for _name, _command in _commands.items():
        league.command(_name, cls=usage.Command, rich_help_panel=_section)(_command)
