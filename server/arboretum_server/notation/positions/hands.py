"""Which of a player's lines are the hand, and which are rows of trees."""

import re
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from arboretum.text.language import phrase
from arboretum_server.notation.positions.cells import count_cards, is_card, read_cell, words
from arboretum_server.notation.positions.labels import HAND, TREES
from arboretum_server.notation.positions.lines import Line, Warnings, is_blank
from arboretum_server.notation.positions.sections import Section
from arboretum_server.rules.cards import HAND_SIZE, Card

_BULLET = re.compile(r"^ *[-*+\u2022] ")
_PROSE = re.compile(r"\band\b|&|[()]|(?<=[0-9])\. *$", re.I)


class Parts(NamedTuple):
    hand: list[Line]
    rows: list[Line]


def hand_and_rows(section: Section, warnings: Warnings, *, alone: bool) -> Parts:
    """A player who is `alone` may score every path, and so needs no hand."""
    labels = [(at, found) for at, line in enumerate(section.lines) if (found := _hand_in(line))]
    if len(labels) > 1:
        raise labels[1][1].refuse(
            phrase('{name} already has a hand. Is "player NAME" missing?', name=section.name)
        )
    doubts = Warnings()
    if labels:
        at, hand = labels[0]
        parts = _around(hand, section.lines[:at], section.lines[at + 1 :], doubts)
    else:
        parts = Parts([], _rows(section.lines))
        doubts.add(
            section.heading,
            phrase(
                '{name} is read as a player with no hand. Put "hand:" before its cards, or write '
                '"hand: none".',
                name=section.name,
            ),
        )
    if parts.rows and not alone:
        doubts.refuse_first()
    warnings.extend(doubts)
    _refuse_a_break(section.heading, parts.rows)
    return parts


def read_hand(lines: Sequence[Line]) -> list[tuple[Card, Line]]:
    held = [
        (card, line)
        for line in lines
        for word in words(_PROSE.sub(" ", line.text))
        if (card := read_cell(word, line))
    ]
    if len(held) > HAND_SIZE:
        raise lines[-1].refuse(
            phrase(
                "this hand has {size} cards, and {most} is the most.",
                size=len(held),
                most=HAND_SIZE,
            )
        )
    return held


def _hand_in(line: Line) -> Line | None:
    label = HAND.fullmatch(line.text)
    return line.reading(label["rest"]) if label else None


def _around(hand: Line, before: list[Line], after: list[Line], doubts: Warnings) -> Parts:
    above, below = _rows(before), _rows(after)
    more = _hand_below(hand, after, has_trees_above=bool(above))
    rest = below[len(more) :]
    if above and rest:
        raise rest[0].refuse(
            phrase(
                "these cards may be trees or more of the hand. Keep the rows of trees together, "
                'and the hand on the "hand:" line.'
            )
        )
    if rest and not more and _may_go_on(hand, after[0]):
        why = phrase(
            "these cards may be trees or in the hand. If they are in the hand, put them on the "
            '"hand:" line. If not, put "arboretum:" above them.'
        )
        if not is_blank(hand.text):
            raise rest[0].refuse(why)
        doubts.add(rest[0], why)
    if re.search(r"\w(?: *[\t,;|]){2,} *\w", hand.text):
        raise hand.refuse(
            phrase(
                "the cards after the empty field may be trees or more of the hand. Close the gap, "
                "or put the trees below the hand."
            )
        )
    return Parts([hand, *more], above + rest)


def _hand_below(hand: Line, after: list[Line], *, has_trees_above: bool) -> list[Line]:
    """The lines below the "hand:" line that belong to the hand."""
    label = next((at for at, line in enumerate(after) if TREES.fullmatch(line.text)), len(after))
    unlabelled, labelled = after[:label], _rows(after[label:])
    if not unlabelled or not _could_be_hand(unlabelled[0]):
        return []
    if labelled:
        return unlabelled
    if not is_blank(hand.text):
        return []
    if has_trees_above:
        return unlabelled if _is_one_list(unlabelled) else []
    first_break = _first_break(hand, unlabelled)
    return unlabelled[:first_break] if _is_one_list(unlabelled[:first_break]) else []


def _first_break(hand: Line, lines: Sequence[Line]) -> int:
    """How many lines stand apart from the rest. In double-spaced text, one blank line is none."""
    gaps = _gaps(lines)
    if not any(gaps):
        return 0
    at = next(at for at, gap in enumerate(gaps) if gap)
    usual = max(gaps[at + 1 :], default=lines[0].breaks - hand.breaks)
    return at + 1 if gaps[at] > usual else 0


def _is_one_list(lines: Sequence[Line]) -> bool:
    """One line of cards, or a bullet for each. Anything else could be rows of trees."""
    return len(lines) == 1 or all(_BULLET.match(line.text) for line in lines)


def _could_be_hand(line: Line) -> bool:
    found = words(_PROSE.sub(" ", _BULLET.sub("", line.text)))
    return len(found) <= HAND_SIZE and all(map(is_card, found))


def _may_go_on(hand: Line, below: Line) -> bool:
    # A spreadsheet pads a row with commas or semicolons, but puts no space after them.
    unfinished = re.search(r"([,;]) .*\1 *$|(?:\band|[&+]) *$", hand.text, re.I)
    has_room = count_cards(hand.text) + count_cards(below.text) <= HAND_SIZE
    return (is_blank(hand.text) or bool(unfinished)) and has_room and _could_be_hand(below)


def _rows(lines: Sequence[Line]) -> list[Line]:
    """All but a heading such as `arboretum:`."""
    return [line for line in lines if not _is_heading_of_trees(line)]


def _is_heading_of_trees(line: Line) -> bool:
    label = TREES.fullmatch(line.text)
    return label is not None and is_blank(label["rest"].replace(":", ""))


def _gaps(lines: Sequence[Line]) -> list[int]:
    return [below.breaks - above.breaks for above, below in pairwise(lines)]


def _refuse_a_break(heading: Line, rows: Sequence[Line]) -> None:
    """What stands above a blank line may be more of the hand, and below it another player."""
    gaps = _gaps(rows)
    if gaps and max(gaps) > min(_gaps([heading, *rows])):
        below = rows[gaps.index(max(gaps)) + 1]
        raise below.refuse(
            phrase(
                "the rows on both sides of the break above may not be one arboretum. Take the "
                'break out, or add the "hand:" or "player NAME" that is missing.'
            )
        )
