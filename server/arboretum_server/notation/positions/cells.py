"""The words in a line of a position: cards, and marks for an empty cell."""

import re
from functools import lru_cache

from arboretum_server.notation.cards import CARD, SPECIES, read_card
from arboretum_server.notation.positions.lines import SEPARATORS, Line
from arboretum_server.rules.cards import Card

WORD = re.compile(rf"{CARD}(?![^ {SEPARATORS}])|[^ {SEPARATORS}]+")
"""Expects text that `evened` gave."""

_CARD = re.compile(CARD)
_EMPTY = re.compile(r"[-._\u00b7x+*]{1,2}|[\u00d7\u2022\u25a1]|empty|blank|none")
_DIGIT = re.compile("[0-9]")
_RESPELLINGS = [
    (re.compile(pattern), respelled)
    for pattern, respelled in [
        (r"\[( {0,4})\]", r".\1 "),  # [  ]
        (r"[\[\]]", " "),  # [O1]
        (r"(?<![^\s,;|])0(?=[1-8](?![^\s,;|]))", "o"),  # 01
        (rf"\b({SPECIES})-(?=[1-8]\b)", r"\1 "),  # oak-1
        (r"(?<=[a-z][1-8])[-/]?(?=[a-z][1-8])", " "),  # O1O2, O1-O2, O1/O2
    ]
]


# Every pass over a position asks again, and a text of thousands of cells must repeat itself.
@lru_cache(maxsize=32)
def evened(text: str) -> str:
    """In lower case, with the less usual ways to write a cell turned into the usual one."""
    text = text.lower()
    for pattern, respelled in _RESPELLINGS:
        text = pattern.sub(respelled, text)
    return text


def words(text: str) -> list[str]:
    return WORD.findall(evened(text))


def is_card(word: str) -> bool:
    return bool(_CARD.fullmatch(word))


def is_empty(word: str) -> bool:
    return bool(_EMPTY.fullmatch(word))


def count_cards(text: str) -> int:
    return sum(map(is_card, words(text))) if _DIGIT.search(text) else 0


def mentions_cards(prose: str) -> bool:
    """In a title or a name, 05 is a number and no oak."""
    return count_cards(re.sub(r"\b0[1-8]\b", "0", prose)) > 0


def looks_like_row(text: str) -> bool:
    """Whether it has a card, and most of its words are cells, as no title's are."""
    if not count_cards(text):
        return False
    found = words(text)
    cells = [word for word in found if is_card(word) or is_empty(word)]
    return cells == found or (mentions_cards(text) and 2 * len(cells) > len(found))


def read_cell(word: str, line: Line) -> Card | None:
    try:
        return None if is_empty(word) else read_card(word)
    except ValueError as error:
        raise line.refuse(error.args[0]) from None
