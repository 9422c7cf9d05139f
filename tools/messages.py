"""Brings the server's PO files up to date with the messages in the code.

With --check, it only lists what is missing, stale or wrong in them. To begin a language, give its
code, such as `de` or `pt_BR`.
"""

import sys
from collections.abc import Iterator
from functools import cache
from pathlib import Path

from babel.messages.catalog import Catalog
from babel.messages.extract import extract_from_file
from babel.messages.pofile import write_po

from arboretum_server.languages.catalogue import BadCatalogue, locale_of, read
from arboretum_server.languages.catalogue import fault as _fault
from arboretum_server.languages.catalogue import forms as _forms

ROOT = Path(__file__).parent.parent
FOLDER = ROOT / "server/arboretum_server/languages"
SOURCES = ("protos/arboretum", "server/arboretum_server")
_SHAPES = {"": None, "_in": ((1, "c"), 2), "_plural": (1, 2)}
KEYWORDS = {f"{name}{end}": shape for name in ("tr", "phrase") for end, shape in _SHAPES.items()}
HEADER = "# What the Arboretum server says to players. CONTRIBUTING.md says how to translate it."


@cache
def in_the_code() -> Catalog:
    found = Catalog()
    for file in sorted(file for source in SOURCES for file in (ROOT / source).rglob("*.py")):
        if "text.language import" in file.read_text("utf-8"):
            place = (file.relative_to(ROOT).as_posix().split("/", 2)[2], 0)
            extracted = extract_from_file("python", file, KEYWORDS, ["Translators:"], {}, True)
            for _, english, notes, context in extracted:
                found.add(english, None, [place], auto_comments=notes, context=context)
    return found


def updated(old: Catalog) -> Catalog:
    """A message whose English has changed keeps its old translation, marked "fuzzy"."""
    old.update(in_the_code(), update_creation_date=False)
    return old


def write(file: Path, catalogue: Catalog) -> None:
    catalogue.header_comment, catalogue.fuzzy, catalogue.project = HEADER, False, "Arboretum"
    with file.open("wb") as opened:
        write_po(opened, catalogue, 100, sort_by_file=True, ignore_obsolete=True)


def faults(catalogue: Catalog) -> Iterator[str]:
    wanted = {(each.id, each.context): each for each in in_the_code() if each.id}
    had = {(each.id, each.context): each for each in catalogue if each.id}
    for key in had.keys() - wanted.keys():
        yield f"no longer in the code: {_forms(key[0])[0]!r}"
    for key in wanted:
        if why := _fault(had[key], catalogue.num_plurals) if key in had else "missing":
            yield f"{why}: {_forms(key[0])[0]!r}"


def main(arguments: list[str]) -> int:
    if arguments == ["--check"]:
        found = [
            f"{file.name}: {why}" for file in FOLDER.glob("*.po") for why in faults(read(file))
        ]
        print(
            *found, *["Run `make messages`, and translate these."] * bool(found), sep="\n", end=""
        )
        return bool(found)
    for file in {*FOLDER.glob("*.po"), *(FOLDER / f"{code}.po" for code in arguments)}:
        write(file, updated(read(file) if file.exists() else Catalog(locale_of(file))))
    return 0


if __name__ == "__main__":
    try:
        sys.exit(main(sys.argv[1:]))
    except BadCatalogue as error:
        sys.exit(str(error))
