"""What an account may be called. A name can stand in a move, so it mustn't read as part of one."""

import re
import unicodedata
from collections.abc import Mapping, Sequence
from functools import cache
from typing import NamedTuple

from arboretum.record.unicode import normalized
from arboretum.text.language import Phrase, phrase
from arboretum_server.notation.cards import CARD, SPECIES_WORDS
from arboretum_server.notation.confusables import skeletons
from arboretum_server.notation.refusals import InvalidName
from arboretum_server.notation.text import fold_case, quoted
from arboretum_server.rules.setup import Bot, Label, Person, Player

NAME_LENGTHS = range(2, 21)

_GRAMMAR = re.compile(
    "draw|plant|discard|deck|(pile|seat)[0-9]*|at|left|right|of|above|below|beside|next|to"
    "|from|the|my|me|and|then|resign|claim|accept|decline|vacation"
)
# Unicode classes these as letters or marks, but they show nothing, so they could fake a name.
_INVISIBLE = re.compile(
    "[\u034f\u115f\u1160\u17b4\u17b5\u180b-\u180f\u3164\ufe00-\ufe0f\uffa0\U000e0100-\U000e01ef]"
)


class Profile(NamedTuple):
    """What opponents may know of an account."""

    name: str
    is_bot: bool = False
    away_until: int | None = None
    deleted: bool = False
    offline: bool = False
    """Known only of an invited bot, and only where somebody has asked."""


Names = Mapping[Person, Profile]


def read_name(text: str) -> str:
    name = normalized("NFC", text)
    if why := _fault(name):
        raise InvalidName(why)
    return name


def name_key(typed: str) -> str:
    """What a name is looked up by, however it was typed: "Ana Silva" finds Ana-Silva."""
    return hyphenated(fold_case(typed[:100]))


def hyphenated(typed: str) -> str:
    return "-".join(typed.split())


def _fault(name: str) -> Phrase | None:
    if len(name) not in NAME_LENGTHS:
        return phrase("{name} can't be a name: a name has 2 to 20 characters.", name=quoted(name))
    for at, character in enumerate(name):
        mark = at > 0 and unicodedata.category(character) in ("Mn", "Mc")
        allowed = character.isalpha() or character.isdecimal() or character in "-_" or mark
        if not allowed or _INVISIBLE.match(character):
            return phrase(
                "{name} can't be a name: use only letters, digits, - and _, and leave out "
                "{character}.",
                name=quoted(name),
                character=quoted(character),
            )
    folded = fold_case(name)
    if re.fullmatch(CARD, folded):
        return phrase(
            "{name} can't be a name: it reads as a card. Add a letter or two.", name=quoted(name)
        )
    if re.fullmatch(r"-?\d+", folded):
        return phrase(
            "{name} can't be a name: it reads as a number. Add a letter or two.", name=quoted(name)
        )
    if _GRAMMAR.fullmatch(folded) or folded in SPECIES_WORDS:
        return phrase(
            "{name} can't be a name: it is a word used in moves. Add a letter or two.",
            name=quoted(name),
        )
    if name.startswith("-"):
        return phrase(
            "{name} can't be a name: a command would read it as a flag. Begin with a letter or a "
            "digit.",
            name=quoted(name),
        )
    if skeletons(name) & _skeletons_of_bots():
        return phrase(
            "{name} can't be a name: it is kept for the server's bots, or looks like a name that "
            "is.",
            name=quoted(name),
        )
    return None


@cache
def _skeletons_of_bots() -> set[str]:
    levels, seats = ("easy", "medium", "hard", "random"), ("", *(f"-{n}" for n in range(10)))
    names = [f"{level}-bot{seat}" for level in levels for seat in seats]
    return {skeleton for name in names for skeleton in skeletons(name)}


def seat_names(players: Sequence[Player | None], names: Names) -> list[str]:
    """In seat order. A free seat's name is empty."""

    def name(seat: int, player: Player | None) -> str:
        if isinstance(player, Bot):
            return f"{player.level}-bot" + (f"-{seat}" if players.count(player) > 1 else "")
        if isinstance(player, Label):
            return player.name
        return names[player].name if player else ""

    return [name(seat, player) for seat, player in enumerate(players, 1)]
