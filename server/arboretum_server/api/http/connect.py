"""The server's side of the Connect protocol, for calls with one request.

See https://connectrpc.com/docs/protocol. The connectrpc package needs a compiled library that has
no wheel for 32-bit Linux, so the server does without it. The tests use its client.
"""

import asyncio
import json
from collections.abc import Coroutine
from contextlib import aclosing
from functools import partial
from typing import Any

from google.protobuf.descriptor_pb2 import MethodOptions
from google.protobuf.json_format import MessageToJson
from google.protobuf.message_factory import GetMessageClass
from grpc import StatusCode as Code
from starlette.types import Receive, Scope, Send

from arboretum.text.language import phrase, spoken, tr
from arboretum_server.api.calls import Call, Endpoint, Stream
from arboretum_server.api.errors import ApiError
from arboretum_server.api.http import requests
from arboretum_server.api.http.cookies import LoginCookies
from arboretum_server.api.http.errors import error_json, error_response
from arboretum_server.api.http.requests import ENVELOPE, Headers, invalid
from arboretum_server.api.proxies import Proxies, client_host

_END_OF_STREAM = 2


class ConnectRoute:
    """An ASGI application for one endpoint."""

    def __init__(
        self, endpoint: Endpoint, most_bytes: int, proxies: Proxies, cookies: LoginCookies
    ) -> None:
        self._cookies = cookies
        self._endpoint, self._most_bytes, self._proxies = endpoint, most_bytes, proxies
        method = endpoint.method
        self._reply = GetMessageClass(method.output_type)
        prefix = b"application/connect+" if method.server_streaming else b"application/"
        self._json_type, self._binary_type = prefix + b"json", prefix + b"proto"
        reads = method.GetOptions().idempotency_level == MethodOptions.NO_SIDE_EFFECTS
        self._methods = ["POST", "GET"] if reads and not method.server_streaming else ["POST"]

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        headers: Headers = dict(scope["headers"])
        content_type = headers.get(b"content-type", b"").partition(b";")[0].strip().lower()
        if scope["method"] not in self._methods:
            response = error_response(invalid(phrase("Make this call with POST.")), 405)
            response.headers["allow"] = ", ".join(self._methods)
            return await response(scope, receive, send)
        if scope["method"] == "POST" and content_type not in (self._json_type, self._binary_type):
            json_type, binary_type = self._json_type.decode(), self._binary_type.decode()
            refusal = invalid(
                phrase(
                    "Send this call with the Content-Type {json_type} or {binary_type}.",
                    json_type=json_type,
                    binary_type=binary_type,
                )
            )
            return await error_response(refusal, 415)(scope, receive, send)

        authorization = headers.get(b"authorization", b"").decode("latin-1")
        host = partial(self._host, scope)
        language = headers.get(b"accept-language", b"").decode("latin-1")
        call = Call(b"", authorization, host, language, content_type == self._json_type)
        if isinstance(self._endpoint, Stream):
            return await self._stream(self._endpoint, call, scope, receive, send)
        try:
            if scope["method"] == "GET":
                call.body, call.is_json = requests.from_query(
                    scope["query_string"], self._most_bytes
                )
            else:
                call.body = await requests.from_body(receive, headers, self._most_bytes)
            async with requests.time_allowed(headers):
                await self._read_cookie(call, scope, headers)
                reply = self._encoded(await self._endpoint.answer(call), call)
        except requests.UnknownEncoding as error:
            return await error_response(error, 415)(scope, receive, send)
        except (ApiError, TimeoutError) as error:
            return await error_response(_as_api_error(error))(scope, receive, send)
        spoken_in = (b"content-language", spoken().code.encode())
        await send(self._start(call, (b"content-length", b"%d" % len(reply)), spoken_in))
        return await send({"type": "http.response.body", "body": reply})

    async def _stream(
        self, endpoint: Stream, call: Call, scope: Scope, receive: Receive, send: Send
    ) -> None:
        """`send` waits for a reader that has stalled, so nothing queues up behind it."""
        headers: Headers = dict(scope["headers"])

        async def follow() -> None:
            try:
                await self._read_cookie(call, scope, headers)
                async with (
                    requests.time_allowed(headers),
                    aclosing(endpoint.answer(call)) as replies,
                ):
                    async for reply in replies:
                        body = _enveloped(0, self._encoded(reply, call))
                        await send({"type": "http.response.body", "body": body, "more_body": True})
            except TimeoutError as error:  # Only this task speaks the account's language.
                raise _as_api_error(error) from None

        end = {}
        try:
            try:
                call.body = await requests.from_envelope(receive, headers, self._most_bytes)
            finally:
                # nginx would otherwise hold the messages back.
                await send(self._start(call, (b"x-accel-buffering", b"no")))
            await _until_hung_up(follow(), receive)
        except (ApiError, TimeoutError) as error:
            end["error"] = error_json(_as_api_error(error))
        body = _enveloped(_END_OF_STREAM, json.dumps(end).encode())
        await send({"type": "http.response.body", "body": body})

    async def _read_cookie(self, call: Call, scope: Scope, headers: Headers) -> None:
        call.authorization = call.authorization or await self._cookies.authorization(scope, headers)

    def _host(self, scope: Scope) -> str:
        forwarded = [v.decode("latin-1") for k, v in scope["headers"] if k == b"x-forwarded-for"]
        return client_host((scope.get("client") or ("",))[0], forwarded, self._proxies)

    def _encoded(self, reply: bytes, call: Call) -> bytes:
        if not call.is_json:
            return reply
        return MessageToJson(
            self._reply.FromString(reply), indent=None, ensure_ascii=False
        ).encode()

    def _start(self, call: Call, *more: tuple[bytes, bytes]) -> dict[str, Any]:
        content_type = self._json_type if call.is_json else self._binary_type
        headers = [(b"content-type", content_type), (b"cache-control", b"no-store"), *more]
        return {"type": "http.response.start", "status": 200, "headers": headers}


async def _until_hung_up(work: Coroutine[Any, Any, None], receive: Receive) -> None:
    """Once the request has been read, all that can still be received is the client's leaving."""
    working, leaving = asyncio.ensure_future(work), asyncio.ensure_future(receive())
    try:
        await asyncio.wait([working, leaving], return_when=asyncio.FIRST_COMPLETED)
    finally:
        leaving.cancel()
        # On Python 3.11 a cancellation is lost if it meets redis-py's wait_for as that ends.
        while working.cancel():
            await asyncio.wait([working], timeout=0.1)
    if not working.cancelled():
        working.result()


def _enveloped(flags: int, message: bytes) -> bytes:
    return ENVELOPE.pack(flags, len(message)) + message


def _as_api_error(error: ApiError | TimeoutError) -> ApiError:
    if isinstance(error, ApiError):
        return error
    return ApiError(Code.DEADLINE_EXCEEDED, tr("The call's time ran out. It may have been stored."))
