"""Posting a notice to a URL that a player chose."""

import asyncio
import re
from collections.abc import Mapping, Sequence
from functools import cached_property
from ipaddress import ip_address
from ssl import SSLContext
from urllib.parse import quote, urlsplit, urlunsplit

from arboretum_server.post.addresses import read_domain
from arboretum_server.post.failures import Rejected, TryLater, cause
from arboretum_server.post.hosts import Resolver, is_public, system_resolver
from arboretum_server.post.payloads import Hook, Style, make_secret, payload

__all__ = ["Hook", "Style", "Webhooks", "guess_style", "make_secret", "read_url"]

TIME_LIMIT = 15.0
"""Seconds for a whole delivery, from resolving the name to the answer's headers."""
_CONNECT_LIMIT = 4.0
_LONGEST_URL = 2000
_URL_SIGNS = "%/:@!$&'()*+,;=?[]"


def read_url(text: str) -> str:
    """The URL in ASCII. Raises a ValueError that a player can use, and that doesn't repeat it."""
    text = text.strip()
    if len(text) > _LONGEST_URL or not text.isprintable() or " " in text:
        raise ValueError(f"A webhook's URL has no spaces, and at most {_LONGEST_URL} characters.")
    try:
        url = urlsplit(text)
        host, port = url.hostname or "", url.port
    except ValueError:
        raise ValueError("The webhook's host or port can't be read.") from None
    if url.scheme not in ("http", "https") or not host or port == 0:
        raise ValueError("Write a webhook's URL as https://HOST[:PORT]/PATH.")
    if "@" in url.netloc:
        raise ValueError("A webhook's URL can't hold a login. Put a secret in its path or query.")
    if not _is_ip_address(host):
        try:
            host = read_domain(host)
        except ValueError:
            raise ValueError("The webhook's host is no domain or plain IP address.") from None
    netloc = (f"[{host}]" if ":" in host else host) + (f":{port}" if port else "")
    path, query = quote(url.path, _URL_SIGNS), quote(url.query, _URL_SIGNS)
    if len(written := urlunsplit((url.scheme, netloc, path, query, ""))) > _LONGEST_URL:
        raise ValueError(f"A webhook's URL has at most {_LONGEST_URL} characters when encoded.")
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

    async def deliver(
        self, hook: Hook, message_id: str, text: str, data: Mapping[str, object]
    ) -> None:
        url = _checked(hook.url)
        host = urlsplit(url).hostname
        headers, body = payload(hook, message_id, text, data)
        try:
            async with asyncio.timeout(TIME_LIMIT):
                status = await self._post(url, await self._addresses(url), headers, body)
        except TimeoutError:
            raise TryLater(f"{host} didn't answer in time.") from None
        if status in (408, 425, 429) or status >= 500:
            raise TryLater(f"{host} answered with status {status}.")
        if 300 <= status < 400:
            raise Rejected(f"{host} answered with a redirect ({status}), which isn't followed.")
        if not 200 <= status < 300:
            raise Rejected(f"{host} answered with status {status}.")

    async def _addresses(self, url: str) -> Sequence[str]:
        host = urlsplit(url).hostname or ""
        try:
            async with asyncio.timeout(TIME_LIMIT):
                addresses = [host] if _is_ip_address(host) else await self._resolve(host)
        except OSError as error:
            raise TryLater(f"{host} can't be found: {cause(error)}.") from None
        if not addresses:
            raise TryLater(f"{host} has no address.")
        if not self._allow_private and not all(map(is_public, addresses)):
            raise Rejected(f"{host} has a private address, which this server doesn't post to.")
        return addresses

    async def _post(
        self, url: str, addresses: Sequence[str], headers: dict[str, str], body: bytes
    ) -> int:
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
                    why = f"can't be reached: {cause(error)}"
                except (httpx.TransportError, OSError) as error:
                    # Its text could repeat the answer, and so the path or a private page.
                    why = f"gave no HTTP answer ({type(error).__name__})"
                    break
                else:
                    await response.aclose()
                    return response.status_code
        raise TryLater(f"{named.hostname} {why}.")

    @cached_property
    def _tls(self) -> SSLContext:
        import httpx

        return httpx.create_ssl_context()


def _checked(url: str) -> str:
    try:
        return read_url(url)
    except ValueError as error:
        raise Rejected(str(error)) from None


def _is_ip_address(host: str) -> bool:
    try:
        ip_address(host)
    except ValueError:
        return False
    return "%" not in host
