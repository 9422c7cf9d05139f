"""A letter as HTML.

Styles are inline, since many mail programs drop style sheets. Text has the reader's own colours,
and tints are translucent, so light and dark mode need no rules.
"""

import re
from collections.abc import Iterable
from html import escape

from arboretum.text.language import spoken, tr
from arboretum_server.notifications.mail.fences import EXAMPLE, LETTER, harmless, written
from arboretum_server.notifications.mail.writing import drawing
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
from arboretum_server.notifications.mail.writing.drawing import FAINT, GREEN, LINE, sentence

_SERIF = "font-family:Georgia,serif"
_TYPED = "font-family:Menlo,Consolas,monospace;font-size:14px"
_BOX = "padding:6px 12px;border-radius:10px;background:rgba(90,150,100,.14)"
_BUTTON = (
    f"display:inline-block;padding:12px 28px;border-radius:10px;background-color:{GREEN};"
    "color:#fff;font-weight:bold;text-decoration:none"
)
_BANNER = (
    f"{_SERIF};padding:8px;border-radius:10px;background-color:{GREEN};color:#fff;"
    "font-size:17px;letter-spacing:1px;text-align:center"
)
_LONGEST_HEADLINE = 60
_FULL_STOP = re.compile(r"(\b[0-9]{1,2})?\. (?=(.))")


def write_html(blocks: Iterable[Block]) -> str:
    """Nothing stands outside the fence, not even the preview: a quote of it would seem typed."""
    opening = f'<div style="{_BANNER}">{LETTER.opening}</div>'
    body = "\n".join([opening, *map(_block, blocks), _mark(LETTER.closing)])
    return (
        f'<!DOCTYPE html>\n<html lang="{spoken().code}"><head><meta charset="utf-8">\n'
        '<meta name="viewport" content="width=device-width,initial-scale=1">\n'
        '<meta name="color-scheme" content="light dark"></head>\n<body>'
        '<div style="max-width:560px;margin:0 auto;padding:4px;'
        f'font:16px/1.45 system-ui,Arial,sans-serif;overflow-wrap:anywhere">\n{body}\n'
        "</div></body></html>\n"
    )


def _block(block: Block) -> str:
    match block:
        case str():
            return f'<p style="margin:10px 0">{sentence(block)}</p>'
        case Headline(text, preview):
            hidden = f'<div style="display:none">{escape(harmless(preview))}</div>' * bool(preview)
            return hidden + _headline(text)
        case Small(text):
            return f'<p style="{FAINT};margin:18px 0 8px">{escape(harmless(text))}</p>'
        case Foreign(text, language):
            return f'<p lang="{language}" style="{FAINT};margin:4px 0">{escape(text)}</p>'
        case Code(text):
            return f'<p style="{_BOX};{_TYPED};margin:8px 0">{escape(harmless(text))}</p>'
        case Link(label, url, button):
            style, room = (_BUTTON, 14) if button else (f"{FAINT};color:inherit", 8)
            link = f'<a href="{escape(url)}" style="{style}">{escape(label)}</a>'
            return f'<p style="margin:{room}px 0">{link}</p>'
        case Quote(title, lines):
            return _heading(title) + _list(lines)
        case Glossary(title, entries):
            return _heading(title) + "".join(
                f'<div style="padding:6px 0;border-top:{LINE}"><b style="{_TYPED}">'
                f"{escape(typed)}</b><br>{escape(does)}</div>"
                for typed, does in entries
            )
        case Example(lines):
            typed = "<br>".join(escape(harmless(line)) for line in lines)
            return (
                f'<div style="{_BOX};margin:10px 0">{_mark(EXAMPLE.opening)}'
                f'<div style="{_TYPED}">{typed}</div>{_mark(EXAMPLE.closing)}</div>'
            )
        case Hand(game):
            return _heading(tr("Your hand")) + drawing.hand(game)
        case Grid(title, seat, lines):
            return _heading(title) + (drawing.grid(seat) if seat.arboretum else "") + _list(lines)
        case Score(title, player):
            return _heading(title) + drawing.score(player)


def _headline(text: str) -> str:
    """Of a long one, only the first sentence is large."""
    # Some languages write a day or a month as a number with a full stop.
    ends = (stop.end() for stop in _FULL_STOP.finditer(text) if not stop[1] or stop[2].isupper())
    end = next(ends, len(text)) if len(text) > _LONGEST_HEADLINE else len(text)
    first, rest = text[:end], text[end:]
    style = f"{_SERIF};font-size:22px;line-height:1.3;margin:14px 0 6px"
    return f'<h1 style="{style}">{sentence(first)}</h1>' + (_block(rest) if rest else "")


def _mark(mark: str) -> str:
    return f'<div style="{FAINT};font-size:11px">{escape(written(mark))}</div>'


def _heading(title: str) -> str:
    return f'<h2 style="{_SERIF};margin:18px 0 6px;font-size:17px">{escape(harmless(title))}</h2>'


def _list(lines: Iterable[str]) -> str:
    return "".join(f'<div style="margin:4px 0">{sentence(line)}</div>' for line in lines)
