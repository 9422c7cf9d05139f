"""`league`."""

import typer

league = typer.Typer()
