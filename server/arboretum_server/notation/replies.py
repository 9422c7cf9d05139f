"""What a mailed reply may say besides a move."""

import re
from typing import NamedTuple

from arboretum_server.notation.refusals import UnreadableMove
from arboretum_server.notation.text import fold_case, quoted
from arboretum_server.notation.times import UNITS

_ALIASES = {"join": "accept", "help": "table", "show": "table", "holiday": "vacation"}
_ALIASES |= {"stop": "unsubscribe"}
_WISH = re.compile(
    "(?:(?:i|please) )?"
    "(accept|join|decline|resign|claim|table|help|show|give|vacation|holiday|unsubscribe|stop)"
    "\\b ?(.*?)(?: please)?"
)
_DAYS = re.compile("(?:for )?([0-9]{1,4}) ?(?:(d|days?)|(w|weeks?))?")
_LENGTH = re.compile("([0-9]{1,6}) ?(?:(d)(?:ays?)?|(h)(?:ours?)?|(m)(?:in(?:ute)?s?)?)(?: more)?")


class Wish(NamedTuple):
    verb: str
    """"move" for anything that is left to the move grammar."""
    amount: int | None = None
    """Days of vacation, or milliseconds to give."""


def read_wish(text: str) -> Wish:
    words = " ".join(re.sub("[.,!]", " ", fold_case(text)).split())
    if not words:
        raise UnreadableMove("Your mail had no text of your own. Write above the quoted mail.")
    if not (match := _WISH.fullmatch(words)):
        return Wish("move")
    verb, rest = _ALIASES.get(match[1], match[1]), match[2]
    if verb == "vacation":
        if rest in ("off", "end"):
            return Wish(verb, 0)
        if days := _DAYS.fullmatch(rest):
            return Wish(verb, int(days[1]) * (7 if days[3] else 1))
        raise UnreadableMove('Say for how many days, as in "vacation 7", or "vacation off".')
    if verb == "give" and rest not in ("", "time", "more time"):
        if time := _LENGTH.fullmatch(rest):
            letter = time[2] or time[3] or time[4]
            return Wish(verb, int(time[1]) * next(UNITS[u] for u in UNITS if u[0] == letter))
        raise UnreadableMove('Say how much time to give, as in "give 2d" or "give 12h".')
    if rest and verb not in ("give", "table"):
        raise UnreadableMove(f'To {verb}, write "{verb}" and nothing else, not {quoted(words)}.')
    return Wish(verb)
