"""`export` and `import`."""

from collections.abc import Iterator
from io import BytesIO
from typing import Annotated, cast

import typer
from google.protobuf import proto

from arboretum.v1.game_service_pb2 import SHELF_ENDED
from arboretum.v1.replay_service_pb2 import DeleteImportResponse, ExportGameResponse
from arboretum_client import sdk
from arboretum_client.cli import options
from arboretum_client.cli.output import hint, progress, say, say_json, say_text
from arboretum_client.cli.record_files import game_or_file, naming, records_in
from arboretum_client.cli.session import log_in
from arboretum_client.shared import game_ids
from arboretum_client.shared.errors import UsageError


def export(
    game: options.OptionalGame = None,
    everything: Annotated[bool, typer.Option("--all", help="All your finished games.")] = False,
    html: Annotated[
        bool, typer.Option("--html", help="A replay as one web page. GAME may be a record's file.")
    ] = False,
    comments: Annotated[bool, typer.Option("--comments", help="Add your own comments.")] = False,
    server: options.Server = None,
    account: options.Account = None,
    as_json: options.Json = False,
) -> None:
    """Write a game's record to standard output.

    \b
      arboretum export k3x9 > game.txt
      arboretum export k3x9 --html > game.html
      arboretum export --all > games.txt

    The record of a running game holds only what you may see, your hand included.
    """
    if (game is None) != everything:
        raise UsageError("Name one game, or give --all.")
    if html and (everything or as_json):
        raise UsageError("--html writes one game, and goes with neither --all nor --json.")
    if game is not None and html:
        from arboretum_client.cli.page import replay_page

        with game_or_file(game, server, account) as (client, source):
            return say_text(replay_page(client, source, with_comments=comments))
    if game is not None and not game.strip().isalnum():
        raise UsageError(
            f"\"{game}\" isn't a game's id. export writes to standard output, as in: "
            "arboretum export GAME > FILE. To make a web page of a record, add --html."
        )
    with log_in(server, account) as client:
        if game is None:
            exported = _all_finished(client, comments)
        else:
            game_id = game_ids.resolve(client, game)
            exported = iter([client.replays.export(game_id, with_comments=comments)])
        for each in exported:
            if as_json:
                say_json(each.record)
            else:
                say_text(each.text + "\n" * everything)
    return None


def _all_finished(client: sdk.Client, with_comments: bool) -> Iterator[ExportGameResponse]:
    """All are fetched first, since some of the records would pass for all. They wait on disk."""
    from tempfile import TemporaryFile

    with TemporaryFile() as fetched:
        file = cast(BytesIO, fetched)  # protobuf takes any binary file.
        for each in progress(client.games(SHELF_ENDED), client.count(SHELF_ENDED), "Exporting"):
            record = client.replays.export(each.id, with_comments=with_comments)
            proto.serialize_length_prefixed(record, file)
        file.seek(0)
        yield from iter(lambda: proto.parse_length_prefixed(ExportGameResponse, file), None)


def import_records(
    file: Annotated[
        str | None, typer.Argument(metavar="[FILE]", help='Records. "-" is standard input.')
    ] = None,
    delete: Annotated[
        str | None,
        typer.Option(
            metavar="GAME", help="Delete an import, with its reviews, links and comments."
        ),
    ] = None,
    server: options.Server = None,
    account: options.Account = None,
    as_json: options.Json = False,
) -> None:
    """Store a finished game's record, and print its id.

    \b
      arboretum import game.txt
      arboretum history --imported
      arboretum import --delete k3x9

    A file may hold many records. If any breaks the rules, none is stored.
    """
    if delete is not None and file is None:
        with log_in(server, account) as client:
            game_id = game_ids.resolve(client, delete)
            client.replays.delete_import(game_id)
        if as_json:
            say_json(DeleteImportResponse())
        return hint(f"The import {game_id} has been deleted. Any forks of it stay.")
    if delete is not None or file is None:
        raise UsageError("Name a FILE to import, or give --delete GAME.")
    records = records_in(file)
    with log_in(server, account) as client, naming(file):
        if len(records) > 1:
            for text, line in progress(records, len(records), "Checking"):
                client.replays.import_game(text, first_line=line, validate_only=True)
        for text, line in records:
            game = client.replays.import_game(text, first_line=line)
            if as_json:
                say_json(game)
            else:
                say(game.id)
    return hint("To list your imported games: arboretum history --imported")
