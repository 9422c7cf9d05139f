"""The file in which `export --public --resume` notes how far it has come."""

import os
import re
import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from arboretum.text.decoding import decode
from arboretum_client import sdk
from arboretum_client.shared.errors import UsageError

_HEADING = "arboretum export --public "
_LONGEST = 1_000
_OWN_FILE = (
    "--resume takes a small file of its own, in which it notes how far it has come. For example: "
    "arboretum export --public --resume bookmark >> games.txt"
)


class Bookmark:
    def __init__(self, file: BinaryIO | None = None, token: str = "") -> None:
        self._file, self.token = file, token

    def move_to(self, token: str) -> None:
        if self._file:
            self._file.seek(0)
            self._file.write(f"{_HEADING}{token}\n".encode())
            self._file.truncate()

    @contextmanager
    def moving_to(self, token: str) -> Iterator[None]:
        """Around the writing of a game. Ctrl-C waits, so that both are written or neither."""
        if self._file is None:
            yield
            return
        caught: list[int] = []
        stops = (signal.SIGINT, signal.SIGTERM)
        before = [signal.signal(stop, lambda number, _: caught.append(number)) for stop in stops]
        try:
            yield
            self.move_to(token)
        finally:
            for stop, handler in zip(stops, before, strict=True):
                signal.signal(stop, handler)
        if caught:
            signal.raise_signal(caught[0])


@contextmanager
def bookmark_in(name: str | None) -> Iterator[Bookmark]:
    """The file is made if there is none. One that holds anything else is left as it is."""
    if name is None:
        yield Bookmark()
        return
    if name.strip() in ("", "-"):
        raise UsageError(_OWN_FILE)
    try:
        descriptor = os.open(name, os.O_RDWR | os.O_CREAT | getattr(os, "O_BINARY", 0), 0o666)
    except OSError as error:
        raise UsageError(f"{name}: Can't write it: {error.strerror}.") from None
    with os.fdopen(descriptor, "r+b", buffering=0) as file:
        usable = Path(name).is_file() and not os.path.sameopenfile(descriptor, sys.stdout.fileno())
        held = rf"\s*(?:{_HEADING}([!-~]+))?\s*"
        found = usable and re.fullmatch(held, decode(file.read(_LONGEST)))
        if not found:
            raise UsageError(f"{name}: {_OWN_FILE}")
        try:
            yield Bookmark(file, found[1] or "")
        except sdk.InvalidRequest as error:
            if error.facts.get("field") != "resume_token":
                raise
            raise UsageError(
                f"{name}: {error} If it has, the file is damaged. To begin again, name a new one."
            ) from None
