"""The two clients. They have the same calls, and differ only in how they wait."""

import secrets
from functools import cached_property
from typing import TYPE_CHECKING, Self

from arboretum.v1 import account_service_pb2 as pb
from arboretum.v1.account_service_pb2_grpc import AccountServiceStub as Stub
from arboretum.v1.server_service_pb2 import GetServerRequest, GetServerResponse
from arboretum.v1.server_service_pb2_grpc import ServerServiceStub
from arboretum_client.sdk.connection import Connection
from arboretum_client.sdk.games import Playing
from arboretum_client.sdk.modes import Mode, call, finish
from arboretum_client.sdk.route import File, Route, Server
from arboretum_client.sdk.transports import AsyncTransport, SyncTransport
from arboretum_client.sdk.watching import Watching

if TYPE_CHECKING:  # Each is imported on first use, so that a command starts quickly.
    from arboretum_client.sdk.accounts import Accounts
    from arboretum_client.sdk.chat import Chat
    from arboretum_client.sdk.comments import Comments
    from arboretum_client.sdk.insights import Insights
    from arboretum_client.sdk.invitations import Invitations
    from arboretum_client.sdk.leagues import Leagues
    from arboretum_client.sdk.notices import Notices
    from arboretum_client.sdk.players import Players
    from arboretum_client.sdk.privacy import Privacy
    from arboretum_client.sdk.puzzles import Puzzles
    from arboretum_client.sdk.replays import Replays
    from arboretum_client.sdk.reports import Reports
    from arboretum_client.sdk.reviews import Reviews


def new_token() -> str:
    """A secret to register or log in with. Save it first: the server keeps only its hash."""
    return "arb_" + secrets.token_urlsafe(32)


class _Client(Playing[Mode], Watching[Mode]):
    _transport: type[SyncTransport | AsyncTransport]

    def __init__(
        self,
        server: Server,
        token: str | None = None,
        *,
        patience: float = 4,
        tls: bool | None = None,
        ca: File | None = None,
        language: str = "",
    ) -> None:
        """`server` is `HOST:PORT`, or a function that gives it and is asked after each failure.

        A call that gets no answer is sent again, with the same request id, for `patience` seconds.
        TLS is used for any server but one on this machine, unless `tls` says otherwise.
        `ca` names a file of certificates to trust in place of the public ones, and implies TLS.
        `language`, such as "cs", is for the server's sentences, unless the account has chosen one.
        """
        route = Route(server, tls, ca)
        super().__init__(Connection(self._transport, route, token, patience, language))

    @call
    async def server(self) -> GetServerResponse:
        """The server's version, limits and features. It needs no account."""
        request = GetServerRequest()
        return await self._connection.call(lambda c: ServerServiceStub(c).GetServer, request)

    @call
    async def register(
        self, name: str, token: str, label: str = "", *, code: str = "", invitation: str = ""
    ) -> pb.Account:
        """Makes an account, and uses it from now on. Repeating this is harmless.

        A server that isn't open to all needs its operator's `code`, or perhaps a member's
        `invitation` to a game. Each may be a whole link.
        """
        request = pb.RegisterRequest(
            name=name, token=token.strip(), token_label=label, code=code, invitation=invitation
        )
        response = await self._connection.call(lambda c: Stub(c).Register, request)
        self._connection.token = token
        return response.account

    @call
    async def log_in(self, name: str, code: str, token: str, label: str = "") -> pb.Account:
        """Spends a one-time code to add a new token to an account, and uses it from now on.

        `name` may be the account's confirmed address. If several accounts share that, the refusal
        SEVERAL_ACCOUNTS names them, and the code still works with the name of one.
        """
        request = pb.LogInRequest(name=name, code=code, token=token.strip(), token_label=label)
        response = await self._connection.call(lambda c: Stub(c).LogIn, request)
        self._connection.token = token
        return response.account

    @call
    async def account(self) -> pb.Account:
        """The account that the token belongs to."""
        request = pb.GetAccountRequest()
        return (await self._connection.call(lambda c: Stub(c).GetAccount, request)).account

    @cached_property
    def accounts(self) -> "Accounts[Mode]":
        from arboretum_client.sdk.accounts import Accounts

        return Accounts(self._connection)

    @cached_property
    def chat(self) -> "Chat[Mode]":
        from arboretum_client.sdk.chat import Chat

        return Chat(self._connection)

    @cached_property
    def insights(self) -> "Insights[Mode]":
        from arboretum_client.sdk.insights import Insights

        return Insights(self._connection)

    @cached_property
    def invitations(self) -> "Invitations[Mode]":
        from arboretum_client.sdk.invitations import Invitations

        return Invitations(self._connection)

    @cached_property
    def notices(self) -> "Notices[Mode]":
        from arboretum_client.sdk.notices import Notices

        return Notices(self._connection)

    @cached_property
    def leagues(self) -> "Leagues[Mode]":
        from arboretum_client.sdk.leagues import Leagues

        return Leagues(self._connection)

    @cached_property
    def players(self) -> "Players[Mode]":
        from arboretum_client.sdk.players import Players

        return Players(self._connection)

    @cached_property
    def privacy(self) -> "Privacy[Mode]":
        from arboretum_client.sdk.privacy import Privacy

        return Privacy(self._connection)

    @cached_property
    def puzzles(self) -> "Puzzles[Mode]":
        from arboretum_client.sdk.puzzles import Puzzles

        return Puzzles(self._connection)

    @cached_property
    def comments(self) -> "Comments[Mode]":
        from arboretum_client.sdk.comments import Comments

        return Comments(self._connection)

    @cached_property
    def reports(self) -> "Reports[Mode]":
        from arboretum_client.sdk.reports import Reports

        return Reports(self._connection)

    @cached_property
    def replays(self) -> "Replays[Mode]":
        from arboretum_client.sdk.replays import Replays

        return Replays(self._connection)

    @cached_property
    def reviews(self) -> "Reviews[Mode]":
        from arboretum_client.sdk.reviews import Reviews

        return Reviews(self._connection)


class Client(_Client[SyncTransport]):
    """A connection to one server, as one account. Threads may share it."""

    _transport = SyncTransport

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        """Drops the connection. A later call opens another."""
        finish(self._connection.transport.close())


class AsyncClient(_Client[AsyncTransport]):
    """Client for asyncio: `await` each call, and use `async for` on lists and streams."""

    _transport = AsyncTransport

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.close()

    async def close(self) -> None:
        """Drops the connection. A later call opens another."""
        await self._connection.transport.close()
