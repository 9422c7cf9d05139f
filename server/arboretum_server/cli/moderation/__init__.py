"""The operator's listings, and acts on games and accounts."""

import typer

commands = typer.Typer()
