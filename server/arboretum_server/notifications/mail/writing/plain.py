"""A letter as plain text."""

from collections.abc import Iterable, Iterator

from arboretum.text import words
from arboretum.text.table import grid
from arboretum.v1.game_pb2 import SeatView
from arboretum_server.notifications.mail.fences import EXAMPLE, LETTER, harmless
from arboretum_server.notifications.mail.writing.blocks import Block, Example, Grid, Link, Quote


def write_plain(blocks: Iterable[Block]) -> str:
    paragraphs = ["\n".join(_lines(block)) for block in blocks]
    return "\n\n".join([LETTER.opening, *paragraphs, LETTER.closing]) + "\n"


def _lines(block: Block) -> list[str]:
    match block:
        case str():
            return [harmless(block)]
        case Link(label, url):
            return [f"{label}:", url]
        case Quote(title, lines):
            return [_heading(title), *(f"- {harmless(line)}" for line in lines)]
        case Example(lines):
            return [EXAMPLE.opening, *map(harmless, lines), EXAMPLE.closing]
        case Grid(title, seat, lines):
            drawn = _grid(seat) if seat.arboretum else ()
            return [_heading(title), *drawn, *map(harmless, lines)]


def _heading(title: str) -> str:
    return harmless(title) + ":" * (":" not in title)


def _grid(seat: SeatView) -> Iterator[str]:
    """Columns drift in a proportional font, so no cell is blank, and words repeat the grid."""
    yield from (row.removeprefix("  ") for row in grid(seat, free="++", empty="__"))
    trees = sorted(seat.arboretum, key=lambda tree: (tree.cell.y, tree.cell.x))
    yield "Trees: " + "; ".join(f"{words.card(t.card)} at {words.cell(t.cell)}" for t in trees)
    if seat.free_cells:
        yield "Free cells (++): " + "; ".join(map(words.cell, seat.free_cells))
