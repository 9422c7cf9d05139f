"""A browser's login: its token, in a cookie that scripts can't read and other sites can't use.

SameSite is not enough, since it counts another port, or a sibling domain, as the same site. So the
cookie is honoured only on a request whose Origin header is exactly ours.
"""

from urllib.parse import urlsplit

from starlette.requests import Request, cookie_parser
from starlette.responses import Response
from starlette.types import Scope

from arboretum_server.accounts.tokens import is_token
from arboretum_server.api.errors import api_error
from arboretum_server.api.http.errors import error_response
from arboretum_server.api.http.requests import Headers
from arboretum_server.refusals import OriginNotAllowed

_LIFETIME_SECONDS = 400 * 86_400
"""The most that browsers allow. The page renews it on each visit."""


class LoginCookies:
    def __init__(self, url: str) -> None:
        """`url` is the page's origin, if the operator has named one."""
        self._url = url

    def authorization(self, scope: Scope, headers: Headers) -> str:
        """The Authorization header that the request's cookie stands for, if it counts."""
        origin = self._own_origin(scope, headers) if b"cookie" in headers else ""
        token = origin and cookie_parser(headers[b"cookie"].decode("latin-1")).get(_name(origin))
        return f"Bearer {token}" if token else ""

    async def session(self, request: Request) -> Response:
        """POST keeps the bearer's token in the cookie, or renews the cookie. DELETE removes it.

        The status is 200 if the browser now has a login, and 204 if it has none.
        """
        if not (origin := self._own_origin(request.scope, dict(request.scope["headers"]))):
            refusal = OriginNotAllowed(
                "Only this server's own page can keep a login. If you reach it through a proxy, "
                "whoever runs it must name this address with --url.",
                origin=request.headers.get("origin", ""),
            )
            return error_response(api_error(refusal))
        name = _name(origin)
        token = request.headers.get("authorization", "").removeprefix("Bearer ")
        token = token or request.cookies.get(name, "")
        keeps = request.method == "POST" and is_token(token)
        response = Response(None, 200 if keeps else 204, {"cache-control": "no-store"})
        if keeps or request.method == "DELETE":
            response.set_cookie(
                name,
                token * keeps,
                max_age=_LIFETIME_SECONDS * keeps,
                secure=origin.startswith("https:"),
                httponly=True,
                samesite="strict",
            )
        return response

    def _own_origin(self, scope: Scope, headers: Headers) -> str:
        """The request's Origin if that is ours, or else nothing."""
        host, origin = (headers.get(name, b"").decode("latin-1") for name in (b"host", b"origin"))
        # Behind a proxy that ends TLS our own scheme is http, and only `url` has the true one.
        direct = "" if host == urlsplit(self._url).netloc else f"{scope['scheme']}://{host}"
        return origin if origin in (self._url, direct) else ""


def _name(origin: str) -> str:
    """A cookie goes to every port of its host, so each port's has a name of its own.

    The prefix keeps a sibling domain from setting it.
    """
    url = urlsplit(origin)
    port = url.netloc.rpartition("]")[2].partition(":")[2]
    return "__Host-" * (url.scheme == "https") + "arboretum" + f"-{port}" * port.isdecimal()
