"""Spelling derived ids, and knowing a request when it comes again."""

import hashlib

from arboretum.text.language import phrase
from arboretum_server import limits
from arboretum_server.refusals import InvalidRequest
from arboretum_server.rules.setup import Person

ALPHABET = "0123456789abcdefghjkmnpqrstvwxyz"  # without i, l, o and u, which are easily misread
_DIGEST_BYTES = 12
_BY_MAIL = b"m"


class MailId(str):
    """The request id of a command that came by mail."""


def spell(data: bytes) -> str:
    return "".join(ALPHABET[byte % 32] for byte in data)


def request_digest(call: str, person: Person, request_id: str) -> bytes:
    """What is stored of a request. A mail has one digest, whichever command it holds."""
    if not request_id:
        raise InvalidRequest(
            phrase("The request needs a request_id, such as a new UUID."), field="request_id"
        )
    limits.REQUEST_ID.check(request_id)
    call, suffix = ("mail", _BY_MAIL) if isinstance(request_id, MailId) else (call, b"")
    digest = hashlib.sha256(f"{call}\0{person.account}\0{request_id}".encode()).digest()
    return digest[:_DIGEST_BYTES] + suffix


def came_by_mail(request: bytes) -> bool:
    return request[_DIGEST_BYTES:] == _BY_MAIL
