"""A browser's login: a cookie that scripts can't read and other sites can't use.

SameSite is not enough, since it counts another port, or a sibling domain, as the same site. So the
cookie is honoured only on a request whose Origin header is exactly ours.

A program that listens on another port of the host is sent the cookie, and can write any Origin. So
a private server also wants a second secret, which the page keeps in local storage. No other server
does, since Safari empties that after a week, and there the cookie may be an account's only login.
"""

import hmac
from urllib.parse import urlsplit

from starlette.requests import Request, cookie_parser
from starlette.responses import Response
from starlette.types import Scope

from arboretum.text.language import phrase
from arboretum_server.accounts.browser_logins import BrowserLogin, BrowserLogins
from arboretum_server.accounts.tokens import is_token
from arboretum_server.api.errors import api_error
from arboretum_server.api.http.errors import error_response
from arboretum_server.api.http.requests import Headers
from arboretum_server.api.http.settings import WebSettings
from arboretum_server.refusals import OriginNotAllowed
from arboretum_server.store.errors import StoreUnavailable

_LIFETIME_SECONDS = 400 * 86_400
"""The most that browsers allow. The page renews it on each visit."""
_SECRET_HEADER = "arboretum-login-secret"


class LoginCookies:
    def __init__(self, settings: WebSettings, logins: BrowserLogins) -> None:
        self._url, self._private, self._logins = settings.url, settings.private, logins

    async def authorization(self, scope: Scope, headers: Headers) -> str:
        """The Authorization header that the request's cookie stands for, if it counts."""
        origin = self._own_origin(scope, headers) if b"cookie" in headers else ""
        if not (cookie := origin and _cookie(origin, headers)):
            return ""
        if is_token(cookie):
            # A tab from before the upgrade, if refused, would offer to make a new account over it.
            return f"Bearer {cookie}"
        try:
            login = self._login_in(cookie, headers)
            return f"Bearer {await self._logins.token_of(login)}" if login else ""
        except Exception as error:
            raise api_error(error) from None

    async def session(self, request: Request) -> Response:
        """POST makes a cookie for the bearer's token, or renews the cookie. DELETE removes it.

        The status is 200 if the browser now has a login, and 204 if it has none.
        """
        headers: Headers = dict(request.scope["headers"])
        if not (origin := self._own_origin(request.scope, headers)):
            refusal = OriginNotAllowed(
                phrase(
                    "Only this server's own page can keep a login. If you reach it through a "
                    "proxy, whoever runs it must name this address with --url."
                ),
                origin=request.headers.get("origin", ""),
            )
            return error_response(api_error(refusal))
        response = Response(None, 204, {"cache-control": "no-store"})
        if request.method == "DELETE":
            return _with_cookie(response, origin, "")

        cookie = _cookie(origin, headers)
        try:
            if is_token(cookie):
                login = await self._logins.in_bare_cookie(cookie)
                # If it has ended, another tab may have exchanged it. That tab's cookie must stay.
                response.status_code = 200
            else:
                login = self._login_in(cookie, headers)
        except StoreUnavailable as error:
            return error_response(api_error(error))
        token = request.headers.get("authorization", "").removeprefix("Bearer ")
        if is_token(token) and not (login and login.token == token):
            login = BrowserLogin(token)
        if not login:
            return response
        response.status_code = 200
        if self._private:
            response.headers[_SECRET_HEADER] = self._logins.second_secret(login)
        return _with_cookie(response, origin, self._logins.cookie_for(login))

    def _login_in(self, cookie: str, headers: Headers) -> BrowserLogin | None:
        login = self._logins.in_cookie(cookie)
        if login and self._private:
            given = headers.get(_SECRET_HEADER.encode(), b"")
            if not hmac.compare_digest(given, self._logins.second_secret(login).encode()):
                return None
        return login

    def _own_origin(self, scope: Scope, headers: Headers) -> str:
        """The request's Origin if that is ours, or else nothing."""
        host, origin = (headers.get(name, b"").decode("latin-1") for name in (b"host", b"origin"))
        # Behind a proxy that ends TLS our own scheme is http, and only `url` has the true one.
        direct = "" if host == urlsplit(self._url).netloc else f"{scope['scheme']}://{host}"
        return origin if origin in (self._url, direct) else ""


def _cookie(origin: str, headers: Headers) -> str:
    return cookie_parser(headers.get(b"cookie", b"").decode("latin-1")).get(_name(origin), "")


def _with_cookie(response: Response, origin: str, value: str) -> Response:
    response.set_cookie(
        _name(origin),
        value,
        max_age=_LIFETIME_SECONDS if value else 0,
        secure=origin.startswith("https:"),
        httponly=True,
        samesite="strict",
    )
    return response


def _name(origin: str) -> str:
    """A cookie goes to every port of its host, so each port's has a name of its own.

    The prefix keeps a sibling domain from setting it.
    """
    url = urlsplit(origin)
    port = url.netloc.rpartition("]")[2].partition(":")[2]
    return "__Host-" * (url.scheme == "https") + "arboretum" + f"-{port}" * port.isdecimal()
