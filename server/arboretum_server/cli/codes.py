"""`invite` and the commands around it."""

import typer

commands = typer.Typer()
