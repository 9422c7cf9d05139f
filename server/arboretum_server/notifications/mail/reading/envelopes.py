"""What can be learnt cheaply of a mail: who sent it, and which secrets of ours it may hold.

Nothing more is read of a stranger's mail.
"""

import re
from contextlib import suppress
from dataclasses import dataclass
from email.errors import MessageError
from email.header import decode_header, make_header
from email.message import Message
from hashlib import sha256

from arboretum_server.notifications.mail.addresses import LONGEST_TOKEN, TOKEN
from arboretum_server.notifications.mail.reading.bodies import rough_text
from arboretum_server.notifications.mail.reading.mime import MALFORMED, parse, parse_headers
from arboretum_server.notifications.mail.settings import MailSettings

_MOST_TOKENS = 8
_MOST_REFERENCES = 20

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
    r"|automatische antwort|abwesenheit|réponse automatique|respuesta automática"
    r"|automatick[aá] odpov|mimo kancel[aá][rř]|nedoru[cč](?:iteln|en)",
    "List-Id": "",
    "List-Post": "",
    "X-Autoreply": "",
    "X-Autorespond": "",
    "X-Failed-Recipients": "",
}
_MESSAGE_ID = re.compile(r"<[^<>\s]{1,400}>")
_ADDRESS = r'[^\s<>(),;"]+@[^\s<>(),;"]+'
_BARE_TOKEN = re.compile(
    f"(?<![a-z0-9-])(?=[a-z-]*+[0-9])[a-z0-9-]{{30,{LONGEST_TOKEN}}}+(?![a-z0-9-])"
)


@dataclass(frozen=True)
class Envelope:
    tokens: list[str]
    """From the addresses of ours that the mail was sent to."""
    mentioned: list[str]
    """If there are none: what looks like one in the subject or the body, quotes included."""
    message_id: str
    identity: str
    """The same for each delivery of one mail."""
    automatic: bool
    sender: str
    """The From address in lower case, which anybody can forge. Empty if there is none."""
    references: list[str]
    """The Message-IDs of the mails that this one answers, newest first."""


def read_envelope(raw: bytes, settings: MailSettings) -> Envelope:
    """Never raises: one mail that did would hold up all those behind it."""
    head = parse_headers(raw)
    tokens, automatic = _tokens(head, settings), _is_automatic(head)
    found = _MESSAGE_ID.search(head.get("Message-ID", ""))
    facts = [head.get(name, "") for name in ("Message-ID", "From", "To", "Date", "Subject")]
    return Envelope(
        tokens=tokens,
        mentioned=[] if tokens or automatic else _mentioned(head, raw, settings),
        message_id=found[0] if found else "",
        identity=identity_of(facts),
        automatic=automatic,
        sender=_sender(head),
        references=_references(head),
    )


def identity_of(facts: list[str]) -> str:
    return sha256(ascii(facts).encode()).hexdigest()[:32]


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


def _mentioned(head: Message, raw: bytes, settings: MailSettings) -> list[str]:
    """Those in an address of ours come first, since other long words can have the same shape."""
    text = decoded_header(head, "Subject").lower()
    with suppress(*MALFORMED):
        text += " " + rough_text(parse(raw)[0]).lower()
    local = re.escape(settings.address.lower().rpartition("@")[0])
    addressed = re.findall(rf"{local}(?:\+|%2b)({TOKEN})(?:@|%40)", text)
    return list(dict.fromkeys(addressed + _BARE_TOKEN.findall(text)))[:_MOST_TOKENS]


def _is_automatic(head: Message) -> bool:
    # Apple Mail marks as automatic the mail that a person sends with its Unsubscribe button.
    return "X-Apple-Unsubscribe" not in head and any(
        name in head and re.match(sign, decoded_header(head, name), re.IGNORECASE)
        for name, sign in _AUTOMATIC.items()
    )


def decoded_header(head: Message, name: str) -> str:
    value = head.get(name, "")[:500]
    try:
        return str(make_header(decode_header(value)))
    except (MessageError, ValueError, LookupError):
        return value
