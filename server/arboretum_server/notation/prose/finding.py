"""Parting a reply into the phrases of its move and the remarks around them."""

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from arboretum_server.notation.prose.doubts import Remark
from arboretum_server.notation.prose.phrases import SAME_SOURCE, Phrase, find_phrases
from arboretum_server.notation.prose.sentences import Sentence, clauses
from arboretum_server.notation.prose.signatures import FAREWELL, HELLO, THANKS

OPENER = (
    rf"{HELLO}|{THANKS}|ok|okay|right|alright|well|now|then|also|please|pls|plz|kindly|just|yes"
    r"|yeah|yep|sure|hm+|um+|oh|ah|fine|anyway|actually|sorry|oops|there|all|arboretum|gg|lol|haha"
)
"""Words that may stand before a move or a command, and change nothing."""
INTENT = (
    r"(?:i|we)(?:(?:'ll| will| shall)(?: be)?|'m| am)?|let'?s|let me|will|time to"
    r"|(?:i'm |i am )?(?:going to"
    r"|gonna)|(?:i'd |i would |would )like to|i (?:want|wish|choose|have|need) to|i wanna"
    r"|i(?:'ve| have)? decided to"
)
CLOSER = rf"{THANKS}|{FAREWELL}|please|pls|plz|now|then|too|for me|today|lol|haha|gg|good luck"

_TURN = r"(?:move|turn|go|play|draws?|cards?|one|reply|answer|choice|decision)"
_LEAD = re.compile(
    rf"(?:(?:{OPENER}|{INTENT}|(?:first|second|last)(?:ly)?|1st|2nd|next|finally|after th(?:at|is)"
    r"|after which|(?:back|off|straight) to|please to|do|go (?:with|for)"
    r"|afterwards?|i (?:choose|pick)|(?:reply|replying|answer|answering) with"
    rf"|followed by|plus|this (?:turn|time)|today|here goes|i (?:think|guess|suppose|reckon)|go"
    rf"|(?:for |as |on )?(?:my|the|this) (?:first |second |other |two |next (?=move))?{_TURN}"
    rf"(?: is| are| will be)?(?: to)?|my (?:first|second)(?: is)?|{_TURN}"
    r"|finish by|start by|to (?:start|finish)|as usual"
    r"|(?:nice|good) (?:one|move)) ){0,10}"
)
_TAIL = re.compile(
    rf"(?:(?:{CLOSER}|as well|also|first|second|next|again|this (?:turn|time)|for now|it is"
    r"|as usual|i (?:think|guess|suppose)|after th(?:at|is)|only|blind) ){0,6}"
    rf"(?:(?:to|for|as|which|hoping|fingers|then|{THANKS}|good luck|your (?:turn|move|go)"
    r"|over to you) .*)?"
)
_ADDS = re.compile(
    r"\b(?:and|then|also|plus|second|secondly|2nd|next|another|followed|other|after)\b"
)
_LONGEST_LEAD = 200


class Found(NamedTuple):
    phrases: list[Phrase]
    remarks: list[Remark]
    unsure: list[str]
    """Sentences that word an action, but perhaps not as an order to play it."""


def find_move(sentences: Iterable[Sentence], names: Sequence[str]) -> Found:
    found = Found([], [], [])
    between = ""
    for sentence in sentences:
        text, end = sentence.text, 0
        flags = sentence.boilerplate, sentence.signature
        phrases = list(find_phrases(text, names))
        for at, phrase in enumerate(phrases):
            start = phrases[at - 1].end if at else 0
            stop = phrases[at + 1].start if at + 1 < len(phrases) else len(text)
            last = found.phrases[-1] if found.phrases else None
            lead, tail = text[start : phrase.start], text[phrase.end : stop]
            if phrase.verb == "plant":
                lead = lead.removesuffix("after ")
            gap = f"{between} {text[end : phrase.start]}"
            if phrase.implied and not _may_lack_verb(phrase, last, gap, beside=end > 0):
                continue
            # "Deck & Patio Ltd" and "The deck, as ever, hates me" draw nothing.
            alone = phrase.verb == "draw" and (last is None or not end)
            if phrase.implied and (sentence.boilerplate or (alone and not _is_plain(tail, names))):
                continue
            if not _is_order(lead, tail, names, phrase.implied):
                if not phrase.implied:
                    found.unsure.append(text)
                continue
            if last and last.verb == phrase.verb == "draw" and not _adds_draw(gap, lead):
                found.unsure.append(text)
            found.remarks.append(Remark(text[end : phrase.start], True, bool(last)))
            found.phrases.append(phrase)
            between, end = "", phrase.end
        rest = (
            Remark(text[end:], True, True)
            if end
            else Remark(text, False, bool(found.phrases), *flags)
        )
        found.remarks.append(rest)
        between = f"{between[-_LONGEST_LEAD:]} {rest.text},"
    return found


def _is_order(lead: str, tail: str, names: Sequence[str], implied: bool) -> bool:
    """Its clause holds nothing else that matters. "Ben told me to draw deck" is no order."""
    before, after = clauses(lead)[-1].split(), clauses(tail)[0].split()
    # A player could be called "not", so a name is passed over only after a courtesy.
    if len(before) > 1 and before[1] in names and re.fullmatch(f"{HELLO}|{THANKS}|ok", before[0]):
        del before[1]
    if after and after[-1] in names and not implied:
        del after[-1]
    if not _LEAD.fullmatch("".join(f"{word} " for word in before)):
        return False
    # A word that leads to the next action is judged with that one.
    words = "".join(f"{word} " for word in after)
    return bool(_TAIL.fullmatch(words) or (not implied and words and _LEAD.fullmatch(words)))


def _may_lack_verb(phrase: Phrase, last: Phrase | None, gap: str, beside: bool) -> bool:
    """In "draw D7, pile 1", or with "pile 1" a line lower, the pile may be no second draw."""
    if phrase.verb != "draw":
        return True
    if last is None:
        return bool(phrase.sources) and SAME_SOURCE not in phrase.sources
    if last.verb != "draw":
        return False
    if _ADDS.search(gap[-30:]):
        return True
    listed = beside or last.implied or last.heading
    return listed and "(" not in gap and bool(last.sources) == bool(phrase.sources)


def _adds_draw(gap: str, lead: str) -> bool:
    """After other words, a second draw could be meant to replace the first."""
    if re.search(r"\b(?:sorry|oops|oh|ah|hm+|um+|well)\b", gap):
        return False
    return _is_plain(gap) or bool(_ADDS.search(lead[-30:]))


def _is_plain(words: str, names: Sequence[str] = ()) -> bool:
    parts = (f"{part} " for part in clauses(words) if part and part not in names)
    return all(_LEAD.fullmatch(part) or _TAIL.fullmatch(part) for part in parts)
