"""The languages that this server speaks. Each but English is a PO file in this folder.

    catalogue   one language: its messages, and how it writes dates, numbers and lists

`arboretum.text.language` marks the messages, and holds the language of whoever is reading.
"""

import logging
from contextvars import ContextVar
from functools import cache, lru_cache
from pathlib import Path

from arboretum.text.language import ENGLISH, Language, speak, spoken

_logger = logging.getLogger(__name__)

FOLDERS = [Path(__file__).parent]
_LONGEST_HEADER = 200
_asked_for = ContextVar("language of the request", default=ENGLISH)


@cache
def offered() -> dict[str, Language]:
    """By code, with English first."""
    # Babel is slow to load.
    from arboretum_server.languages.catalogue import BadCatalogue, Catalogue

    found = [ENGLISH]
    for file in sorted(file for folder in FOLDERS for file in folder.glob("*.po")):
        try:
            found.append(Catalogue(file))
        except BadCatalogue as error:
            _logger.error("%s It is passed over.", error)
    return {each.code: each for each in found}


def find(tag: str) -> Language | None:
    """Such as "cs" or "pt-BR". A region that has no catalogue of its own gets its language's."""
    wanted = tag.strip().lower().replace("_", "-")
    by_code = {code.lower(): language for code, language in offered().items()}
    return by_code.get(wanted) or by_code.get(wanted.partition("-")[0])


def stored(code: str) -> Language:
    """English if none is stored, or if this server no longer has it."""
    return offered().get(code, ENGLISH) if code else ENGLISH


def accepted(header: str) -> Language | None:
    """The one that an Accept-Language header prefers, if it names any of ours."""
    return _preferred(header[:_LONGEST_HEADER]) if header else None


def begin_request(header: str) -> None:
    """Speaks what its Accept-Language asks for, in the rest of the request's task.

    Every request needs this, since a task may inherit from the connection's last one.
    """
    language = accepted(header) or ENGLISH
    if language is not _asked_for.get() or language is not spoken():
        _asked_for.set(language)
        speak(language)


def follow_choice(code: str) -> None:
    """In a request. The account's choice wins, and with none the header decides."""
    speak((offered().get(code) if code else None) or _asked_for.get())


@lru_cache(256)
def _preferred(header: str) -> Language | None:
    best, best_weight = None, 0.0
    for part in header.split(","):
        tag, _, parameter = part.partition(";")
        try:
            weight = float(parameter.strip().lower().removeprefix("q=") or 1)
        except ValueError:
            continue
        if weight > best_weight and (language := find(tag)):
            best, best_weight = language, weight
    return best
