"""Calls with retries, over a transport whose channel is replaced after each failure."""

import random
import secrets
import time
from collections.abc import AsyncGenerator, Callable, Iterator
from contextlib import aclosing
from typing import Any, TypeAlias, TypeVar

import grpc

from arboretum_client.sdk.errors import (
    ArboretumError,
    NotLoggedIn,
    RateLimited,
    Unreachable,
    Untrusted,
)
from arboretum_client.sdk.known import Known
from arboretum_client.sdk.route import Route
from arboretum_client.sdk.transports import AsyncTransport, Metadata, SyncTransport

_Request = TypeVar("_Request")
_Response = TypeVar("_Response")
Unary: TypeAlias = "Callable[[grpc.Channel], grpc.UnaryUnaryMultiCallable[_Request, _Response]]"
Stream: TypeAlias = "Callable[[grpc.Channel], grpc.UnaryStreamMultiCallable[_Request, _Response]]"


def new_request_id() -> str:
    return secrets.token_hex(16)


class Connection:
    def __init__(
        self,
        transport: type[SyncTransport | AsyncTransport],
        route: Route,
        token: str | None,
        patience: float,
        language: str = "",
    ) -> None:
        if not (language.isascii() and language.isprintable()):
            raise ValueError(f'A language is a code such as "cs", and {language!r} isn\'t.')
        self.transport = transport(route)
        self.token = token
        self.known = Known()
        self._route = route
        self._patience = patience
        self._language: Metadata = (("accept-language", language),) if language else ()

    async def call(
        self,
        method: "Unary[_Request, _Response]",
        request: _Request,
        *,
        seconds: float = 10,
        patience: float | None = None,
        if_token_gone: _Response | None = None,
    ) -> _Response:
        """Sends the very same request, and so the same request id, until it gets an answer.

        `seconds` is how long each attempt may take.
        `if_token_gone` is the answer of a call that ends its own token, should a retry find it so.
        """
        backoff, retried = self.backoff(patience), False
        while True:
            try:
                return await self.transport.call(method, request, self._metadata(), seconds)  # type: ignore[no-any-return]
            except grpc.RpcError as failure:
                error = self._error(failure)
            if retried and if_token_gone is not None and isinstance(error, NotLoggedIn):
                return if_token_gone
            await self.recover(error, iter(()) if isinstance(error, Untrusted) else backoff)
            retried = True

    async def paced(self, method: "Unary[_Request, _Response]", request: _Request) -> _Response:
        """A call that is one of many. It waits for the limit on costly calls, which a long enough
        run of them must reach, and which comes back within a minute."""
        while True:
            try:
                return await self.call(method, request)
            except RateLimited as error:
                if error.facts.get("limit") != "costly":
                    raise
                await self.transport.sleep(error.retry_after)

    async def pages(
        self, method: "Unary[Any, _Response]", request: Any
    ) -> AsyncGenerator[_Response, None]:
        while True:
            page = await self.paced(method, request)
            yield page
            request.page_token = page.next_page_token  # type: ignore[attr-defined]
            if not request.page_token:
                return

    async def stream(
        self, method: "Stream[_Request, _Response]", request: _Request, silence: float
    ) -> AsyncGenerator[_Response, None]:
        """One attempt. It fails as Unreachable if the server is silent for `silence` seconds."""
        try:
            async with aclosing(
                self.transport.stream(method, request, self._metadata(), silence)
            ) as it:
                async for response in it:
                    yield response
        except grpc.RpcError as failure:
            raise self._error(failure) from None
        except TimeoutError:
            address = self._route.address
            raise Unreachable(f"Can't reach the server at {address}: it doesn't answer.") from None

    def backoff(self, patience: float | None = None) -> Iterator[float]:
        """Growing pauses. The patience counts from the first failure."""
        deadline = time.monotonic() + (self._patience if patience is None else patience)
        pause = 0.05
        while time.monotonic() < deadline:
            yield min(pause * random.uniform(0.7, 1), max(0, deadline - time.monotonic()))
            pause = min(2 * pause, 2)

    async def recover(self, error: ArboretumError, backoff: Iterator[float]) -> None:
        """Gets ready for another attempt, or raises the error if there is to be none."""
        if not isinstance(error, Unreachable):
            raise error from None
        # The next channel connects at once, where this one would back off for up to two minutes.
        await self.transport.renew()
        pause = next(backoff, None)
        if pause is None:
            raise error from None
        await self.transport.sleep(pause)

    def _error(self, failure: grpc.RpcError) -> ArboretumError:
        from arboretum_client.sdk.statuses import error_from  # Most commands never need it.

        return error_from(failure, self._route)

    def _metadata(self) -> Metadata:
        token = (self.token or "").strip()
        if not (token.isascii() and token.isprintable()):  # gRPC would only say "Invalid metadata".
            raise NotLoggedIn("The token has a character that no token has. Copy it again.")
        return (("authorization", f"Bearer {token}"), *self._language) if token else self._language
