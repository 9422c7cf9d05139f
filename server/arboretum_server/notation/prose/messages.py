"""The free text that follows `say` or `note`. None of its words is a move or a command."""

import re
from collections.abc import Sequence
from itertools import takewhile
from typing import NamedTuple

from arboretum_server.notation.prose.signatures import HELLO, Line

_START = re.compile(
    rf"(?:^|(?<=[.!;,] ))(?:(?:{HELLO}|please|p\.?s\b[.:]*|and) ){{0,2}}"
    r"(?P<verb>say(?! (?:hi|hello) to )|note|notes(?=\W*$))(?: ?: ?| - | |\.?$)",
    re.IGNORECASE,
)
_QUOTED = re.compile('["\u201c]([^"\u201c\u201d]*)["\u201d]')


class Message(NamedTuple):
    verb: str
    text: str


def take_message(lines: Sequence[Line]) -> tuple[Message | None, list[Line]]:
    """The first message, which runs to the end of its paragraph, and the lines without it."""
    for at, line in enumerate(lines):
        if line.signature or not (start := _START.search(line.text)):
            continue
        below = list(takewhile(lambda line: line.text and not line.signature, lines[at + 1 :]))
        text = " ".join([line.text[start.end() :], *(line.text for line in below)]).strip()
        if in_quotes := _QUOTED.fullmatch(text):
            text = in_quotes[1]
        before = line._replace(text=line.text[: start.start()])
        rest = [*lines[:at], before, *lines[at + 1 + len(below) :]]
        return Message(start["verb"].lower().removesuffix("s"), text), rest
    return None, list(lines)
