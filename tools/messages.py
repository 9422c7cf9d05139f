"""Brings the server's PO files up to date with the messages in the code.

With --check, it only lists what is missing, stale or wrong in them. To begin a language, give its
code, such as `de` or `pt_BR`.
"""

import sys
from collections.abc import Iterator
from functools import cache
from io import BytesIO
from pathlib import Path
from string import Formatter

from babel.messages.catalog import Catalog, Message
from babel.messages.extract import extract_from_file
from babel.messages.pofile import read_po, write_po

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


def read(file: Path) -> Catalog:
    data = file.read_bytes() if file.exists() else b""
    return read_po(BytesIO(data), file.stem, abort_invalid=True)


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
        yield f"no longer in the code: {key[0]!r}"
    for key in wanted:
        if why := _fault(had[key], catalogue.num_plurals) if key in had else "missing":
            yield f"{why}: {key[0]!r}"


def _fault(message: Message, plural_forms: int) -> str:
    english, forms = _forms(message.id), _forms(message.string)
    if not any(forms):
        return "missing"
    if message.fuzzy:
        return "stale"
    if message.pluralizable and (len(forms) != plural_forms or not all(forms)):
        return f"needs {plural_forms} plural forms"
    # A form that is only for one or two may say its number in a word.
    optional = {"n"} if message.pluralizable else set()
    needed = _placeholders(english[-1])
    try:
        given = [_placeholders(form) for form in forms]
    except ValueError:
        return "a brace has no partner"
    if given[-1] != needed or any(each | optional != needed | optional for each in given):
        return "other placeholders"
    return ""


def _forms(text: str | tuple[str, ...] | list[str] | None) -> list[str]:
    return [text] if isinstance(text, str) else list(text or ())


def _placeholders(text: str) -> set[str]:
    return {name for _, name, _, _ in Formatter().parse(text) if name is not None}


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
        write(file, updated(read(file)))
    return 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
