"""A channel to a server, made anew after each failure, and the retries over it."""

import ipaddress
import random
import secrets
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import Any, TypeVar

import grpc

from arboretum_client.sdk.errors import ArboretumError, Unreachable, error_from

_Request = TypeVar("_Request")
_Response = TypeVar("_Response")

_CALL_SECONDS = 10


def new_request_id() -> str:
    return secrets.token_hex(16)


class Connection:
    def __init__(self, server: str | Callable[[], str], token: str | None, patience: float) -> None:
        self._locate = server if callable(server) else lambda: server
        self._patience = patience
        self._address = ""
        self._channel: grpc.Channel | None = None
        self.token = token

    def close(self) -> None:
        channel, self._channel = self._channel, None
        if channel:
            channel.close()

    def call(
        self,
        method: Callable[[grpc.Channel], "grpc.UnaryUnaryMultiCallable[_Request, _Response]"],
        request: _Request,
    ) -> _Response:
        """Sends the very same request, and so the same request id, until it gets an answer."""
        pauses = self.pauses()
        while True:
            try:
                return method(self._open())(
                    request, timeout=_CALL_SECONDS, metadata=self._metadata()
                )
            except grpc.RpcError as failure:
                self.recover(error_from(failure, self._address), pauses)

    def pages(
        self,
        method: Callable[[grpc.Channel], "grpc.UnaryUnaryMultiCallable[Any, _Response]"],
        request: Any,
    ) -> Iterator[_Response]:
        while True:
            page = self.call(method, request)
            yield page
            request.page_token = page.next_page_token  # type: ignore[attr-defined]
            if not request.page_token:
                return

    def stream(
        self,
        method: Callable[[grpc.Channel], "grpc.UnaryStreamMultiCallable[_Request, _Response]"],
        request: _Request,
        silence: float,
    ) -> Iterator[_Response]:
        """One attempt. It fails as Unreachable if the server is silent for `silence` seconds."""
        call: Any = method(self._open())(request, metadata=self._metadata())
        try:
            while True:
                alarm = threading.Timer(silence, call.cancel)
                alarm.daemon = True
                alarm.start()
                try:
                    response = next(call, None)
                finally:
                    alarm.cancel()
                if response is None:
                    return
                yield response
        except grpc.RpcError as failure:
            raise error_from(failure, self._address) from None
        finally:
            call.cancel()

    def pauses(self, patience: float | None = None) -> Iterator[float]:
        """Growing pauses. The patience counts from the first failure."""
        deadline = time.monotonic() + (self._patience if patience is None else patience)
        pause = 0.05
        while time.monotonic() < deadline:
            yield min(pause * random.uniform(0.7, 1), max(0, deadline - time.monotonic()))
            pause = min(2 * pause, 2)

    def recover(self, error: ArboretumError, pauses: Iterator[float]) -> None:
        """Gets ready for another attempt, or raises the error if there is to be none."""
        if not isinstance(error, Unreachable):
            raise error from None
        # The next channel connects at once, where this one would back off for up to two minutes.
        # It isn't closed, since another thread may still have a call on it.
        self._channel = None
        pause = next(pauses, None)
        if pause is None:
            raise error from None
        time.sleep(pause)

    def _open(self) -> grpc.Channel:
        channel = self._channel
        if channel is None:
            self._address = self._locate()
            options = [("grpc.use_local_subchannel_pool", 1)]
            if _on_this_machine(self._address):
                options.append(("grpc.enable_http_proxy", 0))
            channel = self._channel = grpc.insecure_channel(self._address, options)
        return channel

    def _metadata(self) -> tuple[tuple[str, str], ...]:
        return (("authorization", f"Bearer {self.token}"),) if self.token else ()


def _on_this_machine(address: str) -> bool:
    host = address.rpartition(":")[0].strip("[]")
    with suppress(ValueError):
        number = ipaddress.ip_address(host)
        return number.is_loopback or number.is_unspecified
    return host == "localhost" or address.startswith("unix:")
