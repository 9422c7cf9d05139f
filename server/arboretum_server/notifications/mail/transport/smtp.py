"""Sending a letter."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from typing import TYPE_CHECKING

from arboretum.text.language import phrase
from arboretum_server.notifications.failures import (
    ContentRefused,
    DeliveryError,
    NotServed,
    Rejected,
    ServiceDown,
    TryLater,
    cause,
    without_addresses,
)
from arboretum_server.notifications.mail.settings import MailSettings, Security
from arboretum_server.notifications.mail.transport.oauth import access_token
from arboretum_server.notifications.mail.transport.statuses import About, about
from arboretum_server.notifications.mail.writing.letters import Letter, compose

if TYPE_CHECKING:
    from aiosmtplib import SMTP, SMTPResponseException

TIME_LIMIT = 30.0
"""Seconds for a whole letter, from connecting to its acceptance."""


async def send(settings: MailSettings, letter: Letter) -> None:
    from aiosmtplib import SMTPDataError, SMTPRecipientRefused, SMTPServerDisconnected

    try:
        message = compose(settings, letter)
    except ValueError as error:
        raise Rejected(error.args[0]) from error
    async with _session(settings) as (client, secret):
        await client.mail(settings.address)
        try:
            await client.rcpt(str(message["To"]))
        except SMTPRecipientRefused as error:
            raise _refusal_at_rcpt(settings, _answer(error, secret)) from None
        # No answer blames the recipient from here on. Microsoft's "5.2.2 mailbox full" means ours.
        try:
            await client.data(message.as_bytes())
        except SMTPDataError as error:
            raise ContentRefused(_not_served(settings, _answer(error, secret))) from None
        except SMTPServerDisconnected:
            raise ContentRefused(_not_served(settings, "it hung up on the letter")) from None


async def probe(settings: MailSettings) -> None:
    """Connects, logs in and offers the sender, but sends nothing."""
    async with _session(settings) as (client, _):
        await client.mail(settings.address)


@asynccontextmanager
async def _session(settings: MailSettings) -> AsyncIterator[tuple["SMTP", str]]:
    """With the password or token that it logged in with."""
    from aiosmtplib import SMTP, SMTPException

    server, secret = settings.smtp, settings.smtp.password
    if server.token_command:
        secret = await asyncio.to_thread(access_token, server.token_command)
    secure = server.security is not Security.NONE
    client = SMTP(
        hostname=server.host,
        port=server.port,
        local_hostname=settings.domain,
        use_tls=server.security is Security.TLS,
        start_tls=server.security is Security.STARTTLS,
        tls_context=await asyncio.to_thread(server.tls) if secure else None,
    )
    task = "connect to"
    try:
        async with asyncio.timeout(TIME_LIMIT):
            await client.connect()
            if server.security is Security.STARTTLS_IF_OFFERED:
                await _start_tls_if_offered(client)
            if server.user:
                task = "log in to"
                log_in = client.auth_xoauth2 if server.token_command else client.login
                await log_in(server.user, secret)
            task = f"send as {settings.address} through"
            yield client, secret
        # The letter is accepted by now, however the farewell goes.
        with suppress(SMTPException, OSError):
            await client.quit(timeout=2)
    except (SMTPException, OSError) as error:
        why = cause(error, secret)
        raise ServiceDown(f"Can't {task} the SMTP server {server}: {why}") from None
    finally:
        client.close()


async def _start_tls_if_offered(client: "SMTP") -> None:
    from aiosmtplib import SMTPResponseException

    # Postfix offers it even when it has no certificate, and then answers 454.
    with suppress(SMTPResponseException):
        await client.ehlo()
        if client.supports_extension("starttls"):
            await client.starttls()


def _answer(error: "SMTPResponseException", secret: str) -> str:
    return without_addresses(f"{error.code} {cause(error, secret)}")


def _not_served(settings: MailSettings, why: str) -> str:
    return f"The SMTP server {settings.smtp} won't take our mail: {why}"


def _refusal_at_rcpt(settings: MailSettings, why: str) -> DeliveryError:
    match about(why):
        case About.ADDRESS:
            return Rejected(phrase("The mail server refused the address: {report}", report=why))
        case About.MAILBOX:
            return TryLater(f"The mail server put the letter off: {why}")
        case About.ANYTHING_ELSE:
            return NotServed(_not_served(settings, why))
