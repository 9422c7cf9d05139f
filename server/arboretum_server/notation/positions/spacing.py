"""Finding spaces that may have been meant as an empty cell."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from arboretum.text.language import phrase
from arboretum_server.notation.positions.cells import WORD, evened, is_card, is_empty
from arboretum_server.notation.positions.lines import SEPARATORS, Line, Warnings

_FRAME = re.compile(f"^(?: *[{SEPARATORS}])*")


class _Word(NamedTuple):
    text: str
    start: int
    end: int
    spaces: int
    """How many spaces alone part it from the word before, or from the margin."""


def check_spacing(lines: Sequence[Line], warnings: Warnings) -> None:
    """Refuses a row that spaces have moved into another column, and notes where they may have."""
    lines = _without_frame(lines)
    margin = min((len(line.text) - len(line.text.lstrip(" ")) for line in lines), default=0)
    rows = [list(_words(line.text, margin)) for line in lines]
    if not _has_separators(lines):
        _refuse_wide_gaps(lines, rows)
    if _is_filled_with_dots(rows):
        return
    widest = max(map(len, rows), default=0)
    for line, row, column in _pushed_cards(lines, rows):
        if column == 0 and len(row) < widest:
            raise line.refuse(
                phrase(
                    "spaces can't stand for an empty cell. Write . in each empty cell, and begin "
                    "the rows at the same margin."
                )
            )
        warnings.add(
            line,
            phrase(
                "the extra spaces may stand for an empty cell. Write . in each empty cell, and "
                "begin the rows at the same margin."
            ),
        )
    _warn_of_tabs(lines, rows, warnings)


def _without_frame(lines: Sequence[Line]) -> Sequence[Line]:
    """Takes away the tabs or bars that stand around every row, and part no cells."""
    inner = [line.reading(line.text.rstrip(f" {SEPARATORS}")) for line in lines]
    frames = [_FRAME.findall(line.text)[0] for line in inner]
    if len({frame.replace(" ", "") for frame in frames}) > 1:
        return lines
    inner = [line.reading(_FRAME.sub("", line.text)) for line in inner]
    return lines if _has_separators(inner) else inner


def _has_separators(lines: Sequence[Line]) -> bool:
    return any(separator in line.text for line in lines for separator in SEPARATORS)


def _words(text: str, margin: int) -> Iterator[_Word]:
    text = evened(text)
    end = margin
    for word in WORD.finditer(text):
        gap = text[end : word.start()]
        yield _Word(word[0], word.start(), word.end(), 0 if gap.strip(" ") else len(gap))
        end = word.end()


def _leftmost(rows: Sequence[list[_Word]]) -> dict[int, _Word]:
    """In each column, the word that begins first."""
    found: dict[int, _Word] = {}
    for row in rows:
        for column, word in enumerate(row):
            if column not in found or word.start < found[column].start:
                found[column] = word
    return found


def _usual_gap(rows: Sequence[list[_Word]]) -> int:
    return min((word.spaces for row in rows for word in row[1:] if word.spaces), default=1)


def _refuse_wide_gaps(lines: Sequence[Line], rows: Sequence[list[_Word]]) -> None:
    """A wide gap has pushed its word under a later column of another row."""
    leftmost = _leftmost(rows)
    widest_gap = max(2, _usual_gap(rows))
    for line, row in zip(lines, rows, strict=True):
        for column, word in enumerate(row):
            is_wide = word.spaces > (widest_gap if column else 1)
            later = leftmost.get(column + 1)
            if is_wide and later and later.start <= word.start + 1:
                raise line.refuse(
                    phrase(
                        "spaces can't stand for an empty cell. Write . in each empty cell, and "
                        "begin the rows at the same margin."
                    )
                )


def _is_filled_with_dots(rows: Sequence[list[_Word]]) -> bool:
    has_dots = any(is_empty(word.text) for row in rows for word in row)
    return has_dots and len({len(row) for row in rows}) == 1


def _pushed_cards(
    lines: Sequence[Line], rows: Sequence[list[_Word]]
) -> Iterator[tuple[Line, list[_Word], int]]:
    """Each card that extra spaces have put to the right of its column, with its place."""
    leftmost = _leftmost(rows)
    usual = _usual_gap(rows)
    for line, row in zip(lines, rows, strict=True):
        for column, word in enumerate(row):
            first = leftmost[column]
            is_out_of_line = word.start > first.start and word.end != first.end
            pads_a_dot = column > 0 and is_empty(row[column - 1].text) and word.spaces == usual + 1
            has_extra_spaces = word.spaces > (usual if column else 0) and not pads_a_dot
            if is_card(word.text) and is_out_of_line and has_extra_spaces:
                yield line, row, column


def _warn_of_tabs(lines: Sequence[Line], rows: Sequence[list[_Word]], warnings: Warnings) -> None:
    """Among cells that spaces part, a tab is as wide as the editor makes it."""
    indents = [line.text[: len(line.text) - len(line.text.lstrip())].count("\t") for line in lines]
    if len(set(indents)) > 1 and any(word.spaces for row in rows for word in row[1:]):
        deepest = lines[indents.index(max(indents))]
        warnings.add(
            deepest,
            phrase(
                "a tab may stand for any number of empty cells. Write . in each empty cell, and "
                "begin the rows at the same margin."
            ),
        )
