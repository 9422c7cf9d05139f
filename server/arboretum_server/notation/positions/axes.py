"""Coordinates around a grid: labels above its columns, and before its rows."""

import re
from collections.abc import Sequence
from itertools import pairwise

from arboretum.text.language import phrase
from arboretum_server.notation.positions.cells import WORD, evened, looks_like_row
from arboretum_server.notation.positions.lines import SEPARATORS, Line

Span = tuple[int, int]

_NUMBER = "-?(?:0|[1-9][0-9]?)"
_CORNER = re.compile(r"^[\s,;|]*+(?:y ?[\\/] ?x|x ?[\\/] ?y|row)\b", re.I)
_COLUMN_LABEL = re.compile(rf"(?:col(?:umn)? ?)?({_NUMBER}|[a-z])(?![^ {SEPARATORS}])|[^\s,;|]+")
_ROW_LABEL = re.compile(rf"[\s,;|]*+((?:row ?)?({_NUMBER}|[a-l])[:.)]?)(?![^ {SEPARATORS}])", re.I)


def column_labels(text: str) -> list[Span]:
    """Where each label stands in a line such as `y\\x 0 1 2` or `A B C`. Other lines have none."""
    rest = _CORNER.sub(lambda corner: " " * len(corner[0]), text)
    found = list(_COLUMN_LABEL.finditer(rest.lower()))
    labels = [label[1] for label in found]
    fewest = 2 if rest == text else 1
    if len(labels) < fewest or not all(labels) or not _count_by_one(labels):
        return []
    return [label.span() for label in found]


def without_axes(lines: Sequence[Line]) -> list[Line]:
    columns = column_labels(lines[0].text) if len(lines) > 1 else []
    labelled = list(lines[1:] if columns else lines)
    rows = _without_row_labels(labelled)
    # A spreadsheet turns oaks that were typed as 01 02 into 1 2.
    if columns and rows == labelled and re.fullmatch(rf"[1-8\s{SEPARATORS}]+", lines[0].text):
        raise lines[0].refuse(
            phrase(
                "these numbers may be oaks or the columns' labels. Write an oak with the letter, "
                "as in O3, or label the rows too."
            )
        )
    if _may_be_numbered_with_zeros(rows):
        raise rows[0].refuse(
            phrase(
                "01, 02 and so on may be oaks or the rows' numbers. Write O1 for an oak, 1 for a "
                "row."
            )
        )
    return _placed_under(columns, rows) or rows


def blanked(text: str, span: Span) -> str:
    start, end = span
    return text[:start] + " " * (end - start) + text[end:]


def _without_row_labels(rows: list[Line]) -> list[Line]:
    labels = [label for row in rows if (label := _row_label(row.text))]
    if len(labels) < len(rows):
        return rows
    for row, (above, label) in zip(rows[1:], pairwise(labels), strict=True):
        if not _count_by_one([above[2], label[2]]):
            raise row.refuse(
                phrase(
                    "row {row} follows row {above}. Give every row, in order.",
                    row=label[2],
                    above=above[2],
                )
            )
    if not _count_by_one([label[2] for label in labels]):
        raise rows[-1].refuse(phrase("a row's label is used twice. Give every row once, in order."))
    return [
        row.reading(blanked(row.text, label.span(1)))
        for row, label in zip(rows, labels, strict=True)
    ]


def _row_label(text: str) -> re.Match[str] | None:
    label = _ROW_LABEL.match(text)
    first_word = label and WORD.match(text.lower(), label.start(1))
    begins_a_card = first_word and looks_like_row(first_word[0])  # 5 oak, or B 5
    return None if begins_a_card else label


def _count_by_one(labels: Sequence[str]) -> bool:
    """Up or down, since a mirrored arboretum scores the same."""
    places = [ord(label.lower()) if label.isalpha() else int(label) for label in labels]
    return {after - before for before, after in pairwise(places)} in (set(), {1}, {-1})


def _may_be_numbered_with_zeros(rows: Sequence[Line]) -> bool:
    numbered = (row.text.lstrip().startswith(f"0{n}") for n, row in enumerate(rows, 1))
    return len(rows) > 1 and all(numbered)


def _placed_under(columns: Sequence[Span], rows: Sequence[Line]) -> list[Line] | None:
    """With a dot in each gap, if spaces put every cell under one column's label."""
    label_at = {at: x for x, span in enumerate(columns) for at in range(*span)}
    placed = []
    for row in rows:
        if any(separator in row.text for separator in SEPARATORS):
            return None
        cells: dict[int, str] = {}
        for word in WORD.finditer(evened(row.text)):
            under = {label_at[at] for at in range(*word.span()) if at in label_at}
            if len(under) != 1 or min(under) in cells:
                return None
            cells[min(under)] = word[0]
        placed.append(row.reading(",".join(cells.get(x, ".") for x in range(len(columns)))))
    return placed
