"""Players who are written next to each other, put one below another."""

import re
from collections.abc import Sequence
from itertools import pairwise

from arboretum.text.language import phrase
from arboretum_server.notation.positions.cells import count_cards
from arboretum_server.notation.positions.labels import (
    HAND,
    HAND_WORD,
    PLAYER,
    PLAYER_WORD,
    is_heading,
)
from arboretum_server.notation.positions.lines import Line, is_blank
from arboretum_server.notation.refusals import InvalidPosition
from arboretum_server.rules.cards import PLAYER_COUNTS

_STRAY_GAP = re.compile(r"[a-z][1-8] {3,}\S", re.I)


def one_below_another(lines: Sequence[Line]) -> list[Line]:
    headings = [at for at, line in enumerate(lines) if is_heading(line.text)]
    blocks = [lines[start:end] for start, end in pairwise([0, *headings, len(lines)])]
    return [line for block in blocks for line in _stacked(block)]


def _stacked(block: Sequence[Line]) -> Sequence[Line]:
    """A block is a heading, and the lines up to the next."""
    if not any(count_cards(line.text) for line in block) or not (found := _repeated_label(block)):
        return block
    guide, label = found
    rows = _cut_into_fields(block, guide, label) or _cut_at_columns(block, guide, label)
    if not all(map(is_heading, rows[0])):
        raise block[0].refuse(
            phrase("players who stand side by side each need a name above their cards.")
        )
    return [
        line.reading(piece)
        for column in zip(*rows, strict=True)
        for line, piece in zip(block, column, strict=True)
        if not is_blank(piece)
    ]


def _repeated_label(block: Sequence[Line]) -> tuple[str, re.Pattern[str]] | None:
    """The line that shows where each player begins, and the word that it repeats."""
    if _names_several_players(block[0].text):
        return block[0].text, PLAYER_WORD
    for line in block:
        if HAND.fullmatch(line.text) and len(HAND_WORD.findall(line.text)) in PLAYER_COUNTS:
            return line.text, HAND_WORD
    return None


def _names_several_players(text: str) -> bool:
    """One player may be called `Player 1`, or `Best Player`."""
    _, *names = PLAYER_WORD.split(text)
    if not PLAYER.fullmatch(text) or len(names) not in PLAYER_COUNTS:
        return False
    is_set_off = names[0].endswith(("  ", "\t")) or names[0].rstrip().endswith((",", ";", "|"))
    return is_set_off and not any(is_blank(name.strip(":")) for name in names)


def _cut_into_fields(
    block: Sequence[Line], guide: str, label: re.Pattern[str]
) -> list[list[str]] | None:
    """As in a spreadsheet or a Markdown table, where each player keeps to the same fields."""
    first, second, *_ = label.finditer(guide)
    between = guide[first.end() : second.start()].rstrip(" ")
    separator = between[-1:]
    if not separator or not is_blank(separator):
        return None
    starts = [at for at, field in enumerate(guide.split(separator)) if label.search(field)]
    rows = []
    for line in block:
        pieces = [line.text.split(separator)[cut] for cut in _slices(starts)]
        if any(_holds_two_players(fields) for fields in pieces):
            if separator == "\t":  # They may have been typed to line the players up.
                return None
            raise _unclear(line)
        rows.append([separator.join(fields) for fields in pieces])
    return rows


def _holds_two_players(fields: Sequence[str]) -> bool:
    """Whether a second hand, or a whole second row, has slipped into one player's fields."""
    text = " ".join(fields)
    if HAND_WORD.search(text):
        return len(HAND_WORD.findall(text)) > 1 or not HAND.fullmatch(text)
    counts = [count for field in fields if (count := count_cards(field))]
    return len(counts) > 1 and max(counts) > 1


def _cut_at_columns(block: Sequence[Line], guide: str, label: re.Pattern[str]) -> list[list[str]]:
    """As typed, where spaces line each player's cards up under their name."""
    starts = [found.start() for found in label.finditer(guide.expandtabs())]
    rows = []
    for line in block:
        pieces = [line.text.expandtabs()[cut] for cut in _slices(starts)]
        if not all(_stand_apart(left, right) for left, right in pairwise(pieces)):
            raise _unclear(line)
        rows.append(pieces)
    return rows


def _stand_apart(left: str, right: str) -> bool:
    if _STRAY_GAP.search(left) or len(HAND_WORD.findall(left)) > 1:
        return False
    gap = " " if HAND.fullmatch(right) or PLAYER.fullmatch(right) else "  "
    return not right.strip() or left.endswith(gap)


def _slices(starts: Sequence[int]) -> list[slice]:
    return [slice(start, end) for start, end in pairwise([0, *starts[1:], None])]


def _unclear(line: Line) -> InvalidPosition:
    return line.refuse(
        phrase(
            "it is unclear whose cards these are. Line each player's cards up under their name, "
            "or put one player below another."
        )
    )
