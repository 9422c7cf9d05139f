"""Rows of cards as people type them: lined up with spaces, or parted by tabs or commas.

Where a row could be laid out in two ways it is refused, since a shifted tree changes the score.
"""

import re
from collections.abc import Sequence
from typing import NamedTuple

from arboretum_server.notation.cards import CARD, read_card
from arboretum_server.notation.refusals import InvalidPosition
from arboretum_server.rules.arboretum import Cell, Tree
from arboretum_server.rules.cards import Card

_SEPARATORS = "\t,;|"
_WORD = re.compile(rf"{CARD}(?![^ {_SEPARATORS}])|[^ {_SEPARATORS}]+")
_EMPTY = re.compile(r"[-._\u00b7]{1,2}")


class Line(NamedTuple):
    number: int
    text: str

    def refuse(self, why: str) -> InvalidPosition:
        return InvalidPosition(f"Line {self.number}: {why}")


def words(text: str) -> list[str]:
    return _WORD.findall(text.lower())


def looks_like_row(text: str) -> bool:
    """Whether most of its words are cards or empty cells, as no title's are."""
    found = words(text)
    return 2 * sum(bool(re.fullmatch(CARD, w) or _EMPTY.fullmatch(w)) for w in found) > len(found)


def read_cards(line: Line) -> list[Card]:
    return [card for word in words(line.text) if (card := _read_cell(word, line))]


def read_grid(lines: Sequence[Line]) -> list[tuple[Tree, Line]]:
    return [
        (Tree(card, Cell(x, y)), line)
        for y, (line, row) in enumerate(zip(lines, _columns(lines), strict=True))
        for x, word in enumerate(row)
        if (card := _read_cell(word, line))
    ]


def _read_cell(word: str, line: Line) -> Card | None:
    try:
        return None if _EMPTY.fullmatch(word) else read_card(word)
    except ValueError as error:
        raise line.refuse(str(error)) from None


def _columns(lines: Sequence[Line]) -> list[list[str]]:
    packed = [words(line.text) for line in lines]
    fielded = [_fields(line.text) for line in lines]
    dotted = any(_EMPTY.fullmatch(word) for row in packed for word in row)
    if dotted and _rectangular(packed):
        return packed
    if not dotted or _rectangular(fielded):
        # As a spreadsheet saves it: an empty field is an empty cell.
        rows = fielded
    else:
        rows = packed
        for line, one, other in zip(lines, packed, fielded, strict=True):
            if one != other[: len(one)]:
                raise line.refuse("this row's columns are unclear. Write . in each empty cell.")
    if not any(separator in line.text for line in lines for separator in _SEPARATORS):
        _require_dots(lines)
    return rows


def _fields(text: str) -> list[str]:
    fields = re.split(f"[{_SEPARATORS}]", text)
    return [word for field in fields for word in words(field) or ["."]]


def _rectangular(rows: Sequence[Sequence[str]]) -> bool:
    return len({len(row) for row in rows}) == 1


def _require_dots(lines: Sequence[Line]) -> None:
    """Refuses a card that spaces alone have pushed under a later column of another row."""
    spans = [[word.span() for word in _WORD.finditer(line.text.lower())] for line in lines]
    margin = min((row[0][0] for row in spans), default=0)
    earliest: dict[int, int] = {}
    for row in spans:
        for column, (start, _) in enumerate(row):
            earliest[column] = min(start, earliest.get(column, start))
    for line, row in zip(lines, spans, strict=True):
        ends = [margin - 1] + [end for _, end in row]
        for column, (start, _) in enumerate(row):
            if start - ends[column] > 2 and earliest.get(column + 1, start + 2) <= start + 1:
                raise line.refuse("spaces can't stand for an empty cell. Write . in each one.")
