"""Putting a reply's words together into cards, sources and places.

The patterns are over the kinds of the words, as `kinds.Kind` spells them, and leave out the small
and the unknown words. So they hold for any language, and read past what they don't know.
"""

import re
from collections.abc import Callable, Sequence
from typing import NamedTuple

from arboretum_server.notation.prose.kinds import Kind
from arboretum_server.notation.prose.words import SENDER, Word, shape
from arboretum_server.rules.arboretum import Cell
from arboretum_server.rules.cards import Card, Species
from arboretum_server.rules.sight import View

DECK = 0
LEFT_OUT = "_i+yhTruCUIWM"
_CLAUSE = "(?<![^,.&;*])"


class Place(NamedTuple):
    cells: tuple[Cell, ...] = ()
    """Several if a dash may or may not be a minus."""
    side: str = ""
    anchor: "Cards | None" = None


class Cards(NamedTuple):
    """What is said of a card. Either part may be missing."""

    species: Species | None = None
    value: int | None = None

    def fit(self, card: Card) -> bool:
        return self.species in (None, card.species) and self.value in (None, card.value)

    def __str__(self) -> str:
        return f"{self.species or ''}{self.value or ''}".lower()


class Term(NamedTuple):
    """A word, or several that name one card, source or place."""

    kind: Kind
    start: int
    end: int
    value: object = None
    guessed: bool = False


def find_terms(words: Sequence[Word], view: View | None) -> list[Term]:
    return _Terms(words, view).terms


class _Terms:
    def __init__(self, words: Sequence[Word], view: View | None) -> None:
        self._words, self._view = words, view
        self._seats = frozenset(view.game.seat_numbers if view else range(1, 5))
        self._own = view.seat if view and view.seat else 1
        self.terms = [
            term
            for at, word in enumerate(words)
            if (term := self._term(at, word)).kind not in LEFT_OUT
        ]
        self._rewrite("(?<=[VPXc])[*](?![,.])", self._rather)
        self._rewrite("d(?=[wN]?[kp])", self._top_of_pile)
        self._rewrite("ln|nl(?!n)", self._lettered_card)
        self._rewrite("[sl]e?v|vs(?![nv])", self._card)
        self._rewrite("(?<=[Vf])wX|wX(?=&)|(?<=f)XN", self._source)
        self._rewrite("wk", self._owned_deck)
        self._rewrite("[wN]?pne?|pv|[wN]?op(?!n)|pf?N|pfw(?![pke])|(?:wf|[wN])?p|k", self._pile)
        self._rewrite("(?<=[^d]f)v|(?<=^f)v", self._numbered_pile)
        self._rewrite("v", self._card)
        self._rewrite("(?<=K&)n(?![efkKt])|(?<=V)n(?=&n)|(?<=Vn&)n", self._numbered_pile)
        self._rewrite(
            "(?<=[Vf&])N|(?<=[Vf&])w(?=[,.&t])|(?<=[^d]f)w(?=[Vcenf])|(?<=^f)w|w(?=&w[,.])",
            self._owner,
        )
        self._rewrite("(?<=[PX])nn(?=[dm,.&]|n,?m?n)", self._oak)
        self._rewrite(",?m?n,{0,2}m?n(?!,?m?n|[efK])|m?D", self._cell)
        self._rewrite("se?n|ns(?!n)|s", self._card)
        self._rewrite("(?<=c)m?n", self._dictated_cell)
        self._rewrite("(?<=c)cd(?!f?w?c)", lambda run: [run[1], run[0]._replace(guessed=True)])
        self._rewrite("[Kc],[cwK](?=,)", self._explained)
        self._rewrite("Kc|cK", self._apart)
        self._rewrite("df?[we]{0,2}(?:ce?|n(?!,?L))|dwe|d", self._side)
        self.terms = [term for term in self.terms if term.kind is not Kind.LETTER]
        # A draw's words may come in any order, and are put into that of "take two from the deck".
        self._rewrite(
            f"{_CLAUSE}(?:[wontge]{{0,4}}c?f?[Kb]c?|[wontge]{{0,4}}c)V[ntgec]{{0,3}}(?=[,.&;*])",
            _verb_first,
        )
        self._rewrite(f"{_CLAUSE}(?:[ntge]{{1,3}}|o[ne]{{1,2}}|e?c(?=VfK))V", _verb_first)
        self._rewrite("(?<![ntecf])(?:f?Kne|fKte|fKn(?=[,.&;]))(?!f?K)", self._count_first)

    def _term(self, at: int, word: Word) -> Term:
        before = self._words[at - 1] if at else word
        after = shape(self._words[at + 1 : at + 2])
        if (number := word.sounds) is not None:
            of_card = before.kind in "sl" and self._in_sight(_cards(before.value, number))
            of_pile = before.kind is Kind.PILE and after in ",.&+yVP"
            of_cell = before.kind in ",nm" and before.text != "," and after != Kind.NUMBER
            counts = bool(after) and after in "fe"
            if (of_card or of_pile or (number <= 2 and counts)) if number else of_cell:
                return Term(Kind.NUMBER, at, at + 1, number, guessed=True)
        return Term(word.kind, at, at + 1, word.value, word.guessed)

    def _in_sight(self, card: Cards) -> bool:
        seats = [self._view.game.seat(n) for n in self._seats] if self._view else []
        shown = [c for s in seats for c in (*s.hand, *s.pile, *(t.card for t in s.arboretum))]
        return any(map(card.fit, shown))

    def _rewrite(self, pattern: str, build: Callable[[list[Term]], list[Term]]) -> None:
        terms, end = [], 0
        for match in re.finditer(pattern, "".join(term.kind for term in self.terms)):
            terms += self.terms[end : match.start()] + build(self.terms[slice(*match.span())])
            end = match.end()
        self.terms = terms + self.terms[end:]

    def _top_of_pile(self, run: list[Term]) -> list[Term]:
        return [] if run[0].value == "above" else run

    def _lettered_card(self, run: list[Term]) -> list[Term]:
        return self._card(run) if run[0].end == run[1].start else run

    def _card(self, run: list[Term]) -> list[Term]:
        species = value_of(run, Kind.SPECIES) or value_of(run, Kind.LETTER)
        card = _cards(species, value_of(run, Kind.NUMBER) or value_of(run, Kind.VALUE))
        if card.value == 2 and run[0].kind + run[-1].kind == "ns" and not self._in_sight(card):
            return [run[0], _merged(run[1:], Kind.CARD, _cards(species, None), guessed=True)]
        return [_merged(run, Kind.CARD, card)]

    def _rather(self, run: list[Term]) -> list[Term]:
        """As in "discard instead the C7". It counts for its whole sentence, so it parts nothing."""
        return [] if run[0].value == "back" else run

    def _owned_deck(self, run: list[Term]) -> list[Term]:
        """Nobody owns the deck, so "Ben's deck" is his pile."""
        if run[0].end != run[1].start:
            return run
        return [_merged(run, Kind.SOURCE, self._owned(run[0].value), guessed=True)]

    def _pile(self, run: list[Term]) -> list[Term]:
        """A number after it may count the cards, as in "from Ben's pile two cards"."""
        word = run[-1:] if run[-1].kind is Kind.CARD_WORD else []
        run = run[: len(run) - len(word)]
        if run[-1].kind is Kind.VALUE:
            if run[-1].value not in self._seats:
                return [*self._source(run[:-1]), run[-1]]
            return [self._source(run)[0]._replace(guessed=True)]
        if run[-1].kind is Kind.NUMBER and not self._is_figure(run[-1]):
            counts = bool(word) and word[0].value == 2
            if counts or run[0].kind in (Kind.OWNER, Kind.NAME):
                return [*self._source(run[:-1]), run[-1]._replace(guessed=not counts), *word]
        return [*self._source(run), *word]

    def _count_first(self, run: list[Term]) -> list[Term]:
        """A figure by itself, as in "from the deck 2", may be a pile or the next item of a list."""
        count = 1 + (run[0].kind is Kind.FROM)
        bare = len(run) == count + 1 and self._is_figure(run[count])
        return run if bare else [*run[count:], *run[:count]]

    def _is_figure(self, term: Term) -> bool:
        return self._words[term.start].text.isdecimal()

    def _source(self, run: list[Term]) -> list[Term]:
        piles, guessed = self._seats, False
        for term in run:
            if term.kind is Kind.DECK:
                piles = frozenset([DECK])
            elif term.kind in (Kind.NUMBER, Kind.VALUE, Kind.ORDINAL):
                named = frozenset([as_number(term.value) or -1])
                piles = named if piles == self._seats else piles & named
            elif term.kind in (Kind.OWNER, Kind.NAME):
                piles &= self._owned(term.value)
                before = shape(self._words[term.start - 1 : term.start])
                guessed = len(run) == 1 and term.kind is Kind.NAME and before not in "Vf"
        return [_merged(run, Kind.SOURCE, piles, guessed)]

    def _owner(self, run: list[Term]) -> list[Term]:
        """As in "from Ben" and "take mine", but not "from my sister"."""
        after = shape(self._words[run[0].end : run[0].end + 2])
        other = run[0].kind is Kind.OWNER and re.match("u|_(?![slv])", after)
        return run if other else self._source(run)

    def _oak(self, run: list[Term]) -> list[Term]:
        """As in "plant 0 5", with a zero for the letter."""
        card = Cards(Species.OAK, as_number(run[1].value))
        return run if run[0].value else [_merged(run, Kind.CARD, card, guessed=True)]

    def _dictated_cell(self, run: list[Term]) -> list[Term]:
        """Dictation writes "one zero" as 10."""
        x, y = divmod(as_number(run[-1].value), 10)
        cell = Cell(-x if run[0].kind is Kind.MINUS else x, y)
        return [_merged(run, Kind.PLACE, Place((cell,)), guessed=True)] if 0 < x < 10 else run

    def _explained(self, run: list[Term]) -> list[Term]:
        """As in "pile 1 (D7)" and "oak 5 (O5)"."""
        first, bracket, last = run
        if self._words[bracket.start].text != "(":
            return run
        if isinstance(first.value, frozenset) and last.kind is not Kind.CARD:
            piles = last.value if isinstance(last.value, frozenset) else self._owned(last.value)
            return [_merged(run, Kind.SOURCE, first.value & piles)]
        if first.kind is last.kind:
            return [_merged(run, Kind.CARD, *card_of(run))]
        return [first, last] if last.kind is not Kind.OWNER else run

    def _apart(self, run: list[Term]) -> list[Term]:
        """No card can be named in the deck, so "D7 deck" is two draws."""
        if value_of(run, Kind.SOURCE) != frozenset([DECK]):
            return run
        return [run[0], Term(Kind.COMMA, run[0].end, run[0].end, guessed=True), run[1]]

    def _owned(self, owner: object) -> frozenset[int]:
        if owner == "theirs":
            return self._seats - {self._own}
        return frozenset([self._own if owner in ("mine", SENDER) else as_number(owner)])

    def _numbered_pile(self, run: list[Term]) -> list[Term]:
        """As in "piles 1 and 2", and "from the two" where that is a noun."""
        if run[0].value not in self._seats:
            return run
        follows_pile = shape(self._words[max(run[0].start - 3, 0) : run[0].start]) == "pn&"
        sure = follows_pile or run[0].kind is Kind.VALUE
        return [_merged(run, Kind.SOURCE, frozenset([run[0].value]), not sure)]

    def _cell(self, run: list[Term]) -> list[Term]:
        options: list[tuple[int, ...]] = []
        signs: tuple[int, ...] = (1,)
        for term in run:
            if term.kind is Kind.MINUS:
                signs = (-1,)
            elif self._words[term.start].text == "-":
                signs = (-1,) if self._words[term.start - 1].text == "," and options else (1, -1)
            elif term.kind is not Kind.COMMA:
                for part in str(term.value).split("."):
                    options.append(tuple({sign * int(part): None for sign in signs}))
                    signs = (1,)
        cells = tuple(Cell(x, y) for x in options[0] for y in options[1])
        comma = run[:1] if run[0].kind is Kind.COMMA else []
        return [*comma, _merged(run[len(comma) :], Kind.PLACE, Place(cells), len(cells) > 1)]

    def _side(self, run: list[Term]) -> list[Term]:
        side, value = str(run[0].value), value_of(run, Kind.NUMBER)
        anchor = value_of(run, Kind.CARD) or (Cards(None, as_number(value)) if value else None)
        if not isinstance(anchor, Cards):
            return [_merged(run, Kind.PLACE, Place(side=side))]
        if self._view:
            seat = self._view.game.seat(self._own)
            planted = any(anchor.fit(tree.card) for tree in seat.arboretum)
            if not planted and any(map(anchor.fit, seat.hand)):
                return [_merged(run[:1], Kind.PLACE, Place(side=side), guessed=True), *run[1:]]
        return [_merged(run, Kind.PLACE, Place(side=side, anchor=anchor))]


def _verb_first(run: list[Term]) -> list[Term]:
    return sorted(run, key=lambda term: term.kind is not Kind.DRAW)


def _merged(run: Sequence[Term], kind: Kind, value: object, guessed: bool = False) -> Term:
    start, end = min(term.start for term in run), max(term.end for term in run)
    return Term(kind, start, end, value, guessed or any(t.guessed for t in run))


def value_of(run: Sequence[Term], kind: Kind) -> object:
    return next((term.value for term in run if term.kind is kind), None)


def as_number(value: object) -> int:
    return value if isinstance(value, int) else 0


def _cards(species: object, value: object) -> Cards:
    return Cards(
        Species(str(species)) if species else None, value if isinstance(value, int) else None
    )


def card_of(run: Sequence[Term]) -> tuple[Cards | None, bool]:
    """And whether it is a guess, as it is from a value alone, or from two names that differ."""
    named = [term.value for term in run if isinstance(term.value, Cards)]
    if named:
        first, last = named[0], named[-1]
        theirs = any(term.kind is Kind.OWNER and term.value != "mine" for term in run)
        return last, theirs or first not in (last, last._replace(value=None))
    number = value_of(run, Kind.NUMBER)
    return (Cards(None, as_number(number)) if number else None), True
