"""One exception for each thing that a caller may want to do about a failure."""

import grpc
from google.rpc import error_details_pb2
from grpc_status import rpc_status


class ArboretumError(Exception):
    """`str(error)` is written for a player. `reason` is a name from errors.proto, or empty."""

    def __init__(self, message: str, reason: str = "") -> None:
        super().__init__(message)
        self.reason = reason


class Unreachable(ArboretumError):
    """No answer, even after retries. A write may or may not have been stored."""


class NotLoggedIn(ArboretumError):
    """The token is missing or unknown."""


class NotFound(ArboretumError):
    """There is no such game or account."""


class InvalidRequest(ArboretumError):
    """The request is malformed, or past a limit."""


class Refused(ArboretumError):
    """The move, position or name was judged and turned down. Nothing changed."""


class Stale(Refused):
    """The game moved on before the move arrived."""


class HistoryChanged(Refused):
    """The server lost events that this client has seen, as in a restore. Get the game again."""


_BY_REASON: dict[str, type[ArboretumError]] = {
    "ERROR_REASON_STALE_REVISION": Stale,
    "ERROR_REASON_HISTORY_CHANGED": HistoryChanged,
    "ERROR_REASON_UNREADABLE_MOVE": Refused,
    "ERROR_REASON_AMBIGUOUS_MOVE": Refused,
    "ERROR_REASON_INVALID_POSITION": Refused,
    "ERROR_REASON_INVALID_RECORD": Refused,
}
_BY_CODE: dict[grpc.StatusCode, type[ArboretumError]] = {
    grpc.StatusCode.UNAUTHENTICATED: NotLoggedIn,
    grpc.StatusCode.NOT_FOUND: NotFound,
    grpc.StatusCode.INVALID_ARGUMENT: InvalidRequest,
    grpc.StatusCode.OUT_OF_RANGE: InvalidRequest,
    grpc.StatusCode.ABORTED: Refused,
    grpc.StatusCode.ALREADY_EXISTS: Refused,
    grpc.StatusCode.FAILED_PRECONDITION: Refused,
    grpc.StatusCode.PERMISSION_DENIED: Refused,
    grpc.StatusCode.RESOURCE_EXHAUSTED: Refused,
    grpc.StatusCode.UNAVAILABLE: Unreachable,
}


def error_from(failure: grpc.RpcError, server: str) -> ArboretumError:
    code, message, reason = failure.code(), failure.details() or "", _reason(failure)
    if reason:
        return (_BY_REASON.get(reason) or _BY_CODE.get(code, ArboretumError))(message, reason)
    # With no reason, the failure comes from gRPC itself and not from our server.
    if code is grpc.StatusCode.RESOURCE_EXHAUSTED:
        return InvalidRequest(f"The request is too large: {message}")
    if code is grpc.StatusCode.UNIMPLEMENTED:
        return ArboretumError(f"The server at {server} isn't an Arboretum server, or is too old.")
    return Unreachable(f"Can't reach the server at {server}: {_cause(code, message)}.")


def _reason(failure: grpc.RpcError) -> str:
    status = rpc_status.from_call(failure)  # type: ignore[arg-type]
    info = error_details_pb2.ErrorInfo()
    for detail in status.details if status else ():
        if detail.Unpack(info):
            return str(info.reason)
    return ""


def _cause(code: grpc.StatusCode, message: str) -> str:
    if code in (grpc.StatusCode.DEADLINE_EXCEEDED, grpc.StatusCode.CANCELLED):
        return "it doesn't answer"
    if "refused" in message:
        return "nothing is listening there"
    if "resolving" in message or "DNS" in message:
        return "its name isn't known"
    return message.rpartition("last error: ")[2]
