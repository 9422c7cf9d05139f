"""The one origin on which passkeys work. It follows from the operator's settings alone."""

from importlib.util import find_spec
from ipaddress import ip_address
from typing import NamedTuple
from urllib.parse import urlsplit

from arboretum_server.links import Links


class Site(NamedTuple):
    origin: str
    host: str
    """WebAuthn's RP ID."""


def site_of(links: Links) -> Site | None:
    """Browsers want a host's name, never its number, and HTTPS for any but localhost.

    The package `webauthn` is installed only where all that it needs has a wheel.
    """
    if not links.origin or not find_spec("webauthn"):
        return None
    url = urlsplit(links.origin)
    host = url.hostname or ""
    try:
        is_local = ip_address(host).is_loopback
    except ValueError:
        if url.scheme == "https" or host.rpartition(".")[2] == "localhost":
            return Site(_origin(url.scheme, host, url.port), host)
        is_local = False
    if is_local or not links.named:
        return Site(_origin(url.scheme, "localhost", url.port), "localhost")
    return None


def _origin(scheme: str, host: str, port: int | None) -> str:
    usual = port in (None, {"http": 80, "https": 443}[scheme])
    return f"{scheme}://{host}" if usual else f"{scheme}://{host}:{port}"
