"""Records in files, and telling a file from a game's id."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from arboretum.record.model import RecordError
from arboretum.record.reading import split
from arboretum.text.decoding import decode
from arboretum.v1.replay_service_pb2 import Source
from arboretum.v1.review_service_pb2 import Review
from arboretum_client import sdk
from arboretum_client.cli import session
from arboretum_client.shared import game_ids
from arboretum_client.shared.errors import UsageError
from arboretum_client.shared.files import read_text

LARGEST_FILE = 50_000_000


def records_in(name: str) -> list[tuple[str, int]]:
    """Each record's text and first line."""
    with naming(name):
        return list(split(_decoded_mail(read_text(name, LARGEST_FILE))))


def _decoded_mail(text: str) -> str:
    """A saved message's text and attachments, if it is in a transfer encoding."""
    if not re.search(r"(?im)^content-transfer-encoding: *(quoted-printable|base64)", text):
        return text
    from email import message_from_bytes

    parts = message_from_bytes(text.encode()).walk()
    texts = (
        part.get_payload(decode=True) for part in parts if part.get_content_type() == "text/plain"
    )
    return "\n".join(decode(data) for data in texts if isinstance(data, bytes))


@contextmanager
def naming(name: str) -> Iterator[None]:
    """Puts the file's name before an error in it."""
    try:
        yield
    except RecordError as error:
        raise sdk.Refused(f"{name}: {error}") from None
    except (UsageError, sdk.Refused, sdk.InvalidRequest) as error:
        raise type(error)(f"{name}: {error}") from None


def names_a_game(name: str) -> bool:
    """Otherwise it names a file."""
    return name.isalnum() and not Path(name).is_file()


@contextmanager
def game_or_file(
    name: str, server: str | None, account: str | None
) -> Iterator[tuple[sdk.Client, Source]]:
    """A file needs a server for its rules, but on an open one no account."""
    if names_a_game(name):
        with session.log_in(server, account) as client:
            yield client, Source(game_id=game_ids.resolve(client, name))
        return
    (text, line), *others = records_in(name)
    with session.visit(server, account) as client, naming(name):
        if others:
            raise UsageError(f"It holds {len(others) + 1} records. Import it, and name one game.")
        yield client, Source(record="\n" * min(line - 1, 10_000) + text)


def finished_reviews(client: sdk.Client, source: Source) -> list[Review]:
    """Those with something to show. Only a stored game can have any."""
    reviews = client.reviews.of_game(source.game_id) if source.game_id else []
    return [review for review in reviews if review.finished and review.turns]
