"""Finding where a reply speaks of a draw, a plant or a discard. The patterns are as in `terms`."""

import re
from collections.abc import Callable, Iterator, Sequence
from itertools import accumulate
from typing import NamedTuple

from arboretum_server.notation.prose.kinds import Kind
from arboretum_server.notation.prose.terms import (
    DECK,
    LEFT_OUT,
    Cards,
    Place,
    Term,
    as_number,
    card_of,
    find_terms,
    value_of,
)
from arboretum_server.notation.prose.words import Word, shape
from arboretum_server.rules.sight import View

# A verb may follow its card, unless it has another card after it that has no verb of its own.
_LAST_X = "w?X(?![,we]{0,3}[cn](?!e?(?:L|P(?![we]{0,2}[cn]))))"
_LAST_P = "P(?![,we]{0,3}[cn](?!e?X(?![we]{0,2}[cn])))"
_PLANT = re.compile(
    r"P,?[we]{0,2}(?:c|n(?!e?[fK]))e?(?:[,.]{0,2}P?L(?:,?L)?)?"
    rf"|[we]{{0,2}}ce?P?,?L(?:,?L)?(?:{_LAST_P}(?!L))?"
    rf"|P?L,?P?[we]{{0,2}}c(?!L|X(?![we]{{0,2}}[cn]))(?:{_LAST_P}(?!L))?|w?c{_LAST_P}|PL|w?n,?L"
)
_DISCARD = re.compile(
    r"w?X,?[we]{0,2}[cn]e?(?:f?K(?!t)|w?X(?![,we]{0,3}[cn]))?"
    rf"|P?[we]{{0,2}}ce?(?:{_LAST_X}K?|PK|K(?:{_LAST_X})?)|K[PX][we]{{0,2}}c(?!K|,?L)"
)
_DRAW = re.compile(
    r"(?:w?o?V,?)?(?:oe?\*|oe,(?=f?K))?[wontge]{0,5}(?:c[ew]?)?(?:f?[ob]?e?K(?:c(?!,?L)|e)?|f?b)?"
    r"(?:,?t(?![efK])|g(?![efK])|[no](?=[,.&])|,n(?=[.]))?"
)


class Mention(NamedTuple):
    verb: Kind | None
    """None for a card, a place or a number that stands by itself."""
    start: int = 0
    end: int = 0
    card: Cards | None = None
    piles: frozenset[int] | None = None
    """The seats whose pile it could be, or DECK."""
    places: tuple[Place, ...] = ()
    times: int = 1
    position: int = 0
    """Which of the turn's draws it says that it is."""
    shape: str = ""
    guessed: bool = False
    noise: int = 0
    """The number of unknown words in its clause."""
    denied: bool = False
    aside: bool = False
    sentence: int = 0
    version: int = 0
    """The number of corrections before it."""

    @property
    def has_verb(self) -> bool:
        return bool(self.verb and self.verb in self.shape)


_Reader = Callable[[Sequence[Term], View | None], Mention | None]


def find_mentions(words: Sequence[Word], view: View | None) -> list[Mention]:
    terms = find_terms(words, view)
    kinds, found, at = "".join(term.kind for term in terms), [], 0
    readers: Sequence[tuple[re.Pattern[str], _Reader]] = (
        (_PLANT, _plant),
        (_DISCARD, _discard),
        (_DRAW, _draw),
    )
    while at < len(terms):
        matches = ((pattern.match(kinds, at), read) for pattern, read in readers)
        runs = [(terms[at : match.end()], read) for match, read in matches if match and match[0]]
        runs.sort(key=lambda run: -len(run[0]))
        runs.append((terms[at : at + 1], _fragment))
        read = ((run, mention) for run, read in runs if (mention := read(run, view)))
        run, mention = next(read, (terms[at : at + 1], None))
        if mention:
            guessed = mention.guessed or any(term.guessed for term in run)
            start, end = min(term.start for term in run), max(term.end for term in run)
            matched = kinds[at : at + len(run)]
            found.append(mention._replace(start=start, end=end, shape=matched, guessed=guessed))
        at += len(run)
    return list(_in_context(found, words))


def positions(mention: Mention, words: Sequence[Word]) -> Iterator[int]:
    """Of the words that it is made of. Those that it reads past are left to be judged."""
    for at in range(mention.start, mention.end):
        if words[at].kind not in LEFT_OUT + Kind.CORRECTION:
            yield at


def _depth(card: Cards | None, view: View | None) -> int | None:
    """0 if it is the top of a pile, and 1 if it lies just under that."""
    piles = [seat.pile[::-1][:2] for seat in view.game.seats] if view and card else []
    depths = (n for pile in piles for n, each in enumerate(pile) if card and card.fit(each))
    return min(depths, default=None)


def _plant(run: Sequence[Term], view: View | None) -> Mention | None:
    card, guessed = card_of(run)
    places = tuple(term.value for term in run if isinstance(term.value, Place))
    if len(places) > 1 and run[-1].guessed and not (places[-1].cells or places[-1].anchor):
        places = places[:-1]
    has_verb = any(term.kind is Kind.PLANT for term in run)
    if not has_verb and places[0] == Place(side="below") and _depth(card, view) == 1:
        return Mention(Kind.DRAW, card=card, guessed=True)
    # As in "Plant M6. Right, now the discard".
    guessed |= any(t.kind is Kind.STOP for t in run) and not (places[0].cells or places[0].anchor)
    backwards = not has_verb and run[0].kind is Kind.PLACE
    if backwards and not (places[0].cells or places[0].anchor):
        return None
    return Mention(Kind.PLANT, card=card, places=places, guessed=guessed or backwards)


def _discard(run: Sequence[Term], view: View | None) -> Mention | None:
    card, guessed = card_of(run)
    piles = value_of(run, Kind.SOURCE)
    if isinstance(piles, frozenset):
        own = view.seat in piles if view else DECK not in piles
        if not any(term.kind is Kind.DISCARD for term in run):
            held = (
                view and view.seat and card and any(map(card.fit, view.game.seat(view.seat).hand))
            )
            if not own or not (held or run[0].kind is Kind.PLANT):
                return None
        if run[0].kind is Kind.SOURCE and not own:
            return None
        guessed |= not own
    return Mention(Kind.DISCARD, card=card, guessed=guessed)


def _draw(run: Sequence[Term], view: View | None) -> Mention | None:
    kinds = "".join(term.kind for term in run)
    cards = {term.value for term in run if isinstance(term.value, Cards)}
    card = next(iter(cards), None)
    numbers = [as_number(term.value) for term in run if term.kind is Kind.NUMBER]
    if not card and max(numbers, default=0) > 2 and _depth(Cards(None, max(numbers)), view) == 0:
        card = Cards(None, max(numbers))
    if not re.search("[VKbg]", kinds) and _depth(card, view) is None:
        return Mention(Kind.DRAW, times=2, guessed=True) if re.fullmatch("[nt]e", kinds) else None
    sources = [term.value for term in run if isinstance(term.value, frozenset)]
    piles = frozenset.intersection(*sources) if sources else None
    if kinds == Kind.SOURCE and len(piles or ()) > 1:
        return None  # "The piles" are only spoken of.
    plural = any(term.kind is Kind.CARD_WORD and term.value == 2 for term in run)
    counted = Kind.TWICE in kinds or 2 in numbers
    guessed = (
        len(cards) > 1
        or len(numbers) > 1
        or max(numbers, default=1) not in (1, 2)
        or (plural and not counted and Kind.EACH_PILE not in kinds)
        or bool(re.search("K.*n|[nt]w?c|n.*t", kinds))
        or not (sources or card or Kind.EACH_PILE in kinds)
    )
    if card and not sources and view:
        owners = [term.value for term in run if term.kind is Kind.OWNER]
        own = any(map(card.fit, view.game.seat(view.seat or 1).pile))
        guessed |= any((owner == "mine") != own for owner in owners)
    return Mention(
        Kind.DRAW,
        card=card,
        piles=piles,
        times=2 if counted or (plural and not numbers) else 1,
        position=as_number(value_of(run, Kind.ORDINAL)),
        guessed=guessed,
    )


def _fragment(run: Sequence[Term], _: View | None) -> Mention | None:
    """What may still correct or complete a move, though it is no action."""
    term = run[0]
    if isinstance(term.value, Place):
        return Mention(None, places=(term.value,), guessed=True)
    if term.kind in (Kind.CARD, Kind.NUMBER, Kind.SWAP, Kind.OPPOSITE):
        return Mention(None, card=card_of(run)[0], guessed=True)
    return None


def _in_context(mentions: Sequence[Mention], words: Sequence[Word]) -> Iterator[Mention]:
    """Adds what the words around each say of it."""
    kinds = shape(words)
    sentences = list(accumulate(kind in ".;?" for kind in kinds))
    reaching_back = {sentences[at] for at, word in enumerate(words) if word.value == "back"}
    # As in "C7*" and "below, rather".
    reaching_back |= {
        sentences[end.start(1)] for end in re.finditer(r"[.][^.]{1,3}([*])[.]", kinds)
    }
    forward = [word.kind is Kind.CORRECTION and word.value != "back" for word in words]
    versions = list(accumulate(forward))
    for mention in mentions:
        before, after = kinds[max(mention.start - 60, 0) : mention.start], kinds[mention.end :][:30]
        sentence = sentences[mention.start]
        lead, tail = re.split("[,.;?&*]", before)[-1], re.split("[,.;?&*VPX]", after)[0]
        # "I love the deck" and "thanks for the D7" are made of harmless words, and are no moves.
        praised = not mention.has_verb and bool(re.search("y[_w]", lead + kinds[mention.start]))
        unasked = mention.verb is Kind.DRAW and not re.search("[VKb]", mention.shape)
        unasked = unasked and not re.search("[Vir][^.]*$", before)
        # As in "the D7 I don't want".
        refused = not mention.has_verb and re.match("[_+i]*![_+V]*[,.;&]", after)
        yield mention._replace(
            guessed=mention.guessed or praised or unasked,
            noise=(lead + kinds[mention.start : mention.end] + tail).count(Kind.UNKNOWN),
            denied=bool(refused or re.search("![_+iVw]*u?[_iVw]*$", lead)),
            aside=Kind.ASIDE in re.split(r"[.;?*]", before)[-1] or tail.strip("_").startswith(">"),
            sentence=sentence,
            version=versions[mention.end - 1] + sum(each <= sentence for each in reaching_back),
        )
