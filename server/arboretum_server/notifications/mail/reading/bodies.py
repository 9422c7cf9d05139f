"""The text of a mail, whatever it is wrapped in. Quoted lines come out beginning with `>`."""

import codecs
import re
from email.message import Message

import chardet

from arboretum_server.notifications.mail.reading.pages import page_text

# Mail programs name the narrower character set and send the wider one.
_WIDER = {"iso8859-1": "cp1252", "gb2312": "gb18030", "euc_kr": "cp949", "shift_jis": "cp932"}
_NO_CHARSETS = ("idna", "punycode", "unicode-escape", "raw-unicode-escape")
"""Python has codecs by these names, but no mail is written in them."""


def body_text(part: Message, *, html: bool) -> str:
    """Of alternatives, the HTML or the plain one. Attachments and attached mail are passed over."""
    if part.get_content_disposition() == "attachment":
        return ""
    if part.get_content_maintype() == "multipart" and part.is_multipart():
        parts = [inner for inner in part.get_payload() if isinstance(inner, Message)]
        if part.get_content_subtype() != "alternative":
            return "\n".join(filter(None, (body_text(inner, html=html) for inner in parts)))
        parts.sort(key=lambda inner: (inner.get_content_type() == "text/plain") == html)
        return next(filter(None, (body_text(inner, html=html) for inner in parts)), "")
    if part.get_content_type() == "text/html":
        return page_text(_decoded(part))
    if part.get_content_type() != "text/plain":
        return ""
    if str(part.get_param("format")).lower() == "flowed":
        return _unflowed(_decoded(part), str(part.get_param("delsp")).lower() == "yes")
    return _decoded(part)


def _decoded(part: Message) -> str:
    data = part.get_payload(decode=True)
    if not isinstance(data, bytes):
        return ""
    return "\n".join((_as_declared(data, part) or _as_detected(data)).splitlines())


def _as_declared(data: bytes, part: Message) -> str | None:
    """None if the part names no character set that its bytes are in."""
    try:
        charset = codecs.lookup(part.get_content_charset("ascii").removesuffix("-i")).name
        return None if charset in _NO_CHARSETS else data.decode(_WIDER.get(charset, charset))
    except (LookupError, ValueError):
        return None


def _as_detected(data: bytes) -> str:
    """A reply is too short to tell more character sets apart than these two."""
    sample = re.sub(rb"[\0-\x1f]", b" ", data)  # With control characters, it is no text to chardet.
    found = chardet.detect(sample, max_bytes=len(data) + 1, include_encodings=("utf-8", "cp1252"))
    return data.decode(found["encoding"] or "cp1252", "replace")


def _unflowed(text: str, delete_space: bool) -> str:
    """RFC 3676: a line that ends in a space goes on in the next one of the same quote depth."""
    pieces: list[str] = []
    open_depth = None
    for line in text.split("\n"):
        words = line.lstrip(">")
        depth, words = len(line) - len(words), words.removeprefix(" ")
        if depth != open_depth or words == "-- ":
            pieces.append("\n> " if depth else "\n")
        flows = words.endswith(" ") and words != "-- "
        pieces.append(words[:-1] if flows and delete_space else words)
        open_depth = depth if flows else None
    return "".join(pieces)
