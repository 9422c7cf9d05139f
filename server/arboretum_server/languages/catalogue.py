"""A language from its PO file, with the dates, numbers and lists that Babel knows for it."""

from collections.abc import Sequence
from datetime import date, datetime
from functools import cached_property
from gettext import GNUTranslations
from io import BytesIO
from pathlib import Path

from babel import Locale, dates, lists, numbers
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po

from arboretum.text.language import Conjunction, Language


class Catalogue(Language):
    def __init__(self, file: Path) -> None:
        self._file, self._locale = file, Locale.parse(file.stem)
        self.code = file.stem.replace("_", "-")
        name = self._locale.get_display_name() or self.code
        self.name = name[0].upper() + name[1:]

    @cached_property
    def _messages(self) -> GNUTranslations:
        """Compiled when first read, so that no compiled file can be missing or stale."""
        compiled = BytesIO()
        with self._file.open("rb") as file:
            write_mo(compiled, read_po(file, self._locale))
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
