import asyncio
import imaplib
from contextlib import contextmanager
from dataclasses import replace

import pytest

from arboretum_server.post import mailbox, smtp
from arboretum_server.post.failures import Rejected, ServiceDown, TryLater
from arboretum_server.post.replies import read_reply
from arboretum_server.post.settings import Security
from tests.post.samples import TURN
from tests.support.mail import PASSWORD, USER, mail_servers

PROBES = pytest.mark.parametrize("probe", [smtp.probe, mailbox.probe], ids=["smtp", "imap"])


def changed(settings, **changes):
    both = {name: replace(getattr(settings, name), **changes) for name in ("smtp", "imap")}
    return replace(settings, **both)


def numbered(number):
    return b"Subject: %d\r\n\r\nText\r\n" % number


async def read(settings):
    got = []

    async def handle(raw):
        got.append(raw)

    assert await mailbox.read_mailbox(settings, handle) == len(got)
    return got


@contextmanager
def looking_in(mail):
    with imaplib.IMAP4("127.0.0.1", mail.imap_port) as person:
        person.login(USER, PASSWORD)
        person.select()
        yield person


async def test_a_letter_goes_out_and_its_reply_comes_back(mail):
    await smtp.send(mail.settings, TURN)
    [message] = mail.to("ana@players.test")
    raw = mail.reply(message, "Draw deck.")
    assert await read(mail.settings) == [raw]
    reply = read_reply(raw, mail.settings)
    assert (reply.tokens, reply.text, reply.automatic) == (["abc-123"], "Draw deck.", False)
    assert await read(mail.settings) == []


@pytest.mark.parametrize(
    ("answer", "failure"),
    [
        (550, Rejected),
        ("550 5.1.1 User unknown in relay recipient table", Rejected),
        (450, TryLater),
        ("552 5.2.2 Mailbox full", TryLater),
        (421, ServiceDown),
        (530, ServiceDown),
        ("554 5.7.1 Relay access denied", ServiceDown),
        ("553 5.7.1 Sender address rejected: not owned by user", ServiceDown),
    ],
)
async def test_a_refusal_says_whose_fault_it_is(mail, answer, failure):
    mail.refuse[TURN.to] = answer
    with pytest.raises(failure, match=str(answer)):
        await smtp.send(mail.settings, TURN)
    assert mail.received == []


async def test_a_refused_sender_is_our_fault(mail):
    mail.refuse[USER] = 550
    with pytest.raises(ServiceDown, match=f"send as {USER}"):
        await smtp.send(mail.settings, TURN)


@PROBES
async def test_a_server_that_is_down_and_comes_back(mail, probe):
    mail.smtp_down = mail.imap_down = True
    with pytest.raises(ServiceDown, match="connect to"):
        await probe(mail.settings)
    mail.smtp_down = mail.imap_down = False
    await probe(mail.settings)


@PROBES
async def test_a_silent_server_is_given_up_on(mail, probe, monkeypatch):
    monkeypatch.setattr(smtp, "TIME_LIMIT", 0.1)
    monkeypatch.setattr(mailbox, "TIME_LIMIT", 0.1)
    held = []
    silent = await asyncio.start_server(lambda _, writer: held.append(writer), "127.0.0.1", 0)
    with pytest.raises(ServiceDown, match="in time"):
        await probe(changed(mail.settings, port=silent.sockets[0].getsockname()[1]))
    for end in [silent, *held]:
        end.close()


@pytest.mark.parametrize("security", [Security.TLS, Security.STARTTLS])
async def test_tls_and_logins(certified, ca_file, security):
    with mail_servers(login=True, **{security.name.lower(): certified("127.0.0.1")}) as mail:
        settings = changed(mail.settings, security=security, ca_file=ca_file)
        await smtp.send(settings, TURN)
        raw = mail.reply(mail.received[0], "table")
        assert await read(settings) == [raw]
        for probe in (smtp.probe, mailbox.probe):
            with pytest.raises(ServiceDown, match="CERTIFICATE_VERIFY_FAILED"):
                await probe(changed(settings, ca_file=None))
            for password in ("not-this-one", "nöt-this-one"):
                with pytest.raises(ServiceDown, match="log in") as failure:
                    await probe(changed(settings, password=password))
                assert "this-one" not in str(failure.value)


@PROBES
@pytest.mark.parametrize("security", [Security.TLS, Security.STARTTLS])
async def test_a_certificate_for_another_host_is_refused(certified, ca_file, security, probe):
    servers = mail_servers(**{security.name.lower(): certified("other.test")})
    with servers as mail, pytest.raises(ServiceDown, match="mismatch"):
        await probe(changed(mail.settings, security=security, ca_file=ca_file))


@PROBES
async def test_starttls_is_never_skipped(mail, probe):
    with pytest.raises(ServiceDown, match="TLS"):
        await probe(changed(mail.settings, security=Security.STARTTLS))


async def test_a_missing_folder_is_named(mail):
    with pytest.raises(ServiceDown, match="open Züge"):
        await mailbox.probe(changed(mail.settings, folder="Züge"))


@pytest.mark.parametrize("keywords", [True, False])
async def test_a_mail_waits_until_it_has_been_handled(keywords):
    async def fail_at_the_third(raw):
        if raw == numbered(2):
            raise OSError("the handler's own")

    with mail_servers(keywords=keywords) as mail:
        for number in range(12):
            mail.deliver(numbered(number))
        with pytest.raises(OSError, match="the handler's own"):
            await mailbox.read_mailbox(mail.settings, fail_at_the_third)
        assert await read(mail.settings) == [numbered(n) for n in range(2, 12)]
        assert await read(mail.settings) == []


async def test_a_person_looking_in_hides_nothing_and_loses_nothing(mail):
    mail.deliver(numbered(1))
    with looking_in(mail) as person:
        person.store("1", "+FLAGS", r"(\Seen \Deleted)")
    assert await read(mail.settings) == [numbered(1)]
    with looking_in(mail) as person:
        assert person.search(None, "ALL") == ("OK", [b"1"])


@pytest.mark.parametrize("size", [4095, 4096, 4097, 8192, 12_288, 20_000])
async def test_a_large_mail_is_fetched_in_pieces_up_to_a_limit(mail, monkeypatch, size):
    monkeypatch.setattr(mailbox, "_PIECE", 4096)
    monkeypatch.setattr(mailbox, "LARGEST_MAIL", 12_288)
    large = (numbered(1) + (b"x" * 70 + b"\r\n") * 300)[: size - 3] + b"x\r\n"
    mail.deliver(large)
    assert await read(mail.settings) == [large[:12_288]]
