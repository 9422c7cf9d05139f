"""Running a bot: everything but choosing the move."""

import asyncio
import logging
import os
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import TypeVar

from arboretum.v1.account_service_pb2 import PERMISSION_PLAY, Account
from arboretum.v1.game_pb2 import GameView
from arboretum.v1.game_service_pb2 import BOT_PRESENCE_UNLISTED
from arboretum.v1.scores_pb2 import DECLINE_REASON_UNSPECIFIED, DeclineReason
from arboretum_client.sdk import errors
from arboretum_client.sdk.client import AsyncClient
from arboretum_client.sdk.games import Move
from arboretum_client.sdk.route import tls_from_environment
from arboretum_client.sdk.runner import Bot, Runner

_T = TypeVar("_T")
_logger = logging.getLogger(__name__)


def run_bot(
    bot: Bot, name: str = "", *, accept: Callable[[GameView], bool] = lambda _: True
) -> None:
    """A whole program: `serve_bot` until Ctrl-C, with a log on standard error.

    It reads ARBORETUM_SERVER, ARBORETUM_TOKEN, ARBORETUM_TLS and ARBORETUM_CA. If the server
    doesn't know the token, `name` is registered with it, using ARBORETUM_REGISTRATION_CODE if the
    server isn't open to all.
    """
    server = os.environ.get("ARBORETUM_SERVER", "").strip() or "127.0.0.1:50051"
    token = os.environ.get("ARBORETUM_TOKEN", "").strip()
    code = os.environ.get("ARBORETUM_REGISTRATION_CODE", "").strip()
    if not token:
        raise SystemExit(
            "Set ARBORETUM_TOKEN. To make one for a bot's account, run: arboretum new-token play"
        )

    async def run() -> None:
        tls, ca = tls_from_environment()
        async with AsyncClient(server, token, tls=tls, ca=ca) as client:
            try:
                await once_reachable(client.account)
            except errors.NotLoggedIn as error:
                if not (name and error.reason):
                    raise
                await once_reachable(lambda: client.register(name, token, "bot", code=code))
            await serve_bot(client, bot, accept=accept)

    logging.basicConfig(level=logging.INFO, format="%(asctime)s %(message)s")
    try:
        with suppress(KeyboardInterrupt):
            asyncio.run(run())
    except errors.ArboretumError as error:
        raise SystemExit(f"error: {error}") from None


async def serve_bot(
    client: AsyncClient, bot: Bot, *, accept: Callable[[GameView], bool] = lambda _: True
) -> None:
    """Marks the account as a bot, and plays all its games at once, until cancelled.

    It joins each game that it is invited to, or declines if `accept` says no. It keeps nothing
    that a restart would lose. If the bot fails or makes an illegal move, that is logged and it is
    asked again later, while the other games go on. It raises once the token stops working.

    The bot is shown as online, and isn't listed among those that take challenges. It grants
    takebacks, and declines offers to call a game off.

    A limited token can't mark the account, so its owner must have done that.
    """
    account = await once_reachable(client.account)
    await mark_as_bot(client, account)
    await _FunctionRunner(client, account, bot, accept).run()


class _FunctionRunner(Runner):
    def __init__(
        self, client: AsyncClient, account: Account, bot: Bot, accept: Callable[[GameView], bool]
    ) -> None:
        super().__init__(client, account, BOT_PRESENCE_UNLISTED)
        self._bot, self._accept = bot, accept

    async def choose(self, game: GameView) -> Move:
        view = GameView()
        view.CopyFrom(game)  # The bot may scribble on its own.
        move = await asyncio.to_thread(self._bot, view)  # An async one returns at once.
        return await move if isinstance(move, Awaitable) else move

    async def objection(self, game: GameView) -> DeclineReason.ValueType | None:
        return None if self._accept(game) else DECLINE_REASON_UNSPECIFIED


async def mark_as_bot(client: AsyncClient, account: Account) -> None:
    """Raises Forbidden if the token can't serve a bot."""
    scope = await once_reachable(client.accounts.scope)
    if scope is None:
        await once_reachable(lambda: client.accounts.update(is_bot=True))
    elif scope.permission != PERMISSION_PLAY:
        raise errors.Forbidden("This token may only read. Make one with: arboretum new-token play")
    elif not account.is_bot:
        raise errors.Forbidden(
            f"{account.name} isn't marked as a bot, and a limited token can't mark it. "
            "Run: arboretum account --bot"
        )


async def once_reachable(call: Callable[[], Awaitable[_T]]) -> _T:
    """A bot may be started before its server."""
    told = False
    while True:
        try:
            return await call()
        except errors.Untrusted:
            raise
        except errors.Unreachable as error:
            if not told:
                _logger.warning("%s Waiting for it.", error)
            told = True
            await asyncio.sleep(1)
