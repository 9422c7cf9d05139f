"""A position typed in from a real table: each player's name, hand and arboretum.

`lines` cleans the text, `sections` sorts it by player, `hands` parts each hand from the rows of
trees, and `grids` places the trees.
"""

from collections.abc import Iterable
from typing import NamedTuple

from arboretum.text.language import phrase
from arboretum_server.notation.positions.grids import read_grid
from arboretum_server.notation.positions.hands import hand_and_rows, read_hand
from arboretum_server.notation.positions.lines import Line, Warnings
from arboretum_server.notation.positions.sections import read_sections
from arboretum_server.rules.arboretum import Arboretum, Cell, Tree, beside
from arboretum_server.rules.cards import Card, Cards


class Holding(NamedTuple):
    name: str
    hand: Cards
    arboretum: Arboretum


class Position(NamedTuple):
    holdings: list[Holding]
    warnings: list[str]


def read_position(text: str) -> Position:
    warnings = Warnings()
    seen: dict[Card, Line] = {}
    holdings = []
    sections = read_sections(text, warnings)
    for section in sections:
        parts = hand_and_rows(section, warnings, alone=len(sections) == 1)
        held = read_hand(parts.hand)
        planted = read_grid(parts.rows, warnings)
        _require_unseen([*held, *((tree.card, line) for tree, line in planted)], seen)
        _require_connected(dict(planted))
        hand = tuple(card for card, _ in held)
        holdings.append(Holding(section.name, hand, tuple(tree for tree, _ in planted)))
    return Position(holdings, warnings.in_order())


def _require_unseen(cards: Iterable[tuple[Card, Line]], seen: dict[Card, Line]) -> None:
    for card, line in cards:
        if other := seen.get(card):
            early, late = sorted((other, line))
            if early.number == late.number:
                raise late.refuse(
                    phrase(
                        "{card} appears twice, in this line. There is only one of each card.",
                        card=card,
                    )
                )
            raise late.refuse(
                phrase(
                    "{card} appears twice, here and in line {line}. There is only one of each "
                    "card.",
                    card=card,
                    line=early.number,
                )
            )
        seen[card] = line


def _require_connected(planted: dict[Tree, Line]) -> None:
    apart = {tree.cell: tree for tree in planted}
    reached = [apart.pop(cell) for cell in list(apart)[:1]]
    for tree in reached:
        reached.extend(apart.pop(Cell(*cell)) for cell in beside(tree.cell) if cell in apart)
    for tree in apart.values():
        raise planted[tree].refuse(
            phrase(
                "{card} isn't joined to {other}. An arboretum's trees all connect, edge to edge, "
                "so check for a missing . or card.",
                card=tree.card,
                other=reached[0].card,
            )
        )
