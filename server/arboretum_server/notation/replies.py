"""What a mailed reply may say besides a move."""

import re
from collections.abc import Sequence
from datetime import timedelta
from typing import NamedTuple

from arboretum.record.unicode import escaped
from arboretum.text import durations
from arboretum_server.notation.moves import read_moves
from arboretum_server.notation.refusals import UnreadableMove
from arboretum_server.notation.text import fold_case, quoted
from arboretum_server.rules.commands import Action
from arboretum_server.rules.sight import View

_ALIASES = {"join": "accept", "show": "table", "holiday": "vacation"}
_ALIASES |= {"stop": "unsubscribe", "list": "games", "my games": "games"}
_WISH = re.compile(
    "(?:(?:i|please) )?"
    "(accept|join|decline|resign|claim|table|help|show|give|vacation|holiday|unsubscribe|stop"
    "|rules|rematch|games|list|my games)"
    "\\b ?(.*?)(?: please)?"
)
_MESSAGE = re.compile(r"^(say|note)\b[:,]? *((?:.|\n(?!\n))*)", re.I | re.M)
_NEW = re.compile(r"^(?:new(?: game)?|play(?= (?:with|against|a bot|bot)\b))\b *(.*)", re.I | re.M)
_NAME = re.compile(r"\b(?:call me|my name is|^name:?) ([\w-]+)", re.I | re.M)
_YES = re.compile(r"(?:yes|ok|okay|sure|i'm in|count me in|accept)\b")
# A stop or comma that could be a decimal point stays, or ".5h" would read as "5h".
_PUNCTUATION = re.compile("!|(?<=[a-z])[.,]|[.,](?![0-9])")


class MailCommand(NamedTuple):
    verb: str
    """"move" for anything that is left to the move grammar."""
    amount: int | None = None
    """Days of vacation, or milliseconds to give."""
    text: str = ""
    """What to say or note, the wishes for a new game, or a name."""


def read_command(text: str) -> MailCommand:
    words = " ".join(_PUNCTUATION.sub(" ", fold_case(text)).split())
    if not words:
        raise UnreadableMove("Your mail had no text of your own. Write above the quoted mail.")
    if found := _MESSAGE.search(text):
        return MailCommand(found[1].lower(), text=found[2].strip())
    if found := _NEW.search(text):
        return MailCommand("new", text=found[1].strip())
    name = found[1] if (found := _NAME.search(text)) else ""
    if _YES.match(words) and not re.search("draw|plant|discard", words):
        return MailCommand("accept", text=name)
    if name:
        return MailCommand("name", text=name)
    if words in ("no", "no thanks"):
        return MailCommand("decline")
    if not (match := _WISH.fullmatch(words)):
        return MailCommand("move")
    verb, rest = _ALIASES.get(match[1], match[1]), match[2]
    if verb == "vacation":
        if (days := durations.read_vacation(rest.removeprefix("for "))) is not None:
            return MailCommand(verb, days)
        raise UnreadableMove('Say for how many days, as in "vacation 7", or "vacation off".')
    if verb == "give" and rest not in ("", "time", "more time"):
        try:
            time = durations.read(escaped(rest.removesuffix(" more")))
        except ValueError as error:
            raise UnreadableMove(str(error)) from None
        return MailCommand(verb, time // timedelta(milliseconds=1))
    if rest and verb not in ("give", "table"):
        raise UnreadableMove(f'To {verb}, write "{verb}" and nothing else, not {quoted(words)}.')
    return MailCommand(verb)


def read_chat(text: str) -> str:
    """The sender's own words, as one message."""
    return " ".join(text.split())


def read_mailed_move(text: str, view: View, names: Sequence[str]) -> tuple[Action, ...]:
    # A phone ends a sentence with a full stop, and begins the next on the same line.
    return read_moves(re.sub(r"[.!]+\s+", "; ", text), view, names)
