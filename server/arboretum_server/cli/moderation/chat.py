"""`chat`."""

from collections.abc import Sequence
from typing import Annotated

import typer

from arboretum_server.cli import options
from arboretum_server.cli.moderation import output
from arboretum_server.cli.moderation.running import (
    Game,
    Json,
    Limit,
    PageToken,
    Reason,
    moderate,
)
from arboretum_server.games import Message
from arboretum_server.moderation.feature import Moderation
from arboretum_server.moderation.people import read_names
from arboretum_server.notation.names import Names
from arboretum_server.notation.times import iso_time
from arboretum_server.store.store import Store


def chat(
    game: Game,
    remove: Annotated[
        list[int] | None,
        typer.Option(metavar="N", min=1, max=10**6, help="Remove this message. Repeatable."),
    ] = None,
    reason: Reason = "",
    limit: Limit = 200,
    page_token: PageToken = "",
    data_dir: options.DataDir = None,
    redis: options.RedisUrl = None,
    as_json: Json = False,
) -> None:
    """Print a game's chat, or remove a message from it.

    \b
      arboretum-server chat k3x9
      arboretum-server chat k3x9 --remove 4 --reason "An insult"

    Players then read "(removed by the operator)" in its place. Reading a chat goes in the audit
    log too.
    """
    if reason and not remove:
        raise typer.BadParameter("--reason needs --remove.")

    async def show(moderation: Moderation, store: Store) -> None:
        game_id = await moderation.games.whole_id(game)
        messages, token = await moderation.acts.read_chat(game_id, limit, page_token)
        names = await read_names(store.redis, (said.author for said in messages))
        if as_json:
            output.say_json([message_fields(said, names) for said in messages], token)
        else:
            say_messages(messages, names)
        output.end_page(messages, token, f"Nobody has written in game {game_id}.")

    async def take_out(moderation: Moderation, _: Store) -> None:
        game_id = await moderation.games.whole_id(game)
        for number in remove or ():
            removed = await moderation.acts.remove_message(game_id, number, reason)
            if as_json:
                output.say_json([{"game": game_id, "number": number, "removed": True}])
            else:
                state = "is removed" if removed else "was removed before"
                output.say(f"Message {number} of game {game_id} {state}.")

    moderate(redis, data_dir, take_out if remove else show)


def say_messages(messages: Sequence[Message], names: Names) -> None:
    rows = [
        {
            "N": str(said.number),
            "TIME (UTC)": output.minute(said.time),
            "FROM": names[said.author].name,
            "MESSAGE": said.shown,
        }
        for said in messages
    ]
    output.table(rows, wrapping="MESSAGE")


def message_fields(said: Message, names: Names) -> dict[str, object]:
    author = names[said.author].name
    return {
        "number": said.number,
        "time": iso_time(said.time),
        "author": author,
        "text": said.shown,
        "removed": said.removed,
    }
