"""A pseudo-language: English, made longer, with each message between marks.

It is a PO file like any other, under the code of a language that nobody has translated.
"""

import re
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

from babel.messages.catalog import Catalog

from arboretum_server import languages
from tools import messages

CODE = "ia"
_MARKED = re.compile("⟦[^⟦⟧]*⟧")


def marked(english):
    """Two fifths longer, in words that can wrap."""
    return f"⟦{english}{' ····' * (len(english) // 12)}··⟧"


def unmarked(text):
    """What is left when every message, with all that was put into it, is taken out."""
    while (shorter := _MARKED.sub(" ", text)) != text:
        text = shorter
    return text


@cache
def _folder():
    folder, catalogue = TemporaryDirectory(), Catalog(CODE)
    for each in messages.in_the_code():
        if each.id:
            text = tuple(map(marked, each.id)) if each.pluralizable else marked(each.id)
            catalogue.add(each.id, text, context=each.context)
    messages.write(Path(folder.name, f"{CODE}.po"), catalogue)
    return folder


@contextmanager
def offered():
    """To the servers of this process. It gives the language."""

    def forget():
        languages.offered.cache_clear()
        languages._preferred.cache_clear()

    languages.FOLDERS.append(Path(_folder().name))
    forget()
    try:
        yield languages.offered()[CODE]
    finally:
        languages.FOLDERS.pop()
        forget()
