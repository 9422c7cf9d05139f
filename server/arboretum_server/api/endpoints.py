"""What surrounds every handler: reading the request, authentication, and errors."""

import time
from collections.abc import AsyncGenerator, Iterator
from contextlib import aclosing, contextmanager
from typing import Any

from google.protobuf import json_format
from google.protobuf.descriptor_pb2 import MethodOptions
from google.protobuf.message import DecodeError, Message
from google.protobuf.message_factory import GetMessageClass

from arboretum.record.unicode import escaped
from arboretum.text.language import phrase
from arboretum_server.access.calls import (
    Access,
    Audience,
    Visitor,
    access_for,
    require_scope,
    visitor,
)
from arboretum_server.accounts.authentication import Authentication
from arboretum_server.accounts.blocks import reader
from arboretum_server.api.calls import Call, Endpoint, Stream, Unary
from arboretum_server.api.errors import api_error
from arboretum_server.api.table import Row
from arboretum_server.api.turn_links import TurnLinkAccess
from arboretum_server.notifications import is_turn_token
from arboretum_server.refusals import AccountDisabled, InvalidRequest, NotLoggedIn, TokenLimited
from arboretum_server.store.redis.replicas import Waits, waiting_for_replicas
from arboretum_server.views.encoded import serialise

_LONGEST_EXPLANATION = 500


class Endpoints:
    def __init__(
        self, authentication: Authentication, turn_links: TurnLinkAccess, audience: Audience
    ) -> None:
        self._turn_links, self._audience = turn_links, audience
        self._authentication = authentication
        self._under_way, self._last_ended = 0, time.monotonic()

    @property
    def idle_seconds(self) -> float:
        return 0 if self._under_way else time.monotonic() - self._last_ended

    def of(self, row: Row) -> Endpoint:
        method = row.method
        kind = GetMessageClass(method.input_type)
        only_reads = method.GetOptions().idempotency_level == MethodOptions.NO_SIDE_EFFECTS
        waits = Waits.NOTHING if only_reads else Waits.EVERYTHING

        async def unary(call: Call) -> bytes:
            with self._answering(), waiting_for_replicas(waits):
                await self._admit(row, request := await self._read(kind, call), call)
                try:
                    return serialise(await row.handler(request, call))
                finally:
                    if call.turn_link:
                        await self._turn_links.confirm(row.name, call)

        async def stream(call: Call) -> AsyncGenerator[bytes, None]:
            with self._answering(), waiting_for_replicas(waits):
                await self._admit(row, request := await self._read(kind, call), call)
                async with aclosing(row.handler(request, call)) as replies:
                    async for reply in replies:
                        if call.turn_link:
                            await self._turn_links.confirm(row.name, call)
                        yield serialise(reply)

        return Stream(method, stream) if method.server_streaming else Unary(method, unary)

    async def _read(self, kind: type[Message], call: Call) -> Message:
        try:
            return _request(kind, call)
        except InvalidRequest:
            await self._authentication.speak_to_holder(call.token)
            raise

    async def _admit(self, row: Row, request: Any, call: Call) -> None:
        access = access_for(row.access, self._audience, request, bool(call.token))
        if access in (Access.ALWAYS, Access.ANYONE):
            await self._authentication.speak_to_holder(call.token)
        elif access is Access.VISITOR:
            call.visitor = await self._visitor(request, call)
        elif (token := call.token) and is_turn_token(token):
            await self._turn_links.admit(row.name, request, call)
        else:
            call.caller = await self._authentication.by_token(token)
            require_scope(call.caller, access, request)
            if row.access is Access.VISITOR:  # A private server has none but its owner.
                call.visitor = visitor(call.caller, None, self._audience, request)

    async def _visitor(self, request: Any, call: Call) -> Visitor:
        """A token that is no good still sees what anyone may."""
        caller = None
        try:
            if call.token:
                caller = await self._authentication.by_token(call.token)
                require_scope(caller, Access.VISITOR, request)
        except (NotLoggedIn, AccountDisabled, TokenLimited) as refusal:
            return visitor(None, refusal, self._audience, request)
        return visitor(caller, None, self._audience, request)

    @contextmanager
    def _answering(self) -> Iterator[None]:
        reader.set(None)  # A task may inherit from the connection's last one.
        self._under_way += 1
        try:
            yield
        except Exception as error:
            raise api_error(error) from None
        finally:
            self._under_way, self._last_ended = self._under_way - 1, time.monotonic()


def _request(kind: type[Message], call: Call) -> Message:
    if not call.is_json:
        return parse(kind, call.body)
    try:
        text = call.body.decode("utf-8-sig").strip() or "{}"
        if not text.startswith("{"):
            raise InvalidRequest(
                phrase(
                    "The JSON can't be read as {name}: it must be an object, in braces.",
                    name=kind.DESCRIPTOR.name,
                )
            )
        return json_format.Parse(text, kind())
    except (json_format.ParseError, UnicodeDecodeError) as error:
        why = escaped(" ".join(str(error)[:_LONGEST_EXPLANATION].split()))
        raise InvalidRequest(
            phrase("The JSON can't be read as {name}: {why}", name=kind.DESCRIPTOR.name, why=why)
        ) from None


def parse(kind: type[Message], data: bytes) -> Message:
    try:
        return kind.FromString(data)
    except (DecodeError, UnicodeDecodeError):  # The second is from protobuf in pure Python.
        raise InvalidRequest(
            phrase(
                "The request can't be read as {name}: it is corrupt, is another message, or has "
                "text that isn't UTF-8.",
                name=kind.DESCRIPTOR.full_name,
            )
        ) from None
