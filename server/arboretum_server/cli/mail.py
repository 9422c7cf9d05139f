"""`test-mail`."""

import asyncio
import secrets
import sys
from typing import Annotated

import typer

from arboretum_server.cli import options
from arboretum_server.post import mailbox
from arboretum_server.post import smtp as sending
from arboretum_server.post.addresses import read_address
from arboretum_server.post.failures import PostError
from arboretum_server.post.letters import Letter
from arboretum_server.post.settings import MailSettings


def try_mail(
    to: Annotated[str, typer.Argument(metavar="ADDRESS", help="Where to send a test mail.")],
    smtp: options.Smtp = None,
    imap: options.Imap = None,
    mail_from: options.MailFrom = None,
    mail_ca: options.MailCa = None,
) -> None:
    """Try the mail settings: send a mail, and open the mailbox."""
    settings = options.mail_settings(smtp, imap, mail_from, mail_ca)
    if settings is None:
        sys.exit("error: Mail is off. To turn it on, give --smtp and --mail-from.")
    try:
        asyncio.run(_try(settings, read_address(to)))
    except (PostError, ValueError) as error:
        sys.exit(f"error: {error}")


async def _try(settings: MailSettings, to: str) -> None:
    text = "This Arboretum server can send mail."
    await sending.send(settings, Letter(to, "Arboretum test", [text], secrets.token_hex(16)))
    print(f"{settings.smtp} took a mail for {to}.")
    if settings.imap:
        await mailbox.probe(settings)
        print(f"The mailbox at {settings.imap} opens.")
    else:
        print("No --imap is given, so players can't move by mail.")
