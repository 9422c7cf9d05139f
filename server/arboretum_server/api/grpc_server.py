"""The gRPC adapter: the endpoints, and gRPC's own health and reflection services."""

import inspect
from collections.abc import AsyncIterator, Sequence
from contextlib import aclosing
from typing import Any, NoReturn
from urllib.parse import unquote

import grpc
from google.protobuf import descriptor_pool
from google.protobuf.message import Message
from google.protobuf.message_factory import GetMessageClass
from google.rpc import status_pb2
from grpc_health.v1 import health, health_pb2
from grpc_reflection.v1alpha import reflection, reflection_pb2
from grpc_status import rpc_status

from arboretum_server.api.calls import Call, Endpoint, Stream
from arboretum_server.api.endpoints import parse
from arboretum_server.api.errors import ApiError, api_error, cannot_listen
from arboretum_server.api.handlers.server import KEEPALIVE
from arboretum_server.api.proxies import Proxies, client_host
from arboretum_server.refusals import InvalidRequest
from arboretum_server.views.encoded import serialise

Context = grpc.aio.ServicerContext[Any, Any]

_OPTIONS = {
    "grpc.http2.min_ping_interval_without_data_ms": KEEPALIVE // 2,
    "grpc.keepalive_permit_without_calls": 1,
    "grpc.keepalive_time_ms": 60_000,
    "grpc.enable_channelz": 0,
    "grpc.http2.bdp_probe": 0,  # Requests are small, so its pings would gain nothing.
}


class GrpcServer:
    def __init__(self, most_bytes: int, proxies: Proxies, shares_port: bool) -> None:
        # By default, a second server binds a taken port and silently gets half the calls.
        options = _OPTIONS | {"grpc.so_reuseport": int(shares_port)}
        options["grpc.max_receive_message_length"] = most_bytes
        self._server = grpc.aio.server(options=list(options.items()))
        self._health = health.aio.HealthServicer()
        self._services: dict[str, dict[str, Any]] = {}
        self._proxies = proxies

    def listen(self, address: str, tls: tuple[bytes, bytes] | None) -> int:
        """Returns the port."""
        try:
            if tls:
                return self._server.add_secure_port(address, grpc.ssl_server_credentials([tls]))
            return self._server.add_insecure_port(address)
        except RuntimeError:
            raise cannot_listen(address) from None

    async def start(self, endpoints: Sequence[Endpoint]) -> None:
        for endpoint in endpoints:
            service = self._services.setdefault(endpoint.method.containing_service.full_name, {})
            service[endpoint.method.name] = _handler(endpoint, self._proxies)
        for name, handlers in self._services.items():
            self._add(name, handlers)
        pool: Any = _PoolWithMethods()
        names = (*self._services, health.SERVICE_NAME, reflection.SERVICE_NAME)
        self._add_standard(health_pb2.DESCRIPTOR, self._health)
        self._add_standard(
            reflection_pb2.DESCRIPTOR, reflection.aio.ReflectionServicer(names, pool)
        )
        await self.report_health(True)
        await self._server.start()

    async def report_health(self, serves: bool) -> None:
        states = health_pb2.HealthCheckResponse
        for service in ("", *self._services):
            await self._health.set(service, states.SERVING if serves else states.NOT_SERVING)

    async def stop(self, grace_seconds: float) -> None:
        await self._health.enter_graceful_shutdown()
        await self._server.stop(grace_seconds)

    def _add_standard(self, file: Any, servicer: object) -> None:
        """Their generated handlers answer a corrupt request with UNKNOWN, and log a traceback."""
        [service] = file.services_by_name.values()
        handlers: dict[str, grpc.RpcMethodHandler[Any, Any]] = {}
        for method in service.methods:
            behaviour = _parsing(getattr(servicer, method.name), GetMessageClass(method.input_type))
            if method.client_streaming:
                handler = grpc.stream_stream_rpc_method_handler
            elif method.server_streaming:
                handler = grpc.unary_stream_rpc_method_handler
            else:
                handler = grpc.unary_unary_rpc_method_handler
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


def _handler(endpoint: Endpoint, proxies: Proxies) -> Any:
    answer: Any = endpoint.answer

    async def unary(body: bytes, context: Context) -> Any:
        try:
            return await answer(_call(body, context, proxies))
        except ApiError as error:
            await _abort(context, error)

    async def stream(body: bytes, context: Context) -> AsyncIterator[bytes]:
        try:
            async with aclosing(answer(_call(body, context, proxies))) as replies:
                async for reply in replies:
                    yield reply
        except ApiError as error:
            await _abort(context, error)

    if isinstance(endpoint, Stream):
        return grpc.unary_stream_rpc_method_handler(stream)
    return grpc.unary_unary_rpc_method_handler(unary)


def _call(body: bytes, context: Context, proxies: Proxies) -> Call:
    authorization, forwarded = "", []
    for key, value in context.invocation_metadata() or ():
        if key == "authorization":
            authorization = authorization or str(value)
        elif key == "x-forwarded-for":
            forwarded.append(str(value))

    def host() -> str:
        peer = unquote(context.peer()).partition(":")[2].rpartition(":")[0].strip("[]")
        return client_host(peer, forwarded, proxies)

    return Call(body, authorization, host)


async def _abort(context: Context, error: ApiError) -> NoReturn:
    status = status_pb2.Status(code=error.code.value[0], message=error.message)
    for detail in error.details():
        status.details.add().Pack(detail)
    await context.abort(error.code, error.message, rpc_status.to_status(status).trailing_metadata)


def _parsing(method: Any, kind: type[Message]) -> Any:
    """The same method, taking its request as bytes, or its requests as a stream of them."""

    async def read(data: bytes, context: Context) -> Message:
        try:
            return parse(kind, data)
        except InvalidRequest as error:
            await _abort(context, api_error(error))

    async def unary(data: bytes, context: Context) -> Any:
        return await method(await read(data, context), context)

    async def stream(data: bytes | AsyncIterator[bytes], context: Context) -> AsyncIterator[Any]:
        request = (
            await read(data, context)
            if isinstance(data, bytes)
            else (await read(each, context) async for each in data)
        )
        async with aclosing(method(request, context)) as replies:
            async for reply in replies:
                yield reply

    return stream if inspect.isasyncgenfunction(method) else unary
