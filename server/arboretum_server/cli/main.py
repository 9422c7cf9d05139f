"""The subcommands."""

import typer

from arboretum_server.cli import health, run

app = typer.Typer(
    help="The Arboretum server.",
    no_args_is_help=True,
    add_completion=False,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
)
app.command()(run.run)
app.command()(health.health)
app.command(hidden=True)(run.local)


def main() -> None:
    app(prog_name="arboretum-server")
