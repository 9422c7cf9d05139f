"""A language's words, from its file in `vocabularies`. `en.toml` describes the format."""

import re
import tomllib
import unicodedata
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cache, lru_cache
from pathlib import Path
from typing import Any, TypeVar

from arboretum_server.notation.prose.kinds import Kind, Meaning, Table, Value
from arboretum_server.notation.text import fold_case
from arboretum_server.rules.cards import VALUES, Species

FOLDER = Path(__file__).with_name("vocabularies")
WORD = re.compile(r"[^\W\d_]+(?:'[^\W\d_]+)*|[0-9]{1,9}\.[0-9]{1,3}(?![0-9])|[0-9]{1,9}|\S")
COMMANDS = (
    *("accept", "decline", "resign", "claim", "call off", "undo", "play on", "rematch", "leave"),
    *("unsubscribe", "table", "help", "rules", "games", "give", "vacation", "end vacation"),
)
WITH_ARGUMENT = ("name", "zone", "language", "block", "unblock", "new")
WITH_MESSAGE = ("say", "note")

_MOST_PHRASES = 5000
_LISTS = (
    *("pleasantries", "other_senses"),
    *("device", "contact", "workplace", "departments", "notice_signs", "notice"),
)
_LINES = ("postscript", "list_item", "runs_on", "device", "signature", "doubt", "retraction")
_DERIVED = (Kind.NAME, Kind.DECIMAL, Kind.CARD, Kind.SOURCE, Kind.PLACE, Kind.UNKNOWN)
_KINDS = {kind.name.lower(): kind for kind in Kind if kind not in _DERIVED}
_VALUES: Mapping[Kind, Iterable[Value]] = {
    Kind.SPECIES: [each.value for each in Species],
    Kind.LETTER: [each.value for each in Species],
    Kind.NUMBER: range(61),
    Kind.VALUE: VALUES,
    Kind.ORDINAL: range(1, 32),
    Kind.SIDE: ("left", "right", "above", "below", "beside"),
    Kind.OWNER: ("mine", "theirs"),
    Kind.CARD_WORD: (1, 2),
    Kind.CORRECTION: (None, "back"),
    Kind.NOT: (None, "back"),
    Kind.POLITE: (None, "please"),
    Kind.REQUEST: (None, "please"),
    Kind.COURTESY: (None, "closed", "greeting"),
    Kind.COMMAND: COMMANDS,
    Kind.UNIT: ("weeks", "fortnights", "days", "hours", "minutes", "seconds"),
    Kind.WEEKDAY: range(7),
    Kind.MONTH: range(1, 13),
}

T = TypeVar("T")
Replacements = Sequence[tuple[re.Pattern[str], str]]


class BadVocabulary(Exception):
    pass


class WordList:
    def __init__(self, listed: str) -> None:
        entries = listed.split()
        self.whole = frozenset(spelled(" ".join(e for e in entries if not e.endswith("*"))))
        self._stems = tuple(plain(each[:-1]) for each in entries if each.endswith("*"))

    def __contains__(self, word: str) -> bool:
        return word in self.whole or word.startswith(self._stems)


class Vocabulary:
    """Raises BadVocabulary, which names the file and the key, unless all of the file is right."""

    def __init__(self, file: Path) -> None:
        self.code = file.stem.replace("_", "-")
        try:
            text = unicodedata.normalize("NFC", file.read_text("utf-8-sig"))
            top = _Section(file.name, "", tomllib.loads(text), {})
        except (tomllib.TOMLDecodeError, UnicodeDecodeError) as error:
            raise BadVocabulary(f"{file.name} isn't TOML in UTF-8: {error}") from None
        top.read_parts()
        self.manners = top.section("manners").table()
        self.moves = self.manners | top.section("moves").table()
        self.commands = self.moves | self.manners | top.section("commands").table()
        self.openings = frozenset(top.section("manners").phrases("opening"))
        """They may have another meaning too, as "right" and "sorry" have."""
        self.arguments = top.section("arguments").each(_Section.arguments, WITH_ARGUMENT)
        self.messages = top.section("messages").each(_Section.pattern, WITH_MESSAGE)
        self.translations = top.section("translations").each(_Section.replacements, WITH_ARGUMENT)
        self.taught = top.section("taught").each(_Section.text, (*COMMANDS, *WITH_ARGUMENT))
        self.respellings = top.replacements("respellings")
        numbers = top.section("sounds_like").each(_Section.number)
        self.sounds_like = {plain(word): number for word, number in numbers.items()}
        initials = top.section("initials").each(_Section.species)
        self.initials = {plain(letter): species for letter, species in initials.items()}
        self.name_forms = top.section("names").replacements("forms")
        self.owner_forms = top.section("names").replacements("owners")
        self.lists = {name: WordList(top.section("words").text(name)) for name in _LISTS}
        self.lines = top.section("lines").each(_Section.pattern, _LINES)
        top.refuse_unread()
        self.known = frozenset(
            {word for table in (self.moves, self.commands) for each in table for word in each}
        ).union(*(each.whole for each in self.lists.values()), *map(spelled, self.taught.values()))


@cache
def vocabularies() -> dict[str, Vocabulary]:
    """By code, with English first."""
    files = sorted(FOLDER.glob("*.toml"), key=lambda file: (file.stem != "en", file.stem))
    return {each.code: each for each in map(Vocabulary, files)}


@lru_cache(maxsize=8192)
def plain(word: str) -> str:
    """The form in which a word is looked up."""
    letters = unicodedata.normalize("NFD", fold_case(word))
    return "".join(c for c in letters if not unicodedata.combining(c) and c != "'") or word


def spelled(phrase: str) -> tuple[str, ...]:
    return tuple(map(plain, WORD.findall(phrase)))


def replaced(text: str, replacements: Replacements) -> str:
    for pattern, replacement in replacements:
        text = pattern.sub(replacement, text)
    return text


class _Section:
    """A table of the file, which knows what has been read from it."""

    def __init__(self, file: str, path: str, data: dict[str, Any], parts: dict[str, str]) -> None:
        self._file, self._path, self._data, self._parts = file, path, data, parts
        self._read: set[str] = set()
        self._sections: dict[str, _Section] = {}

    def read_parts(self) -> None:
        parts = self.section("parts")
        for name in parts._data:
            self._parts[name] = parts._filled(name, parts.text(name))

    def refuse_unread(self) -> None:
        for key in self._data.keys() - self._read:
            raise self._bad(key, "isn't a key that a vocabulary has. See en.toml")
        for section in self._sections.values():
            section.refuse_unread()

    def section(self, key: str) -> "_Section":
        data: dict[str, Any] = self._get(key, {}, "a table")
        section = _Section(self._file, f"{self._path}{key}.", data, self._parts)
        return self._sections.setdefault(key, section)

    def each(self, read: Callable[["_Section", str], T], names: Sequence[str] = ()) -> dict[str, T]:
        """With `names`, any other key is left unread."""
        allowed = {_key(name): name for name in names} or {key: key for key in self._data}
        return {allowed[key]: read(self, key) for key in self._data if key in allowed}

    def text(self, key: str) -> str:
        return self._get(key, "", "text in quotes")

    def number(self, key: str) -> int:
        return self._get(key, 0, "a whole number")

    def species(self, key: str) -> Species:
        if len(key) != 1 or self.text(key) not in list(Species):
            raise self._bad(key, f"must be one letter that is set to one of {' '.join(Species)}")
        return Species(self.text(key))

    def table(self) -> Table:
        table: Table = {}
        for name in filter(_KINDS.__contains__, self._data):
            values = {_key(value): value for value in _VALUES.get(_KINDS[name], [None])}
            keyed = isinstance(self._data[name], dict)
            section = self.section(name) if keyed else self
            for key in section._data if keyed else [name]:
                if (value := key if keyed else "any") not in values:
                    raise section._bad(key, f"must be one of {name}.{f', {name}.'.join(values)}")
                for phrase, guessed in section.phrases(key).items():
                    table[phrase] = Meaning(_KINDS[name], values[value], guessed)
        return table

    def phrases(self, key: str) -> dict[tuple[str, ...], bool]:
        """And whether each is a guess."""
        found: dict[tuple[str, ...], bool] = {}
        for template in filter(None, map(str.strip, self._filled(key, self.text(key)).split(","))):
            try:
                phrases = _expanded(template.removeprefix("~"))
            except ValueError as error:
                raise self._bad(key, f'has {error} in "{template}"') from None
            found |= dict.fromkeys(map(spelled, phrases), template.startswith("~"))
        return found

    def pattern(self, key: str) -> re.Pattern[str]:
        return self._compiled(key, "|".join(f"(?:{each})" for each in self._texts(key)))

    def arguments(self, key: str) -> list[re.Pattern[str]]:
        patterns = [self._compiled(key, each) for each in self._texts(key)]
        if not all("text" in each.groupindex for each in patterns):
            raise self._bad(key, "needs a group (?P<text>...)")
        return patterns

    def replacements(self, key: str) -> Replacements:
        section, found = self.section(key), []
        for typed in section._data:
            pattern, replacement = section._compiled(typed, typed), section.text(typed)
            try:
                pattern.sub(replacement, "")
            except (re.error, IndexError) as error:
                raise section._bad(typed, f"has a wrong replacement: {error}") from None
            found.append((pattern, replacement))
        return found

    def _texts(self, key: str) -> list[str]:
        self._read.add(key)
        texts = self._data[key] if isinstance(self._data[key], list) else [self._data[key]]
        if not texts or not all(isinstance(each, str) and each for each in texts):
            raise self._bad(key, "must be a pattern in quotes, or a list of them")
        return texts

    def _compiled(self, key: str, pattern: str) -> re.Pattern[str]:
        either = "".join(
            f"[{c}{plain(c)}]" if c.isalpha() and plain(c) != c.lower() else c
            for c in self._filled(key, pattern)
        )
        try:
            return re.compile(either, re.IGNORECASE)
        except re.error as error:
            raise self._bad(key, f"isn't a regular expression: {error.msg}") from None

    def _filled(self, key: str, text: str) -> str:
        try:
            return re.sub(r"\{([a-z_]+)\}", lambda part: self._parts[part[1]], text)
        except KeyError as error:
            raise self._bad(key, f"uses {error}, which [parts] doesn't have before it") from None

    def _get(self, key: str, missing: T, what: str) -> T:
        self._read.add(key)
        value: T = self._data.get(key, missing)
        if type(value) is not type(missing):
            raise self._bad(key, f"must be {what}")
        return value

    def _bad(self, key: str, fault: str) -> BadVocabulary:
        return BadVocabulary(f"In {self._file}, {self._path}{key} {fault}.")


def _key(value: Value) -> str:
    return "any" if value is None else str(value).replace(" ", "_")


def _expanded(template: str) -> list[str]:
    """Raises a ValueError that says what is wrong."""
    # For each open choice: the sign that ends it, its whole options, and the one that is begun.
    choices: list[tuple[str, list[str], list[str]]] = [("", [], [""])]
    for piece in re.findall(r"[][()]|\|\s*|[^][()|]+", template):
        closer, options, begun = choices[-1]
        if piece in ("(", "["):
            choices.append((")", [], [""]) if piece == "(" else ("]", [""], [""]))
            continue
        if piece[0] == "|" and closer:
            choices[-1] = (closer, options + begun, [""])
            continue
        if piece != closer and re.search(r"[])|{}~]", piece):
            raise ValueError("a stray sign")
        endings = [piece]
        if piece == closer:
            endings = options + choices.pop()[2]
        begun = choices[-1][2]
        if len(begun) * len(endings) > _MOST_PHRASES:
            raise ValueError(f"more than {_MOST_PHRASES} combinations")
        begun[:] = [start + ending for start in begun for ending in endings]
    if len(choices) > 1:
        raise ValueError("a choice that doesn't end")
    if not all(map(str.strip, choices[0][2])):
        raise ValueError("nothing that must be written")
    return choices[0][2]
