"""Serving the browser client. `make web-bundle` builds its files from client/web."""

from pathlib import Path

from starlette.middleware.gzip import GZipMiddleware
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import BaseRoute, Route
from starlette.staticfiles import StaticFiles
from starlette.types import ASGIApp, Receive, Scope, Send

_FOLDER = Path(__file__).with_name("static")
_SCREENS = (
    "account",
    "game",
    "history",
    "insights",
    "join",
    "league",
    "leagues",
    "lobby",
    "login",
    "mistakes",
    "new",
    "player",
    "players",
    "puzzle",
    "puzzles",
    "register",
    "replay",
    "rules",
    "score",
    "turn",
    "unsubscribe",
)
"""The first part of each path that the page shows a screen for."""
_FROM_HERE = ("script", "style", "img", "connect", "manifest", "worker")
_HEADERS = {
    "cache-control": "no-cache",
    "content-security-policy": "; ".join(
        [
            "default-src 'none'",
            *(f"{kind}-src 'self'" for kind in _FROM_HERE),
            *(f"{what} 'none'" for what in ("base-uri", "form-action", "frame-ancestors")),
        ]
    ),
    "referrer-policy": "same-origin",
    "x-content-type-options": "nosniff",
}
_OF_A_CHUNK = {"cache-control": "public, max-age=31536000, immutable"}
"""A chunk is script that the page fetches on demand. Its name changes with its content."""
_TYPES = {".js": "text/javascript; charset=utf-8", ".webmanifest": "application/manifest+json"}
"""Where a system's own table may be wrong."""


def page_routes() -> list[BaseRoute]:
    index = _file("index.html")
    screens = ["/", *(f"/{s}{rest}" for s in _SCREENS for rest in ("", "/{rest:path}"))]
    files = {f"/{path.name}": _file(path.name) for path in _FOLDER.iterdir()}
    apps = dict.fromkeys(screens, index) | files
    return [Route(path, app, methods=["GET"]) for path, app in apps.items()]


async def missing_page(scope: Scope, receive: Receive, send: Send) -> None:
    """For a person who has mistyped an address. The page says where to go instead."""
    index = (_FOLDER / "index.html").read_bytes()
    await Response(index, 404, _HEADERS, "text/html")(scope, receive, send)


def asks_for_a_page(scope: Scope) -> bool:
    return scope["method"] == "GET" and "text/html" in Request(scope).headers.get("accept", "")


def _file(name: str) -> ASGIApp:
    files, suffix = StaticFiles(directory=_FOLDER), Path(name).suffix

    async def serve(scope: Scope, receive: Receive, send: Send) -> None:
        response = await files.get_response(name, scope)
        response.headers.update(_HEADERS)
        if name.startswith("chunk-"):
            response.headers.update(_OF_A_CHUNK)
        if suffix in _TYPES:
            response.headers["content-type"] = _TYPES[suffix]
        await response(scope, receive, send)

    return GZipMiddleware(serve, compresslevel=6)
