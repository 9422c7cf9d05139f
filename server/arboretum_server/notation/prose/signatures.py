"""Telling a sender's own words from the signature, device line and footer under them."""

import re
from collections.abc import Iterator
from typing import NamedTuple

THANKS = (
    r"(?:many )?thanks(?: a lot| again| so much)?|thank you(?: very much| so much)?|thx|ty|ta"
    r"|cheers|danke|merci|gracias|grazie|obrigad[oa]"
)
HELLO = r"hi|hiya|hello|hey|dear|(?:good )?(?:morning|afternoon|evening)|hallo|hola|bonjour|ciao"
FAREWELL = (
    r"(?:(?:best|kind|warm|warmest) )?(?:regards|wishes)|(?:all the )?best|yours(?: truly)?|warmly"
    r"|(?:yours )?sincerely|(?:lots of |much )?love|bye|take care|(?:talk|speak) soon|x[xo]*"
    r"|(?:viele|liebe) gr(?:ü|ue)(?:ß|ss)e|mit freundlichen grü(?:ß|ss)en|gru(?:ß|ss)|lg|vg|mvh"
    r"|(?:bien )?cordialement|(?:un )?saludos?|groeten"
)

_GREETING = re.compile(rf"(?:{HELLO})(?: \w+){{0,2}}\W*", re.I)
_SIGN_OFF = re.compile(rf"(?i:{THANKS}|{FAREWELL})(?:[,.!]*|, [A-Z]\w*(?: [A-Z]\w*)?\.?)")
_RULE = re.compile(r"[-_=*]{2,}|-")
_POSTSCRIPT = re.compile(r"\W{0,2}(?:p\.? ?){1,3}s\b", re.I)
_DEVICE = re.compile(
    r"(?:Sent (?:from|with|via|using)|Get Outlook|Envoyé (?:de|depuis|à partir)|Enviado (?:desde|do"
    r"|de)|Inviato da|Verzonden (?:vanaf|met)|Verstuurd vanaf|Skickat från|Sendt fra|Wysłane z"
    r"|Gesendet (?:von|mit)|Von meinem|Отправлено|Outlook für|Obtenir Outlook)\b"
)
_MAKE = re.compile(
    r"iPhon|iPad|Android|Galaxy|Samsung|Huawei|Xiaomi|Xperia|BlackBerry|Outlook|Yahoo|Proton|发自"
)
_LEGAL = re.compile(
    r"confidential|privileged|disclaimer|recipient|addressee|liabilit|viruses|virus-free|scanned"
    r"|registered (?:in|office|number|charity)|before printing|prohibited|unauthori[sz]ed"
    r"|received (?:this|it)\b[^.]{0,40}(?:error|mistake)|views (?:or opinions )?expressed"
    r"|notify the sender|this (?:e-?mail|message|communication) (?:and any|may contain|is intended)"
    r"|to unsubscribe,? (?:from|click|reply|visit)|privacy (?:policy|notice)|rights reserved"
    r"|external (?:e-?mail|sender)|originated (?:from )?outside"
    r"|vertraulich|empfänger|confidenti|confidencial|destinata|vertrouwelijk",
    re.I,
)
_CONTACT = re.compile(r"@\w|www\.|https?:|[0-9][0-9 ()/.-]{6}[0-9]| \| ")
_SMALL_WORDS = {"of", "and", "the", "for", "at", "de", "van", "von", "da", "la"}

_LIST_ITEM = re.compile(
    r"^(?:[-*+•·◦▪‣●] |[-•·](?=[^\W\d])|\(?[1-9a-d]\) ?|[1-9][.:](?![0-9]) ?|[1-4] - "
    r"|\(?(?:i{1,3}|iv)[.)] |[1-4]\ufe0f?\u20e3 ?|(?:step|card|action) [1-4]\b[.:)]? ?)",
    re.I,
)
_NEXT_ITEM = re.compile(r"(?<!pile)(?<!seat)(?<![0-9],) \(?[2-4][.)] (?=[^\W\d])", re.I)
_UNFINISHED = re.compile(r"(?:\b(?:of|from|the|at|to|and|my|if|I|I'll|never)|n't)$")
PLACE_LABEL = r"(?:where|position|place|location|cell|spot) ?: ?"
"""As on a form, in the line under the tree."""
_PLACE = re.compile(
    rf"(?:(?:at |{PLACE_LABEL})\(?-?[0-9]"
    rf"|(?:{PLACE_LABEL})?(?:(?:to the )?(?:left|right) of|above|below))\b",
    re.I,
)
_RUNS_ON = re.compile(r"[a-z0-9(-]|I\b|[A-Z][1-8]\b|\w+'s\b")
_WRAPPED = range(64, 100)
"""How long a line is with the next line's first word, if a mail program broke it there."""


class Line(NamedTuple):
    text: str
    """Empty between paragraphs."""
    signature: bool
    """It is the sign-off, or lies under it and is no postscript."""
    boilerplate: bool
    """It is a name, a title, an address, a device's line or a legal notice."""


def read_lines(text: str) -> list[Line]:
    """Lines that a mail program wrapped are whole again, and the items of a list lose its signs."""
    pieces = [piece for line in _unwrapped(text) for piece in _apart_from_footer(line)]
    lines: list[Line] = []
    written = signed = postscript = legal = False
    for at, line in enumerate(pieces):
        if _POSTSCRIPT.match(line):
            postscript, legal = True, False
        legal = bool(line) and (legal or bool(_LEGAL.search(line)))
        added = legal or _is_device(line) or bool(_RULE.fullmatch(line))
        postscript = postscript and bool(line) and not added
        if line == "--" or (written and (added or _signs_off(line, pieces[at + 1 : at + 3]))):
            signed = True
        signature = added or (signed and not postscript)
        lines.append(Line(line, signature, added or (signature and _is_label(line))))
        written = written or bool(line and not added and not _GREETING.fullmatch(line))
    return lines


def _unwrapped(text: str) -> list[str]:
    lines, above = [""], ""
    for typed in text.splitlines():
        line = " ".join(typed.split())
        if _LIST_ITEM.match(line):
            lines.append(_NEXT_ITEM.sub("; ", _LIST_ITEM.sub("", line)))
        elif above and line and _continues(above, line):
            lines[-1] += f" {line}"
        else:
            lines.append(line)
        above = line
    return lines[1:]


def _continues(above: str, line: str) -> bool:
    if _RULE.fullmatch(line) or _RULE.fullmatch(above):
        return False
    full = len(above) + 1 + len(line.partition(" ")[0]) in _WRAPPED
    return bool(_UNFINISHED.search(above) or _PLACE.match(line) or (full and _RUNS_ON.match(line)))


def _apart_from_footer(line: str) -> Iterator[str]:
    """Some phones and gateways add their text to the last typed line, without even a space."""
    start = 0
    if device := _DEVICE.search(line):
        start = device.start()
    elif legal := _LEGAL.search(line):
        start = max(line.rfind(stop, 0, legal.start()) for stop in (". ", "! ", "? ")) + 1
    if start:
        yield line[:start].strip()
    yield line[start:].strip()


def _is_device(line: str) -> bool:
    if _DEVICE.match(line):
        return True
    chatty = re.search(r"\b(?:I|you|new|is)\b|[!?]", line)
    return bool(_MAKE.search(line)) and len(line.split()) <= 6 and not chatty


def _signs_off(line: str, below: list[str]) -> bool:
    following = next(filter(None, below), "")
    if _SIGN_OFF.fullmatch(line):
        return not following or _ends_text(following) or len(following.split()) <= 2
    if line.endswith(",") and len(line.split()) <= 4:
        return _is_name(following) or following == "--"
    return _is_name(line) and (not following or _ends_text(following))


def _is_name(line: str) -> bool:
    words = line.lstrip("-~/ ").split()
    return 0 < len(words) <= 4 and all(
        re.fullmatch(r"[^\W\d]+(?:['.-][^\W\d]*)*,?", word) and word[0].isupper() for word in words
    )


def _ends_text(line: str) -> bool:
    signs = (_RULE.fullmatch, _POSTSCRIPT.match, _LEGAL.search, _is_device, _is_label)
    return any(sign(line) for sign in signs)


def _is_label(line: str) -> bool:
    """Written as names and addresses are, with a capital to nearly every word."""
    words = [word for word in re.findall(r"\w[\w']*", line) if word not in _SMALL_WORDS]
    small = sum(word[0].islower() for word in words)
    return bool(_CONTACT.search(line)) or 4 * small <= len(words)
