"""Cutting a reply into sentences and clauses, in one spelling whatever the keyboard."""

import re
import unicodedata
from collections.abc import Iterable
from typing import NamedTuple

from arboretum_server.notation.prose.signatures import PLACE_LABEL, Line
from arboretum_server.notation.text import fold_case

_SIGNS = {
    **dict.fromkeys("\u3001\u060c\u201a", ","),
    **dict.fromkeys("\u3002\u06d4\u0964", ". "),
    **dict.fromkeys("\u2018\u02bc`", "'"),
    **dict.fromkeys('"_\u201c\u201d\u201e\u00ab\u00bb\u2039\u203a\u300c\u300d', " "),
    **dict.fromkeys("\u274c\u2717\u2718\U0001f6ab", ", no, "),
    **dict.fromkeys("\u061f\u2753\u2754", "?"),
    "\u061b": ";",
    "\u00d7": "x",
    "\u2192": " > ",
    "&": " and ",
    "[": "(",
    "]": ")",
}
_TRANSLATION = str.maketrans(_SIGNS)
_CYRILLIC = str.maketrans("\u0432\u0441\u043d\u043c\u043e\u0442\u03bf\u03bc", "bchmotom")
_RESPELLINGS = [
    (re.compile(pattern), replacement)
    for pattern, replacement in (
        (r"~~[^~]*~~|~[^~\s][^~]*~|(?:[^\u0335\u0336][\u0335\u0336])+", " "),  # Struck out.
        (r"(?:https?://|www\.)\S+|(?<![\w.+-])[\w.+-]+@[^\W\d]\S*\.\w+", ", "),
        (r"<3|[:;]-?[()dp](?![\w-])", ", "),
        (r"[-=]>", " > "),
        (rf"(?<=[1-8]),? {PLACE_LABEL}(?=\(?-?[0-9]|to the|left|right|above|below)", " "),
        (r"\+(?![0-9])", " and "),
        (r"(?<![a-z0-9])'|'(?![a-z])", " "),
        (r"\b(?:p\. ?){1,3}s\b\.?|\bpp?s\b", "ps,"),
        (r"\b(?:no|nr)\. ?(?=[0-9])|#(?= ?[0-9])", " number "),
        (r"\b(ca|do|wo|did|does|is|was|would|should|could|have)(?:nt|n?not| not)\b", r"\1n't"),
        (r"\bpiles? ([1-4]) (and|then) ([1-4])(?=$|[,.;!]| please)", r"pile \1 \2 pile \3"),
        (r"(?<= )n(?= )", "and"),
        (r"\bcan not\b", "can't"),
        (r"\bi(ll|m)\b", r"i'\1"),
    )
]
_REQUEST = re.compile(r"\b(?:(?:could|can|may) i|(?:could|can|would|will) you) (?:please )?")
"""With "please" or "for me", this begins an order and no question."""
# A stop before a digit could be a decimal point.
_SENTENCE = re.compile(r"(?:[^.!?;]|\.(?=[0-9]))+[.!?;]*")
_CLAUSE_BREAK = re.compile(
    r"[^\w\s'?-]|-(?![0-9])|(?<=\?)|\b(?:and|but|so|because|since|though|although)\b"
)


class Sentence(NamedTuple):
    text: str
    """In lower case. It keeps a question mark, and no other stop."""
    signature: bool
    boilerplate: bool


def read_sentences(lines: Iterable[Line]) -> list[Sentence]:
    sentences: list[Sentence] = []
    for line in lines:
        for found in _SENTENCE.findall(_respelled(line.text)):
            text = " ".join(found.rstrip(".!?;").split()) + "?" * ("?" in found)
            if _REQUEST.search(text) and ("please" in text or "for me" in text):
                text = _REQUEST.sub("i'll ", text).removesuffix("?")
            last = sentences[-1] if sentences else None
            if last and last.text.endswith((",", ":")) and last.signature == line.signature:
                boilerplate = last.boilerplate and line.boilerplate
                sentences[-1] = Sentence(f"{last.text} {text}", line.signature, boilerplate)
            elif text:
                sentences.append(Sentence(text, line.signature, line.boilerplate))
    return sentences


def clauses(text: str) -> list[str]:
    """The first and the last are empty if the text begins or ends with a break."""
    return [" ".join(clause.split()) for clause in _CLAUSE_BREAK.split(text)]


def _respelled(line: str) -> str:
    text = fold_case(line.replace("\u00b4", "'")).translate(_TRANSLATION)
    text = re.sub(r"\d", lambda digit: str(unicodedata.decimal(digit[0])), text)
    text = re.sub(r"\b\w[1-8]\b", lambda card: card[0].translate(_CYRILLIC), text)
    if text.count("*") == 1 and re.search(r"^\*\w| \*[a-z]|\w\*$", text):
        # A lone star is how people correct themselves in a chat.
        text = text.replace("*", ", correction, ")
    for pattern, replacement in _RESPELLINGS:
        text = pattern.sub(replacement, text)
    return re.sub(r"\*(?! ?2)", " ", text)
