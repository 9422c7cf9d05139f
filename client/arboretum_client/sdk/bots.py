"""Running a bot: everything but choosing the move."""

import asyncio
import logging
import os
from collections.abc import Awaitable, Callable
from contextlib import aclosing, suppress

from arboretum.v1.game_pb2 import STATUS_ENDED, STATUS_WAITING, GameView
from arboretum_client.sdk import errors
from arboretum_client.sdk.client import AsyncClient
from arboretum_client.sdk.games import Move
from arboretum_client.sdk.route import tls_from_environment

Bot = Callable[[GameView], Move | Awaitable[Move]]
"""Gets a view that has legal actions, and gives one. A plain function is run in a thread."""

_logger = logging.getLogger(__name__)

_FIRST_PAUSE, _LONGEST_PAUSE = 0.5, 60


def run_bot(
    bot: Bot, name: str = "", *, accept: Callable[[GameView], bool] = lambda _: True
) -> None:
    """A whole program: `serve_bot` until Ctrl-C, with a log on standard error.

    It reads ARBORETUM_SERVER, ARBORETUM_TOKEN, ARBORETUM_TLS and ARBORETUM_CA. If the server
    doesn't know the token, `name` is registered with it.
    """
    server = os.environ.get("ARBORETUM_SERVER", "").strip() or "127.0.0.1:50051"
    token = os.environ.get("ARBORETUM_TOKEN", "").strip()
    if not (token.isascii() and token.isprintable() and token):
        raise SystemExit(
            "Set ARBORETUM_TOKEN. For a new one, keep the output of: openssl rand -hex 32"
        )

    async def run() -> None:
        tls, ca = tls_from_environment()
        async with AsyncClient(server, token, tls=tls, ca=ca) as client:
            try:
                await client.account()
            except errors.NotLoggedIn:
                if not name:
                    raise
                await client.register(name, token, "bot")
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
    """
    account = await client.accounts.update(is_bot=True)
    runner = _Runner(client, bot, accept, account.id)
    _logger.info("%s is waiting for games.", account.name)
    try:
        while True:
            try:
                await runner.follow()
            except (errors.RateLimited, errors.LimitReached, errors.ServerFault) as error:
                _logger.warning("%s", error)
                await asyncio.sleep(getattr(error, "retry_after", 10))
    finally:
        await runner.stop()


class _Runner:
    def __init__(
        self, client: AsyncClient, bot: Bot, accept: Callable[[GameView], bool], account_id: str
    ) -> None:
        self._client, self._bot, self._accept, self._me = client, bot, accept, account_id
        self._news: dict[str, GameView] = {}
        self._tasks: dict[str, asyncio.Task[None]] = {}

    async def follow(self) -> None:
        updates = self._client.watch_all(on_lost=lambda error: _logger.warning("%s", error))
        async with aclosing(updates):
            async for update in updates:
                game = self._news[update.game.id] = update.game
                if game.status == STATUS_ENDED:
                    totals = ", ".join(f"{p.name} {p.total}" for p in game.result.players)
                    _logger.info("Game %s has ended: %s.", game.id, totals or "cancelled")
                if game.id not in self._tasks:
                    self._tasks[game.id] = asyncio.create_task(self._attend(game.id))

    async def stop(self) -> None:
        tasks = [task for task in self._tasks.values() if task.cancel()]
        await asyncio.gather(*tasks, return_exceptions=True)

    async def _attend(self, game_id: str) -> None:
        try:
            while (news := self._news.pop(game_id, None)) is not None:
                if news.legal_actions or self._kept_seat(news):
                    await self._play(game_id)
        finally:
            del self._tasks[game_id]

    async def _play(self, game_id: str) -> None:
        """Gets the game afresh, since the stream also tells of steps that we have played by now."""
        pause = _FIRST_PAUSE
        while True:
            try:
                game = await self._client.get(game_id)
                while seat := self._kept_seat(game):
                    if not self._accept(game):
                        await self._client.resign(game_id, only_before_deal=True)
                        return
                    game = await self._client.join(game_id, seat=seat)
                    _logger.info("Joined game %s.", game_id)
                while game.legal_actions:
                    game = (await self._client.submit(game, await self._choose(game))).game
                    pause = _FIRST_PAUSE
                return
            except errors.NotFound:
                return
            except (errors.Stale, errors.HistoryChanged):
                continue
            except errors.ArboretumError as error:
                _logger.warning("In game %s: %s", game_id, error)
                if isinstance(error, errors.Unreachable | errors.RateLimited):
                    pause = getattr(error, "retry_after", _FIRST_PAUSE)
            except Exception:
                _logger.exception("The bot failed in game %s.", game_id)
            await asyncio.sleep(pause)
            pause = min(2 * pause, _LONGEST_PAUSE)

    async def _choose(self, game: GameView) -> Move:
        view = GameView()
        view.CopyFrom(game)  # The bot may scribble on its own.
        move = await asyncio.to_thread(self._bot, view)  # An async one returns at once.
        return await move if isinstance(move, Awaitable) else move

    def _kept_seat(self, game: GameView) -> int:
        seats = game.seats if game.status == STATUS_WAITING else ()
        return next((seat.seat for seat in seats if seat.invited.account_id == self._me), 0)
