"""What a word of a reply can mean, in whatever language."""

from enum import StrEnum
from typing import NamedTuple

Value = int | str | None


class Kind(StrEnum):
    """What a word does. Each is one character, so that a regular expression can match a run."""

    DRAW = "V"
    PLANT = "P"
    DISCARD = "X"
    DECK = "k"
    PILE = "p"
    EACH_PILE = "b"
    SPECIES = "s"
    LETTER = "l"
    NUMBER = "n"
    VALUE = "v"
    """A number as a noun. It names a card or a pile, and never counts."""
    DECIMAL = "D"
    ORDINAL = "o"
    MINUS = "m"
    SIDE = "d"
    OWNER = "w"
    """Its value is "mine", "theirs" or a seat."""
    NAME = "N"
    TWICE = "t"
    AGAIN = "g"
    CARD_WORD = "e"
    """Its value is 2 in the plural."""
    FROM = "f"
    AND = "&"
    COMMA = ","
    STOP = "."

    CARD = "c"
    SOURCE = "K"
    PLACE = "L"
    """These three are put together from those above."""

    LINK = "_"
    """An article or a preposition. It is harmless where it leads to a move or a command."""
    INTENT = "i"
    """Such as "I would like to". The same holds for it."""
    POLITE = "+"
    """Harmless anywhere."""
    COURTESY = "y"
    """Harmless before or after a move or a command. One that is "closed" takes no pleasantries,
    and a "greeting" may have any name after it."""
    WISH = "H"
    """Such as "I hope". With only pleasantries after it, its clause is a courtesy."""
    OPENING = "h"
    """Harmless before one."""
    TITLE = "T"
    """It stands before or for a name, as "Mrs" and "Granny" do."""
    REQUEST = "r"
    """With "please", it begins an order and no question."""

    CORRECTION = "*"
    """What follows replaces what went before. With the value "back", its whole sentence does."""
    NOT = "!"
    ASIDE = ">"
    """Its sentence is about another time, another person or a mere possibility."""
    BUT = ";"
    SWAP = "S"
    OPPOSITE = "O"
    QUESTION = "?"
    UNKNOWN = "u"
    """None from CORRECTION to here is harmless. They only help to choose the best reading."""

    COMMAND = "C"
    UNIT = "U"
    UNTIL = "I"
    WEEKDAY = "W"
    MONTH = "M"


class Meaning(NamedTuple):
    kind: Kind
    value: Value = None
    guessed: bool = False


Table = dict[tuple[str, ...], Meaning]
"""By the words of each phrase."""
