"""What surrounds every call: its token, its errors, and the count of calls under way."""

import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Any

import grpc

from arboretum_server.api.errors import status_for
from arboretum_server.rules.setup import Person
from arboretum_server.store.store import Store
from arboretum_server.usecases.accounts import authenticate

Context = grpc.aio.ServicerContext[Any, Any]


class Calls:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._under_way = 0
        self._last_ended = time.monotonic()

    @property
    def idle_seconds(self) -> float:
        return 0 if self._under_way else time.monotonic() - self._last_ended

    @asynccontextmanager
    async def anonymous(self, context: Context) -> AsyncIterator[None]:
        self._under_way += 1
        try:
            yield
        except Exception as error:
            status = status_for(error)
            await context.abort(status.code, status.details, status.trailing_metadata)
        finally:
            self._under_way -= 1
            self._last_ended = time.monotonic()

    @asynccontextmanager
    async def authenticated(self, context: Context) -> AsyncIterator[Person]:
        async with self.anonymous(context):
            yield await self.caller(context)

    async def caller(self, context: Context) -> Person:
        return await authenticate(self._store, _bearer_token(context))


def _bearer_token(context: Context) -> str | None:
    for key, value in context.invocation_metadata() or ():
        if key == "authorization":
            scheme, _, token = str(value).partition(" ")
            return token.strip() if scheme.lower() == "bearer" else None
    return None
