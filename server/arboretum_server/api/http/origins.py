"""Which pages may call.

A public server takes calls from any page, since each needs a token that the page must already
have. Any other server is meant for one machine or one network, but any page in a browser there can
reach it: directly, or by pointing a name of its own at the server's address (DNS rebinding).
"""

import re
import socket
from functools import lru_cache
from ipaddress import ip_address
from urllib.parse import urlsplit

from starlette.middleware.cors import CORSMiddleware
from starlette.types import ASGIApp, Receive, Scope, Send

from arboretum.text.language import phrase
from arboretum_server.api.errors import api_error
from arboretum_server.api.http.errors import error_response
from arboretum_server.api.http.settings import WebSettings, is_private
from arboretum_server.notation.text import quoted
from arboretum_server.refusals import OriginNotAllowed


def guarded(app: ASGIApp, settings: WebSettings) -> ASGIApp:
    anyone = settings.is_public or "*" in settings.origins
    with_cors = CORSMiddleware(
        app,
        allow_origins=["*"] if anyone else settings.origins,
        allow_methods=["GET", "POST"],
        allow_headers=["*"],
        expose_headers=["retry-after"],
        max_age=7200,
    )
    hosts = {urlsplit(origin).hostname for origin in (settings.url, *settings.origins)}
    hosts.add(socket.gethostname().lower())  # Without --url, links carry it.

    @lru_cache(maxsize=16)
    def is_ours(host: str) -> bool:
        name = re.sub(":[0-9]*$", "", host).strip("[]").lower()
        return name in hosts or is_private(name) or _is_address(name)

    async def guard(scope: Scope, receive: Receive, send: Send) -> None:
        headers = dict(scope["headers"])
        host, origin = (headers.get(name, b"").decode("latin-1") for name in (b"host", b"origin"))
        own = f"{scope['scheme']}://{host}"
        if not anyone and not is_ours(host):
            refused = own
        elif not anyone and origin not in ("", own, settings.url, *settings.origins):
            refused = origin
        else:
            return await (with_cors if origin else app)(scope, receive, send)
        refusal = OriginNotAllowed(
            phrase(
                "This server is only for its own machine or network, and not for {origin}. "
                "Whoever runs it can name its address with --url, or another site with "
                "--allow-origin.",
                origin=quoted(refused),
            ),
            origin=refused,
        )
        return await error_response(api_error(refusal))(scope, receive, send)

    return guard


def _is_address(host: str) -> bool:
    """No DNS stands behind one, so it can't be rebound."""
    try:
        ip_address(host)
    except ValueError:
        return False
    return True
