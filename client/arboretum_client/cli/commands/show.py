"""`show` and `watch`."""

from typing import Annotated

import typer

from arboretum.text import chat
from arboretum.text.sheet import result_sheet
from arboretum.text.story import story
from arboretum.text.table import standing, table
from arboretum.v1.chat_service_pb2 import ChatMessage
from arboretum.v1.game_pb2 import STATUS_ENDED, STEP_FIRST_DRAW
from arboretum_client import sdk
from arboretum_client.cli import options
from arboretum_client.cli.output import hint, say, say_json, warn_disconnected
from arboretum_client.cli.results import rating_lines, result_lines
from arboretum_client.cli.seat_dialogue import invitation_lines
from arboretum_client.cli.seen import mark_read, mark_result_seen
from arboretum_client.cli.session import log_in
from arboretum_client.shared import game_ids
from arboretum_client.shared.errors import UsageError


def show(
    game: options.Game,
    seat: options.Seat = None,
    server: options.Server = None,
    account: options.Account = None,
    as_json: options.Json = False,
) -> None:
    """Show the table, your hand, and what happened since your last turn.

    \b
      arboretum show k3x9

    In a grid, columns are x, rows are y, and a dot is a cell where a tree may go.
    """
    with log_in(server, account) as client:
        view = client.get(game_ids.resolve(client, game), seat=seat or 0)
        if as_json:
            return say_json(view)
        messages = list(client.chat.messages(view.id))
        beside = chat.beside_the_table(messages, client.chat.notes(view.id))
        mark_read(client, view.id, messages)
        mark_result_seen(client, view)
        invitation, ratings = invitation_lines(client, view), rating_lines(client, view)
    say(*table(view, chat_lines=beside), *ratings)
    return hint(*invitation)


def watch(
    game: Annotated[
        str | None,
        typer.Argument(
            metavar="[GAME]", help="By default, all your games.", autocompletion=options.my_games
        ),
    ] = None,
    after: Annotated[
        int, typer.Option(metavar="REVISION", min=0, max=10**6, help="Skip this many events.")
    ] = 0,
    seat: options.Seat = None,
    server: options.Server = None,
    account: options.Account = None,
    as_json: options.Json = False,
) -> None:
    """Print a game's events so far and follow it to its end, or follow all your games.

    \b
      arboretum watch k3x9
      arboretum watch
    """
    if game is None and (after or seat):
        raise UsageError("--after and --seat need a game.")
    with log_in(server, account) as client:
        if game is None:
            return _watch_all(client, as_json)
        # Watching waits out any outage, so first find out that the server is there at all.
        game_id = client.get(game_ids.resolve(client, game)).id

        def show_chat(said: ChatMessage) -> None:
            say(chat.message(said))
            mark_read(client, game_id, [said])

        on_chat = None if as_json else show_chat
        updates = client.watch(
            game_id, after=after, seat=seat or 0, on_chat=on_chat, on_lost=warn_disconnected
        )
        for update in updates:
            if as_json:
                for event in update.events:
                    say_json(event)
                continue
            say(*story(update.events, update.game))
            if update.game.status == STATUS_ENDED:
                say("", *result_lines(client, update.game))
                mark_result_seen(client, update.game)
    return None


def _watch_all(client: sdk.Client, as_json: bool) -> None:
    client.account()
    updates = client.watch_all(
        on_ready=lambda: hint("Following all your games. To stop: Ctrl-C"),
        on_history_changed=lambda game_id: hint(f"{game_id}  The server has lost its last moves."),
        on_lost=warn_disconnected,
    )
    for update in updates:
        game = update.game
        if as_json:
            say_json(update)
            continue
        lines = story(update.events, game)
        if game.status == STATUS_ENDED:
            lines.append(result_sheet(game)[-1])
        elif not update.events or (game.legal_actions and game.turn.step == STEP_FIRST_DRAW):
            lines.append(standing(game))
        say(*(f"{game.id}  {line}" for line in lines))
