"""The everyday ways to word a draw, a plant and a discard. All of them expect lower case."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from arboretum_server.notation.cards import SPECIES, SPECIES_WORDS, read_species

THEIR_PILE = "their pile"
SAME_SOURCE = "the same"

_NUMBERS = ("one", "two", "three", "four", "five", "six", "seven", "eight")
_ORDINALS = ("first", "second", "third", "fourth")
_VALUE = rf"(?:[0-9]{{1,3}}|{'|'.join(_NUMBERS)})"

SPECIES_NAME = "(?:blue spruce|cherry blossom|royal poinciana|tulip poplar|{})".format(
    "|".join(word for word in SPECIES_WORDS if len(word) > 1)
)
NAMED_CARD = (
    rf"(?:{SPECIES}[1-8]|{SPECIES_NAME}[ -]{_VALUE}|[1-8] {SPECIES_NAME}"
    rf"|{_VALUE} of {SPECIES_NAME}s?)\b"
)
"""Narrow enough to look for in chat, where "3d" and "I'm 5" are no cards."""

_CARD = rf"(?:{SPECIES}[ -]?{_VALUE}|{_VALUE} ?(?:of )?{SPECIES}s?|0[1-8])\b"
_THE = r"(?:(?:the|my|that|a|an) )?(?:new )?(?:card )?"
_TREE = rf"{_THE}(?P<card>{_CARD}|{SPECIES_NAME}\b)(?: card| tree)?(?: \((?P<alias>{_CARD})\))?"
_AFTER_VERB = r"(?: ?[:=>-] ?| |(?=[a-z][1-8]\b))"

_DRAW = (
    r"draw(?:ing|s)?(?: for me| me)?|tak(?:e|ing)(?: back)?"
    r"|pick(?:ing)?(?: up)?|grab(?:bing)?|pull(?:ing)?"
    r"|(?<='ll )(?:have|go (?:for|with))|give me|gimme|i'd like|(?<=i )want"
)
_PLANT = (
    r"plant(?:ing)?|play(?:ing)?|plac(?:e|ing)|(?:put(?:ting)?|lay(?:ing)?)(?: down)?|add|stick"
)
_DISCARD = (
    r"discard(?:ing)?|(?:throw|toss|chuck)(?:ing)?(?: away| out)?|drop(?:ping)?|dump(?:ing)?"
    r"|ditch(?:ing)?|bin|lose|get(?:ting)? rid of|let go of"
)

_COORDINATE = r"[-+]? ?[0-9]{1,4}"
_CELL = (
    rf"\(? ?(?:x ?[=:]? ?)?(?P<x>{_COORDINATE})(?: ?[,/] ?| )(?:y ?[=:]? ?)?(?P<y>{_COORDINATE})"
    r"\b(?: ?\))?"
)
_SIDES = {
    **dict.fromkeys(("left", "west"), "left"),
    **dict.fromkeys(("right", "east"), "right"),
    **dict.fromkeys(("above", "over", "north", "on top"), "above"),
    **dict.fromkeys(("below", "underneath", "under", "beneath", "south"), "below"),
    **dict.fromkeys(("beside", "next to"), "beside"),
}
_PLACE = (
    rf"(?:(?:at|on|in|to|into) ?|[@>:] ?)?(?:(?:the )?(?:position|cell|square|spot|space) )?{_CELL}"
    r"|(?:(?:in|on|at) the (?:free |empty )?(?:cell|square|spot|space) )?"
    r"(?:(?:just|directly|immediately|right(?= above| below| under| next)) )?"
    rf"(?:(?:to|on|at) (?:the |its )?)?(?P<side>{'|'.join(_SIDES)})(?:[ -]hand)?(?: side)?\b"
    rf"(?: (?:of |from |to )?{_THE}(?P<anchor>{_CARD}|{SPECIES_NAME}\b)(?: tree| card)?"
    r"| (?:of )?my (?:only |first )?tree\b)?"
)
_PLACES = re.compile(_PLACE)
_ANY_PLACE = re.sub(r"\?P<\w+>", "?:", _PLACE)
_PLANTING = re.compile(
    rf"(?:(?P<verb>{_PLANT}){_AFTER_VERB})?{_TREE}"
    r"(?: down| goes| (?:will|shall|is to|is going to|to) (?:go|be planted)| i plant)?"
    rf"(?P<places>(?:,? ?(?:{_ANY_PLACE})|,? \((?:{_ANY_PLACE})\)){{0,2}})"
)
_DISCARDING = re.compile(
    rf"(?P<verb>(?:for |as )?(?:my|the) discard(?:,? i(?:'ll)? (?:choose|pick))?|{_DISCARD})"
    rf"(?: is| will be)?{_AFTER_VERB}{_TREE}(?: away| out)?"
    r"(?: (?:on|onto|to|into) my (?:own )?(?:discard )?pile)?"
)
_GIVING_UP = re.compile(
    rf"(?:(?:put|putting) )?{_TREE} (?P<verb>(?:goes |can go )?(?:on|onto|to|in|into) (?:my |the )?"
    r"(?:discards?(?: pile)?|pile|bin)|(?:is|as) (?:my|the) discard|discarded|i discard|can go)\b"
)
_AGAIN = re.compile(
    r"(?:(?:draw|do)(?: it| that)? |(?<=and )|(?<=then ))(?:(?:the )?same(?: again)?|again)\b"
    r"|same again\b"
)
_PILE = r"(?:discard pile|discards|(?:(?<=my )|(?<=own )|(?<=s )|(?<=r ))discard|pile|stack)"
_SEAT = r"(?:[0-9]{1,4}|one|two|three|four)\b"


class Place(NamedTuple):
    cell: str = ""
    side: str = ""
    anchor: str = ""
    """A card or a species. Empty if the side is of no tree in particular."""


class Phrase(NamedTuple):
    """Some words that name an action. Its parts are spelled as the strict grammar wants them."""

    start: int
    end: int
    verb: str
    implied: bool = False
    """The words have no verb, as in "and pile 2"."""
    card: str = ""
    sources: tuple[str, ...] = ()
    """Each way in which a draw names its source, as in "Ben's pile 1". They must agree."""
    times: int = 1
    total: int = 0
    """The number of draws that it announces, as in "draw two: ..."."""
    heading: bool = False
    """Its verb heads a list, as in "Draw: ..."."""
    places: tuple[Place, ...] = ()


def find_phrases(sentence: str, names: Sequence[str]) -> Iterator[Phrase]:
    """From left to right, taking the longest wording at each word."""
    drawing, end = _drawing(tuple(names)), 0
    for word in re.finditer(r"(?<![\w'])\w", sentence):
        if word.start() < end:
            continue
        readers = (
            (drawing, _draw),
            (_AGAIN, _draw_again),
            (_PLANTING, _plant),
            (_DISCARDING, _discard),
            (_GIVING_UP, _discard),
        )
        matches = ((pattern.match(sentence, word.start()), read) for pattern, read in readers)
        if phrases := [phrase for match, read in matches if match and (phrase := read(match))]:
            longest = max(phrases, key=lambda phrase: phrase.end)
            end = longest.end
            yield longest


def spell_card(text: str) -> str:
    """Turns "five of oaks" into "5 oak", and "05" into "o5"."""
    words = re.sub(r"^0(?=[1-8]$)", "o", text).replace("-", " ").removesuffix("s").split()
    return " ".join(_digits(word) for word in words if word != "of")


def _digits(word: str) -> str:
    words = _NUMBERS if word in _NUMBERS else _ORDINALS
    return str(words.index(word) + 1) if word in words else word


@lru_cache(maxsize=256)
def _drawing(names: tuple[str, ...]) -> re.Pattern[str]:
    name = "|".join(map(re.escape, sorted(filter(None, names), key=len, reverse=True))) or "(?!)"
    owner = rf"(?:{name})'?s?|my own|my|your|his|her|their|(?:my |the )?opponent'?s"
    source = (
        rf"(?P<deck>(?:the )?(?:deck|stock)|(?<=from )draw pile|the (?:draw|face.down) (?:pile|deck"
        rf"|stack)(?! ?{_SEAT}))"
        rf"|(?:(?:the|(?P<holder>{owner})) )?(?:{_PILE}|seat|p(?=[1-4]))[ -]?(?:number ?)?"
        rf"(?P<number>{_SEAT})"
        rf"|(?:the )?(?P<ordinal>{'|'.join(_ORDINALS)}) {_PILE}"
        rf"|(?P<owner>{owner}) {_PILE}|(?:the )?pile (?:of )?(?P<of>{name})"
        rf"|(?:(?<=from )|(?<=draw )|(?<=off ))(?P<player>{name}|mine|yours|my own)(?:'s)?"
        rf"|(?P<possessor>(?:{name})'s|mine)(?! \w)|(?<=from )the (?P<any>{_PILE})"
    )
    count = (
        r"(?:(?P<two>twice|two times|(?:the |my )?(?:top )?(?:two|2|both)(?: more)?|2 ?x)|once|1"
    )
    count += r"|(?:the )?one(?: more)?|another|again|an?|(?:the|my) (?:top|first|second|other|next)"
    count += r"|top|the(?= card))(?: new| fresh| blind)?(?:(?: of (?:the|my))? cards?| one)?"
    card = rf"(?:(?P<giver>{owner}) |the |that )?(?:top card,? )?"
    card += rf"(?P<card>(?!0[1-4]){_CARD}|{SPECIES_NAME}\b)"
    discarded = rf" (?:that )?(?P<discarder>{name}|i|you)(?: just)? (?:discarded|threw away)"
    return re.compile(
        rf"(?:(?P<verb>two draws|{_DRAW})"
        rf"(?: [12](?=:)| (?P<total>two|2|both|twice)(?: cards)?(?= ?[:,(-])"
        rf"| (?:is|will be))?(?: ?[:=>(-] ?|(?(total), |(?!))| ))?"
        rf"(?:(?:{count}|{card}(?: back|{discarded})?)(?: | ?\(|(?(card)\b|(?!))))?"
        rf"(?:(?:(?:from|off(?: of)?|of|on|in) )?(?:(?:the )?top (?:card )?of )?(?:{source})\b"
        rf"(?: card)?(?: ?\((?:(?:the )?(?P<top>{_CARD})|(?P<label>{owner}|mine)(?: pile)?"
        rf"|pile (?P<also>[1-4]))\)| for the (?P<wanted>{_CARD}))?"
        r"(?P<twice>,? ?\(?(?:twice|two times|2 times|both times|[x*] ?2|2 ?x|for both(?: draws"
        r"| cards)?)\b\)?)?(?: again\b)?|(?(card)|(?!)))"
    )


def _draw(match: re.Match[str]) -> Phrase:
    owners = ("owner", "of", "player", "possessor", "holder", "label", "giver", "discarder")
    sources = [_owners_pile(match[group]) for group in owners if match[group]]
    sources += [f"pile {_digits(match[g])}" for g in ("number", "ordinal", "also") if match[g]]
    sources += ["deck"] * bool(match["deck"]) + ["pile"] * bool(match["any"])
    card = match["card"] or match["top"] or match["wanted"] or ""
    return Phrase(
        match.start(),
        match.start() + len(match[0].rstrip()),
        "draw",
        implied=not match["verb"],
        card=spell_card(card),
        sources=tuple(sources),
        times=2 if match["two"] or match["twice"] else 1,
        total=2 if match["total"] else 0,
        heading=":" in match[0],
    )


def _owners_pile(owner: str) -> str:
    if owner in ("i", "my", "my own", "mine"):
        return "my pile"
    if re.fullmatch("you|yours?|his|her|their|(?:my |the )?opponent'?s", owner):
        return THEIR_PILE
    return owner


def _draw_again(match: re.Match[str]) -> Phrase:
    return Phrase(*match.span(), "draw", implied=True, sources=(SAME_SOURCE,))


def _plant(match: re.Match[str]) -> Phrase | None:
    places = tuple(
        Place(side=_SIDES[found["side"]], anchor=spell_card(found["anchor"] or ""))
        if found["side"]
        else Place(cell=f"{found['x']},{found['y']}")
        for found in _PLACES.finditer(match["places"])
    )
    if not match["verb"] and not any(place.cell or place.anchor for place in places):
        return None
    return Phrase(*match.span(), "plant", not match["verb"], _tree(match), places=places)


def _discard(match: re.Match[str]) -> Phrase:
    return Phrase(*match.span(), "discard", card=_tree(match))


def _tree(match: re.Match[str]) -> str:
    """As in "oak 5 (O5)". If the two differ, the result is no card and is refused."""
    card, alias = spell_card(match["card"]), spell_card(match["alias"] or "")
    if not alias:
        return card
    same_species = read_species(re.sub("[0-9]", "", card)) == read_species(
        re.sub("[0-9]", "", alias)
    )
    same_value = re.sub("[^0-9]", "", card) in ("", re.sub("[^0-9]", "", alias))
    return alias if same_species and same_value else f"{card}/{alias}"
