"""Whether the words around a move or a command could change it."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from arboretum_server.notation.prose.phrases import NAMED_CARD, SPECIES_NAME
from arboretum_server.notation.prose.sentences import clauses

_OPENERS = r"(?:(?:oh|ah|um+|hm+|er+|ok|okay|no|well|please|just|sorry|maybe|or|better) ){0,4}"
_THAT = r"(?:that|this|it|those|these|them|the above|(?:my|the) (?:move|draws?|last|previous))"

_SECOND_THOUGHT = re.compile(
    rf"{_OPENERS}(?:(?:actually(?! \w+ing| quite| very)"
    r"|wait(?! till you| until you)|or \w+"
    r"|oo+ps|whoops|correction|edit|undo|hang on|hold on|hold off"
    rf"|on reflection|rather|alternatively|(?:ignore|disregard|cancel|scratch|scrap|strike|forget"
    rf"|leave|scrub|bin|revert|replace"
    rf"|hold|change|make|reverse|flip|skip|delete) {_THAT}|swap|switch|i mean|i'd rather"
    r"|warte|doch|attends|plutôt|espera|mejor)\b"
    r"|(?:no+|nope|nah|nein|non|not|never|or|cancel|ignore|disregard|stop|wrong|maybe|perhaps|jk"
    r"|not (?:really|yet|that|this|now|sure|quite|that one)|don't|i won't|kidding|joking|as if"
    r"|possibly|probably|i think not)\??$)"
)
_RETRACTION = re.compile(
    r"\b(?:instead(?! of [a-z]{4,}$)|meant(?! to (?:reply|write|answer|ask|tell|thank))"
    r"|(?:first|second|last) (?:one|draw|card)|(?:real|proper|actual|final) move (?!is)"
    r"|(?:is|was) wrong|is what i|not (?:until|till|before)|(?:didn't|did not) go through"
    r"|second thoughts?|chang(?:ed?|ing) (?:of )?(?:my mind|plans?|heart)|nvm"
    r"|never ?mind|(?:just|only|i'm|was) (?:kidding|joking)|a joke|take (?:that|it|this) back"
    r"|other way (?:a?round|about)|vice versa|a typo|my mistake|by (?:mistake|accident)"
    r"|(?:that's|that is|that was|this is) (?:wrong|not right|a mistake)|no,? wait|reconsider"
    r"|(?:the )?wrong (?:one|card|pile|place|side|move|game|way|spot|order)|should (?:be|read) the"
    rf"|(?:ignore|disregard|cancel|scratch|undo|retract|withdraw) {_THAT}"
    r"|the other (?:one|card|pile|side|end)|(?:reverse|opposite) (?:order|side))\b"
)
_UNDOING = re.compile(
    r"\b(?:abort|belay|halt|freeze|pause|scrap|scrub|scratch|strike|skip|omit|nix|veto|void|cancel"
    r"|ignore|disregard|pretend|undo|unsend|retract|withdraw|rewind|redo|stand by|on hold|on ice"
    r"|(?<!n't )(?<!never )forget|hold (?:your|fire|up|it|that|this|everything)"
    r"|hang (?:about|fire)|(?:take|taking) (?:\w+ ){1,2}back|re-?think\w*|doubts?(?<!no doubt)"
    r"|(?:not|n't) (?:so |quite |too |totally )?(?:sure|certain)(?! (?:how|when|where|why|who))"
    r"|unsure|draft|provisional\w*|tentative\w*|(?:'ll|will|to|can't) decide"
    r"|too (?:soon|early|fast)|accident\w*|after all|better not|get back to you"
    r"|(?:second|another|closer) (?:look|glance|think)|(?:other|different) game"
    r"|(?:new|next|another|second) (?:e-?mail|mail|message)"
    r"|(?:first|second|last|other) (?:half|part|bit|line)|without the|whether|what (?:would|if))\b"
)
"""Single words of stopping or doubting. After a move, any of them costs a question to the player.

Nobody can list every way to take a move back, and asking is cheaper than playing a wrong one.
"""
_REFUSING = re.compile(
    r"(?:\bnot|n't)(?:$| (?!need|win|believe|know|help|mind|see|stand|beat|expect|get)"
    r"(?:\w+ ){1,2}(?:that|this|it)(?: yet| now| please)?$)"
)
"""A denial that ends on the move: "let's not", "don't act on this"."""
_DENIAL = re.compile(
    r"(?:n't|\bnot|\bnever) (?:\w+ ){0,2}?"
    rf"(?:(?:do|doing|play|playing|send|submit|make|count|mean|process|use|enter) {_THAT}"
    r"|(?:play|do|submit|send|move) (?:anything|yet|until)|(?:play|process|submit|send)$"
    r"|final|decided|made up my mind"
    r"|(?:my|a) (?:real |actual |final )?move)\b"
    r"|\b(?:still (?:thinking|deciding)|thinking (?:out loud|aloud|it over)|let me think"
    r"|let me (?:ponder|mull|check|sleep on)|before (?:i )?(?:commit|confirm|decid)\w*|check first"
    r"|(?:anything|everything|nothing|all) (?:but|except)\W*$"
    r"|need to think|just practi[sc]ing|was going to say|^i tried$|which is (?:better|best)"
    r"|hypothetical|undecided|(?:just|only) an? (?:idea|example|draft|thought|question|test)"
    r"|until i (?:confirm|say)|i'll confirm|i (?:might|may) change"
    r"|(?:that|this|which)(?:'s| is| was) (?:for next|what i (?:would|was|did))"
    r"|(?:that|this|which) was (?:my )?last)"
)

_IF = re.compile(
    r"(?<!sorry )(?<!apologies )(?<!see )(?<!know )(?<!wonder )(?<!even )"
    r"\b(?:if(?! you (?:please|don't mind|would))|unless|provided|providing|assuming|supposing"
    r"|(?:as|so) long as|in case|on condition|otherwise|or else|failing that|depending"
    r"|in the event|subject to|so far as|^(?:should|were|had) (?!i |be |have |a |an )(?=.*,))\b"
)
_MAIN_CLAUSE = re.compile(r".,|. (?:i'll|i will|i'm|i'd|let me|let's|we|you're|you'll|please)\b")
_ABOUT_THE_MOVE = re.compile(
    r"\b(?:legal|illegal|allowed|permitted|possible|valid|available|empty|still there|taken"
    r"|(?:this|that|the|good|right|best|bad) move|(?:do|play) (?:that|this|it)|if (?:not|i can)"
    r"|(?:that|this|it)(?:'s| is|n't)? (?:ok|okay|right|correct|fine|wise|alright|works?|counts?)"
    r"|(?:doesn't|won't) work|good idea)\b"
)
_ASKS = re.compile(r"(?:is|isn't|am|are|can|can't|could|may|should|shall|would|does|what) ")
_ASKS_LEAVE = re.compile(
    rf"{_OPENERS}(?:(?:ok|okay|right|yes|alright|thoughts|good|agreed|i think|i guess)?\?"
    r"|what do you (?:think|reckon)\??$|(?:is|isn't|was|does|would|will) (?:that|this) "
    r"|(?:what )?(?:should|shall|can|could|may|do) i"
    r"(?: (?:do|play|take|draw|plant|discard|change|undo|really|even|still)\b|\?))"
)
_PLACES = re.compile(r"\b(?:above|below|left or|or left|right or|the left|the right)\b")
_NOT_NOW = re.compile(
    r"(?:for |on )?(?:my |the )?(?:(?:next|last|previous) (?:turn|time|round)|tomorrow|later"
    r"|normally|usually|ideally|maybe|perhaps|either|example|e g)$"
    r"|(?:or|except|only (?:when|from|after|on|once)|(?:only )?(?:starting|beginning)"
    r"|until|as soon as|(?:when|once|after) (?!i see|i've seen|i know|that"
    r"|a |much|all |again))\b"
)
_REPORTS = re.compile(
    r"\b(?:said|says|wrote|sent|typed|told|tells|example|suggest\w*|advi[sc]\w*|would(?! like)"
    r"|could|might|was going|(?:move|turn|plan) was|last (?:turn|time|move)|next (?:turn|time)"
    r"|options?|ideas?|considering|thinking (?:of|about)|tempted|avoid|not|never|\w+n't)\b"
    r"[^,:]{0,60}: ?$"
)

_PILE = (
    r"(?:pile|stack|seat|stapel|pila|mazo) ?(?:number )?(?:[0-9]+|one|two|three|four)"
    r"|(?:my|your|his|her|their|own|other|that|first|second|discard|\w+'s) pile(?! of)"
)
_PILES = re.compile(rf"\b(?:{_PILE})\b")
_THINGS = re.compile(
    rf"(?<![\w'])(?:{NAMED_CARD}|(?:{_PILE}|deck)\b|-?[0-9], ?-?[0-9]\b"
    rf"|(?:(?:left|right) of|above|below|under|next to) (?:the |my )?{SPECIES_NAME}\b"
    r"|(?:put|plant|place|move(?= it)|goes|go) (?:it |that )?(?:on |to )?(?:the )?"
    r"(?:left|right|above|below|under|elsewhere|somewhere))"
)
_HINT = (
    rf"{SPECIES_NAME}|0?[1-8]|deck|pile|left|above|below|(?:the|not) right|right (?:side|of)|twice"
    r"|both|another|mine|yours"
)
_HINTS = re.compile(
    rf"(?<![\w':.,/-])(?:{_HINT})\b"
    r"(?![:.,/-][0-9]| (?:am|pm|of)\b|(?<=[0-9]) (?!is|was|cards)[a-z]+s\b)"
)
"""A number is none if it is a time of day, or counts something: "sorry, 2 days late"."""
_OWNER = re.compile(r"\bfrom ([\w-]+)|(?<![\w-])([\w-]+)'s(?! (?!please|one)\w)")
_PREFERS = re.compile(r"\b(?:better|prefer|rather|should|keep|use|make|change|ps|sorry|want)\b")
_NOT_THIS = re.compile(rf"\bnot (?:the |my |from |on the )?(?:{_HINT})\b")
_FRAGMENT = re.compile(
    rf"(?:\W*+(?:{_HINT}|{NAMED_CARD}|right|two|other|one|more|again|same|side|card|the|my|a|an|and"
    r"|then|ps|please|from|to|on|at|of|it|also|too|no|not|sorry|second|first|top|for)\b){1,12}\W*"
)
_SUBSTANCE = re.compile(rf"\b(?:{_HINT}|{NAMED_CARD}|right|two|other|more|again|same|card)\b")
_ORDER = re.compile(
    r"(?:(?:then|ps|also|please|i|i'll|i will|now) ){0,3}(?:draw|plant|discard)\b"
    r"(?!.*\b(?:once|after|afterwards|when|later|next|follow|come|see|seen)\b)"
)
_MISSPELT = {"".join(sorted(word)): word for word in ("draw", "plant", "discard", "deck", "pile")}


class Remark(NamedTuple):
    """Words that are no part of the move or the command."""

    text: str
    beside: bool
    """In the same sentence as it."""
    after: bool
    """After its beginning."""
    boilerplate: bool = False
    signature: bool = False


def hesitation(remark: Remark) -> str | None:
    """What the remark seems to be, if it takes back or hedges whatever was asked."""
    text, parts = remark.text, list(filter(None, clauses(remark.text)))
    if remark.boilerplate:
        # A legal notice is full of conditions and denials, but it is never this short.
        brief = remark.after and len(text.split()) <= 4
        return "a correction" if brief and any(map(_SECOND_THOUGHT.match, parts)) else None
    if remark.after and (_RETRACTION.search(text) or any(map(_SECOND_THOUGHT.match, parts))):
        return "a correction"
    if remark.after and (_UNDOING.search(text) or any(map(_REFUSING.search, parts))):
        return "a second thought"
    if _DENIAL.search(text) or (remark.beside and _REPORTS.search(text)):
        return "something that you don't mean to do yet"
    if _is_condition(remark) or (remark.beside and any(map(_NOT_NOW.match, parts))):
        return "a condition"
    asked = [part for part in parts if part.endswith("?") or _ASKS.match(part)]
    near = remark.after or remark.beside
    if near and asked and _PLACES.search(text):
        return "a question about it"
    if any(_ABOUT_THE_MOVE.search(part) or (near and _ASKS_LEAVE.match(part)) for part in asked):
        return "a question about it"
    return None


def things_named(remark: Remark) -> list[str]:
    """The cards, piles and places in it. A signature's "London W1" or "5 Oak Street" is none."""
    return (_PILES if remark.boilerplate else _THINGS).findall(remark.text)


def hints_at_more(remark: Remark, names: Sequence[str]) -> bool:
    """It could be a further action or another choice, though it names none in full."""
    text = remark.text
    if (remark.after or remark.beside) and _is_fragment(text, remark.beside, remark.after):
        return True
    if _has_misspelling(remark):
        return True
    if remark.boilerplate:
        return False
    if not remark.signature and any(map(_ORDER.match, clauses(text))):
        return True
    owners = ("".join(found) for found in _OWNER.findall(text))
    if remark.after and any(owner in names for owner in owners) and len(text.split()) <= 6:
        return True
    prefers = _PREFERS.search(text) and _HINTS.search(text)
    return remark.after and bool(prefers or _NOT_THIS.search(text))


def _is_condition(remark: Remark) -> bool:
    found = _IF.search(remark.text)
    if not found or remark.beside:
        return bool(found)
    opens = re.fullmatch(r"(?:\W|ps|but|and|only|that's|that is)*+", remark.text[: found.start()])
    dangles = opens and not _MAIN_CLAUSE.search(remark.text, found.end())
    about = _ABOUT_THE_MOVE.search(remark.text) or re.search("draw|plant|discard", remark.text)
    return bool(about or (dangles and not remark.signature))


def _is_fragment(text: str, beside: bool, after: bool) -> bool:
    """Such as "the other one". Before the move, "right" and "my two" only introduce it."""
    parts = clauses(text) if beside else [text]
    substance = _SUBSTANCE if after else re.compile(rf"{SPECIES_NAME}|\b[1-8]\b")
    return any(_FRAGMENT.fullmatch(part) and substance.search(part) for part in parts)


def _has_misspelling(remark: Remark) -> bool:
    """Such as "drwa deck". Passing over it would play only a part of what was meant."""
    words = re.findall(r"\w+", remark.text)
    if (
        remark.beside
        and remark.after
        and re.match(r"\W*+(?:and |then )*+\w+ [1-4]\W*$", remark.text)
    ):
        return True
    swapped = any(_MISSPELT.get("".join(sorted(word)), word) != word for word in words)
    if remark.boilerplate and len(words) > 2:
        return False
    return swapped and (remark.beside or bool(_SUBSTANCE.search(remark.text)))
