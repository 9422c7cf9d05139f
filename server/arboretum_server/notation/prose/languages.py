"""Which languages a reply is in, and what a word means that several of them have.

A word that only one language knows is a sign of that language. A line is read in the language that
it has most signs of, and borrows from the others what that lacks. Where the writer could have meant
a word in another language, and that would matter, its meaning is a guess.
"""

import re
from collections.abc import Iterable, Sequence
from functools import cache
from typing import NamedTuple

from arboretum.text.language import spoken
from arboretum_server.notation.prose.kinds import Kind, Meaning
from arboretum_server.notation.prose.vocabulary import Vocabulary, spelled, vocabularies

_HARMLESS = (Kind.LINK, Kind.AND, Kind.INTENT, Kind.POLITE, Kind.COURTESY, Kind.OPENING)


class Languages(NamedTuple):
    """Those of a reply, or of one of its lines."""

    ranked: Sequence[Vocabulary]
    """The likeliest first: English, the writer's own, and those that the reply has signs of."""
    likely: Sequence[Vocabulary]
    """Those that it has signs of. A line that has none may be in any of the reply's."""
    writers: Sequence[Vocabulary]
    """Those that the writer is known to use."""

    @classmethod
    def of_reply(cls, text: str) -> "Languages":
        own, signs = own_vocabulary(), _signs(spelled(text), vocabularies().values())
        ranked = dict.fromkeys([*signs, own, vocabularies()["en"]])
        writers = list(dict.fromkeys([own, *signs]))
        return cls(list(ranked), writers, writers)

    def of_line(self, words: Sequence[str]) -> "Languages":
        if len(self.ranked) == 1 or not (signs := _signs(words, self.ranked)):
            return self
        return self._replace(ranked=list(dict.fromkeys([*signs, *self.ranked])), likely=signs)

    def meaning(self, phrase: tuple[str, ...], *, commands: bool) -> Meaning | None:
        def within(vocabulary: Vocabulary) -> Meaning | None:
            return (vocabulary.commands if commands else vocabulary.moves).get(phrase)

        if not (found := next(filter(None, map(within, self.ranked)), None)):
            others = filter(None, map(within, vocabularies().values())) if commands else ()
            return next((e._replace(guessed=True) for e in others if e.kind is Kind.COMMAND), None)
        # A command can be a single word, so the rest of its line proves too little.
        rivals = self.likely
        if found.kind is Kind.COMMAND:
            rivals = [*rivals, *(each for each in self.writers if each.code != "en")]
        for rival in rivals:
            if other := within(rival):
                harmless = found.kind in _HARMLESS and other.kind in _HARMLESS
                differs = other[:2] != found[:2] and not other.guessed and not harmless
            else:
                differs = len(phrase) == 1 and phrase[0] in rival.lists["other_senses"]
                differs = differs and self.ranked[0] is rival
            if differs:
                return found._replace(guessed=True)
        return found

    def manner(self, phrase: tuple[str, ...]) -> Meaning | None:
        return next(filter(None, (each.manners.get(phrase) for each in self.ranked)), None)

    def is_pleasant(self, word: str) -> bool:
        return any(word in each.lists["pleasantries"] for each in self.ranked)


def is_phrase(words: tuple[str, ...]) -> bool:
    return words in phrases()


@cache
def phrases() -> frozenset[tuple[str, ...]]:
    return frozenset().union(*(each.commands for each in vocabularies().values()))


def own_vocabulary() -> Vocabulary:
    """Of the language that the writer reads our letters in, or else English."""
    code, known = spoken().code, vocabularies()
    return known.get(code) or known.get(code.partition("-")[0]) or known["en"]


def is_listed(word: str, *lists: str) -> bool:
    """A signature may be in any language, whatever stands above it."""
    return any(word in each.lists[name] for each in vocabularies().values() for name in lists)


def line_patterns(name: str) -> list[re.Pattern[str]]:
    return [each.lines[name] for each in vocabularies().values() if name in each.lines]


def line_start(name: str, line: str) -> re.Match[str] | None:
    return next(filter(None, (each.match(line) for each in line_patterns(name))), None)


def _signs(words: Iterable[str], among: Iterable[Vocabulary]) -> list[Vocabulary]:
    """Those that the words are signs of, with the most signs first."""
    english, own = vocabularies()["en"], own_vocabulary()
    long = [word for word in words if len(word) > 1 and word[0].isalpha()]
    foreign = [word for word in long if word not in english.known]
    counts = {e: sum(word in e.known for word in foreign) for e in among if e is not english}
    counts[english] = sum(
        word in english.known and not any(word in each.known for each in counts) for word in long
    )
    return sorted(filter(counts.get, counts), key=lambda each: (-counts[each], each is not own))
