"""Reading the wishes for a new game, such as "with dora@example.org and a hard bot, 3 days"."""

import re
from collections.abc import Iterator, Sequence
from datetime import timedelta

from arboretum.text import durations
from arboretum.text.language import phrase
from arboretum_server import limits
from arboretum_server.accounts.repository import Accounts
from arboretum_server.games import GameOptions
from arboretum_server.notation.names import hyphenated, name_key
from arboretum_server.notation.text import quoted
from arboretum_server.refusals import InvalidRequest
from arboretum_server.rules.setup import Bot, Clock

_ADDRESS = re.compile(r"""[^\s<>()\[\],;:"]+@[^\s<>()\[\],;:"]*\w""")
_BOT = re.compile(
    r"(?<![\w-])(?:(easy|medium|hard)(?:[ -]bot)?"
    r"|(?:bot|computer)(?: (easy|medium|hard))?)(?![\w-])",
    re.IGNORECASE,
)
_CLOCK = re.compile(
    r"(?<![\w-])[0-9]+(?:\.[0-9]+)? ?(?:weeks?|days?|hours?|minutes?|[wdhm])(?![\w-])",
    re.IGNORECASE,
)
_WEEKENDS = re.compile(r"\b(?:skip(?:s|ping)?|no|without|except)[ -]weekends?\b", re.IGNORECASE)
_FILLERS = {
    "a", "an", "the", "and", "with", "against", "vs", "versus", "invite", "game", "please",
    "thanks", "me", "my", "friend", "clock", "per", "each", "turn", "mailto",
}  # fmt: skip
_MOST_WORDS = 8
"""Of the names of one game's players."""


def read_new_game(text: str) -> GameOptions:
    limits.MOVE_TEXT.check(text)
    # A mail program may follow an address with its link.
    addresses = list(dict.fromkeys(_ADDRESS.findall(text)))
    text = _ADDRESS.sub(" ", text)
    bots = [Bot((before or after or "easy").lower()) for before, after in _BOT.findall(text)]
    text = _BOT.sub(" ", text)
    clock = _clock(" ".join(_CLOCK.findall(text)))
    if _WEEKENDS.search(text):
        if clock is None:
            raise InvalidRequest(
                phrase('Skipping weekends needs a clock: "new ben 2 days, skip weekends".')
            )
        clock, text = clock._replace(skips_weekends=True), _WEEKENDS.sub(" ", text)
    words = re.split(r"""[\s<>()\[\],;:."!?&]+""", _CLOCK.sub(" ", text))
    names = [word for word in words if word and word.lower() not in _FILLERS]
    if not (addresses or bots or names):
        raise InvalidRequest(
            phrase('Say whom to play, as in "new easy bot", "new ben" or "new dora@example.org".')
        )
    return GameOptions(invite=[*names, *addresses], bots=bots, clock=clock)


async def with_whole_names(text: str, accounts: Accounts) -> str:
    """Words that name one player are joined, as "Ana Silva" is in the account Ana-Silva."""
    names = [name for name in read_new_game(text).invite if "@" not in name]
    if not 1 < len(names) <= _MOST_WORDS:
        return text
    word = rf"(?<![\w@.+-])(?:{'|'.join(map(re.escape, names))})(?![\w@+-]|\.\w)"
    for typed in reversed(list(re.finditer(rf"{word}(?: +{word})+", text))):
        ways = list(_groupings(typed[0].split()))
        tried = {name for way in ways for name in way}
        known = {name for name in tried if await accounts.called(name_key(name))}
        fitting = [", ".join(way) for way in ways if known.issuperset(way)]
        if len(fitting) > 1:
            raise InvalidRequest(
                phrase(
                    "{text} could be one player or several. Write it again as {one} or as {other}.",
                    text=quoted(typed[0]),
                    one=quoted(fitting[0]),
                    other=quoted(fitting[1]),
                )
            )
        if fitting:
            text = text[: typed.start()] + fitting[0] + text[typed.end() :]
    return text


def _groupings(words: Sequence[str]) -> Iterator[list[str]]:
    """Each way to make names of the words, with the longest first name first."""
    if not words:
        yield []
    for end in range(len(words), 0, -1):
        for rest in _groupings(words[end:]):
            yield [hyphenated(" ".join(words[:end])), *rest]


def _clock(text: str) -> Clock | None:
    try:
        per_turn = durations.read(text) // timedelta(milliseconds=1) if text else None
    except ValueError as error:
        raise InvalidRequest(error.args[0]) from None
    return None if per_turn is None else Clock(limits.clock(per_turn) or 0)
