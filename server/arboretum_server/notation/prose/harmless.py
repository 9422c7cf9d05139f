"""Which of the words around a move or a command aren't known to be harmless.

No list of the ways to say "don't" could be complete, so whatever isn't listed here is unread.
"""

import re
from collections.abc import Collection, Sequence

from arboretum_server.notation.prose.kinds import Kind
from arboretum_server.notation.prose.words import SENDER, Word, shape

_LEADING = (Kind.LINK, Kind.INTENT, Kind.AND, Kind.ORDINAL)
_PASSED_OVER = (Kind.COMMA, Kind.STOP, Kind.POLITE)


def unread(words: Sequence[Word], used: Collection[int]) -> list[Word]:
    """`used` has the positions of the words that make up the move or the command."""
    first, last = min(used, default=len(words)), max(used, default=len(words))
    requests = _polite_requests(words)
    found, leads_to = [], None
    for at, word in reversed(list(enumerate(words))):
        if at in used:
            leads_to = Kind.COMMAND
        elif word.guessed:
            found.append(word)
        elif word.kind in _PASSED_OVER or word.value == "sign" or at in requests:
            continue
        elif word.kind in _LEADING:
            joins = leads_to is Kind.COURTESY and word.kind is Kind.AND
            found += [] if leads_to is Kind.COMMAND or joins else [word]
        elif at < first and (word.opens or word.kind in (Kind.NAME, Kind.TITLE, Kind.COURTESY)):
            continue
        else:
            leads_to = word.kind
            found += [] if at > last and _closes(words, at) else [word]
    return found[::-1]


def _closes(words: Sequence[Word], at: int) -> bool:
    """An opponent's name needs a courtesy before it, since it could also stand for their pile."""
    word = words[at]
    if word.kind is Kind.NAME and word.value != SENDER:
        return bool(re.search("[y+],?$", shape(words[max(at - 2, 0) : at])))
    return word.kind in (Kind.COURTESY, Kind.TITLE, Kind.NAME)


def _polite_requests(words: Sequence[Word]) -> set[int]:
    """The "could you" and the question mark of each sentence that has a "please" too."""
    found: set[int] = set()
    for sentence in re.finditer(r"[^.?]+\??", shape(words)):
        span = range(*sentence.span())
        if Kind.REQUEST in sentence[0] and any(words[at].value == "please" for at in span):
            found |= {at for at in span if words[at].kind in (Kind.REQUEST, Kind.QUESTION)}
    return found
