"""`export` and `import`."""

from collections.abc import Iterable, Iterator, Sequence
from datetime import date
from io import BytesIO
from typing import Annotated, cast

import typer
from google.protobuf import proto
from google.protobuf.message import Message

from arboretum.v1.game_service_pb2 import SHELF_ENDED
from arboretum.v1.records_pb2 import Example
from arboretum.v1.replay_service_pb2 import (
    DeleteImportResponse,
    ExportGameResponse,
    ExportPublicGamesResponse,
    Source,
)
from arboretum_client import sdk
from arboretum_client.cli import options
from arboretum_client.cli.bookmarks import Bookmark, bookmark_in
from arboretum_client.cli.output import hint, json_line, progress, say, say_json, say_text
from arboretum_client.cli.record_files import game_or_file, names_a_game, naming, records_in
from arboretum_client.cli.session import log_in, visit
from arboretum_client.shared import game_ids
from arboretum_client.shared.errors import UsageError


def export(
    game: options.OptionalGame = None,
    everything: Annotated[bool, typer.Option("--all", help="All your finished games.")] = False,
    public: Annotated[
        bool, typer.Option("--public", help="All the server's public finished games.")
    ] = False,
    player: Annotated[
        str | None,
        typer.Option(metavar="NAME", help="With --public: a listed player, or a bot as hard-bot."),
    ] = None,
    players: Annotated[
        int | None,
        typer.Option(metavar="N", min=2, max=4, help="With --public: only with so many players."),
    ] = None,
    since: Annotated[
        str | None,
        typer.Option(metavar="DATE", help="With --public: the first day in UTC, as 2026-12-01."),
    ] = None,
    until: Annotated[
        str | None, typer.Option(metavar="DATE", help="With --public: the last day.")
    ] = None,
    resume: Annotated[
        str | None,
        typer.Option(
            metavar="FILE", help="With --public: note here how far it came, and go on from there."
        ),
    ] = None,
    examples: Annotated[
        bool,
        typer.Option(
            "--examples", help="Training examples in JSON Lines. GAME may be a file of records."
        ),
    ] = False,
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
      arboretum export --public --resume bookmark >> games.txt
      arboretum export games.txt --examples > examples.jsonl

    The record of a running game holds only what you may see, your hand included. In the public
    games, whoever hasn't asked to be listed is anonymous.
    """
    if (game is not None) + everything + public != 1:
        raise UsageError("Name one game, or give --all or --public.")
    if not public and (player, players, since, until, resume) != (None,) * 5:
        raise UsageError("--player, --players, --since, --until and --resume go with --public.")
    if html and (game is None or as_json or examples):
        raise UsageError(
            "--html writes one game, and goes with none of --all, --public, --examples and --json."
        )
    if comments and (public or examples):
        raise UsageError("Neither --public nor --examples has comments. Leave out --comments.")
    if player is not None and not player.strip():
        raise UsageError("--player needs a name.")
    if public:
        first_day, last_day = _day(since, "--since"), _day(until, "--until")
        with bookmark_in(resume) as bookmark, log_in(server, account) as client:
            found = client.replays.export_public(
                player=player or "",
                players=players or 0,
                first_day=first_day,
                last_day=last_day,
                resume_token=bookmark.token,
                with_progress=True,
            )
            return _write_public(client, found, bookmark, examples, as_json)
    if game is not None and html:
        from arboretum_client.cli.page import replay_page

        with game_or_file(game, server, account) as (client, source):
            return say_text(replay_page(client, source, with_comments=comments))
    if examples:
        return _write_examples(game, server, account)
    if game is not None and not game.strip().isalnum():
        raise UsageError(
            f"\"{game}\" isn't a game's id. export writes to standard output, as in: "
            "arboretum export GAME > FILE. To make a web page of a record, add --html. To make "
            "training examples of it, add --examples."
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


def _day(typed: str | None, flag: str) -> date | None:
    return None if typed is None else options.day(typed, flag)


def _write_public(
    client: sdk.Client,
    found: Iterable[ExportPublicGamesResponse],
    bookmark: Bookmark,
    examples: bool,
    as_json: bool,
) -> None:
    count = 0
    for each in found:
        if not each.text:
            bookmark.move_to(each.resume_token)
            continue
        if examples:
            text = _lines(client.replays.examples(Source(record=each.text)))
        else:
            text = _lines([each]) if as_json else each.text + "\n"
        with bookmark.moving_to(each.resume_token):
            say_text(text)
        count += 1
        if count % 1000 == 0:
            hint(f"Exporting: {count} so far")
    hint(f"Exported {count} {'more ' if bookmark.token else ''}game{'' if count == 1 else 's'}.")


def _write_examples(game: str | None, server: str | None, account: str | None) -> None:
    without = 0
    for examples in _examples(game, server, account):
        say_text(_lines(examples))
        without += not examples
    if without:
        hint(f"Games with no examples, since they have no result or no move: {without}")


def _examples(
    game: str | None, server: str | None, account: str | None
) -> Iterator[Sequence[Example]]:
    """Of each game that was asked for."""
    if game is None:
        with log_in(server, account) as client:
            for each in progress(client.games(SHELF_ENDED), client.count(SHELF_ENDED), "Exporting"):
                yield client.replays.examples(each.id)
    elif names_a_game(game):
        with log_in(server, account) as client:
            yield client.replays.examples(game_ids.resolve(client, game))
    else:
        records = records_in(game)
        with visit(server, account) as client, naming(game):
            for text, line in progress(records, len(records), "Exporting"):
                try:
                    yield client.replays.examples(Source(record=text), first_line=line)
                except sdk.Refused as error:
                    if error.reason == "ERROR_REASON_STILL_RUNNING":
                        raise sdk.Refused(f"Line {line}: {error}") from None
                    raise


def _lines(messages: Iterable[Message]) -> str:
    return "".join(f"{json_line(message)}\n" for message in messages)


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
