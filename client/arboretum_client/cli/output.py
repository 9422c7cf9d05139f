"""The only place that writes to the terminal. Whatever the text, it arrives as text."""

import json
import os
import re
import shutil
import sys
from collections.abc import Iterable, Iterator, Mapping
from typing import TextIO, TypeVar

from google.protobuf.json_format import MessageToDict
from google.protobuf.message import Message

from arboretum.record.unicode import escaped
from arboretum.text.words import Heading
from arboretum_client.shared.errors import UsageError

# Colour only helps: a card always shows its letter. These are the 16 colours' codes.
_COLOURS = {
    "B": "36", "C": "33", "D": "1", "H": "95", "J": "35",
    "M": "31", "O": "34", "R": "91", "T": "92", "W": "32",
}  # fmt: skip
_CARD = re.compile(r"(?<![\w-])([BCDHJMORTW])[1-8](?![\w-])")

_T = TypeVar("_T")


def say(*lines: str) -> None:
    _write(lines, sys.stdout)


def hint(*lines: str) -> None:
    _write(lines, sys.stderr)


def report_error(error: object) -> None:
    hint(f"error: {error}")


def warn_disconnected(error: Exception) -> None:
    hint(f"{error} Reconnecting...")


def say_json(message: Message, extra: Mapping[str, str] | None = None) -> None:
    say(json_line(message, extra))


def json_line(message: Message, extra: Mapping[str, str] | None = None) -> str:
    # Zeros and empty lists are written out, and everything outside ASCII is escaped.
    fields = MessageToDict(message, always_print_fields_with_no_presence=True)
    return json.dumps(fields | dict(extra or {}))


def say_text(text: str) -> None:
    """A document, for a file. It is UTF-8 whatever the locale, and has no colour."""
    sys.stdout.flush()
    sys.stdout.buffer.write("\n".join(map(escaped, text.split("\n"))).encode())
    sys.stdout.flush()


def progress(items: Iterable[_T], total: int, doing: str) -> Iterator[_T]:
    """A bar on a terminal, and elsewhere a line at every thousand."""
    if sys.stderr.isatty() and not sys.stdout.isatty():
        from rich.console import Console
        from rich.progress import MofNCompleteColumn, Progress

        columns = (*Progress.get_default_columns(), MofNCompleteColumn())
        with Progress(*columns, console=Console(stderr=True), redirect_stdout=False) as bar:
            yield from bar.track(items, total, description=doing)
        return
    done = 0
    for done, item in enumerate(items, 1):
        yield item
        if done % 1000 == 0 and done < total:
            hint(f"{doing}: {done} of {total}")
    hint(f"{doing}: {done} of {total}")


def on_terminal() -> bool:
    return sys.stdin.isatty() and sys.stdout.isatty()


def require_terminal(warning: str) -> None:
    """Before a question that a script has to answer with --yes."""
    if not on_terminal():
        raise UsageError(f"{warning} To go on, add --yes.")


def width() -> int | None:
    """Of standard output, if that is a terminal."""
    return shutil.get_terminal_size().columns if sys.stdout.isatty() else None


def confirm(question: str, *, default: bool) -> bool:
    while True:
        answer = input(f"{escaped(question)} [{'Y/n' if default else 'y/N'}] ").strip().lower()
        if answer in ("", "y", "yes", "n", "no"):
            return answer.startswith("y") if answer else default
        say("Answer y or n.")


def _write(lines: Iterable[str], stream: TextIO) -> None:
    plain = os.environ.get("NO_COLOR") or os.environ.get("TERM") == "dumb" or not stream.isatty()
    for line in lines:
        text = escaped(line).rstrip()
        if not plain and isinstance(line, Heading):
            text = f"\x1b[1m{text}\x1b[0m"
        elif not plain:
            text = _CARD.sub(lambda card: f"\x1b[{_COLOURS[card[1]]}m{card[0]}\x1b[0m", text)
        print(text, file=stream)
    stream.flush()
