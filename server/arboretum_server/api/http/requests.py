"""Reading a request of the Connect protocol."""

import asyncio
import binascii
import re
import struct
import zlib
from base64 import urlsafe_b64decode
from contextlib import AbstractAsyncContextManager, nullcontext
from urllib.parse import parse_qsl

from grpc import StatusCode as Code
from starlette.types import Receive

from arboretum.text.language import Phrase, phrase, spoken, tr
from arboretum.v1.errors_pb2 import ERROR_REASON_INVALID_REQUEST
from arboretum_server.api.errors import ApiError, api_error
from arboretum_server.refusals import InvalidRequest, TooLarge

Headers = dict[bytes, bytes]
ENVELOPE = struct.Struct(">BI")
"""Before each message of a stream: its flags and its length."""
_COMPRESSED = 1
_UPLOAD_SECONDS = 30


class UnknownEncoding(ApiError):
    """The protocol gives this the status 415, which no code stands for."""


async def from_body(receive: Receive, headers: Headers, most: int) -> bytes:
    return _decompressed(await _read(receive, most), headers.get(b"content-encoding"), most)


async def from_envelope(receive: Receive, headers: Headers, most: int) -> bytes:
    body = await _read(receive, most, ENVELOPE.size)
    flags, message = int(body[:1] == b"\1"), body[ENVELOPE.size :]
    if not body.startswith(ENVELOPE.pack(flags, len(message))):
        raise invalid(
            phrase(
                "A stream's request begins with five bytes: a zero, and then the length of the "
                "one message that follows, big-endian."
            )
        )
    encoding = headers.get(b"connect-content-encoding") if flags == _COMPRESSED else None
    return _decompressed(message, encoding, most)


def from_query(query: bytes, most: int) -> tuple[bytes, bool]:
    """The request of a GET, and whether it is JSON."""
    pairs = parse_qsl(query.decode("latin-1"), encoding="latin-1")
    fields = {name: value.encode("latin-1") for name, value in pairs}
    if fields.get("encoding") not in (b"json", b"proto"):
        refusal = invalid(
            phrase("A GET needs encoding=json or encoding=proto. Or make this call with POST.")
        )
        raise UnknownEncoding(**vars(refusal)) if "encoding" in fields else refusal
    message = fields.get("message", b"")
    try:
        body = urlsafe_b64decode(message + b"==") if fields.get("base64") == b"1" else message
    except binascii.Error:
        raise invalid(phrase("The message isn't base64.")) from None
    return _decompressed(body, fields.get("compression"), most), fields["encoding"] == b"json"


def time_allowed(headers: Headers) -> AbstractAsyncContextManager[object]:
    milliseconds = headers.get(b"connect-timeout-ms")
    if milliseconds is not None and not re.fullmatch(b"[0-9]{1,10}", milliseconds):
        raise invalid(phrase("Connect-Timeout-Ms is a whole number of up to 10 digits."))
    return asyncio.timeout(int(milliseconds) / 1000) if milliseconds else nullcontext()


def invalid(why: Phrase) -> ApiError:
    return api_error(InvalidRequest(why))


async def _read(receive: Receive, most: int, framing: int = 0) -> bytes:
    body, more = bytearray(), True
    async with asyncio.timeout(_UPLOAD_SECONDS):
        while more:
            part = await receive()
            if part["type"] == "http.disconnect":
                raise invalid(phrase("The request was cut short."))
            body += part["body"]
            more = part.get("more_body", False)
            _require_at_most(len(body) - framing, most)
    return bytes(body)


def _decompressed(message: bytes, encoding: bytes | None, most: int) -> bytes:
    if encoding == b"gzip" and message:
        gzip = zlib.decompressobj(16 + zlib.MAX_WBITS)
        try:
            message = gzip.decompress(message, most + 1)
        except zlib.error:
            message = b""
        if not gzip.eof and len(message) <= most:
            raise invalid(
                phrase("The request says that it is gzip, but it isn't, or is cut short.")
            )
    elif encoding not in (None, b"identity", b"gzip"):
        advice = tr("The only compression that this server reads is gzip.")
        raise ApiError(Code.UNIMPLEMENTED, advice, ERROR_REASON_INVALID_REQUEST)
    _require_at_most(len(message), most)
    return message


def _require_at_most(size: int, most: int) -> None:
    if size > most:
        raise api_error(
            TooLarge(
                phrase("A request may have at most {most} bytes.", most=spoken().number(most)),
                most=most,
            )
        )
