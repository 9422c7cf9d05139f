"""Telling a sender's own words from the signature, device's line and footer under them."""

import re
from collections.abc import Collection, Iterator
from hashlib import sha256
from itertools import takewhile
from typing import NamedTuple

from arboretum_server.notation.prose.kinds import Kind
from arboretum_server.notation.prose.languages import is_listed, line_patterns, line_start
from arboretum_server.notation.prose.vocabulary import plain, spelled
from arboretum_server.notation.prose.words import SENDER, Lexicon, shape

SIGNATURE_MARK = "-- "

_RULE = re.compile(r"[-_=*]{2,}|-")
_CONTACT = re.compile(
    r"(?<![\w.+-])[\w.+-]+@[^\W\d][\w.-]*|<?(?:https?://|www\.)\S+|\+?[0-9][0-9 ()/.-]{6,20}[0-9]"
    r"|(?<![\w.@-])[a-z][a-z0-9.-]{2,60}\.(?:com|org|net|eu|uk|cz|sk|de)\b"
)
_POSTCODE = re.compile(r"\b(?:[A-Z]{1,2}[0-9]{1,2}[A-Z]? [0-9][A-Z]{2}|[0-9]{3} ?[0-9]{2})\b")
_BULLET = (
    r"[-*+•·◦▪‣●] |[-•·](?=[^\W\d])|\(?[1-9a-d]\) ?|[1-9][.:](?![0-9]) ?|[1-4] - "
    r"|\(?(?:i{1,3}|iv)[.)] |[1-4]\ufe0f?\u20e3 ?"
)
_NEXT_ITEM = re.compile(r"(?<![0-9],) \(?[2-4][.)] (?=[^\W\d])")
_RUNS_ON = re.compile(r"[0-9(-]|[A-Z][1-8]\b")
_WRAPPED = range(64, 100)
"""How long a line is with the next line's first word, if a mail program broke it there."""


class Line(NamedTuple):
    text: str
    """Empty between paragraphs."""
    closing: bool = False
    """It is the sign-off, or lies under it and is no afterthought."""
    harmless: bool = False
    """It needn't be read."""

    @property
    def digest(self) -> str:
        """By this it is known again, without being kept."""
        return sha256(ascii(spelled(self.text)).encode()).hexdigest()[:12]


def read_lines(text: str, lexicon: Lexicon, confirmed: Collection[str] = ()) -> list[Line]:
    """`confirmed` has the digests of closing lines that the sender has had confirmed."""
    pieces = [piece for line in _unwrapped(text) for piece in _split(line)]
    lines: list[Line] = []
    written = closing = marked = postscript = False
    for at, piece in enumerate(pieces):
        below = next(filter(None, pieces[at + 1 : at + 3]), "")
        if not piece or piece == SIGNATURE_MARK or _RULE.fullmatch(piece):
            marked |= piece == SIGNATURE_MARK or (piece == "--" and _is_signed(below, lexicon))
            closing, postscript = closing or (bool(piece) and written), False
            lines.append(Line("", harmless=True))
            continue
        kinds = shape(lexicon.words(piece, commands=not written))
        postscript |= bool(line_start("postscript", piece))
        known = written and Line(piece).digest in confirmed
        if known or _is_device(piece, lexicon):
            closing = written
            lines.append(Line(piece, closing=True, harmless=True))
        elif postscript or ((closing or marked) and _is_afterthought(kinds, written, marked)):
            lines.append(Line(piece))
        else:
            closing |= written and _begins_closing(piece, below, lexicon)
            listed = marked or (closing and _is_listed(piece, lexicon))
            lines.append(Line(piece, closing or marked, listed))
        written |= not lines[-1].closing and bool(kinds.strip("yNTh+,."))
    return _with_cards(lines, lexicon)


def _with_cards(lines: list[Line], lexicon: Lexicon) -> list[Line]:
    """Under a name, what stands above a known line of a business card is part of that card."""
    unknown: list[int] | None = None
    for at, line in enumerate(lines):
        if not (line.text and line.closing):
            unknown = None
        elif line.harmless:
            for each in unknown or () if not _is_device(line.text, lexicon) else ():
                lines[each] = lines[each]._replace(harmless=True)
            unknown = []
        elif _is_signed(line.text, lexicon):
            unknown = []
        elif unknown is not None and _fits_card(line.text, lexicon):
            # A town stands between two known lines. Other unknown words need more to show for them.
            town = lines[at - 1].harmless and _is_label(line.text, lexicon)
            ahead = takewhile(lambda each: each.text, lines[at + 1 : at + 8])
            reached = any(each.harmless and has_contact(each.text) for each in ahead)
            unknown += [at] if town or (reached and _names_something(line.text)) else []
    return lines


def _fits_card(line: str, lexicon: Lexicon) -> bool:
    """It is short, isn't written as a sentence is, and has no word that orders or doubts."""
    sentence = len(line.split()) > 10 or re.search(r"[!?]|[^\W\d]{5}[.]$", line)
    return not sentence and not _doubts(line, lexicon)


def _names_something(line: str) -> bool:
    """Such as a firm or a street."""
    at_work = any(is_listed(word, "workplace", "departments") for word in _letters(line))
    after_number = re.findall(r"\b[^\W\d]{4,}", re.sub("^[^0-9]*", "", line))
    numbered = line[0].isupper() and bool(re.search("[0-9]", line))
    numbered = numbered and not any(word.islower() for word in after_number)
    return at_work or numbered or (" " in line and _is_capitalised(line))


def _doubts(line: str, lexicon: Lexicon) -> bool:
    kinds = shape(word for word in lexicon.words(line) if not word.guessed)
    orders = any(
        word.kind is Kind.COMMAND and not word.guessed
        for word in lexicon.words(line, commands=True)
    )
    return orders or bool(re.search(r"[*!>]|[VPX][kplsn]|sn", kinds)) or _takes_back(line, lexicon)


def _takes_back(text: str, lexicon: Lexicon, *lists: str) -> bool:
    """It has a word that may deny the move, and that neither a job nor these lists have."""
    usual = ("workplace", "contact", "device", *lists)
    others = [word for word in _letters(_CONTACT.sub(" ", text)) if not is_listed(word, *usual)]
    for each in lexicon.languages.ranked:
        doubt, retraction = each.lines.get("doubt"), each.lines.get("retraction")
        if (doubt and any(map(doubt.match, others))) or (retraction and retraction.match(text)):
            return True
    return False


def has_contact(text: str) -> bool:
    return bool(_CONTACT.search(text))


def is_boilerplate(line: Line) -> bool:
    """Its "Plant Manager", "London W3" or "please discard it" is no part of a move."""
    named = _is_capitalised(line.text) or has_contact(line.text)
    return line.closing and (named or _is_notice(line.text))


def _unwrapped(text: str) -> list[str]:
    """Lines that a mail program wrapped are whole again, and the items of a list lose its signs."""
    signs = [_BULLET, *(each.pattern for each in line_patterns("list_item"))]
    item = re.compile(f"^(?:{'|'.join(signs)})", re.IGNORECASE)
    lines, above = [""], ""
    items = sum(bool(item.match(line.strip())) for line in text.splitlines())
    for typed in text.splitlines():
        line = typed if typed == SIGNATURE_MARK else " ".join(typed.split())
        full = len(above) + 1 + len(line.partition(" ")[0]) in _WRAPPED
        # By itself, a star may mark a correction, and a 2 may count the cards.
        if item.match(line) and (items > 1 or line[0] not in "*2"):
            rest, counted = item.sub("", line), line.lstrip("(").startswith("1")
            lines.append(_NEXT_ITEM.sub(_next_item, rest) if counted else rest)
        elif full and _runs_on(line) and not line.startswith("--"):
            lines[-1] += f" {line}"
        else:
            lines.append(line)
        above = line
    return lines[1:]


def _runs_on(line: str) -> bool:
    return line[:1].islower() or bool(_RUNS_ON.match(line) or line_start("runs_on", line))


def _next_item(number: re.Match[str]) -> str:
    """In "1. draw pile 2. draw deck" the number may be the pile's, which then has no other."""
    return "; " if number.string[: number.start()][-1:].isdigit() or ")" in number[0] else number[0]


def _split(line: str) -> Iterator[str]:
    """Some phones add their line to the last typed one, without even a space."""
    found = (each for pattern in line_patterns("device") for each in pattern.finditer(line))
    device = min((e for e in found if not e[0].islower()), key=re.Match.start, default=None)
    if device and device.start():
        yield line[: device.start()].strip()
    yield line[device.start() :] if device else line


def _is_afterthought(kinds: str, written: bool, marked: bool) -> bool:
    """A correction or an order is no part of a signature, though a motto may be worded as one."""
    if kinds.startswith(Kind.CORRECTION):
        return True
    if Kind.UNKNOWN not in kinds:
        return bool(re.search("[VPX].*[kplsn]|^[kp]|^ln[.]?$" if written else "[VPXC]", kinds))
    return not marked and bool(re.search("[VPX][_w]*(?:[kp]|[ls]n)|f[_w]*[kp]", kinds))


def _begins_closing(line: str, below: str, lexicon: Lexicon) -> bool:
    if _is_signed(line, lexicon) or _is_notice(line):
        return True
    if _is_contact(line):
        return True
    kinds = shape(lexicon.words(line))
    signs_off = re.fullmatch("y[y&+,.]*", kinds) or (line.endswith(",") and len(kinds) <= 5)
    if signs_off and not re.search("[VPXkp]", kinds):
        return _is_name(below, lexicon) or _is_signed(below, lexicon)
    return _is_name(line, lexicon) and (not below or _is_capitalised(below) or has_contact(below))


def _is_signed(line: str, lexicon: Lexicon) -> bool:
    """It has the sender's name, and otherwise only courtesies or what a business card has."""
    words = lexicon.words(re.split(r" \| |, (?=[A-Z]\w+ [A-Z])", line)[0])
    own = any(word[:2] == (Kind.NAME, SENDER) or word.kind is Kind.TITLE for word in words)
    return own and not shape(words).strip("yNT+,.&")


def _is_name(line: str, lexicon: Lexicon) -> bool:
    """It has the shape of one. That makes it part of the closing, but not harmless."""
    parts = line.lstrip("-~/ ").split()
    shaped = all(re.fullmatch(r"[^\W\d]+(?:['.-][^\W\d]*)*,?", part) for part in parts)
    words = lexicon.words(line, commands=True)
    strange = any(word.kind is Kind.UNKNOWN or word.guessed for word in words)
    return 0 < len(parts) <= 4 and shaped and strange and _is_capitalised(line) and line[-1] != "."


def _is_capitalised(line: str) -> bool:
    """As names and addresses are, which leave only their short words small."""
    words = re.findall(r"[^\W\d][\w']*", _CONTACT.sub("", line))
    small = [word for word in words if not word[0].isupper()]
    return all(len(word) <= 3 for word in small) and 2 * len(small) < len(words)


def _is_listed(line: str, lexicon: Lexicon) -> bool:
    """It is a way to reach the sender, a job, a firm, an address or a usual legal notice."""
    rest = _CONTACT.sub(" ", line)
    if _is_contact(line) or (line_start("signature", line) and not _doubts(line, lexicon)):
        return True
    if _is_notice(line):
        return all(_is_usual(each, lexicon) for each in re.split(r"[.!?;] ", rest))
    at_work = any(is_listed(word, "workplace", "departments") for word in _letters(rest))
    return bool(at_work or _POSTCODE.search(rest)) and _is_label(rest, lexicon)


def _is_label(line: str, lexicon: Lexicon) -> bool:
    """It is written as a name or a job is, and has no word that is known to move or to doubt."""
    if re.search(r"[A-Z]{5}|[!?]", line):
        return False
    # Some languages write jobs and departments in small letters.
    line = re.sub(r"[^\W\d_]+", lambda word: _as_name(word[0]), line)
    words = [word for word in lexicon.words(line) if not word.guessed]
    strange = any(word.kind is Kind.UNKNOWN and word.text[0].islower() for word in words)
    # As in "Katedra botaniky".
    headed = len(parts := line.split()) <= 5 and is_listed(plain("".join(parts[:1])), "departments")
    headed = headed and not any(word.kind is Kind.LINK for word in words[1:2])
    return (headed or (_is_capitalised(line) and not strange)) and not _doubts(line, lexicon)


def _as_name(word: str) -> str:
    return word.capitalize() if is_listed(plain(word), "workplace", "contact") else word


def _is_contact(line: str) -> bool:
    labels = _letters(_CONTACT.sub(" ", line))
    return has_contact(line) and all(is_listed(word, "contact") for word in labels)


def _is_notice(line: str) -> bool:
    words = _letters(line)
    if len(words) <= 4 or not any(is_listed(word, "notice_signs") for word in words):
        return False
    return 3 * sum(is_listed(word, "notice", "notice_signs") for word in words) >= 2 * len(words)


def _is_usual(sentence: str, lexicon: Lexicon) -> bool:
    """No two firms word a notice alike, so a long sentence may have a few words of no meaning."""
    words = _letters(sentence)
    others = [word for word in words if not is_listed(word, "notice", "notice_signs", "workplace")]
    meant = (word for each in others for word in lexicon.words(each) if not word.guessed)
    if _takes_back(sentence, lexicon, "notice", "notice_signs"):
        return False
    return 5 * len(others) <= len(words) and not re.search("[*!>VPXkps]", shape(meant))


def _is_device(line: str, lexicon: Lexicon) -> bool:
    """One capitalised word may be a make that isn't listed."""
    if not (opening := line_start("device", line)):
        return False
    rest = _CONTACT.sub(" ", line[opening.end() :])
    words = re.findall(r"\b[^\W\d_]+\b", rest)
    others = [word for word in words if not is_listed(plain(word), "device")]
    if len(others) == 1 and others[0][0].isupper() and not re.search(r"[,.!?] ", rest):
        make = all(word.kind in "uN" or word.value == "mine" for word in lexicon.words(others[0]))
        return make and not _takes_back(rest, lexicon)
    return not others and "?" not in rest


def _letters(text: str) -> set[str]:
    return {word for word in spelled(text) if word[0].isalpha()}
