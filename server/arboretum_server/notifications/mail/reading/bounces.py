"""Reading a bounce: a mail that reports that one of our letters couldn't be delivered."""

import re
from collections.abc import Iterator
from contextlib import suppress
from email.message import Message
from itertools import takewhile
from typing import NamedTuple

from arboretum_server.notation.text import one_line
from arboretum_server.notifications.mail.reading.mime import MALFORMED, parse
from arboretum_server.notifications.mail.transport.statuses import About, about
from arboretum_server.notifications.mail.writing.letters import TRACKING_HEADER

_TRACKING = re.compile(rf"{TRACKING_HEADER}:\s{{1,9}}([0-9a-z-]{{1,80}})", re.IGNORECASE)
_NO_SUCH_DOMAIN = re.compile(r"5\.4\.(4|310)\b")
"""Postfix's and Microsoft's statuses. They come only in bounces, after the look-up."""
_NOBODY_THERE = re.compile(
    r"\b5\.5\.0\b.{0,200}mailbox unavailable"  # Outlook.com
    r"|\b5\.4\.1\b.{0,200}recipient address rejected|\b5\.1\.351\b"  # Microsoft 365
    r"|user doesn't have a \S{1,60} account"  # Yahoo
    r"|'mx' lookup of \S{1,255} responded with code nxdomain",  # Google, even with status 4.0.0
    re.IGNORECASE,
)
"""Their statuses don't say so. From our own provider, at RCPT, some could be about our account."""
_OF_US = re.compile(r"\b(policy|spam|blocked|sender address)\b", re.IGNORECASE)
"""Microsoft gives 5.1.351 for any "mailbox unavailable", also where the rest blames the sender."""
_RETURNED = re.compile(r"^[ >]*(Received|Return-Path|From|Subject):", re.IGNORECASE | re.MULTILINE)
_LONGEST_REASON = 300


class Bounce(NamedTuple):
    about: About
    reason: str
    """Empty if the report gives none."""


def tracking_token(raw: bytes) -> str:
    """Of the letter whose headers this mail returns, if it returns any."""
    with suppress(*MALFORMED):
        for part in parse(raw)[0].walk():
            header = f"{TRACKING_HEADER}: {str(part.get(TRACKING_HEADER, '')).strip()}"
            if found := _TRACKING.match(header) or _TRACKING.search(_text(part)):
                return found[1]
    return ""


def read_bounce(raw: bytes) -> Bounce | None:
    """None for a warning of a delay, a receipt or an out-of-office reply."""
    from flufl.bounce import scan_message

    message, _ = parse(raw)
    if not scan_message(message):
        return None
    report = one_line(next(_reports(message), "") or _explanation(message))
    gone = _NO_SUCH_DOMAIN.match(report) or (
        _NOBODY_THERE.search(report) and not _OF_US.search(report)
    )
    # A report in prose ends with its cause, and one with a status begins with it.
    start = 0 if report[:1].isdigit() else -_LONGEST_REASON
    reason = report[start:][:_LONGEST_REASON]
    return Bounce(About.ADDRESS if gone else about(report), reason)


def _reports(message: Message) -> Iterator[str]:
    """The status and the server's answer, from a report in the standard form (RFC 3464)."""
    for fields in message.walk():
        if str(fields.get("Action", "")).lower().startswith("fail"):
            status = str(fields.get("Status", "")).strip()
            answer = str(fields.get("Diagnostic-Code", "")).split(";", 1)[-1].strip()
            yield f"{status} ({answer})" if answer else status


def _explanation(message: Message) -> str:
    """It stops at the returned letter, whose chat could be written to look like a cause."""
    own = takewhile(lambda part: "rfc822" not in part.get_content_type(), message.walk())
    text = next(filter(None, map(_text, own)), "")
    return _RETURNED.split(text, maxsplit=1)[0]


def _text(part: Message) -> str:
    body = part.get_payload(decode=True)
    return body.decode(errors="replace") if isinstance(body, bytes) else ""
