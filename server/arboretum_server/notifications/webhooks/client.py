"""Posting a notice to a URL that a player chose."""

import asyncio
import re
import ssl
import time
from collections.abc import Sequence
from contextlib import suppress
from email.utils import mktime_tz, parsedate_tz
from functools import cached_property
from ipaddress import ip_address
from typing import TYPE_CHECKING, NamedTuple
from urllib.parse import quote, urlsplit, urlunsplit

from arboretum.text.language import phrase
from arboretum_server.notifications.failures import Rejected, RetryAfter, TryLater, cause
from arboretum_server.notifications.mail.addresses import read_domain
from arboretum_server.notifications.webhooks.hosts import Resolver, is_public, system_resolver
from arboretum_server.notifications.webhooks.payloads import Hook, Post, Style, payload

if TYPE_CHECKING:
    import httpx

TIME_LIMIT = 15.0
"""Seconds for a whole delivery, from resolving the name to the answer's headers."""
_CONNECT_LIMIT, _BODY_LIMIT = 4.0, 2.0
_BODY_BYTES = 2000
_LONGEST_URL = 2000
_URL_SIGNS = "%/:@!$&'()*+,;=?[]"


class Response(NamedTuple):
    status: int
    retry_after: float
    """In seconds."""
    body: bytes
    """The start of it, and only if that was asked for."""


def read_url(text: str) -> str:
    """The URL in ASCII. Raises a ValueError that a player can use, and that doesn't repeat it."""
    text = text.strip()
    if len(text) > _LONGEST_URL or not text.isprintable() or " " in text:
        raise ValueError(
            phrase(
                "A webhook's URL has no spaces, and at most {most} characters.", most=_LONGEST_URL
            )
        )
    try:
        url = urlsplit(text)
        host, port = url.hostname or "", url.port
    except ValueError:
        raise ValueError(phrase("The webhook's host or port can't be read.")) from None
    if url.scheme not in ("http", "https") or not host or port == 0:
        raise ValueError(phrase("Write a webhook's URL as https://HOST[:PORT]/PATH."))
    if "@" in url.netloc:
        raise ValueError(
            phrase("A webhook's URL can't hold a login. Put a secret in its path or query.")
        )
    if not _is_ip_address(host):
        try:
            host = read_domain(host)
        except ValueError:
            raise ValueError(
                phrase("The webhook's host is no domain or plain IP address.")
            ) from None
    netloc = (f"[{host}]" if ":" in host else host) + (f":{port}" if port else "")
    path, query = quote(url.path, _URL_SIGNS), quote(url.query, _URL_SIGNS)
    if len(written := urlunsplit((url.scheme, netloc, path, query, ""))) > _LONGEST_URL:
        raise ValueError(
            phrase("A webhook's URL has at most {most} characters when encoded.", most=_LONGEST_URL)
        )
    return written


def guess_style(url: str) -> Style:
    parts = urlsplit(url)
    host = parts.hostname or ""
    if re.fullmatch(r"(?:\w+\.)?discord(?:app)?\.com", host):
        return Style.SLACK if parts.path.endswith("/slack") else Style.DISCORD
    if host in ("hooks.slack.com", "hooks.slack-gov.com"):
        return Style.SLACK
    return Style.NTFY if host.startswith("ntfy.") else Style.JSON


class Webhooks:
    def __init__(self, allow_private: bool = False, resolve: Resolver = system_resolver) -> None:
        self._allow_private = allow_private
        self._resolve = resolve

    async def check(self, url: str) -> None:
        """Raises Rejected if the host is refused, and TryLater if it can't be found."""
        await self._addresses(_checked(url))

    async def deliver(self, hook: Hook, post: Post) -> None:
        """Of all answers only 410 is Rejected, as Standard Webhooks says. Others are TryLater."""
        response = await self.post(hook.url, *payload(hook, post))
        require_success(hook.url, response, gone=response.status == 410)

    async def post(
        self, url: str, headers: dict[str, str], body: bytes, *, read_refusal: bool = False
    ) -> Response:
        """Raises TryLater if there is no answer, and Rejected if the URL isn't allowed."""
        url = _checked(url)
        host = urlsplit(url).hostname or ""
        try:
            async with asyncio.timeout(TIME_LIMIT):
                addresses = await self._addresses(url)
                return await self._post(url, addresses, headers, body, read_refusal)
        except TimeoutError:
            raise TryLater(phrase("{host} didn't answer in time.", host=host)) from None
        except Rejected as refusal:
            if _is_ip_address(host):
                raise
            # A name can point to a private address for a while, as when a DNS filter blocks it.
            raise TryLater(refusal.why) from None

    async def _addresses(self, url: str) -> Sequence[str]:
        host = urlsplit(url).hostname or ""
        try:
            async with asyncio.timeout(TIME_LIMIT):
                addresses = [host] if _is_ip_address(host) else await self._resolve(host)
        except TimeoutError:
            raise TryLater(phrase("{host} can't be found in time.", host=host)) from None
        except OSError as error:
            raise TryLater(
                phrase("{host} can't be found: {report}.", host=host, report=cause(error))
            ) from None
        if not addresses:
            raise TryLater(phrase("{host} has no address.", host=host))
        if not self._allow_private and not all(map(is_public, addresses)):
            raise Rejected(
                phrase(
                    "{host} has a private address, which this server doesn't post to.", host=host
                )
            )
        return addresses

    async def _post(
        self,
        url: str,
        addresses: Sequence[str],
        headers: dict[str, str],
        body: bytes,
        read_refusal: bool,
    ) -> Response:
        """Connects to the checked addresses, since the name may resolve otherwise next time."""
        import httpx

        named = urlsplit(url)
        headers = {**headers, "Host": named.netloc, "User-Agent": "Arboretum"}
        extensions = {"sni_hostname": named.hostname, "timeout": {"connect": _CONNECT_LIMIT}}
        tls = await asyncio.to_thread(lambda: self._tls)
        # A bare transport has no proxies or redirects, and doesn't log the URL as a client does.
        async with httpx.AsyncHTTPTransport(verify=tls) as transport:
            for address in addresses:
                target = httpx.URL(url).copy_with(host=address)
                request = httpx.Request(
                    "POST", target, headers=headers, content=body, extensions=extensions
                )
                try:
                    response = await transport.handle_async_request(request)
                except (httpx.ConnectError, httpx.ConnectTimeout) as error:
                    why = phrase(
                        "{host} can't be reached: {report}.",
                        host=named.hostname,
                        report=cause(error),
                    )
                except (httpx.TransportError, OSError) as error:
                    # Its text could repeat the answer, and so the path or a private page.
                    why = phrase(
                        "{host} gave no HTTP answer ({report}).",
                        host=named.hostname,
                        report=type(error).__name__,
                    )
                    break
                else:
                    said = await _start_of(response) if read_refusal and response.is_error else b""
                    await response.aclose()
                    wait = _seconds(response.headers.get("Retry-After", ""))
                    return Response(response.status_code, wait, said)
        raise TryLater(why)

    @cached_property
    def _tls(self) -> ssl.SSLContext:
        import httpx

        context = httpx.create_ssl_context()
        # On by default from Python 3.13. It refuses the CA that a plain `openssl req` makes.
        context.verify_flags &= ~ssl.VERIFY_X509_STRICT
        return context


def require_success(url: str, response: Response, *, gone: bool, reason: str = "") -> None:
    """A failure is Rejected if the receiver is `gone` for good, and otherwise TryLater."""
    host, status = urlsplit(url).hostname, response.status
    if 200 <= status < 300:
        return
    answer = f"{status} ({reason})" if reason else status
    why = phrase("{host} answered with status {status}.", host=host, status=answer)
    if gone:
        raise Rejected(why)
    if 300 <= status < 400:
        why = phrase(
            "{host} answered with a redirect ({status}), which isn't followed.",
            host=host,
            status=status,
        )
    raise RetryAfter(why, response.retry_after) if response.retry_after > 0 else TryLater(why)


async def _start_of(response: "httpx.Response") -> bytes:
    """Whatever comes promptly: the status counts even if the body never ends."""
    import httpx

    body = b""
    with suppress(httpx.TransportError, OSError):
        async with asyncio.timeout(_BODY_LIMIT):
            async for chunk in response.aiter_raw():
                if len(body := body + chunk) >= _BODY_BYTES:
                    break
    return body[:_BODY_BYTES]


def _seconds(retry_after: str) -> float:
    """The header holds a number of seconds or a date. Anything else asks for no wait."""
    if re.fullmatch(r"[0-9]+(\.[0-9]+)?", retry_after):
        return float(retry_after)
    try:
        date = parsedate_tz(retry_after)
        return mktime_tz(date) - time.time() if date else 0
    except (ValueError, OverflowError):
        return 0


def _checked(url: str) -> str:
    try:
        return read_url(url)
    except ValueError as error:
        raise Rejected(error.args[0]) from None


def _is_ip_address(host: str) -> bool:
    try:
        ip_address(host)
    except ValueError:
        return False
    return "%" not in host
