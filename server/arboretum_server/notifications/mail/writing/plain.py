"""A letter as plain text."""

from collections.abc import Iterable, Iterator

from arboretum.text import sheet, words
from arboretum.text.language import tr
from arboretum.text.table import grid, hand_by_species
from arboretum.v1.game_pb2 import SeatView
from arboretum_server.notifications.mail.fences import EXAMPLE, LETTER, harmless, written
from arboretum_server.notifications.mail.writing.blocks import (
    Block,
    Code,
    Example,
    Foreign,
    Glossary,
    Grid,
    Hand,
    Headline,
    Link,
    Quote,
    Score,
    Small,
)


def write_plain(blocks: Iterable[Block]) -> str:
    paragraphs = ["\n".join(_lines(block)) for block in blocks]
    return "\n\n".join([LETTER.opening, *paragraphs, written(LETTER.closing)]) + "\n"


def _lines(block: Block) -> list[str]:
    match block:
        case str(text) | Headline(text) | Small(text) | Foreign(text) | Code(text):
            return [harmless(text)]
        case Link(label, url):
            return [f"{label}:", url]
        case Quote(title, lines):
            return [_heading(title), *(f"- {harmless(line)}" for line in lines)]
        case Glossary(title, entries):
            lines = [tr('"{reply}": {effect}', reply=typed, effect=does) for typed, does in entries]
            return _lines(Quote(title, lines))
        case Hand(game):
            return _lines(Quote(tr("Your hand"), [": ".join(row) for row in hand_by_species(game)]))
        case Score(title, player):
            return _lines(Quote(title, [sheet.explanation(line) for line in player.species]))
        case Example(lines):
            return [written(EXAMPLE.opening), *map(harmless, lines), written(EXAMPLE.closing)]
        case Grid(title, seat, lines):
            drawn = _grid(seat) if seat.arboretum else ()
            return [_heading(title), *drawn, *map(harmless, lines)]


def _heading(title: str) -> str:
    return harmless(title) + ":" * (":" not in title)


def _grid(seat: SeatView) -> Iterator[str]:
    """Columns drift in a proportional font, so no cell is blank, and words repeat the grid."""
    yield from (row.removeprefix("  ") for row in grid(seat, free="++", empty="__"))
    trees = sorted(seat.arboretum, key=lambda tree: (tree.cell.y, tree.cell.x))
    placed = (
        tr("{card} at {cell}", card=words.card(t.card), cell=words.cell(t.cell)) for t in trees
    )
    yield tr("Trees: {trees}", trees="; ".join(placed))
    if seat.free_cells:
        yield tr("Free cells (++): {cells}", cells="; ".join(map(words.cell, seat.free_cells)))
