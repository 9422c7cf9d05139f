"""A language from its PO file, with the dates, numbers and lists that Babel knows for it."""

import codecs
import logging
import re
from collections.abc import Sequence
from datetime import date, datetime
from functools import cached_property
from gettext import GNUTranslations, NullTranslations, c2py
from io import BytesIO
from pathlib import Path
from string import Formatter

from babel import Locale, UnknownLocaleError, dates, lists, numbers
from babel.messages.catalog import Catalog, Message
from babel.messages.mofile import write_mo
from babel.messages.pofile import PoFileError, read_po

from arboretum.text.language import Conjunction, Language

_logger = logging.getLogger(__name__)


class BadCatalogue(Exception):
    """It names the file, and says what is wrong with it."""


def locale_of(file: Path) -> Locale:
    try:
        return Locale.parse(file.stem)
    except (ValueError, UnknownLocaleError):
        raise BadCatalogue(
            f"{file.name} isn't named for a language, as de.po and pt_BR.po are."
        ) from None


def read(file: Path) -> Catalog:
    locale = locale_of(file)
    try:
        data = file.read_bytes().removeprefix(codecs.BOM_UTF8)
        if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
            data = data.decode("utf-16").encode()
        # Babel takes a line without its quotation marks for one with them, less two characters.
        for number, line in enumerate(data.splitlines(), 1):
            if not re.fullmatch(rb'(?:#.*|(?:msg\S+\s+)?"(?:[^"\\]|\\.)*")?', line.strip()):
                raise ValueError(f"line {number} is no comment, and no text in quotation marks")
        catalogue = read_po(BytesIO(b"\n".join(data.splitlines())), locale, abort_invalid=True)
        c2py(catalogue.plural_expr)
    except UnicodeError:
        raise BadCatalogue(f"{file.name} can't be read. Save it as UTF-8.") from None
    except (OSError, PoFileError, ValueError, LookupError) as error:
        raise BadCatalogue(f"{file.name} can't be read: {error}.") from None
    return catalogue


def forms(text: str | Sequence[str] | None) -> list[str]:
    return [text] if isinstance(text, str) else list(text or ())


def fault(message: Message, plural_forms: int) -> str:
    """Why its translation can't be used, if it can't."""
    english, translated = forms(message.id), forms(message.string)
    if not any(translated):
        return "missing"
    if message.fuzzy:
        return "stale"
    if message.pluralizable and (len(translated) != plural_forms or not all(translated)):
        return f"needs {plural_forms} plural forms"
    # A form that is only for one or two may say its number in a word.
    optional = {("n", "", None)} if message.pluralizable else set()
    try:
        needed, *given = map(_placeholders, [english[-1], *translated])
    except ValueError:
        return "a brace has no partner"
    if given[-1] != needed or any(each | optional != needed | optional for each in given):
        return "other placeholders"
    return ""


def _placeholders(text: str) -> set[tuple[str | None, ...]]:
    """Each with its format, since a wrong one fails as a wrong name does."""
    return {field[1:] for field in Formatter().parse(text) if field[1] is not None}


class Catalogue(Language):
    """Whatever is wrong in its file is said in English, so that no call fails for it."""

    def __init__(self, file: Path) -> None:
        self._file, self._locale = file, locale_of(file)
        self.code = file.stem.replace("_", "-")
        name = self._locale.get_display_name() or self.code
        self.name = name[0].upper() + name[1:]

    @cached_property
    def _messages(self) -> NullTranslations:
        """Compiled when first read, so that no compiled file can be missing or stale."""
        try:
            catalogue = read(self._file)
        except BadCatalogue as error:
            _logger.error("%s Its readers get English.", error)
            return NullTranslations()
        unusable = [each for each in catalogue if each.id and fault(each, catalogue.num_plurals)]
        for each in unusable:
            catalogue.delete(each.id, each.context)
        if unusable:
            _logger.warning(
                "%s has messages that stay in English (%d). `make lint` lists them.",
                self._file.name,
                len(unusable),
            )
        catalogue.charset = "utf-8"
        write_mo(compiled := BytesIO(), catalogue)
        return GNUTranslations(BytesIO(compiled.getvalue()))

    def message(self, english: str, context: str) -> str:
        if context:
            return self._messages.pgettext(context, english)
        return self._messages.gettext(english)

    def plural(self, one: str, many: str, number: int) -> str:
        return self._messages.ngettext(one, many, number)

    def listed(self, parts: Sequence[str], last: Conjunction) -> str:
        return lists.format_list(parts, "or" if last == "or" else "standard", self._locale)

    def number(self, value: float) -> str:
        return numbers.format_decimal(round(value, 2), locale=self._locale)

    def percent(self, whole: int) -> str:
        return numbers.format_percent(whole / 100, locale=self._locale)

    def day(self, day: date) -> str:
        return dates.format_date(day, "long", self._locale)

    def day_in_full(self, day: date) -> str:
        return dates.format_date(day, "full", self._locale)

    def moment(self, local: datetime) -> str:
        return f"{self._skeleton('MMMEd', local)} {self._skeleton('Hm', local)} {local:%Z}"

    def moment_in_full(self, local: datetime) -> str:
        day = f"{dates.format_date(local, 'EEEE', self._locale)} {self._skeleton('MMMMd', local)}"
        return f"{day}, {self._skeleton('Hm', local)} {local:%Z}"

    def _skeleton(self, fields: str, local: datetime) -> str:
        return dates.format_skeleton(fields, local, locale=self._locale)
