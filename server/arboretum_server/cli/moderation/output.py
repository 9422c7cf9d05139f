"""Tables, paragraphs and JSON. Whatever the text, it reaches the terminal as text."""

import io
import json
import os
import shutil
import sys
from collections.abc import Iterable, Mapping, Sequence
from datetime import UTC, datetime, timedelta

from arboretum.record.unicode import escaped
from arboretum.text import durations
from arboretum.text.words import cell_len, columns
from arboretum_server.policy import MINUTE

Row = Mapping[str, str]
"""Its cells, by their headings."""


def say(*lines: str) -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    for line in lines:
        print(escaped(line).rstrip(), flush=True)


def hint(line: str) -> None:
    print(escaped(line), file=sys.stderr)


def say_json(items: Sequence[Mapping[str, object]], next_token: str | None = None) -> None:
    """In a listing, the last line of a page carries the token of the next."""
    for number, item in enumerate(items, 1):
        token = next_token if number == len(items) else ""
        print(json.dumps(item if next_token is None else {**item, "nextPageToken": token}))


def end_page(items: Sequence[object], next_token: str, if_empty: str) -> None:
    if next_token:
        hint(f"For more, add: --page-token {next_token}")
    elif not items:
        hint(if_empty)


def table(rows: Sequence[Row], *, spare: Sequence[str] = (), wrapping: str = "") -> None:
    """A column that is empty throughout is left out.

    To fit a terminal, the `spare` columns are dropped in their order, and then the cells of
    `wrapping` are wrapped. In a pipe each row keeps to one line.
    """
    sizes = {
        heading: max(cell_len(escaped(text)) for text in (heading, *cells))
        for heading in (rows[0] if rows else ())
        if any(cells := [row[heading] for row in rows])
    }

    def excess() -> int:
        return sum(size + 2 for size in sizes.values()) - 2 - (_width() or sys.maxsize)

    for heading in spare:
        if excess() > 0:
            sizes.pop(heading, None)
    room = max(sizes.get(wrapping, 0) - max(excess(), 0), 16)
    lines = [list(sizes)]
    for row in rows:
        first, *rest = _wrapped(row[wrapping], room) if wrapping in sizes else [""]
        lines.append([first if each == wrapping else escaped(row[each]) for each in sizes])
        lines += [[part * (each == wrapping) for each in sizes] for part in rest]
    say(*columns(lines) if rows else ())


def paragraph(text: str, lead: str = "") -> None:
    """Every line of it is indented past the lead, so that none can pass for ours."""
    room = max((_width() or sys.maxsize) - cell_len(lead), 16)
    first, *rest = [part for line in text.split("\n") for part in _wrapped(line, room)]
    say(lead + first, *(" " * cell_len(lead) + line for line in rest))


def ago(time: int, now: int) -> str:
    return "just now" if now - time < MINUTE else f"{briefly(now - time).split()[0]} ago"


def briefly(length: int) -> str:
    """Such as "3d 4h"."""
    return durations.in_brief(timedelta(milliseconds=length))


def minute(time: int) -> str:
    return f"{datetime.fromtimestamp(time // 1000, UTC):%Y-%m-%d %H:%M}"


def day(time: int) -> str:
    return minute(time).split()[0]


def listed(parts: Iterable[str]) -> str:
    return ", ".join(filter(None, parts))


def _width() -> int | None:
    sized = sys.stdout.isatty() or "COLUMNS" in os.environ
    return shutil.get_terminal_size().columns if sized else None


def _wrapped(text: str, room: int) -> list[str]:
    if cell_len(text := escaped(text)) <= room:
        return [text]
    # textwrap would count a wide character as one column. Few commands need this import.
    from rich.console import Console
    from rich.text import Text

    return [line.plain.rstrip() for line in Text(text).wrap(Console(), room, overflow="fold")]
