"""`say`, `chat` and `note`."""

from typing import Annotated

import typer

from arboretum.text import chat as render
from arboretum.v1.chat_service_pb2 import GetNotesResponse
from arboretum_client.cli import options
from arboretum_client.cli.output import hint, say, say_json
from arboretum_client.cli.plain_chat import NO_NOTES, edit_notes
from arboretum_client.cli.seen import mark_read
from arboretum_client.cli.session import log_in
from arboretum_client.shared import game_ids
from arboretum_client.shared.errors import UsageError


def send(
    game: options.Game,
    text: Annotated[list[str], typer.Argument(metavar="TEXT...", help="What to say.")],
    server: options.Server = None,
    account: options.Account = None,
    as_json: options.Json = False,
) -> None:
    """Write in a game's chat. Only its players can read it.

    \b
      arboretum say k3x9 Good luck!
    """
    with log_in(server, account) as client:
        said = client.chat.send(game_ids.resolve(client, game), " ".join(text))
    return say_json(said) if as_json else say(render.message(said))


def chat(
    game: options.Game,
    server: options.Server = None,
    account: options.Account = None,
    as_json: options.Json = False,
) -> None:
    """Print a game's chat.

    \b
      arboretum chat k3x9
    """
    with log_in(server, account) as client:
        game_id = game_ids.resolve(client, game)
        messages = list(client.chat.messages(game_id))
        if not as_json:
            mark_read(client, game_id, messages)
    for said in messages:
        if as_json:
            say_json(said)
        else:
            say(render.message(said))
    if not messages:
        hint(
            "There is no chat to show. Only a game's players can read it.",
            f"To write: arboretum say {game_id} TEXT",
        )


def note(
    game: options.Game,
    text: Annotated[
        list[str] | None, typer.Argument(metavar="[TEXT...]", help="A line to add.")
    ] = None,
    clear: Annotated[bool, typer.Option("--clear", help="Remove the old notes.")] = False,
    server: options.Server = None,
    account: options.Account = None,
    as_json: options.Json = False,
) -> None:
    """Add to your private notes on a game, or print them. They are shown with your next turn.

    \b
      arboretum note k3x9 Ben is collecting willows
      arboretum note k3x9 --clear
    """
    if text and text[0].startswith("--"):
        raise UsageError(f"No such option: {text[0]}")
    with log_in(server, account) as client:
        notes = edit_notes(
            client, game_ids.resolve(client, game), " ".join(text or ()), clear=clear
        )
    if as_json:
        return say_json(GetNotesResponse(text=notes))
    return say(*notes.splitlines()) if notes else hint(NO_NOTES)
