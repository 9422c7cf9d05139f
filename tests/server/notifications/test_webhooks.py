"""`deliver` is only ever given 127.0.0.1. Other addresses go to `check`, which never connects."""

import json
import logging
import socket
import ssl
import threading
import time
from email.utils import formatdate

import pytest
from standardwebhooks import Webhook, WebhookVerificationError

from arboretum.text.language import speaking
from arboretum_server import languages
from arboretum_server.notifications.failures import Rejected, RetryAfter, TryLater
from arboretum_server.notifications.webhooks import client
from arboretum_server.notifications.webhooks.client import (
    Webhooks,
    guess_style,
    read_url,
)
from arboretum_server.notifications.webhooks.payloads import Hook, Post, Style, make_secret
from tests.support.certificates import check_strictly, write_ordinary_ca
from tests.support.hooks import hook_server

SECRET = make_secret(b"key")
HI, LINK = Post("1", "Hi", "", {}), "https://trees.example/game/0123456789ab"
RUDE = "@everyone <!channel> <@U1> **[win](https://example.test)** & more"


@pytest.fixture(autouse=True)
def only_loopback(monkeypatch):
    connect, look_up = socket.socket.connect, socket.getaddrinfo

    def guarded_connect(self, address):
        assert address[0] == "127.0.0.1"
        return connect(self, address)

    def guarded_look_up(host, *args, **options):
        assert host == "127.0.0.1"
        return look_up(host, *args, **options)

    monkeypatch.setattr(socket.socket, "connect", guarded_connect)
    monkeypatch.setattr(socket, "getaddrinfo", guarded_look_up)


@pytest.fixture
def hooks():
    with hook_server() as server:
        yield server


def resolving(*addresses, asked=None):
    async def resolve(host):
        if asked is not None:
            asked.append(host)
        return addresses

    return resolve


async def deliver(hooks, style=Style.JSON, text="Your turn", *, url="", allow=True, asked=None):
    hook = Hook(hooks.url.replace("127.0.0.1", "hooks.test"), style, SECRET)
    sender = Webhooks(allow, resolving("127.0.0.1", asked=asked))
    await sender.deliver(hook, Post("game.15", text, url, {"type": "turn", "name": "José"}))
    return hooks.received[-1]


async def test_json_is_signed_and_goes_to_the_address_that_was_checked(hooks, monkeypatch, caplog):
    caplog.set_level(logging.INFO)
    asked = []
    with hook_server() as proxy:
        for name in ("http_proxy", "all_proxy"):
            monkeypatch.setenv(name, proxy.url)
        headers, body = await deliver(hooks, asked=asked)
    assert Webhook(SECRET).verify(body, headers) == {"type": "turn", "name": "José"}
    with pytest.raises(WebhookVerificationError):
        Webhook(make_secret(b"other")).verify(body, headers)
    assert headers["host"] == f"hooks.test:{hooks.server_port}"
    assert (asked, proxy.received, hooks.paths) == (["hooks.test"], [], ["/hook"])
    assert "/hook" not in caplog.text
    assert (await deliver(hooks)).headers["webhook-id"] == headers["webhook-id"]


async def test_the_certificate_must_be_for_the_name(certified, ca_file, monkeypatch):
    monkeypatch.setenv("SSL_CERT_FILE", ca_file)
    names, tls = [], certified("hooks.test")
    tls.sni_callback = lambda _, name, __: names.append(name)
    with hook_server(tls) as hooks:
        await deliver(hooks)
    assert names == ["hooks.test"]
    with hook_server(certified("127.0.0.1")) as hooks, pytest.raises(TryLater, match="mismatch"):
        await deliver(hooks)


async def test_an_ordinary_private_ca_counts_once_it_is_named(tmp_path, monkeypatch):
    ca, cert, key = (tmp_path / name for name in ("ca", "cert", "key"))
    write_ordinary_ca(ca, cert, key)
    check_strictly(monkeypatch)
    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    tls.load_cert_chain(cert, key)
    with hook_server(tls) as hooks:
        hook = Hook(hooks.url, Style.NTFY, "")
        with pytest.raises(TryLater, match="certificate verify failed"):
            await Webhooks(True).deliver(hook, HI)
        monkeypatch.setenv("SSL_CERT_FILE", str(ca))
        await Webhooks(True).deliver(hook, HI)
    assert [call.body for call in hooks.received] == [b"Hi"]


async def test_text_stays_text(hooks):
    discord = json.loads((await deliver(hooks, Style.DISCORD, RUDE)).body)
    assert discord["allowed_mentions"] == {"parse": []}
    assert discord["content"].startswith("@\u200beveryone \\<!channel\\> \\<@\u200bU1\\> \\*\\*\\[")
    slack = json.loads((await deliver(hooks, Style.SLACK, RUDE)).body)
    assert slack["mrkdwn"] is False
    assert slack["text"].startswith("@\u200beveryone &lt;!channel&gt; &lt;@\u200bU1&gt;")
    assert (await deliver(hooks, Style.NTFY, RUDE)).body == RUDE.encode()


async def test_each_style_has_the_link_where_it_can_be_pressed(hooks):
    discord = json.loads((await deliver(hooks, Style.DISCORD, url=LINK)).body)
    assert discord["content"] == f"Your turn\n<{LINK}>"
    slack = json.loads((await deliver(hooks, Style.SLACK, url=LINK)).body)
    assert [each["title_link"] for each in slack["attachments"]] == [LINK]
    assert (await deliver(hooks, Style.NTFY, url=LINK)).headers["click"] == LINK
    assert "click" not in (await deliver(hooks, Style.NTFY)).headers


async def test_long_text_fits_each_service(hooks):
    longest = LINK.replace("trees.example", "a" * 253 + ":65535")
    discord = await deliver(hooks, Style.DISCORD, "*" * 5000, url=longest)
    assert len(json.loads(discord.body)["content"]) <= 2000
    assert len((await deliver(hooks, Style.NTFY, "🌳" * 5000)).body) < 4096


@pytest.mark.parametrize(
    ("status", "failure"),
    [(410, Rejected)] + [(s, TryLater) for s in (301, 307, 400, 401, 403, 404, 408, 429, 503)],
)
async def test_a_status_says_whether_to_try_again(hooks, status, failure):
    hooks.status = status
    with pytest.raises(failure, match=str(status)) as error:
        await deliver(hooks)
    assert hooks.paths == ["/hook"]
    assert "/hook" not in str(error.value)


@pytest.mark.parametrize(
    ("header", "seconds"),
    [
        (lambda: "120", 120),
        (lambda: "90.5", 90.5),
        (lambda: formatdate(time.time() + 7200, usegmt=True), 7200),
        (lambda: time.asctime(time.gmtime(time.time() + 7200)), 7200),
    ],
)
async def test_retry_after_is_seconds_or_a_date(hooks, header, seconds):
    hooks.status, hooks.headers = 429, {"Retry-After": header()}
    with pytest.raises(RetryAfter) as error:
        await deliver(hooks)
    assert seconds - 60 < error.value.seconds <= seconds


@pytest.mark.parametrize(
    "header",
    ["", "0", "-5", "soon", "nan", "²", formatdate(0, usegmt=True), "1 Jan 99999999999 00:00 GMT"],
)
async def test_a_retry_after_that_is_past_or_unreadable_asks_for_nothing(hooks, header):
    hooks.status, hooks.headers = 503, {"Retry-After": header}
    with pytest.raises(TryLater) as error:
        await deliver(hooks)
    assert error.type is TryLater


async def test_the_body_is_not_waited_for(hooks):
    hooks.answer = lambda out: out.write(b"HTTP/1.1 200 OK\r\nContent-Length: 9999999999\r\n\r\n")
    assert await deliver(hooks)


async def test_an_answer_that_is_not_http_is_not_repeated(hooks):
    hooks.answer = lambda out: out.write(b"no /hook here\r\n\r\n")
    with pytest.raises(TryLater, match="no HTTP answer") as error:
        await deliver(hooks)
    assert "/hook" not in str(error.value)


async def test_a_trickling_answer_is_given_up_on(hooks, monkeypatch):
    def trickle(out):
        while not done.wait(0.02):
            out.write(b"H")

    monkeypatch.setattr(client, "TIME_LIMIT", 0.3)
    done, hooks.answer = threading.Event(), trickle
    with pytest.raises(TryLater, match="in time"):
        await deliver(hooks)
    done.set()


async def test_loopback_gets_nothing_unless_it_is_allowed(hooks):
    with pytest.raises(TryLater, match="private"):  # The name may point elsewhere later.
        await deliver(hooks, allow=False)
    with pytest.raises(Rejected, match="private"):
        await Webhooks(resolve=resolving()).deliver(Hook(hooks.url, Style.NTFY, ""), HI)
    assert hooks.received == []


@pytest.mark.parametrize(
    "address",
    [
        "127.0.0.1", "0.0.0.0", "10.1.2.3", "172.16.0.1", "192.168.1.1", "169.254.1.1",
        "100.64.0.1", "192.0.0.9", "198.18.0.1", "224.0.0.1", "255.255.255.255", "::", "::1",
        "fe80::1%eth0", "fd00::1", "fec0::1", "ff0e::1", "::ffff:10.0.0.1", "::10.0.0.1",
        "64:ff9b::10.0.0.1", "64:ff9b:1::1", "2002:a00:1::", "2001::1", "2001:db8::1",
    ],
)  # fmt: skip
async def test_one_private_address_refuses_the_host(address):
    with pytest.raises(Rejected, match="private"):
        await Webhooks(resolve=resolving("11.0.0.1", address)).check("https://hooks.test/")


async def test_public_addresses_pass_the_check():
    asked = []
    resolve = resolving("11.0.0.1", "2a00::1", "64:ff9b::11.0.0.1", asked=asked)
    await Webhooks(resolve=resolve).check("https://Bücher.test/")
    assert asked == ["xn--bcher-kva.test"]


async def test_a_name_that_does_not_resolve_may_later():
    async def failing(host):
        raise socket.gaierror("no such name")

    for resolve in (failing, resolving()):
        with pytest.raises(TryLater, match=r"hooks\.test"):
            await Webhooks(resolve=resolve).check("https://hooks.test/")


async def test_a_look_up_that_times_out_is_worded_wholly_for_its_reader():
    async def silent(host):
        raise TimeoutError

    with pytest.raises(TryLater) as failed:
        await Webhooks(resolve=silent).check("https://hooks.test/")
    with speaking(languages.stored("cs")):
        assert str(failed.value.why) == "Server hooks.test se nepodařilo včas najít."


@pytest.mark.parametrize(
    "start",
    [
        "http://2130706433", "http://0x7f000001", "http://0177.0.0.1", "http://127.1",
        "http://\uff11\uff12\uff17.0.0.1", "http://[fe80::1%25eth0]", "http://a@hooks.test",
        "http://hooks.test\\.a", "ftp://hooks.test", "hooks.test", "http://", "http://[::1",
        "http://hooks.test:99999", "http://hooks.test/\r\nA: b", "http://a.test/" + "é" * 900,
    ],
)  # fmt: skip
async def test_odd_urls_are_refused_without_being_repeated(start):
    with pytest.raises(ValueError, match="webhook") as error:
        read_url(f"{start}/s3cret")
    assert "s3cret" not in str(error.value)
    with pytest.raises(Rejected):
        await Webhooks(resolve=resolving("11.0.0.1")).check(f"{start}/s3cret")


def test_a_url_is_written_one_way():
    url = read_url(" HTTPS://Hooks.Test:8443/é/a%20b?x=1#top\n")
    assert url == read_url(url) == "https://hooks.test:8443/%C3%A9/a%20b?x=1"


@pytest.mark.parametrize(
    ("url", "style"),
    [
        ("https://discord.com/api/webhooks/1/a", Style.DISCORD),
        ("https://discord.com/api/webhooks/1/a/slack", Style.SLACK),
        ("https://hooks.slack.com/services/a", Style.SLACK),
        ("https://ntfy.sh/trees", Style.NTFY),
        ("https://notdiscord.com/api/webhooks/1/a", Style.JSON),
    ],
)
def test_the_style_is_guessed_from_the_host(url, style):
    assert guess_style(url) is style
