"""Cards in HTML: in a sentence, in a hand, in an arboretum and on a score sheet.

A card sets both its own colours, so that it looks the same in light and in dark.
"""

import re
from collections.abc import Iterable
from html import escape
from itertools import groupby

from arboretum.text import sheet, species, table, words
from arboretum.text.language import tr
from arboretum.v1.game_pb2 import GameView, SeatView
from arboretum.v1.scores_pb2 import PlayerScore, SpeciesScore
from arboretum_server.notifications.mail.fences import harmless

GREEN = "#2d6a3e"
FAINT = "opacity:.72;font-size:13px;font-weight:normal"
LINE = "1px solid rgba(128,140,130,.35)"

_COLOURS = {
    "B": "#a9cdf5", "C": "#f5e27a", "D": "#e3e3dc", "H": "#f9c4dc", "J": "#cdb6f2",
    "M": "#f9b87a", "O": "#d2b48f", "R": "#f59b94", "T": "#d3ec8b", "W": "#93d6b0",
}  # fmt: skip
_CARD = re.compile(rf"\b{species.CARD}\b")
_CELL = "min-width:32px;height:38px;padding:0;text-align:center;white-space:nowrap"
_HELD = (
    "display:inline-block;width:35px;line-height:52px;font-size:17px;"
    "border:1px solid rgba(0,0,0,.22)"
)


def sentence(text: str) -> str:
    """Anybody's words as text, with each card in its colour."""
    return _CARD.sub(
        lambda card: f'<span style="{_paint(card[0])};padding:1px 4px">{card[0]}</span>',
        escape(harmless(text)),
    )


def hand(game: GameView) -> str:
    """Each species' cards stand together, over its name and their sum."""
    groups = []
    for kind, run in groupby(game.seats[game.viewer_seat - 1].hand, lambda card: card.species):
        held = list(run)
        cards = _large(map(words.card, held))
        caption = f"{words.species(kind)} <b>{sum(card.value for card in held)}</b>"
        groups.append(
            '<div style="display:inline-block;vertical-align:top;margin:0 2px 6px 0;'
            f'text-align:center">{cards}<div style="{FAINT};font-size:10px">{caption}</div></div>'
        )
    return f"<div>{' '.join(groups)}</div>"


def grid(seat: SeatView) -> str:
    cells = table.cells(seat, free="")
    xs, ys = table.axes(cells)

    def square(x: int, y: int) -> str:
        if (x, y) not in cells:
            return "<td></td>"
        if card := cells[x, y]:
            return f'<td style="{_CELL};{_paint(card)}">{card}</td>'
        free = f"{FAINT};font-size:11px;border:1px dashed #7c837d;border-radius:6px"
        return f'<td style="{_CELL};{free}">{x},{y}</td>'

    rows = "\n".join(f"<tr>{''.join(square(x, y) for x in xs)}</tr>" for y in ys)
    return (
        '<div style="overflow-x:auto"><table cellspacing="3" style="font-size:14px;margin:4px 0;'
        f'padding:4px;border-radius:10px;background:rgba(90,150,100,.14)">{rows}</table></div>'
    )


def score(player: PlayerScore) -> str:
    rows = "\n".join(map(_score_row, player.species))
    return f'<table cellspacing="0" width="100%" style="font-size:15px">{rows}</table>'


def _score_row(line: SpeciesScore) -> str:
    held, _, _ = sheet.phrases(line)
    right = tr("may score") if line.may_score else tr("another hand is higher")
    path = sentence(words.cards(line.path) or tr("no path"))
    why = escape("; ".join(filter(None, [f"{held}, {right}", sheet.sum_of_points(line)])))
    points = line.path_points * line.may_score
    cell = f"padding:6px 0;border-top:{LINE}"
    return (
        f'<tr><td style="{cell}"><b>{words.species(line.species)}</b>&nbsp; {path}'
        f'<div style="{FAINT}">{why}</div></td><td align="right" style="{cell};white-space:nowrap;'
        f'{"font-size:20px;font-weight:bold" if points else FAINT}">{points}</td></tr>'
    )


def _large(cards: Iterable[str]) -> str:
    return " ".join(f'<span style="{_paint(card)};{_HELD}">{card}</span>' for card in cards)


def _paint(card: str) -> str:
    return f"background:{_COLOURS[card[0]]};color:#111;font-weight:bold;border-radius:6px"
