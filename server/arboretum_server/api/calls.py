"""A call, whichever transport brought it, and the endpoints that answer one."""

from collections.abc import AsyncGenerator, Awaitable, Callable
from dataclasses import dataclass, field
from typing import NamedTuple

from google.protobuf.descriptor import MethodDescriptor

from arboretum_server.access.calls import Visitor
from arboretum_server.accounts.authentication import Caller
from arboretum_server.api.proxies import network_of
from arboretum_server.notifications import Ticket
from arboretum_server.rules.setup import Person


@dataclass(slots=True)
class Call:
    body: bytes
    authorization: str
    """The header's value."""
    host: Callable[[], str]
    """Gives the IP address that it came from, which few calls need."""
    accept_language: str = ""
    is_json: bool = False
    """Otherwise the body is binary protobuf."""
    caller: Caller = field(init=False)
    """Set before the handler runs, unless anyone may make this call."""
    visitor: Visitor = field(init=False)
    """Set in its place, for a call that a visitor may make."""
    turn_link: Ticket | None = None
    """Set if the token is one."""

    @property
    def person(self) -> Person:
        return self.caller.person

    @property
    def token(self) -> str | None:
        scheme, _, token = self.authorization.partition(" ")
        return token.strip() if scheme.lower() == "bearer" else None

    @property
    def address(self) -> str:
        """What a rate is counted by when there is no account."""
        return network_of(self.host())


class Unary(NamedTuple):
    method: MethodDescriptor
    answer: Callable[[Call], Awaitable[bytes]]


class Stream(NamedTuple):
    method: MethodDescriptor
    answer: Callable[[Call], AsyncGenerator[bytes, None]]


Endpoint = Unary | Stream
"""It answers with encoded messages, and raises nothing but ApiError."""


def path_of(method: MethodDescriptor) -> str:
    return f"/{method.containing_service.full_name}/{method.name}"
