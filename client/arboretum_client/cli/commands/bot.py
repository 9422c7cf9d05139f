"""`bot run`."""

import asyncio
import logging
import shutil
import signal
import time
import traceback
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Annotated

import typer

from arboretum.programs.process import UnreadableCommand, how_to_run, read_command
from arboretum.text import durations
from arboretum.v1.game_service_pb2 import SHELF_ENDED, SHELF_UNFINISHED
from arboretum_client import sdk
from arboretum_client.bridge.moves import Mover
from arboretum_client.bridge.rules import Rules
from arboretum_client.bridge.runner import Bridge
from arboretum_client.cli import options, session, usage
from arboretum_client.cli.config import LOCAL
from arboretum_client.cli.output import hint
from arboretum_client.sdk.bots import mark_as_bot, once_reachable
from arboretum_client.shared.errors import UsageError, read_duration
from arboretum_client.shared.files import data_folder

_logger = logging.getLogger(__name__)

_LONGEST_TIMEOUT = 86_400

bot = typer.Typer(cls=usage.Group)


@bot.callback()
def _bot(
    context: typer.Context, server: options.Server = None, account: options.Account = None
) -> None:
    """Put a bot of your own on a server. It can be in any language.

    \b
      arboretum bot run "node bot.js"
    """
    context.default_map = {"run": {"server": server, "account": account}}


@bot.command(cls=usage.Command)
def run(
    command: Annotated[
        str, typer.Argument(metavar="COMMAND", help="The program and its arguments, in quotes.")
    ],
    games: Annotated[
        int, typer.Option(metavar="N", min=1, max=500, help="How many games to play at once.")
    ] = 4,
    players: Annotated[
        list[int] | None,
        typer.Option(metavar="N", min=2, max=4, help="Accept only games of N players. Repeatable."),
    ] = None,
    min_clock: Annotated[
        str | None,
        typer.Option(metavar="TIME", help="Decline faster clocks. By default, six timeouts."),
    ] = None,
    max_clock: Annotated[
        str | None,
        typer.Option(metavar="TIME", help="Decline slower clocks, and games with no clock."),
    ] = None,
    inviters: Annotated[
        list[str] | None,
        typer.Option(
            "--from", metavar="NAME", help="Accept only this player's invitations. Repeatable."
        ),
    ] = None,
    timeout: Annotated[
        float, typer.Option(metavar="SECONDS", help="For each answer of the program.")
    ] = 10,
    server: options.Server = None,
    account: options.Account = None,
) -> None:
    """Let a program accept invitations and league pairings, and play them, until Ctrl-C.

    \b
      arboretum register sapling --server example.org:50051
      arboretum bot run "node bot.js"
      arboretum bot run ./bot --players 2 --max-clock 1d --games 8
      arboretum bot run "python bot.py" --from ana --from ben

    The program reads a GameView and writes an Action, both as lines of JSON, as in the arena.
    Give it an account of its own. That is marked as a bot, and without --from it is listed among
    the bots that take challenges.
    """
    words = _runnable(command)
    if not 0 < timeout <= _LONGEST_TIMEOUT:
        raise UsageError(f"--timeout is above 0 seconds, and at most {_LONGEST_TIMEOUT}.")
    least, most = (None if text is None else read_duration(text) for text in (min_clock, max_clock))
    rules = Rules(games, timeout, frozenset(players or ()), least, most)
    if most and most < rules.fastest_clock:
        raise UsageError(
            f"No clock would do: --min-clock is {durations.in_brief(rules.fastest_clock)}, and "
            f"--max-clock is {durations.in_brief(most)}."
        )
    # The local server's usual account is made from the user's login name, and so is a person's.
    personal = session.chosen_server(server) == LOCAL and not account
    client = session.log_in_async(server, account)
    logger = logging.getLogger("arboretum_client")
    logger.setLevel(logging.INFO)
    logger.addHandler(_Log())
    with suppress(asyncio.CancelledError):
        asyncio.run(_serve(client, words, rules, inviters or (), personal))


def _runnable(command: str) -> Sequence[str]:
    try:
        words = read_command(command)
    except UnreadableCommand as error:
        raise UsageError(str(error)) from None
    if not words or not shutil.which(words[0]):
        word = words[0] if words else command
        raise UsageError(f'"{word}" is not a program that can be run. {how_to_run(word)}')
    return words


async def _serve(
    client: sdk.AsyncClient,
    command: Sequence[str],
    rules: Rules,
    inviters: Sequence[str],
    personal: bool,
) -> None:
    loop, task = asyncio.get_running_loop(), asyncio.current_task()
    assert task
    signal.signal(signal.SIGTERM, lambda *_: loop.call_soon_threadsafe(task.cancel))
    async with client:
        account = await once_reachable(client.account)
        if not account.is_bot and (personal or await once_reachable(lambda: _has_played(client))):
            raise sdk.Forbidden(
                f"{account.name} may be a person's account, so no program will play its games. "
                "To give the bot its own: arboretum register NAME. "
                f"If {account.name} is the bot's, say so with: arboretum account --bot"
            )
        ids = await once_reachable(lambda: _account_ids(client, inviters))
        await mark_as_bot(client, account)
        if not account.is_bot:
            undo = "To undo that: arboretum account --no-bot"
            _logger.info("%s is now marked as a bot. %s", account.name, undo)
        mover = Mover(client, command, rules, data_folder() / "bot")
        await Bridge(client, account, replace(rules, inviters=ids), mover).run()


async def _has_played(client: sdk.AsyncClient) -> bool:
    """An invitation that it hasn't accepted doesn't count."""
    for shelf in (SHELF_UNFINISHED, SHELF_ENDED):
        async for game in client.games(shelf):
            if any(seat.mine and seat.HasField("player") for seat in game.seats):
                return True
    return False


async def _account_ids(client: sdk.AsyncClient, names: Sequence[str]) -> frozenset[str]:
    """Names can change hands, and a misspelt one should be told at once."""
    if not all(name.strip() for name in names):
        raise UsageError("--from needs a player's name.")
    return frozenset([(await client.players.profile(name)).player.account_id for name in names])


class _Log(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        error = record.exc_info[1] if record.exc_info else None
        details = "".join(traceback.format_exception(error)).splitlines() if error else []
        with suppress(OSError):  # The games go on, even if nobody reads the log any more.
            hint(f"{time.strftime('%Y-%m-%d %H:%M:%S')} {record.getMessage()}", *details)
