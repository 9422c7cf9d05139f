"""A server that is newer than its clients' stubs: a relay that adds what no proto has yet."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import grpc
from google.protobuf import descriptor_pool, message_factory
from google.protobuf.message import Message
from google.rpc import error_details_pb2, status_pb2
from grpc_status import rpc_status

NEW_ERROR = "A passing error with a new reason."
_NEW_FIELD = b"\x9a\x06\x00"  # number 99, holding an empty message
_NEW_VALUE = 99
# A client needs these to play, and to check the shuffle.
_SETTLED = ("Species", "Status", "Step", "Origin", "Ending")


def renew(message):
    """Joining becomes an unknown kind of event, and all else gains a field and new enum values."""
    if message.DESCRIPTOR.name == "Event":
        message.ClearField("joined")
    for field, value in message.ListFields():
        if field.enum_type and field.enum_type.name not in _SETTLED:
            if field.is_repeated:
                value.append(_NEW_VALUE)
            else:
                setattr(message, field.name, _NEW_VALUE)
        elif field.message_type:
            for inner in [value] if isinstance(value, Message) else value:
                renew(inner)
    message.MergeFromString(_NEW_FIELD)
    return message


class _Relay(grpc.GenericRpcHandler):
    def __init__(self, channel):
        self._channel, self._called = channel, set()

    def service(self, details):
        path = details.method
        method = descriptor_pool.Default().FindMethodByName(path[1:].replace("/", "."))
        read = message_factory.GetMessageClass(method.output_type).FromString
        token = [pair for pair in details.invocation_metadata if pair[0] == "authorization"]

        def relay(request, context):
            if path not in self._called:
                self._called.add(path)
                context.abort_with_status(_new_error())
            call = self._channel.unary_stream(path)(request, metadata=token)
            context.add_callback(call.cancel)
            try:
                for response in call:
                    if method.server_streaming:
                        yield _NEW_FIELD  # an unknown kind of message
                    yield renew(read(response)).SerializeToString()
            except grpc.RpcError as error:
                context.set_trailing_metadata(error.trailing_metadata())
                context.abort(error.code(), error.details())

        # On the wire, a call with one answer is a stream of one message.
        return grpc.unary_stream_rpc_method_handler(relay)


def _new_error():
    status = status_pb2.Status(code=grpc.StatusCode.UNAVAILABLE.value[0], message=NEW_ERROR)
    status.details.add().Pack(error_details_pb2.ErrorInfo(reason="ERROR_REASON_NEW"))
    return rpc_status.to_status(status)


@contextmanager
def newer_server(address):
    """Yields its own address. The first call of each method fails with NEW_ERROR."""
    with grpc.insecure_channel(address, [("grpc.enable_http_proxy", 0)]) as channel:
        server = grpc.server(ThreadPoolExecutor(8), handlers=[_Relay(channel)])
        port = server.add_insecure_port("127.0.0.1:0")
        server.start()
        try:
            yield f"127.0.0.1:{port}"
        finally:
            server.stop(0).wait()
