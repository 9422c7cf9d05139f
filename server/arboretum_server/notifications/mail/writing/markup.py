"""A letter as HTML.

Styles are inline, since many mail programs drop style sheets. Text has the reader's own colours,
and a card sets both of its own, so light and dark mode need no rules.
"""

import re
from collections.abc import Iterable
from html import escape

from arboretum.text import species, table
from arboretum.v1.game_pb2 import SeatView
from arboretum_server.notifications.mail.fences import EXAMPLE, LETTER, harmless
from arboretum_server.notifications.mail.writing.blocks import Block, Example, Grid, Link, Quote

_COLOURS = {
    "B": "#a9cdf5", "C": "#f5e27a", "D": "#e3e3dc", "H": "#f9c4dc", "J": "#cdb6f2",
    "M": "#f9b87a", "O": "#d2b48f", "R": "#f59b94", "T": "#d3ec8b", "W": "#93d6b0",
}  # fmt: skip
_CARD = re.compile(rf"\b{species.CARD}\b")
_FAINT = "color:#808080;font-size:12px;font-weight:normal"
_BUTTON = (
    "display:inline-block;padding:12px 22px;border-radius:10px;background:#2d6a3e;color:#fff;"
    "font-weight:bold;text-decoration:none"
)
_CELL = "min-width:30px;height:32px;padding:0;text-align:center;white-space:nowrap"


def write_html(blocks: Iterable[Block]) -> str:
    body = "\n".join([_mark(LETTER.opening), *map(_block, blocks), _mark(LETTER.closing)])
    return (
        '<!DOCTYPE html>\n<html lang="en"><head><meta charset="utf-8">\n'
        '<meta name="viewport" content="width=device-width,initial-scale=1">\n'
        '<meta name="color-scheme" content="light dark"></head>\n<body>'
        '<div style="max-width:600px;font:16px/1.5 system-ui,Arial,sans-serif;'
        f'overflow-wrap:anywhere">\n{body}\n</div></body></html>\n'
    )


def _block(block: Block) -> str:
    match block:
        case str():
            return f'<p style="margin:12px 0">{_text(block)}</p>'
        case Link(label, url):
            button = f'<a href="{escape(url)}" style="{_BUTTON}">{label}</a>'
            return f'<p style="margin:16px 0">{button}</p>'
        case Quote(title, lines):
            return _heading(title) + _list(lines)
        case Example(lines):
            typed = "<br>".join(escape(harmless(line)) for line in lines)
            return (
                '<div style="margin:16px 0;padding:4px 12px;border:1px solid #808080;'
                f'border-radius:6px">{_mark(EXAMPLE.opening)}'
                f'<div style="font-family:Menlo,Consolas,monospace">{typed}</div>'
                f"{_mark(EXAMPLE.closing)}</div>"
            )
        case Grid(title, seat, lines):
            return _heading(title) + (_grid(seat) if seat.arboretum else "") + _list(lines)


def _mark(mark: str) -> str:
    return f'<div style="{_FAINT}">{mark}</div>'


def _heading(title: str) -> str:
    return f'<h3 style="margin:18px 0 4px;font-size:16px">{escape(harmless(title))}</h3>'


def _list(lines: Iterable[str]) -> str:
    return "".join(f'<div style="margin:3px 0">{_text(line)}</div>' for line in lines)


def _text(text: str) -> str:
    return _CARD.sub(
        lambda card: f'<span style="{_paint(card[0])};padding:1px 3px">{card[0]}</span>',
        escape(harmless(text)),
    )


def _paint(card: str) -> str:
    return f"background:{_COLOURS[card[0]]};color:#111;font-weight:bold;border-radius:4px"


def _grid(seat: SeatView) -> str:
    cells = table.cells(seat, free="")
    xs, ys = table.axes(cells)

    def square(x: int, y: int) -> str:
        if (x, y) not in cells:
            return "<td></td>"
        if card := cells[x, y]:
            return f'<td style="{_CELL};{_paint(card)}">{card}</td>'
        return f'<td style="{_CELL};font-size:11px;border:1px dashed #808080">{x},{y}</td>'

    def label(text: object) -> str:
        return f'<th style="{_FAINT};white-space:nowrap">{text}</th>'

    rows = [label("y\\x") + "".join(map(label, xs))]
    rows += [label(y) + "".join(square(x, y) for x in xs) for y in ys]
    return (
        '<div style="overflow-x:auto"><table cellspacing="3" style="font-size:14px">'
        + "\n".join(f"<tr>{row}</tr>" for row in rows)
        + "</table></div>"
    )
