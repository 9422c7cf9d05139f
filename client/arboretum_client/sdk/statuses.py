"""From a gRPC status to one of our exceptions."""

import re
from typing import Any

import grpc
from google.rpc import error_details_pb2, status_pb2

from arboretum_client.sdk import errors
from arboretum_client.sdk.route import Route

_HUNG_UP = re.compile("failed to connect.*(Socket closed|reset|Broken pipe)")
_BY_REASON: dict[str, type[errors.ArboretumError]] = {
    "ERROR_REASON_STALE_REVISION": errors.Stale,
    "ERROR_REASON_HISTORY_CHANGED": errors.HistoryChanged,
    "ERROR_REASON_UNREADABLE_MOVE": errors.Refused,
    "ERROR_REASON_AMBIGUOUS_MOVE": errors.Refused,
    "ERROR_REASON_INVALID_POSITION": errors.Refused,
    "ERROR_REASON_INVALID_RECORD": errors.Refused,
}
_BY_CODE: dict[grpc.StatusCode, type[errors.ArboretumError]] = {
    grpc.StatusCode.UNAUTHENTICATED: errors.NotLoggedIn,
    grpc.StatusCode.NOT_FOUND: errors.NotFound,
    grpc.StatusCode.INVALID_ARGUMENT: errors.InvalidRequest,
    grpc.StatusCode.OUT_OF_RANGE: errors.InvalidRequest,
    grpc.StatusCode.ABORTED: errors.Refused,
    grpc.StatusCode.ALREADY_EXISTS: errors.Refused,
    grpc.StatusCode.FAILED_PRECONDITION: errors.Refused,
    grpc.StatusCode.PERMISSION_DENIED: errors.Forbidden,
    grpc.StatusCode.RESOURCE_EXHAUSTED: errors.LimitReached,
    grpc.StatusCode.UNAVAILABLE: errors.Unreachable,
    grpc.StatusCode.DEADLINE_EXCEEDED: errors.Unreachable,
    grpc.StatusCode.UNIMPLEMENTED: errors.Unsupported,
    grpc.StatusCode.DATA_LOSS: errors.ServerFault,
    grpc.StatusCode.INTERNAL: errors.ServerFault,
}


def error_from(failure: grpc.RpcError, route: Route) -> errors.ArboretumError:
    code, message = failure.code(), failure.details() or ""
    info, retry_after = _details(failure)
    if reason := info.reason:
        kind = _BY_REASON.get(reason) or _BY_CODE.get(code, errors.ArboretumError)
        limited = reason == "ERROR_REASON_RATE_LIMITED"
        error = (
            errors.RateLimited(message, reason, retry_after) if limited else kind(message, reason)
        )
        error.facts = dict(info.metadata)
        return error
    # With no reason, the failure comes from gRPC itself and not from our server.
    server = f"server at {route.address}"
    if code is grpc.StatusCode.RESOURCE_EXHAUSTED:
        return errors.InvalidRequest(f"The request is too large: {message}")
    if code is grpc.StatusCode.UNIMPLEMENTED:
        return errors.Unsupported(f"The {server} isn't an Arboretum server, or is too old.")
    if route.encrypted and (fault := _tls_fault(message)):
        return errors.Untrusted(f"The {server} {fault}")
    cause = _cause(code, message, route).removesuffix(".")
    return errors.Unreachable(f"Can't reach the {server}: {cause}.")


def _details(failure: grpc.RpcError) -> tuple[error_details_pb2.ErrorInfo, float]:
    info, retry = error_details_pb2.ErrorInfo(), error_details_pb2.RetryInfo()
    trailers: Any = failure.trailing_metadata()
    for key, value in trailers or ():
        if key == "grpc-status-details-bin":
            for detail in status_pb2.Status.FromString(value).details:
                if not detail.Unpack(info):
                    detail.Unpack(retry)
    return info, retry.retry_delay.ToTimedelta().total_seconds() or 1


def _tls_fault(message: str) -> str:
    if "WRONG_VERSION_NUMBER" in message:
        return (
            "doesn't speak TLS, so your token wasn't sent. If you trust the network, allow clear "
            "text: --no-tls on register or login, ARBORETUM_TLS=off, or tls=False in Python."
        )
    if "Hostname Verification" in message or "not in peer certificate" in message:
        return "has a certificate for another name. Call the server by the name in it."
    if "certificate has expired" in message or "not yet valid" in message:
        return "has a certificate that is out of date. Check your clock, or tell its operator."
    if "CERTIFICATE_VERIFY_FAILED" in message:
        return (
            "has a certificate that no trusted CA has signed. Get its CA's file from the operator, "
            "and name it: --ca FILE on register or login, ARBORETUM_CA, or ca= in Python."
        )
    return ""


def _cause(code: grpc.StatusCode, message: str, route: Route) -> str:
    if code in (grpc.StatusCode.DEADLINE_EXCEEDED, grpc.StatusCode.CANCELLED):
        return "it doesn't answer"
    if "refused" in message:
        return "nothing is listening there"
    if "resolving" in message or "DNS" in message:
        return "its name isn't known"
    if not route.encrypted and _HUNG_UP.search(message) and not route.address.startswith("unix:"):
        return (
            "it hung up. If it uses TLS, say so: --tls or --ca FILE on register or login, "
            "ARBORETUM_TLS=on, or tls=True in Python"
        )
    return message.rpartition("last error: ")[2]
