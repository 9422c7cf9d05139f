"""The file in which `export --public --resume` notes how far it has come."""

import os
import re
import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from arboretum_client.shared.errors import UsageError

_HEADING = b"arboretum export --public "
_LONGEST = 1_000


class Bookmark:
    def __init__(self, file: BinaryIO | None = None, token: str = "") -> None:
        self._file, self.token = file, token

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
            self._file.seek(0)
            self._file.write(_HEADING + token.encode() + b"\n")
            self._file.truncate()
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
    try:
        descriptor = os.open(name, os.O_RDWR | os.O_CREAT | getattr(os, "O_BINARY", 0), 0o666)
    except OSError as error:
        raise UsageError(f"{name}: Can't write it: {error.strerror}.") from None
    with os.fdopen(descriptor, "r+b", buffering=0) as file:
        usable = Path(name).is_file() and not os.path.sameopenfile(descriptor, sys.stdout.fileno())
        found = usable and re.fullmatch(rb"(?:%s([!-~]+))?\s*" % _HEADING, file.read(_LONGEST))
        if not found:
            raise UsageError(
                f"{name}: --resume takes a small file of its own, in which it notes how far it has "
                "come. For example: arboretum export --public --resume bookmark >> games.txt"
            )
        yield Bookmark(file, (found[1] or b"").decode())
