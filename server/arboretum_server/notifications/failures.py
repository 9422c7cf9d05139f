"""Why a message didn't get through. No message here holds a password or a webhook's path."""

import json
import logging
import re
from collections import Counter

from arboretum.text.language import ENGLISH, Phrase, speaking
from arboretum_server.notation.text import one_line
from arboretum_server.policy import DAY, HOUR, MINUTE, SECOND

_logger = logging.getLogger(__name__)

PATIENCE = 5 * DAY
"""For how long a message is tried."""
LONGEST_WAIT_FOR_SMTP = 5 * MINUTE


class DeliveryError(Exception):
    """If a player may come to read why, that is a phrase. In the log it is in English."""

    @property
    def why(self) -> str | Phrase:
        return self.args[0] if isinstance(self.args[0], Phrase) else str(self.args[0])

    def __str__(self) -> str:
        with speaking(ENGLISH):
            return str(self.why)


class ServiceDown(DeliveryError):
    """Our own mail service can't be used, whoever the recipient is."""


class NotServed(ServiceDown):
    """A letter was refused, and not for its address. Other letters may still get through."""


class ContentRefused(NotServed):
    """The server had seen the letter by then, so its text may be the cause."""


class Bounced(DeliveryError):
    """A letter that the server had taken came back."""


class TryLater(DeliveryError):
    """This recipient or webhook failed for now."""


class RetryAfter(TryLater):
    """The receiver has said how long to leave it alone."""

    def __init__(self, message: str | Phrase, seconds: float) -> None:
        super().__init__(message)
        self.seconds = seconds


class Rejected(DeliveryError):
    """This recipient or URL will never take the message."""


class BadSetting(ValueError):
    pass


def to_store(why: str | Phrase) -> str:
    """Not yet worded, since the player and the operator may read it in different languages."""
    if not isinstance(why, Phrase):
        why = Phrase("{text}", {"text": why})
    with speaking(ENGLISH):
        facts = {name: str(value) for name, value in why.values.items()}
    return json.dumps({"message": why.english, "facts": facts})


def recalled(stored: str) -> str | Phrase:
    """Earlier releases stored an English sentence."""
    if not stored.startswith('{"message": '):
        return stored
    fields = json.loads(stored)
    return Phrase(fields["message"], fields["facts"])


def without_addresses(text: str) -> str:
    """For the log, which names no player's address."""
    return re.sub(r"[^\s<>()@]{1,64}@[\w.-]+\w", "...", text)


def cause(error: BaseException, password: str = "") -> str:
    """An error in one line. A server's answer may repeat what we sent, the password included."""
    if isinstance(error, TimeoutError):
        return "it didn't answer in time"
    text = str(getattr(error, "message", error)) or type(error).__name__
    return one_line(text.replace(password, "***") if password else text)[:300]


class Failures:
    """Counted by channel and kind, for the metrics."""

    def __init__(self) -> None:
        self.counts: Counter[tuple[str, str]] = Counter()

    def record(self, channel: str, failure: DeliveryError) -> None:
        self.counts[channel, type(failure).__name__] += 1
        _logger.warning("The %s failed: %s", channel, failure)


def next_try(due: int, now: int, failure: Exception) -> int:
    """Each wait is as long as all those before it, up to a limit."""
    longest = LONGEST_WAIT_FOR_SMTP if isinstance(failure, ServiceDown) else HOUR
    return now + min(max(abs(now - due), 2 * SECOND), longest)
