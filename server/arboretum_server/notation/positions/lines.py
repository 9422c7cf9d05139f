"""The lines of a position, without what mail, chat, Markdown and spreadsheets put around them."""

import re
from typing import NamedTuple

from arboretum.text.language import Phrase, phrase, spoken
from arboretum_server.notation.refusals import InvalidPosition
from arboretum_server.notation.text import tidy

SEPARATORS = "\t,;|"

_LONGEST_TIDIED = 40_000
"""Twice the limit on a position as it is sent. Tidying can make 18 characters of one."""

_LINE_END = re.compile("\r\n|[\r\n\x85\u2028\u2029]")
_BOX_DRAWING = dict.fromkeys(range(9472, 9600), "-") | dict.fromkeys(map(ord, "│┃║"), "|")
_QUOTING = re.compile('^(?: *>)+|["\x0c\x1a]')
"""Mail quotes lines, spreadsheets quote cells, and old editors end a file with Ctrl-Z."""
_CHAT_STAMP = re.compile(
    r"^(?:\[[0-9][-0-9/.,: apm]{4,30}\]|[0-9][0-9/.]{5,9},? [0-9:]{4,8}(?: [ap]m)? -) "
    r"(?:(?!hand\b|player\b)[^:]{1,40}: )?",
    re.IGNORECASE,
)
_EMPHASIS = re.compile(r"(?<![\w*])(\*\*?|^__?|`)([^\W_][^*_`]{0,80}+)(?<! )\1(?![\w*])")
_NUMBER_SIGN = re.compile(r"(?<=player) ?#(?=[1-4]\b)", re.IGNORECASE)
_RULE = re.compile(r"(?=.*?[-=_*~`]{3})[-=_*~`\s|:+,;]++|\s*+```\w++\s*+")
_TABLE_RULE = re.compile(r"(?=.*?-)(?=.*?[|+])[-=\s|:+]++")


class Line(NamedTuple):
    number: int
    text: str
    breaks: int = 0
    """How many blank or ruled lines stand above it in the whole text."""

    def reading(self, text: str) -> "Line":
        return self._replace(text=text)

    def remark(self, why: Phrase) -> Phrase:
        return phrase("Line {line}: {why}", line=self.number, why=why)

    def refuse(self, why: Phrase) -> InvalidPosition:
        return InvalidPosition(self.remark(why), line=self.number)


class Warnings:
    """Where the text may have been meant in another way, which would have the same winner."""

    def __init__(self) -> None:
        self._found: list[tuple[Line, Phrase]] = []

    def add(self, line: Line, why: Phrase) -> None:
        self._found.append((line, why))

    def refuse_first(self) -> None:
        if self._found:
            line, why = min(self._found, key=_place)
            raise line.refuse(why)

    def extend(self, other: "Warnings") -> None:
        self._found += other._found

    def in_order(self) -> list[str]:
        found = sorted(self._found, key=_place)
        return list(dict.fromkeys(str(line.remark(why)) for line, why in found))


def _place(warning: tuple[Line, Phrase]) -> tuple[int, str]:
    """The order is the same in every language."""
    return warning[0].number, warning[1].english


def read_lines(text: str, *, markdown_headings: bool = False) -> list[Line]:
    """The lines that say something. `#` begins a comment, unless it may begin a heading."""
    lines = []
    breaks = 0
    length = 0
    for number, raw in enumerate(_LINE_END.split(tidy(text)), 1):
        length += len(raw)
        if length > _LONGEST_TIDIED:
            raise Line(number, raw).refuse(
                phrase(
                    "with its symbols spelled out, this text has over {most} characters. Leave "
                    "out what isn't part of the position.",
                    most=spoken().number(_LONGEST_TIDIED),
                )
            )
        if is_blank(raw):
            breaks += 1
            continue
        plain = _without_markup(raw)
        if markdown_headings:
            plain = re.sub("^ *#+ ", "", plain)
        plain, comment_sign, _ = plain.partition("#")
        if _TABLE_RULE.fullmatch(plain):
            continue
        if not is_blank(plain) and not _RULE.fullmatch(plain):
            lines.append(Line(number, plain, breaks))
        elif not comment_sign:
            breaks += 1
    return lines


def is_blank(text: str) -> bool:
    return not text.strip(f" {SEPARATORS}")


def _without_markup(text: str) -> str:
    text = _QUOTING.sub("", text).translate(_BOX_DRAWING)
    text = _CHAT_STAMP.sub("", text)
    text = _EMPHASIS.sub(r"\2", text)
    return _NUMBER_SIGN.sub(" ", text)
