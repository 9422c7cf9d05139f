"""Serving HTTP with uvicorn, on a socket of our own and in the server's own event loop."""

import asyncio
import logging
import socket
from collections.abc import Generator, Sequence
from contextlib import contextmanager
from pathlib import Path

import uvicorn
from grpc import StatusCode as Code
from starlette.requests import Request
from starlette.responses import FileResponse, PlainTextResponse, Response
from starlette.routing import Route, Router
from starlette.types import ASGIApp, Receive, Scope, Send

from arboretum.text.language import tr
from arboretum.v1.errors_pb2 import ERROR_REASON_INVALID_REQUEST
from arboretum_server import languages
from arboretum_server.accounts.browser_logins import BrowserLogins
from arboretum_server.api.calls import Endpoint, path_of
from arboretum_server.api.errors import ApiError, cannot_listen
from arboretum_server.api.http.connect import ConnectRoute
from arboretum_server.api.http.connections import KEEP_ALIVE_SECONDS, MOST_HEAD_BYTES, Connections
from arboretum_server.api.http.cookies import LoginCookies
from arboretum_server.api.http.errors import error_response
from arboretum_server.api.http.origins import guarded
from arboretum_server.api.http.page import asks_for_a_page, missing_page, page_routes
from arboretum_server.api.http.settings import WebSettings
from arboretum_server.api.http.unsubscribe import Unsubscribe, unsubscribe_route
from arboretum_server.api.proxies import Proxies
from arboretum_server.notation.text import quoted

_logger = logging.getLogger(__name__)

IDENTITY_HEADER = "arboretum-store"


class HttpServer:
    def __init__(
        self,
        endpoints: Sequence[Endpoint],
        settings: WebSettings,
        most_bytes: int,
        proxies: Proxies,
        identity: str,
        unsubscribe: Unsubscribe,
        logins: BrowserLogins,
    ) -> None:
        self._identity = {IDENTITY_HEADER: identity}
        cookies = LoginCookies(settings, logins)
        self._calls = {
            path_of(each.method): ConnectRoute(each, most_bytes, proxies, cookies)
            for each in endpoints
        }
        routes = [
            Route("/healthz", self._health),
            Route("/openapi.json", _description),
            Route("/session", cookies.session, methods=["POST", "DELETE"]),
            unsubscribe_route(unsubscribe),
            *page_routes(),
        ]
        self._rest = Router(routes, redirect_slashes=False, default=_not_found)
        self._serves = True
        chain, key = settings.tls or (None, None)
        self._server = _Uvicorn(
            uvicorn.Config(
                _in_its_language(guarded(self._route, settings)),
                interface="asgi3",
                h11_max_incomplete_event_size=MOST_HEAD_BYTES,
                lifespan="off",
                ws="none",
                log_config=None,
                access_log=False,
                server_header=False,
                proxy_headers=False,
                timeout_keep_alive=KEEP_ALIVE_SECONDS,
                ssl_certfile=chain,
                ssl_keyfile=key,
            )
        )
        self._connections = Connections(self._server, most_bytes)

    async def start(self, listener: socket.socket) -> None:
        self._running = asyncio.create_task(self._server.serve(sockets=[]))
        while not self._server.started:
            await asyncio.wait([self._running], timeout=0.001)
            if self._running.done():
                self._running.result()
        self._listener = listener
        self._accepting = asyncio.create_task(self._connections.accept(listener))

    async def report_health(self, serves: bool) -> None:
        self._serves = serves

    async def stop(self, grace_seconds: float) -> None:
        self._accepting.cancel()
        await asyncio.wait([self._accepting])
        self._listener.close()
        self._server.should_exit = True
        await asyncio.wait([self._running], timeout=grace_seconds)
        for connection in list(self._server.server_state.connections):
            connection.transport.abort()  # Its reader has stalled.
        self._server.force_exit = True
        await self._running

    async def _route(self, scope: Scope, receive: Receive, send: Send) -> None:
        await self._calls.get(scope["path"], self._rest)(scope, receive, send)

    async def _health(self, _: Request) -> Response:
        if self._serves:
            return PlainTextResponse("serving\n", headers=self._identity)
        return PlainTextResponse("can't use Redis\n", 503, self._identity)


class _Uvicorn(uvicorn.Server):
    @contextmanager
    def capture_signals(self) -> Generator[None]:
        """The signals stay with the command."""
        yield


def bind(settings: WebSettings, *, shared: bool) -> socket.socket | None:
    """None if the port is taken, and HTTP isn't required."""
    address = f"{settings.host}:{settings.port}"
    try:
        family, *_, where = socket.getaddrinfo(
            settings.host.strip("[]"), settings.port, type=socket.SOCK_STREAM
        )[0]
        both = settings.host == "[::]"
        listener = socket.create_server(
            where, family=family, reuse_port=shared, dualstack_ipv6=both
        )
    except OSError:
        if settings.required:
            raise cannot_listen(address, "--web") from None
        _logger.warning("%s is in use, so HTTP is off. Name another address with --web.", address)
        return None
    # Connections inherit this. Without it, each body waits 40 ms for its headers' ACK.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def _in_its_language(app: ASGIApp) -> ASGIApp:
    async def answer(scope: Scope, receive: Receive, send: Send) -> None:
        header = dict(scope["headers"]).get(b"accept-language", b"")
        languages.begin_request(header.decode("latin-1"))
        await app(scope, receive, send)

    return answer


async def _description(_: Request) -> Response:
    """`make protos` writes it."""
    return FileResponse(Path(__file__).with_name("openapi.json"), headers={"vary": "origin"})


async def _not_found(scope: Scope, receive: Receive, send: Send) -> None:
    if asks_for_a_page(scope):
        return await missing_page(scope, receive, send)
    message = tr(
        "There is no {path}. A call's path is /arboretum.v1.SERVICE/METHOD, and /openapi.json "
        "lists them.",
        path=quoted(scope["path"]),
    )
    error = ApiError(Code.UNIMPLEMENTED, message, ERROR_REASON_INVALID_REQUEST)
    return await error_response(error, 404)(scope, receive, send)
