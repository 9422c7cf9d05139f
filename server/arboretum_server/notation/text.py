"""Evening out typed text, and quoting it safely."""

import re
import unicodedata

from arboretum.record.unicode import normalized

_LONGEST_QUOTE = 40
_DASHES = re.compile("[\u2010-\u2015\u2212]")
_ZERO_WIDTH = re.compile("[\u00ad\u200b\u200e\u200f\u2060\ufeff]")


def tidy(text: str) -> str:
    """Plain spaces, digits, dashes and apostrophes, whatever keyboard or editor they came from."""
    text = normalized("NFKC", _ZERO_WIDTH.sub("", text))
    return _DASHES.sub("-", text).replace("\u2019", "'")


def fold_case(text: str) -> str:
    """The form in which two names or words are compared."""
    return normalized("NFKC", tidy(text).casefold())


def is_control(character: str) -> bool:
    # The two joiners are part of ordinary spelling in Persian and the Indic scripts.
    category = unicodedata.category(character)
    return category in ("Cc", "Cf", "Cs", "Zl", "Zp") and character not in "\u200c\u200d"


def quoted(text: str) -> str:
    """For an error message: short, and with control characters spelled out."""
    short = text if len(text) <= _LONGEST_QUOTE else text[:_LONGEST_QUOTE] + "..."
    return f'"{_spelled_out(short)}"'


def as_text(text: str) -> str:
    """A person's own words, to store and pass on: line breaks stay, and nothing else controls."""
    lines = (" ".join(line.split()) for line in text.splitlines())
    return "\n".join(map(_spelled_out, lines)).strip()


def _spelled_out(text: str) -> str:
    return "".join(ascii(c)[1:-1] if is_control(c) else c for c in text)
