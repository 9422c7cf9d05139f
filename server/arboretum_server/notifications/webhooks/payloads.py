"""What is posted to a webhook, in each style."""

import json
import re
from base64 import b64encode
from collections.abc import Mapping
from datetime import UTC, datetime
from enum import Enum
from hashlib import sha256
from typing import NamedTuple

from arboretum.text.language import tr
from arboretum_server.notation.text import one_line


class Style(Enum):
    JSON = "json"
    DISCORD = "discord"
    SLACK = "slack"
    NTFY = "ntfy"


class Hook(NamedTuple):
    url: str
    style: Style
    secret: str

    def __repr__(self) -> str:
        return f"Hook(style={self.style})"


class Post(NamedTuple):
    message_id: str
    """The same each time that it is sent."""
    text: str
    url: str
    """Of the game or league, or empty. It holds no secret, since others may read the post."""
    data: Mapping[str, object]
    """The body in the style JSON."""


# Escaped and with a link, it still fits Discord's 2,000 characters and ntfy's 4,096 bytes.
_LONGEST_TEXT = 840
_JSON = {"Content-Type": "application/json"}


def make_secret(key: bytes) -> str:
    """Hashed, so that a key of any length gives a secret of a length that the standard allows."""
    return "whsec_" + b64encode(sha256(key).digest()).decode()


def payload(hook: Hook, post: Post) -> tuple[dict[str, str], bytes]:
    """The headers and the body. Players' words are escaped, so the link is kept apart from them."""
    text = "\n".join(map(one_line, post.text.splitlines()))
    text = text if len(text) <= _LONGEST_TEXT else text[:_LONGEST_TEXT] + "…"
    match hook.style:
        case Style.JSON:
            body = _json(post.data)
            return _JSON | _signature(hook.secret, post.message_id, body), body
        case Style.DISCORD:
            escaped = re.sub(r"[\\*_~`|<>#\[\]()+:.-]", r"\\\g<0>", _unmentioned(text))
            # In angle brackets, a link gets no preview.
            content = f"{escaped}\n<{post.url}>" if post.url else escaped
            return _JSON, _json({"content": content, "allowed_mentions": {"parse": []}})
        case Style.SLACK:
            escaped = text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")
            plain = {"mrkdwn": False, "parse": "none", "unfurl_links": False, "unfurl_media": False}
            # Text that isn't parsed has no links, but an attachment's title can be one.
            link = {"title": tr("Open in Arboretum"), "title_link": post.url, "fallback": post.url}
            attached = {"attachments": [link]} if post.url else {}
            return _JSON, _json({"text": _unmentioned(escaped), **plain, **attached})
        case Style.NTFY:
            headers = {"Content-Type": "text/plain; charset=utf-8", "Title": "Arboretum"}
            return headers | ({"Click": post.url} if post.url else {}), text.encode()


def _unmentioned(text: str) -> str:
    """Services that copy these formats, such as Mattermost, read a bare @name as a mention."""
    return text.replace("@", "@\u200b")


def _json(data: Mapping[str, object]) -> bytes:
    return json.dumps(dict(data), separators=(",", ":")).encode()


def _signature(secret: str, message_id: str, body: bytes) -> dict[str, str]:
    from standardwebhooks.webhooks import Webhook

    # The standard signs "id.time.body", so an id can't have a full stop.
    if not re.fullmatch(r"[\w:/-]{1,200}", message_id, re.ASCII):
        message_id = sha256(message_id.encode()).hexdigest()[:32]
    now = datetime.now(UTC)
    return {
        "webhook-id": message_id,
        "webhook-timestamp": str(int(now.timestamp())),
        "webhook-signature": Webhook(secret).sign(message_id, now, body),
    }
