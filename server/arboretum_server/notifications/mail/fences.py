"""The lines by which a letter, and the example in it, are known again when they are quoted."""

import re
from functools import cache
from typing import NamedTuple

from arboretum.text.language import Language, phrase, speaking
from arboretum_server import languages
from arboretum_server.notation.text import one_line


class Fence(NamedTuple):
    opening: str
    closing: str


LETTER = Fence("~ Arboretum ~", "~ End of letter ~")
EXAMPLE = Fence("~ Example reply ~", "~ End of example ~")
_WORDS = {
    # Translators: these three stand between tildes, and tell a quoted letter from the reply.
    LETTER.closing: phrase("End of letter"),
    EXAMPLE.opening: phrase("Example reply"),
    EXAMPLE.closing: phrase("End of example"),
}
# Any of these can come back as a tilde, after a change of character set. No mark has a digit.
_TILDE = "[~\u02dc\u2053\u223c\u301c\uff5e](?![0-9])"


def written(mark: str) -> str:
    """In the reader's language."""
    return f"~ {_WORDS[mark]} ~" if mark in _WORDS else mark


def set_apart(text: str, between: str) -> str:
    """Puts each mark, in whatever language it was written, in English and between two of these."""
    pattern, marks = _marks(tuple(languages.offered().values()))
    return pattern.sub(lambda found: between + marks[(found.lastindex or 0) - 1] + between, text)


def has_mark(text: str) -> bool:
    return bool(_marks(tuple(languages.offered().values()))[0].search(text))


@cache
def _marks(offered: tuple[Language, ...]) -> tuple[re.Pattern[str], list[str]]:
    """A pattern with a group for each wording, and the mark that each group stands for."""
    wordings: dict[str, str] = {}
    for language in offered:
        with speaking(language):
            wordings |= {written(mark): mark for mark in (*LETTER, *EXAMPLE)}
    groups = (f"({_pattern(wording)})" for wording in wordings)
    return re.compile(f"(?=~)(?:{'|'.join(groups)})"), list(wordings.values())


def _pattern(mark: str) -> str:
    # A mail program may break a mark at any space, and put quote signs after the break.
    broken = r"[\s>|]{0,40}+".join(map(re.escape, mark.split()))
    # It may also drop an accented letter, or garble it in another character set.
    return re.sub(r"(?<![^\0-~])[^\0-~]{1,2}(?![^\0-~])", "[^~0-9\n]{0,6}", broken)


def harmless(text: str) -> str:
    """One line that holds no mark, or chat could end the quote early and play for its reader."""
    return re.sub(_TILDE, "-", one_line(text))
