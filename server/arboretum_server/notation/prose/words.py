"""Looking up the words of a reply, whatever keyboard, thumb or dictation they came from."""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from arboretum_server.notation.prose.initials import Swaps, swapped
from arboretum_server.notation.prose.kinds import Kind, Meaning, Table, Value
from arboretum_server.notation.prose.languages import Languages, is_phrase
from arboretum_server.notation.prose.vocabulary import WORD, Vocabulary, plain, replaced, spelled

SENDER = 0
"""The value of the sender's name. Another player's is their seat."""

_LONGEST_PHRASE, _LONGEST_COURTESY = 11, 24
_SIGNS = {
    **dict.fromkeys("\u3001\u060c\u201a", ","),
    **dict.fromkeys("\u3002\u06d4\u0964\u061b", ";"),
    **dict.fromkeys("\u2018\u02bc\u00b4`", "'"),
    **dict.fromkeys('"_\u201c\u201d\u201e\u00ab\u00bb\u2039\u203a\u300c\u300d\ufe0f\u200d', " "),
    **dict.fromkeys(map(chr, range(0x1F3FB, 0x1F400)), ""),  # Skin tones.
    "\u00d7": "x",
}
_TRANSLATION = str.maketrans(_SIGNS)
_CYRILLIC = str.maketrans("\u0432\u0441\u043d\u043c\u043e\u0442\u03bf\u03bc", "bchmotom")
_TWICE, _SMILE, _MINUS = "\u00d7", "\u263a", "\u2796"
_RESPELLINGS = [
    (re.compile(pattern, re.IGNORECASE), replacement)
    for pattern, replacement in (
        (r"~~[^~]*~~|(?:[^\u0335\u0336][\u0335\u0336])+", " "),  # Struck out.
        (r"<3|[:;]-?[)dp]\)*(?![\w-])|\^\^", _SMILE),
        (r"\bx ?[=:]? ?(-?[0-9]+)\W{1,3}y ?[=:]? ?(-?[0-9]+)", r" \1,\2"),
        (r"(?<![^\W\d])[x*] ?2\b|\b2x\b", f" {_TWICE} "),
        (r"\*([^*]+)\*", r" \1 "),
        (r"[-=]>", ">"),
        (r"\b(?:p\. ?){1,3}s\b\.?", "ps"),
        (r"(?<![\w.'])([bcdhjmortw])\.(?=[1-8]\b)", r"\1"),
        (r"(?<=[^\W\d])-(?=[^\W\d]|[0-9](?! ?, ?-?[0-9]))", " "),
        (r"(?<![\w)-])-(?=[0-9])", _MINUS),
        (r"\+(?=[0-9] ?,)|(?<=,) ?\+(?=[0-9])", " "),
        (rf"(?<![\w,.{_MINUS}])0([1-8])\b", r"O\1"),
    )
]
_HARMLESS_PICTURES = (
    f"{_SMILE}🙂😊😀😃😄😁😆😅😂🤣😉😎😍🥰😘🤗😇😋😛😜👍👋🙏🤞👌👏🙌💪✌✅✔✨🎉🎄☀☕⭐🌞"
    "❤♥💚💙💛💜🧡💕💖🌳🌲🌴🌱🌿🍀🍁🍂🍃🌸🌼🌷🌹🌻🌺🪴🃏🎴🎲"
)
_PUNCTUATION = {
    **dict.fromkeys(",:()[]", Meaning(Kind.COMMA)),
    **dict.fromkeys(".!;", Meaning(Kind.STOP)),
    **dict.fromkeys("'#@>=\u2192\u27a1", Meaning(Kind.LINK, "sign")),
    **dict.fromkeys("&+", Meaning(Kind.AND)),
    **dict.fromkeys(_HARMLESS_PICTURES, Meaning(Kind.POLITE)),
    **dict.fromkeys("-~/|", Meaning(Kind.COMMA, "dash")),
    _MINUS: Meaning(Kind.MINUS),
    "?": Meaning(Kind.QUESTION),
    "*": Meaning(Kind.CORRECTION),
    _TWICE: Meaning(Kind.TWICE),
}
_CARD = re.compile(r"(?<!\w)[^\W\d_][1-8]\b")
_RUNS_ON = (Kind.LINK, Kind.FROM, Kind.AND, Kind.COMMA, Kind.OWNER)
_OFTEN_MISSPELT = "VPXkpsvdtC"


class Word(NamedTuple):
    """A word, a set phrase or a sign."""

    kind: Kind
    value: Value
    text: str
    """As it was typed."""
    guessed: bool = False
    opens: bool = False
    """Whatever its kind, it is harmless before a move or a command."""
    line: int = 0
    sounds: int | None = None
    """The number that dictation may have meant by it."""


class Lexicon:
    """The languages of one reply, and the names in its game."""

    def __init__(
        self, languages: Languages, sender: Iterable[str], seats: Sequence[str], swaps: Swaps
    ) -> None:
        self.languages, self.swaps, self._seats = languages, swaps, seats
        self._read: dict[tuple[str, bool], list[Word]] = {}
        own = [part for name in sender for part in (name, *re.findall(r"[^\W\d_]{2,}", name))]
        self._initials = {plain(name)[:1] for name in own if name}
        named = [*enumerate(seats, 1), *((SENDER, name) for name in own)]
        exact = {spelled(_respelled(name)): seat for seat, name in named if name}
        self._names: Table = {key: Meaning(Kind.NAME, seat) for key, seat in exact.items() if key}
        whose = dict(exact)
        for name, seat in exact.items():
            for form, kind in _forms(name, languages.ranked) if name else ():
                value = (seat or "mine") if kind is Kind.OWNER else seat
                self._names.setdefault(form, Meaning(kind, value))
                # "Jana" is one player's name, and a form of another's.
                if whose.setdefault(form, seat) != seat:
                    self._names[form] = self._names[form]._replace(guessed=True)

    def words(self, line: str, *, commands: bool = False) -> list[Word]:
        """With `commands`, the phrases of commands and of times are known too."""
        if (line, commands) not in self._read:
            self._read[line, commands] = self._words(line, commands)
        return list(self._read[line, commands])

    def _words(self, line: str, commands: bool) -> list[Word]:
        for vocabulary in self.languages.ranked:
            line = replaced(line, vocabulary.respellings)
        found = list(WORD.finditer(_respelled(swapped(line, self.swaps))))
        typed = [each[0] for each in found]
        # The O of "O7" ends no phrase, though it may be a preposition too.
        cards = {at for at, each in enumerate(found) if _CARD.match(each.string, each.start())}
        keys, at, words = [plain(word) for word in typed], 0, []
        languages = self.languages.of_line(keys)
        while at < len(typed):
            ahead = keys[at : at + _LONGEST_COURTESY]
            most = next((n for n in range(1, _LONGEST_PHRASE) if at + n in cards), _LONGEST_PHRASE)
            phrase, meanings = self._look_up(tuple(ahead[:most]), languages, commands)
            if length := self._courtesy(ahead, phrase, meanings[0], at, languages):
                phrase, meanings = tuple(ahead[:length]), [Meaning(Kind.COURTESY)]
            elif meanings[0].kind is Kind.WISH:
                meanings = [Meaning(Kind.ASIDE)]
            text = " ".join(typed[at : at + len(phrase)])
            first = next((e for e in languages.ranked if phrase in e.commands), None)
            opens = first is not None and phrase in first.openings
            sounds = languages.ranked[0].sounds_like.get(plain(text))
            words += [Word(*each[:2], text, each.guessed, opens, 0, sounds) for each in meanings]
            at += len(phrase)
        return _with_yours(self._with_whole_names(self._with_greeted_name(words)))

    def player(self, typed: str) -> str:
        """Another player's name as it is, if this is a form of it."""
        name = self._names.get(spelled(typed))
        if not name or name.kind is not Kind.NAME or name.guessed or not name.value:
            return typed
        found = self._seats[int(name.value) - 1]
        return typed if spelled(found) == spelled(typed) else found

    def _courtesy(
        self,
        ahead: list[str],
        phrase: tuple[str, ...],
        first: Meaning,
        at: int,
        languages: Languages,
    ) -> int:
        """Its length, if it is longer than its listed phrase, or that has another meaning too."""
        signs_off = not at and ahead[len(phrase) :][:1] == [","] and first.kind is Kind.OWNER
        if signs_off and (languages.manner(phrase) or first).kind is Kind.COURTESY:
            name = self._names.get(tuple(ahead[len(phrase) + 1 :][:1]), Meaning(Kind.UNKNOWN))
            return len(phrase) * (len(ahead) == len(phrase) + 1 or name.value == SENDER)
        if first.kind not in (Kind.COURTESY, Kind.WISH) or first.value == "closed":
            return 0
        end, longest = len(phrase), 0
        while end < min(len(ahead), _LONGEST_COURTESY - 1) and languages.is_pleasant(ahead[end]):
            end += 1
            ends = end == len(ahead) or not ahead[end][0].isalnum()
            following = languages.manner(tuple(ahead[end : end + 1]))
            ends = ends or bool(following and following.kind in (Kind.COURTESY, Kind.WISH))
            if ends or self._names.get(tuple(ahead[end : end + 1]), first).kind is Kind.NAME:
                longest = end
        return longest

    def _look_up(
        self, ahead: tuple[str, ...], languages: Languages, commands: bool
    ) -> tuple[tuple[str, ...], Sequence[Meaning]]:
        """The longest phrase. A player could be called "not", so few words yield to a name."""
        for end in range(len(ahead), 0, -1):
            name = self._names.get(ahead[:end])
            if not name and not is_phrase(ahead[:end]):
                continue
            meaning = languages.meaning(ahead[:end], commands=commands)
            weak = not meaning or meaning.guessed or meaning.kind is Kind.TITLE
            if found := name if name and weak else meaning:
                return ahead[:end], [found]
        word = ahead[0]
        if word.isdecimal():
            return (word,), [Meaning(Kind.NUMBER, int(word))]
        # As in "thanksss" and "heyyy".
        if drawn_out := languages.meaning((re.sub(r"(.)\1{2,}", r"\1", word),), commands=commands):
            return (word,), [drawn_out]
        if word[0].isdecimal():
            return (word,), [Meaning(Kind.DECIMAL, word)]
        if word in _PUNCTUATION:
            return (word,), [_PUNCTUATION[word]]
        slips = (_misspelt(word, each, commands) for each in languages.likely)
        meant = None if languages.is_pleasant(word) else next(filter(None, slips), None)
        return (word,), meant or [Meaning(Kind.UNKNOWN)]

    def _with_greeted_name(self, words: list[Word]) -> list[Word]:
        """As in "Dear Benjamin," to a player whom the server knows as ben."""
        greeted = re.match(r"y,?T?(u{1,2})(?:[,.]|$)", shape(words[:7]))
        if not greeted or words[0].value != "greeting":
            return words
        start, end = greeted.span(1)
        like = any(plain(words[start].text)[:2] == plain(name)[:2] for name in self._seats)
        if all(word.text.istitle() for word in words[start:end]) and like:
            name = " ".join(word.text for word in words[start:end])
            return [*words[:start], Word(Kind.TITLE, None, name), *words[end:]]
        return words

    def _with_whole_names(self, words: list[Word]) -> list[Word]:
        """A title, a first name or an initial may have a surname or two after it, to end a line."""
        end = len(words)
        while end and (words[end - 1].kind in "y+T," or words[end - 1].text == "."):
            end -= 1
        for start in range(max(end - 6, 0), end):
            first, before = words[start], words[start - 1].kind if start else Kind.STOP
            initial = first.text.isupper() and plain(first.text) in self._initials
            if not (first[:2] == (Kind.NAME, SENDER) or first.kind is Kind.TITLE or initial):
                continue
            rest = words[start + 1 : end]
            surnames = [word for word in rest if len(word.text) > 1 and word.kind is not Kind.NAME]
            dotted = all(
                len(words[at - 1].text) == 1 or words[at - 1].kind is Kind.TITLE
                for at in range(start + 1, end)
                if words[at].text == "."
            )
            bare_initial = initial and (before not in ".,yT" or (surnames and rest[0].text != "."))
            most = 1 if any(word.text.isupper() for word in surnames) else 2
            if dotted and not bare_initial and len(surnames) <= most and all(map(_is_name, rest)):
                whole = " ".join(word.text for word in words[start:end])
                doubt = first.guessed and before in (Kind.FROM, Kind.DRAW)
                return [*words[:start], Word(Kind.NAME, SENDER, whole, doubt), *words[end:]]
        return words


def joined(lines: Iterable[Sequence[Word]]) -> list[Word]:
    """A line ends a sentence, unless its last word can't."""
    words: list[Word] = []
    for number, line in enumerate(lines):
        words += [word._replace(line=number) for word in line]
        if words and (not line or words[-1].kind not in _RUNS_ON):
            words.append(Word(Kind.STOP, None, "", line=number))
    return (
        [*words, words[-1]._replace(kind=Kind.STOP, value=None, text="", guessed=False)]
        if words
        else []
    )


def shape(words: Iterable[Word]) -> str:
    return "".join(word.kind for word in words)


def _with_yours(words: list[Word]) -> list[Word]:
    """As in "Your Ana" and "your granny", to end a line."""
    signed = re.search(r"(?<![^.,y])w(?=[TN]{1,3}[y+.]{0,4}$)", shape(words))
    if signed and words[signed.start()].value == "theirs":
        words[signed.start()] = words[signed.start()]._replace(kind=Kind.TITLE, value=None)
    return words


def _is_name(word: Word) -> bool:
    unknown = word.kind in (Kind.UNKNOWN, Kind.NAME, Kind.SPECIES) or word.guessed
    return word.text == "." or (word.text[0].isupper() and (unknown or len(word.text) == 1))


def _respelled(line: str) -> str:
    text = re.sub(r"\d", lambda digit: str(unicodedata.decimal(digit[0])), line)
    text = re.sub(r"\b[\u0370-\u04ff][1-8]\b", lambda c: c[0].lower().translate(_CYRILLIC), text)
    return replaced(text.translate(_TRANSLATION), _RESPELLINGS)


def _forms(
    name: tuple[str, ...], languages: Iterable[Vocabulary]
) -> Iterator[tuple[tuple[str, ...], Kind]]:
    """Of a name in another case, or as an owner's."""
    for each in languages:
        for kind, rules in ((Kind.OWNER, each.owner_forms), (Kind.NAME, each.name_forms)):
            for pattern, endings in rules:
                if end := pattern.search(name[-1]):
                    stem = name[-1][: end.start()]
                    yield from (
                        ((*name[:-1], stem + e), kind) for e in spelled(end.expand(endings))
                    )


@lru_cache(maxsize=4096)
def _misspelt(word: str, vocabulary: Vocabulary, commands: bool) -> Sequence[Meaning]:
    """The game's word that it is a slip for, or the two words that it runs together."""
    table = vocabulary.commands if commands else vocabulary.moves
    if 3 <= len(word) <= 20:
        near = _slips(vocabulary, commands)
        for slip in (word, *_shortened(word)):
            meant = near.get(slip, "")
            if meant and (meant[0] == word[0] or len(word) > 5 or set(word) <= set(meant)):
                return [table[meant,]._replace(guessed=True)]
        for cut in range(3, len(word)):
            first, second = table.get((word[:cut],)), table.get((word[cut:],))
            if first and second and first.kind in "VPXkp" and second.kind in "Vkplsn":
                return [first._replace(guessed=True), second._replace(guessed=True)]
    return []


@lru_cache(maxsize=16)
def _slips(vocabulary: Vocabulary, commands: bool) -> dict[str, str]:
    """Two words are a slip apart if they are the same once each has lost at most one letter."""
    table = vocabulary.commands if commands else vocabulary.moves
    near: dict[str, str] = {}
    seen = set()
    for (word, *more), (kind, value, guessed) in table.items():
        # Short synonyms are a slip away from too many other words.
        chief = (kind, value) not in seen or len(word) > 5
        if not more and not guessed and kind in _OFTEN_MISSPELT and len(word) > 3 and chief:
            near = dict.fromkeys((word, *_shortened(word)), word) | near
        seen.add((kind, value))
    return near


def _shortened(word: str) -> Iterator[str]:
    return (word[:at] + word[at + 1 :] for at in range(len(word)))
