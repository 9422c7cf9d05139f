"""The reader's language, and marking the messages that are translated.

English stands in the code, as whole sentences with named placeholders. Whatever answers a call or
sends a notice first says who reads it, with `speaking`. Until then, and in the terminal, the
language is English. The other languages are the server's, in `arboretum_server.languages`.
"""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from datetime import date, datetime
from typing import Literal

Conjunction = Literal["and", "or"]


class Language:
    """English. Any other language overrides all of this."""

    code = "en"
    name = "English"
    """As its own speakers write it."""

    def message(self, english: str, context: str) -> str:
        return english

    def plural(self, one: str, many: str, number: int) -> str:
        return one if number == 1 else many

    def listed(self, parts: Sequence[str], last: Conjunction) -> str:
        return f"{', '.join(parts[:-1])} {last} {parts[-1]}" if len(parts) > 1 else "".join(parts)

    def number(self, value: float) -> str:
        """With at most two decimals."""
        return f"{round(value, 2):,}".removesuffix(".0")

    def percent(self, whole: int) -> str:
        return f"{whole}%"

    def day(self, day: date) -> str:
        """Such as "3 March 2027"."""
        return f"{day.day} {day:%B %Y}"

    def day_in_full(self, day: date) -> str:
        """Such as "Wednesday 3 March 2027"."""
        return f"{day:%A} {self.day(day)}"

    def moment(self, local: datetime) -> str:
        """Such as "Wed 3 Mar 21:00 JST"."""
        return f"{local:%a} {local.day} {local:%b %H:%M %Z}"

    def moment_in_full(self, local: datetime) -> str:
        """Such as "Wednesday 3 March, 21:00 JST"."""
        return f"{local:%A} {local.day} {local:%B, %H:%M %Z}"


ENGLISH = Language()
_spoken = ContextVar("language", default=ENGLISH)
spoken = _spoken.get


def speak(language: Language) -> None:
    """For the rest of this task, which must have only one reader."""
    _spoken.set(language)


@contextmanager
def speaking(language: Language) -> Iterator[None]:
    before = _spoken.set(language)
    try:
        yield
    finally:
        _spoken.reset(before)


@dataclass(frozen=True, slots=True)
class Phrase:
    """A message and its values, which `str` words in the language that is spoken by then.

    It serves where the reader isn't known yet: in a constant, and in a refusal.
    """

    english: str
    values: Mapping[str, object]
    context: str = ""
    many: str = ""
    number: int = 0

    def __str__(self) -> str:
        if self.many:
            return spoken().plural(self.english, self.many, self.number).format_map(self.values)
        return spoken().message(self.english, self.context).format_map(self.values)


def phrase(english: str, /, **values: object) -> Phrase:
    return Phrase(english, values)


def phrase_in(context: str, english: str, /, **values: object) -> Phrase:
    """The context tells apart two uses of the same English, which a translation may not share."""
    return Phrase(english, values, context)


def phrase_plural(one: str, many: str, n: int, /, **values: object) -> Phrase:
    """The number is the placeholder `n`."""
    return Phrase(one, {"n": n, **values}, many=many, number=n)


def tr(english: str, /, **values: object) -> str:
    """Translates at once, as do the two below."""
    return str(Phrase(english, values))


def tr_in(context: str, english: str, /, **values: object) -> str:
    return str(Phrase(english, values, context))


def tr_plural(one: str, many: str, n: int, /, **values: object) -> str:
    return str(Phrase(one, {"n": n, **values}, many=many, number=n))
