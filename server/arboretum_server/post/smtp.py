"""Sending a letter."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from typing import TYPE_CHECKING

from arboretum_server.post.failures import (
    NotServed,
    PostError,
    Rejected,
    ServiceDown,
    TryLater,
    cause,
)
from arboretum_server.post.letters import Letter, compose
from arboretum_server.post.settings import MailSettings, Security, tls_context

if TYPE_CHECKING:
    from aiosmtplib import SMTP, SMTPResponseException

TIME_LIMIT = 30.0
"""Seconds for a whole letter, from connecting to its acceptance."""

# Many servers only say at RCPT that they won't serve us at all. That is no fault of the player's.
_CLOSING_OR_LOGIN_NEEDED = (421, 454, 530, 534, 535, 538)
_OUR_FAULT = (
    "relay", "authenticat", "sender address", "sender verify", "client host", "helo ",
    "sending limit", "sending quota", "not verified", "sendasdenied", "5.1.7", "5.1.8",
)  # fmt: skip


async def send(settings: MailSettings, letter: Letter) -> None:
    from aiosmtplib import SMTPDataError, SMTPRecipientRefused

    try:
        message = compose(settings, letter)
    except ValueError as error:
        raise Rejected(str(error)) from error
    async with _session(settings) as client:
        await client.mail(settings.address)
        try:
            await client.rcpt(str(message["To"]))
            await client.data(message.as_bytes())
        except (SMTPRecipientRefused, SMTPDataError) as error:
            raise _refusal(settings, error, str(message["To"])) from None


async def probe(settings: MailSettings) -> None:
    """Connects, logs in and offers the sender, but sends nothing."""
    async with _session(settings) as client:
        await client.mail(settings.address)


@asynccontextmanager
async def _session(settings: MailSettings) -> AsyncIterator["SMTP"]:
    from aiosmtplib import SMTP, SMTPException

    server = settings.smtp
    secure = server.security is not Security.NONE
    client = SMTP(
        hostname=server.host,
        port=server.port,
        local_hostname=settings.domain,
        use_tls=server.security is Security.TLS,
        start_tls=server.security is Security.STARTTLS,
        tls_context=await asyncio.to_thread(tls_context, server.ca_file) if secure else None,
    )
    task = "connect to"
    try:
        async with asyncio.timeout(TIME_LIMIT):
            await client.connect()
            if server.user:
                task = "log in to"
                await client.login(server.user, server.password)
            task = f"send as {settings.address} through"
            yield client
        # The letter is accepted by now, however the farewell goes.
        with suppress(SMTPException, OSError):
            await client.quit(timeout=2)
    except (SMTPException, OSError) as error:
        why = cause(error, server.password)
        raise ServiceDown(f"Can't {task} the SMTP server {server}: {why}") from None
    finally:
        client.close()


def _refusal(settings: MailSettings, error: "SMTPResponseException", to: str) -> PostError:
    why = f"{error.code} {cause(error, settings.smtp.password)}"
    reason = why.lower().replace(to.lower(), "").replace("relay recipient table", "")
    if error.code in _CLOSING_OR_LOGIN_NEEDED or any(sign in reason for sign in _OUR_FAULT):
        return NotServed(f"The SMTP server {settings.smtp} won't take our mail: {why}")
    mailbox_full = error.code == 552 or "5.2.2" in reason
    if error.code < 500 or mailbox_full:
        return TryLater(f"The mail server put the letter off: {why}")
    return Rejected(f"The mail server refused the letter: {why}")
