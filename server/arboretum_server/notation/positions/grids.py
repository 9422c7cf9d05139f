"""An arboretum as people type it: lined up with spaces, parted by tabs or commas, or as a list.

Where a row could be laid out in two ways it is refused, since a shifted tree changes the score.
"""

import re
from collections.abc import Sequence

from arboretum.text.language import phrase
from arboretum_server.notation.cards import CARD
from arboretum_server.notation.positions.axes import blanked, without_axes
from arboretum_server.notation.positions.cells import (
    count_cards,
    evened,
    is_empty,
    read_cell,
    words,
)
from arboretum_server.notation.positions.labels import TREES
from arboretum_server.notation.positions.lines import SEPARATORS, Line, Warnings, is_blank
from arboretum_server.notation.positions.spacing import check_spacing
from arboretum_server.rules.arboretum import Cell, Tree

Planted = list[tuple[Tree, Line]]
Rows = list[list[str]]

_SEPARATOR = re.compile(f"[{SEPARATORS}]")
_OPENING_SEPARATOR = re.compile(f" *[{SEPARATORS}]")
_TREE_AT = re.compile(rf"\b({CARD}) ?(?:at |@ ?|: )?\(?(-?[0-9]{{1,2}}), ?(-?[0-9]{{1,2}})\b\)?")


def read_grid(lines: Sequence[Line], warnings: Warnings) -> Planted:
    """The trees, with the leftmost in column 0 and the topmost in row 0."""
    lines = _without_labels(lines)
    planted = _read_list(lines) or _read_rows(lines, warnings)
    left = min((tree.cell.x for tree, _ in planted), default=0)
    top = min((tree.cell.y for tree, _ in planted), default=0)
    return [(Tree(card, Cell(x - left, y - top)), line) for (card, (x, y)), line in planted]


def _without_labels(lines: Sequence[Line]) -> list[Line]:
    """Takes away a label, such as `arboretum:`, that shares its line with a row."""
    others = [line.text for line in lines if not TREES.fullmatch(line.text)]
    return [_without_label(line, others) for line in lines]


def _without_label(line: Line, others: Sequence[str]) -> Line:
    label = TREES.fullmatch(line.text)
    if not label:
        return line
    end = label.end("label")
    has_own_field = _OPENING_SEPARATOR.match(label["rest"])
    if has_own_field and not all(map(_OPENING_SEPARATOR.match, others)):
        raise line.refuse(
            phrase("it is unclear which column this row begins in. Put it below its label.")
        )
    if has_own_field:
        return line.reading(re.sub(f"[^{SEPARATORS}]", " ", line.text[:end]) + label["rest"])
    if others and all(other.startswith(" " * end) for other in others):
        return line.reading(blanked(line.text, (0, end)))
    margin = len(line.text) - len(line.text.lstrip(" "))
    return line.reading(" " * margin + label["rest"].lstrip(" "))


def _read_list(lines: Sequence[Line]) -> Planted:
    """Trees with their cells, as in `O1 at 0,0; O2 at 1,0`. Anything else gives none."""
    if not all(is_blank(_TREE_AT.sub("", evened(line.text)).lstrip(" -*")) for line in lines):
        return []
    planted: dict[Cell, tuple[Tree, Line]] = {}
    for line in lines:
        for word, x, y in _TREE_AT.findall(evened(line.text)):
            cell = Cell(int(x), int(y))
            if cell in planted:
                raise line.refuse(phrase("there are two trees at {cell}.", cell=cell))
            if card := read_cell(word, line):
                planted[cell] = Tree(card, cell), line
    return list(planted.values())


def _read_rows(lines: Sequence[Line], warnings: Warnings) -> Planted:
    lines = without_axes(_parted_at_slashes(lines))
    planted = [
        (Tree(card, Cell(x, y)), line)
        for y, (line, row) in enumerate(zip(lines, _columns(lines), strict=True))
        for x, word in enumerate(row)
        if (card := read_cell(word, line))
    ]
    doubts = Warnings()
    check_spacing(lines, doubts)
    for line in filter(_may_be_several_rows, lines):
        doubts.add(
            line,
            phrase("this may be several rows. Give each its own line, and part all cells alike."),
        )
    # A path needs two trees of a species. With no such pair, every layout scores the same.
    if len({tree.card.species for tree, _ in planted}) < len(planted):
        doubts.refuse_first()
    warnings.extend(doubts)
    return planted


def _parted_at_slashes(lines: Sequence[Line]) -> Sequence[Line]:
    """A whole arboretum on one line: `O1 O2 / . M6`. With a slash at every cell, it is unclear."""
    rows = lines[0].text.split(" / ") if len(lines) == 1 else []
    if any(len(words(row)) > 1 for row in rows):
        return [lines[0].reading(row.strip(" ")) for row in rows]
    return lines


def _may_be_several_rows(line: Line) -> bool:
    counts = [count for field in _SEPARATOR.split(line.text) if (count := count_cards(field))]
    return len(counts) > 1 and max(counts) > 1


def _columns(lines: Sequence[Line]) -> Rows:
    """With no dots, an empty field is an empty cell, as a spreadsheet saves it."""
    packed = [words(line.text) for line in lines]
    fielded = [_fields(line.text) for line in lines]
    if not any(is_empty(word) for row in packed for word in row):
        return fielded
    margins = [_empty_fields_before(line.text) for line in lines]
    if _rectangular(fielded) and len(set(margins)) > 1:
        return fielded
    if _rectangular(packed):
        return packed
    if _rectangular(fielded):
        return fielded
    margin = min(margins)
    for line, one, other in zip(lines, packed, fielded, strict=True):
        if one != other[margin:][: len(one)]:
            raise line.refuse(phrase("this row's columns are unclear. Write . in each empty cell."))
    return packed


def _fields(text: str) -> list[str]:
    return [word for field in _SEPARATOR.split(text) for word in words(field) or ["."]]


def _empty_fields_before(text: str) -> int:
    return len(_SEPARATOR.findall(text)) - len(_SEPARATOR.findall(text.lstrip(f" {SEPARATORS}")))


def _rectangular(rows: Rows) -> bool:
    return len({len(row) for row in rows}) == 1
