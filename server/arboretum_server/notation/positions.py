"""A position typed in from a real table: each player's name, hand and arboretum."""

import re
from dataclasses import dataclass, field
from typing import NamedTuple

from arboretum_server.notation.grids import Line, looks_like_row, read_cards, read_grid, words
from arboretum_server.notation.refusals import InvalidPosition
from arboretum_server.notation.text import fold_case, is_control, quoted, tidy
from arboretum_server.rules.arboretum import Arboretum, Tree, beside
from arboretum_server.rules.cards import HAND_SIZE, Card, Cards

MOST_PLAYERS = 4
LONGEST_NAME = 60

_PLAYER = re.compile(r"[\s,;]*player(?![^\W\d])[\s:,;]*+((?:.*[^\s:,;])?)[\s:,;]*", re.IGNORECASE)
_HAND = re.compile(r"[\s,;]*hand\b[\s:=]*(?:(?:none|empty)\b[\s,;]*$)?(.*)", re.IGNORECASE)
_LAYOUT = re.compile(r"[\s|:+]*[-=_*~`]{3}[-=_*~`\s|:+]*|[\s,;]*(arboretum|trees)[\s:,;]*", re.I)
"""A ruled line, a code fence, or a heading above the rows."""


class Holding(NamedTuple):
    name: str
    hand: Cards
    arboretum: Arboretum


@dataclass
class _Section:
    name: str
    hand: Line | None = None
    rows: list[Line] = field(default_factory=list)


def read_position(text: str) -> list[Holding]:
    first_seen: dict[Card, Line] = {}

    def once(card: Card, line: Line) -> None:
        if other := first_seen.get(card):
            early, late = sorted((other, line))
            where = "in this line" if early == late else f"here and in line {early.number}"
            raise late.refuse(f"{card} appears twice, {where}. There is only one of each card.")
        first_seen[card] = line

    holdings = []
    for section in _sections(text):
        hand: list[Card] = []
        if section.hand:
            hand = read_cards(section.hand)
            if len(hand) > HAND_SIZE:
                raise section.hand.refuse(f"this hand has {len(hand)} cards, and 7 is the most.")
            for card in hand:
                once(card, section.hand)
        planted = read_grid(section.rows)
        for tree, line in planted:
            once(tree.card, line)
        _require_connected(dict(planted))
        holdings.append(Holding(section.name, tuple(hand), tuple(tree for tree, _ in planted)))
    return holdings


def _sections(text: str) -> list[_Section]:
    sections: list[_Section] = []
    for number, raw in enumerate(re.split("\r\n|[\r\n\x85\u2028\u2029]", tidy(text)), 1):
        # Mail quotes lines, spreadsheets quote cells, and old editors end a file with Ctrl-Z.
        line = Line(number, re.sub('^(?: *>)+|["\x0c\x1a]', "", raw.partition("#")[0]))
        hand = _HAND.fullmatch(line.text)
        if not words(line.text) or _LAYOUT.fullmatch(line.text):
            continue
        if player := _PLAYER.fullmatch(line.text):
            sections.append(_Section(_read_name(player[1], line, sections)))
        elif not sections:
            # Anything else above the first player is a title.
            if looks_like_row(hand[1] if hand else line.text):
                raise line.refuse('these cards belong to nobody. Put "player NAME" above them.')
        elif not hand:
            sections[-1].rows.append(line)
        elif sections[-1].hand:
            raise line.refuse(f'{sections[-1].name} already has a hand. Is "player NAME" missing?')
        else:
            sections[-1].hand = Line(number, hand[1])
    if not sections:
        raise InvalidPosition(
            'Line 1: there is no player. Begin each with "player NAME", then "hand:" and its '
            "cards, then the rows of the arboretum."
        )
    return sections


def _read_name(text: str, line: Line, earlier: list[_Section]) -> str:
    name = " ".join(text.split())
    if len(earlier) == MOST_PLAYERS:
        raise line.refuse(f"a position has at most {MOST_PLAYERS} players.")
    if not name:
        raise line.refuse('this player has no name. Write, for example, "player Ana".')
    if len(name) > LONGEST_NAME:
        raise line.refuse(f"a name has at most {LONGEST_NAME} characters.")
    if any(map(is_control, name)):
        raise line.refuse(f"the name {quoted(name)} holds a control character.")
    if re.search(r"\bhand ?:", name, re.IGNORECASE):
        raise line.refuse('put "hand:" on a line of its own, below the name.')
    if any(fold_case(name) == fold_case(section.name) for section in earlier):
        raise line.refuse(f"there are two players called {quoted(name)}. Give each their own name.")
    return name


def _require_connected(planted: dict[Tree, Line]) -> None:
    apart = {tree.cell: tree for tree in planted}
    reached = [apart.pop(cell) for cell in list(apart)[:1]]
    for tree in reached:
        reached.extend(apart.pop(cell) for cell in beside(tree.cell) if cell in apart)
    for tree in apart.values():
        raise planted[tree].refuse(
            f"{tree.card} isn't joined to {reached[0].card}. An arboretum's trees all connect, "
            "edge to edge, so check for a missing . or card."
        )
