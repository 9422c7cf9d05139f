"""The operator's listings, and acts on games and reports."""

import typer

from arboretum_server.cli.moderation import accounts, audit, chat, games, reports

commands = typer.Typer()
commands.command()(accounts.accounts)
commands.command()(games.games)
commands.command()(games.annul)
commands.command()(reports.reports)
commands.command()(chat.chat)
commands.command()(audit.audit)
