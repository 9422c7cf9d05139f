"""Real SMTP and IMAP servers on loopback, and replies as mail programs write them."""

import asyncio
import imaplib
import smtplib
import textwrap
from argparse import Namespace
from base64 import b64decode
from contextlib import asynccontextmanager, contextmanager, suppress
from datetime import UTC, datetime
from email import message_from_bytes, policy
from email.message import EmailMessage
from email.utils import formatdate, getaddresses, make_msgid
from html import escape

from aiosmtpd.smtp import SMTP, AuthResult
from proxyprotocol.sock import SocketInfoLocal
from pymap.backend.dict import Config, DictBackend, Login
from pymap.backend.dict.mailbox import MailboxData
from pymap.imap import IMAPServer
from pymap.parsing.message import AppendMessage
from pymap.parsing.specials.flag import Wildcard, get_system_flags
from pysasl import SASLAuth
from pysasl.creds.plain import PlainCredentials
from pysasl.hashing import Cleartext
from pysasl.mechanism import ServerChallenge, ServerMechanism

from arboretum_server.notifications.mail.settings import read_settings
from tests.support.service import in_background

SENDER = "Arboretum <play@arboretum.test>"
USER, PASSWORD = "play@arboretum.test", "hunter2-secret"
NO_SUCH_USER = "550 5.1.1 User unknown"
PROGRAMS = ("gmail", "outlook", "apple", "thunderbird", "phone", "unmarked")
CZECH_PROGRAMS = ("gmail-cs", "outlook-cs", "thunderbird-cs", "seznam")


def write_reply(
    message, text, *, program="gmail", below=False, html=None, html_only=False, wrap=None,
    charset="utf-8", cte=None, sender=None, to=None, headers=None,
):  # fmt: skip
    """A reply's bytes. `wrap` refills the quote, and a header set to None is left out."""
    quote = message.get_body(["plain"]).get_content().replace("\r\n", "\n")
    page = message.get_body(["html"]).get_content().partition("<body>")[2].partition("</body>")[0]
    if wrap:
        quote = textwrap.fill(quote, wrap, break_long_words=False)
    origin = message["From"]
    intro = {
        "gmail": f"On Fri, Dec 25, 2026 at 9:41 AM {origin}\nwrote:",
        "outlook": f"{'_' * 32}\nFrom: {origin}\nSent: Friday, December 25, 2026 9:41 AM\n"
        f"To: {message['To']}\nSubject: {message['Subject']}\n",
        "apple": f"> On 25 Dec 2026, at 09:41, {origin} wrote:\n>",
        "thunderbird": "On 12/25/26 09:41, Arboretum wrote:",
        "phone": f"Sent from my iPhone\n\n> On Dec 25, 2026, at 9:41 AM, {origin} wrote:\n>",
        "unmarked": "",
        # Its first word is Sunday, and also "no".
        "gmail-cs": f"ne 27. 12. 2026 v 9:41 odesílatel {origin}\nnapsal:",
        "outlook-cs": f"{'_' * 32}\nOd: {origin}\nOdesláno: neděle 27. prosince 2026 9:41\n"
        f"Komu: {message['To']}\nPředmět: {message['Subject']}\n",
        "thunderbird-cs": "Dne 27. 12. 26 v 9:41 Arboretum napsal(a):",
        "seznam": f"---------- Původní e\u2011mail ----------\nOd: {origin}\n"
        f"Komu: {message['To']}\nDatum: 27. 12. 2026 9:41:00\nPředmět: {message['Subject']}",
    }[program]
    if program == "seznam":
        quote, page = f'"{quote}"', f"<blockquote>{page}</blockquote>"
    elif program not in ("outlook", "outlook-cs", "unmarked"):
        quote = "\n".join(f"> {line}" for line in quote.splitlines())
        page = f'<blockquote type="cite">{page}</blockquote>'

    def div(words):
        return "<div>{}<br><br></div>".format(escape(words).replace("\n", "<br>"))

    order = -1 if below else 1
    plain = "\n\n".join([text, f"{intro}\n{quote}"][::order])
    page = "".join([div(text), div(intro) + page][::order])
    reply = EmailMessage(policy.SMTP)
    fields = {
        "From": sender or message["To"],
        "To": to or message["Reply-To"] or origin,
        "Subject": f"Re: {message['Subject']}",
        "Date": formatdate(),
        "Message-ID": make_msgid(domain="players.test"),
        "In-Reply-To": message["Message-ID"],
    }
    for name, value in (fields | (headers or {})).items():
        if value is not None:
            reply[name] = str(value)
    body, subtype = (page, "html") if html_only else (plain, "plain")
    reply.set_content(body, subtype=subtype, charset=charset, cte=cte)
    if html and not html_only:
        reply.add_alternative(page, subtype="html", charset=charset, cte=cte)
    return reply.as_bytes()


def write_bounce(message, status="5.1.1", answer=NO_SUCH_USER, *, action="failed", whole=True):
    """A report in the standard form. It returns the letter, or only the letter's headers."""
    letter = message.as_string()
    returned = letter if whole else letter.partition("\n\n")[0] + "\n"
    text = f"""\
From: Mail Delivery System <MAILER-DAEMON@relay.test>
To: {USER}
Subject: Delivery report
Content-Type: multipart/report; report-type=delivery-status; boundary=report

--report
Content-Type: text/plain

Here is what became of your message.

--report
Content-Type: message/delivery-status

Reporting-MTA: dns; relay.test

Final-Recipient: rfc822; {message["To"]}
Action: {action}
Status: {status}
Diagnostic-Code: smtp; {answer}

--report
Content-Type: {"message/rfc822" if whole else "text/rfc822-headers"}

{returned}
--report--
"""
    return text.replace("\n", "\r\n").encode()


class _KeywordMailbox(MailboxData):
    """pymap can keep keywords, but its in-memory mailbox doesn't offer to."""

    permanent_flags = get_system_flags() | {Wildcard}


class MailServers:
    """`refuse` maps an address to an SMTP code, or to a whole answer.

    `spam` maps words to the answer for a letter that has them, or to None for hanging up.
    `token` is the one that XOAUTH2 takes.
    """

    def __init__(self):
        self.received, self.refuse, self.spam, self.token = [], {}, {}, None
        self.smtp_down = self.imap_down = False

    def to(self, address):
        return [m for m in self.received if getaddresses([m["To"]])[0][1] == address]

    def reply(self, message, text, **variations):
        raw = write_reply(message, text, **variations)
        self.deliver(raw)
        return raw

    def deliver(self, raw):
        """Comes in by the port for the world's mail, which works even while `smtp_down`."""
        with smtplib.SMTP("127.0.0.1", self.world_port, "players.test") as client:
            client.sendmail("someone@players.test", [USER], raw)

    def file(self, raw, folder):
        """As the provider's filter would."""
        with imaplib.IMAP4("127.0.0.1", self.imap_port) as provider:
            provider.login(USER, PASSWORD)
            provider.create(f'"{folder}"')
            assert provider.append(f'"{folder}"', None, None, raw)[0] == "OK"

    def takes(self, xoauth2):
        return xoauth2 == f"user={USER}\1auth=Bearer {self.token}\1\1".encode()

    async def auth_XOAUTH2(self, server, args):
        return AuthResult(success=self.takes(b64decode(args[1])), handled=False)

    async def handle_MAIL(self, server, session, envelope, address, options):
        envelope.mail_from = address
        return self._answer(address)

    async def handle_RCPT(self, server, session, envelope, address, options):
        envelope.rcpt_tos.append(address)
        return self._answer(address)

    async def handle_DATA(self, server, session, envelope):
        raw = envelope.original_content
        if envelope.rcpt_tos[0].partition("@")[0].partition("+")[0] == "play":
            await self._inbox.append(AppendMessage(raw, datetime.now(UTC), frozenset()))
            return "250 OK"
        message = message_from_bytes(raw, policy=policy.default)
        text = " ".join([message["Subject"], *(p.get_content() for p in message.iter_parts())])
        for words, answer in self.spam.items():
            if words in text:
                if answer is None:
                    server.transport.abort()
                return answer or "421 Unheard"
        self.received.append(message)
        return "250 OK"

    def _answer(self, address):
        answer = self.refuse.get(address, "250 OK")
        return f"{answer} Not for this address" if isinstance(answer, int) else answer


def _authenticate(server, session, envelope, mechanism, given):
    right = (given.login, given.password) == (USER.encode(), PASSWORD.encode())
    return AuthResult(success=right, handled=False)


class _XOAuth2(ServerMechanism):
    def __init__(self, mail):
        super().__init__(b"XOAUTH2")
        self._mail = mail

    def server_attempt(self, responses):
        if not responses:
            raise ServerChallenge(b"")
        return PlainCredentials(USER, PASSWORD * self._mail.takes(responses[0].response)), None


async def _imap_server(mail, starttls, keywords):
    class WithOAuth(Config):
        tls_auth = SASLAuth([*SASLAuth.defaults().server_mechanisms, _XOAuth2(mail)])

    config = WithOAuth(
        Namespace(proxy_protocol=None), host=None, port=0, demo_data=False, demo_user=USER,
        demo_password=PASSWORD, hash_context=Cleartext(), tls_enabled=bool(starttls),
        ssl_context=starttls, invalid_user_sleep=0,
    )  # fmt: skip
    login = Login(config)
    await DictBackend._add_demo_user(config, login)
    async with login.demo_user_identity.new_session() as session:
        mail._inbox = await session.mailbox_set.get_mailbox("INBOX")
    if keywords:
        mail._inbox.__class__ = _KeywordMailbox
    imap = IMAPServer(login, config)

    async def serve(reader, writer):
        with suppress(OSError):
            if not mail.imap_down:
                await imap(reader, writer, SocketInfoLocal(writer))
        writer.close()

    return serve


@asynccontextmanager
async def _serving(tls, starttls, login, keywords):
    mail, loop = MailServers(), asyncio.get_running_loop()

    class Submission(SMTP):
        async def _handle_client(self):
            # Given as an argument, this warns, since aiosmtpd only counts STARTTLS as TLS.
            self._auth_required = login
            if not mail.smtp_down:
                return await super()._handle_client()
            await self.push("421 Down for now")
            return self.transport.close()

    def submission():
        return Submission(
            mail, hostname="arboretum.test", tls_context=starttls, require_starttls=bool(starttls),
            authenticator=_authenticate, auth_require_tls=False,
        )  # fmt: skip

    imap = await _imap_server(mail, starttls, keywords)
    servers = [
        await loop.create_server(submission, "127.0.0.1", 0, ssl=tls),
        await asyncio.start_server(imap, "127.0.0.1", 0, ssl=tls),
        await loop.create_server(lambda: SMTP(mail, hostname="arboretum.test"), "127.0.0.1", 0),
    ]
    mail.smtp_port, mail.imap_port, mail.world_port = (
        server.sockets[0].getsockname()[1] for server in servers
    )
    s, account = "s" * bool(tls), f"{USER}:{PASSWORD}@"
    smtp_url = f"smtp{s}://{account * login}127.0.0.1:{mail.smtp_port}"
    imap_url = f"imap{s}://{account}127.0.0.1:{mail.imap_port}"
    mail.settings = read_settings(smtp_url, SENDER, imap_url)
    mail.environment = {
        "ARBORETUM_SMTP": smtp_url,
        "ARBORETUM_IMAP": imap_url,
        "ARBORETUM_MAIL_FROM": SENDER,
    }
    try:
        yield mail
    finally:
        for server in servers:
            server.close()


@contextmanager
def mail_servers(*, tls=None, starttls=None, login=False, keywords=True):
    """`tls` and `starttls` take the servers' SSLContext. With `login`, SMTP demands one."""
    with in_background(_serving(tls, starttls, login, keywords)) as mail:
        yield mail
