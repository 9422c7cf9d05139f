"""Evening out typed text, and quoting it safely."""

import re

from arboretum.record.unicode import escaped, normalized, replace_controls
from arboretum.text.language import tr_in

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


def quoted(text: str) -> str:
    """For an error message: short, and with control characters spelled out."""
    short = text if len(text) <= _LONGEST_QUOTE else text[:_LONGEST_QUOTE] + "..."
    return tr_in("quotation marks", '"{text}"', text=escaped(short))


def as_text(text: str) -> str:
    """A person's own words, to store and pass on: line breaks stay, and nothing else controls."""
    lines = (" ".join(line.split()) for line in text.splitlines())
    return "\n".join(map(escaped, lines)).strip()


def one_line(text: str) -> str:
    return " ".join(replace_controls(text, lambda control: " " * control.isspace()).split())
