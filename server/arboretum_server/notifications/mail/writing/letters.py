"""A letter, and the mail that is made of it."""

import re
from collections.abc import Iterator, Sequence
from datetime import UTC, datetime
from email.header import Header
from email.message import EmailMessage
from email.policy import default
from email.utils import format_datetime
from hashlib import sha256
from typing import NamedTuple
from urllib.parse import quote

from arboretum.text.language import spoken, tr
from arboretum_server.notifications.description import Description
from arboretum_server.notifications.mail.addresses import read_address, reply_address
from arboretum_server.notifications.mail.fences import harmless
from arboretum_server.notifications.mail.settings import MailSettings
from arboretum_server.notifications.mail.writing.blocks import Block, Quote, Small, is_empty
from arboretum_server.notifications.mail.writing.markup import write_html
from arboretum_server.notifications.mail.writing.plain import write_plain

TRACKING_HEADER = "X-Arboretum-Letter"
"""A bounce returns it. The Message-ID wouldn't do, since Amazon SES puts its own in its place."""

# Refolding would turn a long Message-ID into encoded words, and so break the thread.
_POLICY = default.clone(refold_source="none", cte_type="7bit")
_OUTSIDE_ID = re.compile(r"<[\w.$%&*+/=!#~-]{1,200}@[\w.:\[\]-]{1,200}>", re.ASCII)


class Bare(NamedTuple):
    """A letter's words without any that a player chose: no names, chat or notes."""

    subject: str
    blocks: Sequence[Block]


class Letter(NamedTuple):
    to: str
    subject: str
    blocks: Sequence[Block]
    message_key: str
    """The same whenever this letter is sent again."""
    thread_key: str = ""
    """The message key of the thread's first letter."""
    in_reply_to: str = ""
    """The Message-ID of the mail that this answers, as it came from outside."""
    reply_token: str = ""
    unsubscribe_token: str = ""
    time: int = 0
    """Milliseconds since 1970, or 0 for now."""
    answer: bool = False
    tracking_token: str = ""
    bare: Bare | None = None
    """What to send in its place, if a spam filter refuses it."""
    unsubscribe_url: str = ""
    shows_reply_address: bool = False
    """In its text too, where a quote brings it back from a program that ignores Reply-To."""

    def described(self, server: Description) -> "Letter":
        """With the operator's words. The notice comes just before the letter's own small print."""
        title = tr("From {server}", server=server.name) if server.name else tr("From the operator")
        notice = [Quote(title, [server.notice])] if server.notice else []
        about = [tr("Sent by {server}.", server=server.name)] if server.name else []
        if server.contact:
            about.append(tr("To reach the operator: {contact}", contact=server.contact))
        footer = [Small(" ".join(about))] if about else []
        small = [at for at, block in enumerate(self.blocks) if isinstance(block, Small)]
        end = small[-1] if small else len(self.blocks)
        return self._replace(blocks=[*self.blocks[:end], *notice, *self.blocks[end:], *footer])

    def stripped(self) -> "Letter":
        if self.bare is None:
            return self
        subject, blocks = self.bare
        return self._replace(subject=subject, blocks=blocks, in_reply_to="", bare=None)


def compose(settings: MailSettings, letter: Letter) -> EmailMessage:
    message = EmailMessage(_POLICY)
    # The mail library decodes what looks like an encoded word, line breaks included.
    subject = harmless(letter.subject).replace("=?", "= ?")
    if subject.isascii():
        message["Subject"] = subject
    else:
        # Its newer way of folding can lose the space between two encoded words.
        message.set_raw("Subject", Header(subject, "utf-8", header_name="Subject").encode())
    for name, value in _headers(settings, letter):
        message.set_raw(name, value)
    blocks = [block for block in letter.blocks if not is_empty(block)]
    if letter.shows_reply_address and settings.imap and letter.reply_token:
        address = reply_address(settings.address, letter.reply_token)
        where = tr("Replies go to this address, which is for you alone: {address}", address=address)
        blocks.append(Small(where))
    message.set_content(write_plain(blocks), cte="quoted-printable")
    message.add_alternative(write_html(blocks), subtype="html", cte="quoted-printable")
    message["Content-Language"] = spoken().code
    return message


def message_id(settings: MailSettings, key: str) -> str:
    return f"{message_id_start(key)}{settings.domain}>"


def message_id_start(key: str) -> str:
    return f"<{sha256(key.encode()).hexdigest()[:32]}.arboretum@"


def _headers(settings: MailSettings, letter: Letter) -> Iterator[tuple[str, str]]:
    sent = datetime.fromtimestamp(letter.time // 1000, UTC) if letter.time else datetime.now(UTC)
    yield "From", settings.sender
    yield "To", read_address(letter.to)
    yield "Date", format_datetime(sent)
    yield "Message-ID", message_id(settings, letter.message_key)
    if ancestors := list(dict.fromkeys(_ancestors(settings, letter))):
        yield "In-Reply-To", ancestors[-1]
        yield "References", " ".join(ancestors)
    if settings.imap and letter.reply_token:
        yield "Reply-To", reply_address(settings.address, letter.reply_token)
    if ways := list(_ways_to_unsubscribe(settings, letter)):
        yield "List-Unsubscribe", ", ".join(f"<{way}>" for way in ways)
    if letter.unsubscribe_url:
        yield "List-Unsubscribe-Post", "List-Unsubscribe=One-Click"
    if settings.imap and letter.tracking_token:
        yield TRACKING_HEADER, letter.tracking_token
    yield "Auto-Submitted", "auto-replied" if letter.answer else "auto-generated"
    # "All" would include NDR, which is Exchange's bounce.
    yield "X-Auto-Response-Suppress", "OOF, AutoReply, DR, RN, NRN"


def _ways_to_unsubscribe(settings: MailSettings, letter: Letter) -> Iterator[str]:
    if letter.unsubscribe_url:
        yield letter.unsubscribe_url
    if settings.imap and letter.unsubscribe_token:
        address = quote(reply_address(settings.address, letter.unsubscribe_token), safe="@+")
        yield f"mailto:{address}?subject=unsubscribe"


def _ancestors(settings: MailSettings, letter: Letter) -> Iterator[str]:
    if letter.thread_key not in ("", letter.message_key):
        yield message_id(settings, letter.thread_key)
    ours = settings.address.lower().partition("@")[0] + "+"
    secrets = filter(None, [ours, letter.reply_token, letter.unsubscribe_token])
    outside = letter.in_reply_to
    if _OUTSIDE_ID.fullmatch(outside) and not any(secret in outside.lower() for secret in secrets):
        yield outside
