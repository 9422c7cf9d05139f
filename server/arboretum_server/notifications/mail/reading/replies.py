"""Reading a mail that anybody may have sent."""

import re
from email.errors import MessageError
from email.header import decode_header, make_header
from email.message import Message
from email.parser import BytesParser
from email.policy import Compat32
from hashlib import sha256
from itertools import islice
from typing import NamedTuple

from arboretum_server.notation.replies import LONGEST_REPLY
from arboretum_server.notation.text import tidy
from arboretum_server.notifications.mail.addresses import TOKEN
from arboretum_server.notifications.mail.imap import LARGEST_MAIL
from arboretum_server.notifications.mail.reading.bodies import body_text
from arboretum_server.notifications.mail.reading.pages import STRUCK_OUT
from arboretum_server.notifications.mail.reading.quotes import unquoted
from arboretum_server.notifications.mail.settings import MailSettings

_MOST_BYTES = 512 * 1024
"""Not counting photos and other files."""
_MOST_PARTS = 30
_MOST_TOKENS = 8
_MOST_REFERENCES = 20
_MOST_LINES = 3000

_RECIPIENTS = (
    "To", "Cc", "Delivered-To", "X-Original-To", "Envelope-To", "X-Envelope-To",
    "X-Delivered-To", "X-Forwarded-To", "Resent-To", "Bcc",
)  # fmt: skip
_AUTOMATIC = {
    "Auto-Submitted": r"(?!no\b)\w",
    "Precedence": "bulk|junk|list|auto",
    "Return-Path": "< ?>",
    "Content-Type": "multipart/report|message/delivery-status",
    "From": r'(?:.*[<"( ])?(?:mailer.daemon|postmaster(?:@|>|$)|no-?reply@|mail delivery s)|<>$',
    "Message-ID": r"<[0-9a-f]{32}\.arboretum@",
    "Subject": r"auto(?:matic)?[ -]?(?:reply|response)|auto:|out of (?:the )?office|undeliver"
    r"|returned mail|mail delivery|delivery (?:status|fail|has failed)|failure notice|unzustellbar"
    r"|automatische antwort|abwesenheit|réponse automatique|respuesta automática",
    "List-Id": "",
    "List-Post": "",
    "X-Autoreply": "",
    "X-Autorespond": "",
    "X-Failed-Recipients": "",
}
_MESSAGE_ID = re.compile(r"<[^<>\s]{1,400}>")
_ADDRESS = r'[^\s<>(),;"]+@[^\s<>(),;"]+'
_BARE_TOKEN = re.compile(rf"(?=.{{30}})(?=.*[0-9]){TOKEN}")
_FILE = re.compile(
    rb"^(content-type:\s{0,9}(?:image|video|audio|application)/.*+\n(?:[^\r\n].*+\n){0,20}+\r?\n)"
    rb"[a-z0-9+/=\r\n]*+",
    re.IGNORECASE | re.MULTILINE,
)
_INLINE_FILE = re.compile(rb"""(data:image/[a-z+]{1,20};base64,)[a-z0-9+/=\r\n]*+(?=["'])""", re.I)
_UNSEEN = re.compile("[\0-\x08\x0e-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufffc]")


class Reply(NamedTuple):
    tokens: list[str]
    """From the addresses of ours that the mail was sent to."""
    message_id: str
    identity: str
    """The same for each delivery of one mail."""
    automatic: bool
    text: str
    """What the person wrote, with their signature and without the quoted mail."""
    whole: bool
    """False if the mail was too large to read to its end, where there may be more text."""
    sender: str
    """The From address in lower case, which anybody can forge. Empty if there is none."""
    references: list[str]
    """The Message-IDs of the mails that this one answers, newest first."""
    mentioned: list[str]
    """What looks like a token of ours in the subject or the body, quotes included."""


class _RawHeaders(Compat32):
    """The newer header parser raises on some broken headers, and both are slow on long ones."""

    def header_fetch_parse(self, name: str, value: str) -> str:
        short = value[: 1000 if name.lower().startswith("content-") else 8000]
        return " ".join(short.encode(errors="surrogateescape").decode(errors="replace").split())


def read_reply(raw: bytes, settings: MailSettings) -> Reply:
    """Never raises: one mail that did would hold up all those behind it."""
    lean = _INLINE_FILE.sub(rb"\1", _FILE.sub(rb"\1", raw))
    all_fetched, raw = len(raw) < LARGEST_MAIL, shortened(lean)
    head = BytesParser(policy=_RawHeaders()).parsebytes(raw, headersonly=True)
    try:
        message = BytesParser(policy=_RawHeaders()).parsebytes(raw)
        # HTML says more surely where a quote ends, and its lines are never wrapped.
        bodies = dict.fromkeys(body_text(message, html=html) for html in (True, False))
    except (MessageError, ValueError, LookupError, TypeError, RecursionError):
        bodies = {}
    name = _header(head, "From").partition("<")[0]
    texts = [_typed(body, name, settings) for body in bodies]
    # The plain alternative has the struck-out words too, with nothing to show that they are.
    struck = any(STRUCK_OUT in text for text in texts[:1])
    text = _without_struck(texts[0]) if struck else next(filter(None, texts), "")
    found = _MESSAGE_ID.search(head.get("Message-ID", ""))
    message_id = found[0] if found else ""
    facts = [message_id, text, *(head.get(name, "") for name in ("From", "To", "Date"))]
    if not message_id:
        facts += [head.get("Subject", ""), *(body.strip() for body in bodies)]
    identity = sha256(ascii(facts).encode()).hexdigest()[:32]
    whole = all_fetched and raw == lean
    return Reply(
        tokens=_tokens(head, settings),
        message_id=message_id,
        identity=identity,
        automatic=_is_automatic(head),
        # One character too many is kept, so that a longer text is refused and not cut short.
        text=text[: LONGEST_REPLY + 1],
        whole=whole,
        sender=_sender(head),
        references=_references(head),
        mentioned=_mentioned([_header(head, "Subject"), *bodies], settings),
    )


def shortened(raw: bytes) -> bytes:
    """The parser's time grows with the depth of the parts times the number of lines."""
    raw = raw[:_MOST_BYTES]
    types = re.finditer(rb"^content-type:", raw, re.IGNORECASE | re.MULTILINE)
    too_many = next(islice(types, _MOST_PARTS, None), None)
    raw = raw[: too_many.start()] if too_many else raw
    return b"".join(raw.splitlines(keepends=True)[: 4 * _MOST_LINES])


def _typed(body: str, sender_name: str, settings: MailSettings) -> str:
    runs = unquoted(_UNSEEN.sub("", tidy(body)), settings.address.lower())
    text = "\n\n".join("\n".join(_with_signature_marked(run, sender_name)) for run in runs)
    return re.sub("\n{3,}", "\n\n", text).strip()


def _without_struck(text: str) -> str:
    lines = text.replace(STRUCK_OUT, " ").splitlines()
    return "\n".join(" ".join(line.split()) for line in lines).strip()


def _with_signature_marked(lines: list[str], sender_name: str) -> list[str]:
    """Puts the usual "--" above the sender's name, which only the headers can tell from a word."""
    names = set(re.findall(r"\w+", sender_name.casefold()))
    for at, line in enumerate(lines):
        if line == "--":
            break
        words = set(re.findall(r"\w+", line.casefold())[:2])
        if words and words <= names and not line.endswith((",", ":", "!")) and any(lines[:at]):
            return [*lines[:at], "--", *lines[at:]]
    return lines


def _tokens(head: Message, settings: MailSettings) -> list[str]:
    local, _, domain = map(re.escape, settings.address.lower().rpartition("@"))
    ours = re.compile(rf'(?<![\w.+-]){local}\+({TOKEN})"?@{domain}(?![\w.-])')
    values = " ".join(value for name in _RECIPIENTS for value in head.get_all(name, []))
    return list(dict.fromkeys(ours.findall(values.lower())))[:_MOST_TOKENS]


def _sender(head: Message) -> str:
    value = head.get("From", "")[:500].lower()
    found = re.findall(r"<([^<>\s]+@[^<>\s]+)>", value) or re.findall(_ADDRESS, value)
    return found[-1] if found else ""


def _references(head: Message) -> list[str]:
    parents = _MESSAGE_ID.findall(head.get("In-Reply-To", ""))
    thread = _MESSAGE_ID.findall(head.get("References", ""))
    return list(dict.fromkeys([*parents, *reversed(thread)]))[:_MOST_REFERENCES]


def _mentioned(texts: list[str], settings: MailSettings) -> list[str]:
    """Those in an address of ours come first, since other long words can have the same shape."""
    local = re.escape(settings.address.lower().rpartition("@")[0])
    text = " ".join(texts).lower()
    addressed = re.findall(rf"{local}(?:\+|%2b)({TOKEN})(?:@|%40)", text)
    bare = [word for word in re.findall("[a-z0-9-]+", text) if _BARE_TOKEN.fullmatch(word)]
    return list(dict.fromkeys(addressed + bare))[:_MOST_TOKENS]


def _is_automatic(head: Message) -> bool:
    # Apple Mail marks as automatic the mail that a person sends with its Unsubscribe button.
    return "X-Apple-Unsubscribe" not in head and any(
        name in head and re.match(sign, _header(head, name), re.IGNORECASE)
        for name, sign in _AUTOMATIC.items()
    )


def _header(head: Message, name: str) -> str:
    value = head.get(name, "")[:500]
    try:
        return str(make_header(decode_header(value)))
    except (MessageError, ValueError, LookupError):
        return value
