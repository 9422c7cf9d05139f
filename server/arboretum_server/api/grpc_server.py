"""The gRPC adapter: the endpoints, and gRPC's own health and reflection services."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from contextlib import aclosing
from typing import Any, NoReturn
from urllib.parse import unquote

import grpc
from google.protobuf import descriptor_pool
from google.protobuf.descriptor import MethodDescriptor
from google.protobuf.message import Message
from google.protobuf.message_factory import GetMessageClass
from google.rpc import status_pb2
from grpc_health.v1 import health, health_pb2
from grpc_reflection.v1alpha import reflection, reflection_pb2
from grpc_status import rpc_status

from arboretum.text.language import phrase
from arboretum_server import languages
from arboretum_server.api.calls import Call, Endpoint, Stream
from arboretum_server.api.endpoints import parse
from arboretum_server.api.errors import ApiError, api_error, cannot_listen
from arboretum_server.api.fair_share import FairShare
from arboretum_server.api.grpc_connections import keep_room
from arboretum_server.api.grpc_health import Context, Health
from arboretum_server.api.handlers.server import KEEPALIVE
from arboretum_server.api.open_files import connections_a_port
from arboretum_server.api.proxies import Proxies, client_host, network_of
from arboretum_server.refusals import InvalidRequest
from arboretum_server.views.encoded import serialise

_OPTIONS = {
    "grpc.http2.min_ping_interval_without_data_ms": KEEPALIVE // 2,
    "grpc.keepalive_permit_without_calls": 1,
    "grpc.keepalive_time_ms": 60_000,
    "grpc.enable_channelz": 0,
    "grpc.http2.bdp_probe": 0,  # Requests are small, so its pings would gain nothing.
    "grpc.server_handshake_timeout_ms": 20_000,
    "grpc.max_connection_idle_ms": 130_000,
}
_UPLOAD_SECONDS = 30
_MOST_UNFINISHED = 256
_UNCOUNTED_SECONDS = 0.1
"""How often those that wait are counted. Asking gRPC for every call's address is too slow."""


class GrpcServer:
    def __init__(self, most_bytes: int, proxies: Proxies, shares_port: bool) -> None:
        # By default, a second server binds a taken port and silently gets half the calls.
        options = _OPTIONS | {"grpc.so_reuseport": int(shares_port)}
        options["grpc.max_receive_message_length"] = most_bytes
        self._most_connections = connections_a_port()
        options["grpc.max_allowed_incoming_connections"] = self._most_connections
        self._server = grpc.aio.server(options=list(options.items()))
        self._services: dict[str, dict[str, Any]] = {}
        self._health = Health(self._services)
        self._proxies, self._unfinished = proxies, _UnfinishedCalls()

    def listen(self, address: str, tls: tuple[bytes, bytes] | None) -> int:
        """Returns the port."""
        try:
            if tls:
                credentials = grpc.ssl_server_credentials([tls])
                self._port = self._server.add_secure_port(address, credentials)
            else:
                self._port = self._server.add_insecure_port(address)
        except RuntimeError:
            raise cannot_listen(address) from None
        return self._port

    async def start(self, endpoints: Sequence[Endpoint]) -> None:
        for endpoint in endpoints:
            service = self._services.setdefault(endpoint.method.containing_service.full_name, {})
            service[endpoint.method.name] = _handler(endpoint, self._proxies, self._unfinished)
        for name, handlers in self._services.items():
            self._add(name, handlers)
        pool: Any = _PoolWithMethods()
        names = (*self._services, health.SERVICE_NAME, reflection.SERVICE_NAME)
        self._add_standard(health_pb2.DESCRIPTOR, self._health)
        self._add_standard(
            reflection_pb2.DESCRIPTOR, reflection.aio.ReflectionServicer(names, pool)
        )
        await self._server.start()
        self._keeping_room = asyncio.create_task(keep_room(self._port, self._most_connections))

    async def report_health(self, serves: bool) -> None:
        self._health.report(serves)

    async def stop(self, grace_seconds: float) -> None:
        self._keeping_room.cancel()
        self._health.stop()
        await self._server.stop(grace_seconds)

    def _add_standard(self, file: Any, servicer: object) -> None:
        """Their generated handlers answer a corrupt request with UNKNOWN, and log a traceback."""
        [service] = file.services_by_name.values()
        handlers: dict[str, grpc.RpcMethodHandler[Any, Any]] = {}
        for method in service.methods:
            behaviour = _standard(method, getattr(servicer, method.name), self._unfinished)
            if method.server_streaming:
                handler = grpc.stream_stream_rpc_method_handler
            else:
                handler = grpc.stream_unary_rpc_method_handler
            handlers[method.name] = handler(behaviour, None, serialise)
        self._add(service.full_name, handlers)

    def _add(self, service: str, handlers: dict[str, Any]) -> None:
        # Not as "registered" methods: grpc.aio then polls every one of them for each call.
        generic = grpc.method_handlers_generic_handler(service, handlers)
        self._server.add_generic_rpc_handlers([generic])


class _PoolWithMethods:
    """protobuf's own pool finds the file of any name but a method's."""

    def __getattr__(self, name: str) -> Any:
        return getattr(descriptor_pool.Default(), name)

    def FindFileContainingSymbol(self, symbol: str) -> Any:
        try:
            return self.FindMethodByName(symbol).containing_service.file
        except KeyError:
            return descriptor_pool.Default().FindFileContainingSymbol(symbol)


class _UnfinishedCalls:
    """Those that wait on a caller who has shown no token yet. gRPC would keep any number for ever.

    It gives a handler no say until a single request has come whole. So every call is declared to
    take a stream of requests, which is the same on the wire.
    """

    def __init__(self) -> None:
        self._share = FairShare[asyncio.Timeout](_MOST_UNFINISHED, "unfinished gRPC calls")
        self._uncounted: dict[Callable[[], None], None] = {}
        self._counting: asyncio.TimerHandle | None = None

    async def request(self, context: Context) -> bytes:
        body = await self.wait(context, context.read(), _UPLOAD_SECONDS)
        if not isinstance(body, bytes):
            await _abort(
                context, api_error(InvalidRequest(phrase("The call came with no request.")))
            )
        return body

    async def wait(self, context: Context, work: Awaitable[Any], seconds: float | None) -> Any:
        loop, address = asyncio.get_running_loop(), ""

        def count() -> None:
            nonlocal address
            address = network_of(_peer(context.peer()))
            timeout.reschedule(seconds and loop.time() + seconds)
            self._share.hold(address, timeout)
            for other in self._share.excess():
                if not other.expired():
                    other.reschedule(0)

        try:
            async with asyncio.timeout(None) as timeout:
                self._uncounted[count] = None
                self._counting = self._counting or loop.call_later(_UNCOUNTED_SECONDS, self._count)
                try:
                    return await work
                finally:
                    self._uncounted.pop(count, None)
                    self._share.release(address, timeout)
        except TimeoutError:
            message = "The request came too slowly, or this address has too many unfinished calls."
            await context.abort(grpc.StatusCode.UNAVAILABLE, message)

    def _count(self) -> None:
        waiting, self._uncounted, self._counting = self._uncounted, {}, None
        for count in waiting:
            count()


def _handler(endpoint: Endpoint, proxies: Proxies, unfinished: _UnfinishedCalls) -> Any:
    answer: Any = endpoint.answer

    async def unary(_: object, context: Context) -> Any:
        call = _call(context, proxies)
        call.body = await unfinished.request(context)
        try:
            return await answer(call)
        except ApiError as error:
            await _abort(context, error)

    async def stream(_: object, context: Context) -> AsyncIterator[bytes]:
        call = _call(context, proxies)
        call.body = await unfinished.request(context)
        try:
            async with aclosing(answer(call)) as replies:
                async for reply in replies:
                    yield reply
        except ApiError as error:
            await _abort(context, error)

    if isinstance(endpoint, Stream):
        return grpc.stream_stream_rpc_method_handler(stream)
    return grpc.stream_unary_rpc_method_handler(unary)


def _call(context: Context, proxies: Proxies) -> Call:
    authorization, language, forwarded = "", "", []
    for key, value in context.invocation_metadata() or ():
        if key == "authorization":
            authorization = authorization or str(value)
        elif key == "accept-language":
            language = str(value)
        elif key == "x-forwarded-for":
            forwarded.append(str(value))
    languages.begin_request(language)
    return Call(
        b"", authorization, lambda: client_host(_peer(context.peer()), forwarded, proxies), language
    )


def _begin(context: Context) -> None:
    """For a call that takes no token."""
    metadata = dict(iter(context.invocation_metadata() or ()))
    languages.begin_request(str(metadata.get("accept-language", "")))


def _peer(uri: str) -> str:
    return unquote(uri).partition(":")[2].rpartition(":")[0].strip("[]")


async def _abort(context: Context, error: ApiError) -> NoReturn:
    status = status_pb2.Status(code=error.code.value[0], message=error.message)
    for detail in error.details():
        status.details.add().Pack(detail)
    await context.abort(error.code, error.message, rpc_status.to_status(status).trailing_metadata)


def _standard(method: MethodDescriptor, serve: Any, unfinished: _UnfinishedCalls) -> Any:
    """A handler for a method of health or reflection. These need no token, and some never end."""
    kind = GetMessageClass(method.input_type)

    async def read(data: bytes, context: Context) -> Message:
        try:
            return parse(kind, data)
        except InvalidRequest as error:
            await _abort(context, api_error(error))

    async def with_one_request(_: object, context: Context) -> Any:
        _begin(context)
        request = await read(await unfinished.request(context), context)
        return await unfinished.wait(context, serve(request, context), None)

    async def with_requests(requests: AsyncIterator[bytes], context: Context) -> None:
        _begin(context)

        async def answer() -> None:
            parsed = (await read(each, context) async for each in requests)
            async with aclosing(serve(parsed, context)) as replies:
                async for reply in replies:
                    await context.write(reply)

        await unfinished.wait(context, answer(), None)

    return with_requests if method.client_streaming else with_one_request
