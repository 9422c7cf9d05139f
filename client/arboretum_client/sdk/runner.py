"""Playing all of a bot's games at once: one stream for them all, and a task for each that waits."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from contextlib import aclosing

from arboretum.v1.account_service_pb2 import Account
from arboretum.v1.game_pb2 import STATUS_ENDED, STATUS_RUNNING, STATUS_WAITING, GameView
from arboretum.v1.game_service_pb2 import BotPresence
from arboretum.v1.scores_pb2 import DeclineReason
from arboretum_client.sdk import errors
from arboretum_client.sdk.client import AsyncClient
from arboretum_client.sdk.games import Move

Bot = Callable[[GameView], Move | Awaitable[Move]]
"""Gets a view that has legal actions, and gives one. A plain function is run in a thread."""

_logger = logging.getLogger(__name__)

_FIRST_PAUSE, _LONGEST_PAUSE = 0.5, 60
_SECONDS_TO_SIT_DOWN = 1
"""An inviter joins just after creating a game, and would be refused if it were declined first."""


class NoMove(Exception):
    """`choose` has failed, and has logged why."""


class Runner:
    """The loop of every bot. A subclass says which games to join, and how to move."""

    def __init__(
        self, client: AsyncClient, account: Account, presence: BotPresence.ValueType
    ) -> None:
        self.client, self.account, self._presence = client, account, presence
        self._news: dict[str, GameView] = {}
        self._tasks: dict[str, asyncio.Task[None]] = {}
        self._open: set[str] = set()
        self._caught_up = asyncio.Event()

    async def choose(self, game: GameView) -> Move:
        raise NotImplementedError

    async def objection(self, game: GameView) -> DeclineReason.ValueType | None:
        """None accepts the invitation. Each game under way has been given to `note` by now."""
        raise NotImplementedError

    def note(self, game: GameView) -> None:
        """Gets the views of each game that the bot is in or invited to. The last is the newest."""

    def forget(self, game_id: str) -> None:
        """The bot has no more part in this game, unless `note` gets it again."""

    async def run(self) -> None:
        """Until it is cancelled, or the token stops working."""
        _logger.info("%s is waiting for games.", self.account.name)
        try:
            while True:
                try:
                    await self._follow()
                except (errors.RateLimited, errors.LimitReached, errors.ServerFault) as error:
                    _logger.warning("%s", error)
                    await asyncio.sleep(getattr(error, "retry_after", 10))
        finally:
            tasks = [task for task in self._tasks.values() if task.cancel()]
            await asyncio.gather(*tasks, return_exceptions=True)

    async def _follow(self) -> None:
        self._caught_up.clear()
        unseen = set(self._open)

        def on_ready() -> None:
            while unseen:  # A new stream says nothing of games that have ended.
                self._drop(unseen.pop())
            self._caught_up.set()

        updates = self.client.watch_all(
            bot=self._presence,
            echo=False,
            on_ready=on_ready,
            on_history_changed=self._drop,
            on_lost=lambda error: _logger.warning("%s Reconnecting...", error),
        )
        async with aclosing(updates):
            async for update in updates:
                unseen.discard(update.game.id)
                game = self._news[update.game.id] = self._noted(update.game)
                if game.status == STATUS_ENDED and game.viewer_seat:
                    from arboretum.text.sheet import verdict  # Every command imports this module.

                    _logger.info("Game %s has ended. %s", game.id, verdict(game))
                if game.id not in self._tasks:
                    self._tasks[game.id] = asyncio.create_task(self._attend(game.id))

    async def _attend(self, game_id: str) -> None:
        try:
            while (news := self._news.pop(game_id, None)) is not None:
                self._noted(news)  # Again, since a call's slow response may have overtaken it.
                asked = self._takeback_awaits(news) or self._call_off_awaits(news)
                if news.legal_actions or self._kept_seat(news) or asked:
                    await self._play(game_id)
        finally:
            del self._tasks[game_id]

    async def _play(self, game_id: str) -> None:
        """Gets the game afresh, since the stream's news can be older than our own moves."""
        pause = _FIRST_PAUSE
        while True:
            try:
                game: GameView | None = await self.client.get(game_id)
                while game and (game := await self._act(self._noted(game))):
                    pause = _FIRST_PAUSE
                return
            except errors.NotFound:
                self._drop(game_id)
                return
            except (errors.Stale, errors.HistoryChanged):
                continue
            except NoMove:
                pass
            except errors.ArboretumError as error:
                if error.reason == "ERROR_REASON_GAME_OVER":  # The stream tells how it ended.
                    return
                _logger.warning("In game %s: %s", game_id, error)
                if isinstance(error, errors.Unreachable | errors.RateLimited):
                    pause = getattr(error, "retry_after", _FIRST_PAUSE)
            except Exception:
                _logger.exception("The bot failed in game %s.", game_id)
            await asyncio.sleep(pause)
            pause = min(2 * pause, _LONGEST_PAUSE)

    async def _act(self, game: GameView) -> GameView | None:
        """Does the next thing that the game waits for, and gives the game after it."""
        if seat := self._kept_seat(game):
            return await self._answer_invitation(game, seat)
        if self._takeback_awaits(game):
            return await self.client.take_back(game)
        if self._call_off_awaits(game):  # Or whoever is losing could always avoid the result.
            return await self.client.call_off(game.id, play_on=True)
        if game.legal_actions:
            return (await self.client.submit(game, await self.choose(game))).game
        return None

    async def _answer_invitation(self, game: GameView, seat: int) -> GameView | None:
        await self._caught_up.wait()
        reason = await self.objection(game)
        if reason is not None:
            if game.setup.creator.account_id in (each.invited.account_id for each in game.seats):
                await asyncio.sleep(_SECONDS_TO_SIT_DOWN)
            await self.client.resign(game.id, only_before_deal=True, reason=reason)
            self._drop(game.id)
            return None
        try:
            joined = await self.client.join(game.id, seat=seat)
        except errors.Refused:
            # It may have been cancelled, or another program of this account may have sat down.
            game = await self.client.get(game.id)
            if self._kept_seat(game) == seat:
                raise
            return game
        source = game.setup.pairing.title or game.setup.creator.name
        _logger.info("Joined game %s, from %s.", game.id, source)
        return joined

    def _noted(self, game: GameView) -> GameView:
        if game.status != STATUS_ENDED and (game.viewer_seat or self._kept_seat(game)):
            self._open.add(game.id)
            self.note(game)
        else:
            self._drop(game.id)
        return game

    def _drop(self, game_id: str) -> None:
        self._open.discard(game_id)
        self.forget(game_id)

    def _kept_seat(self, game: GameView) -> int:
        seats = game.seats if game.status == STATUS_WAITING else ()
        return next((seat.seat for seat in seats if seat.invited.account_id == self.account.id), 0)

    def _own_seats(self, game: GameView) -> set[int]:
        seats = game.seats if game.status == STATUS_RUNNING else ()
        return {s.seat for s in seats if s.player.account_id == self.account.id and not s.left}

    def _takeback_awaits(self, game: GameView) -> bool:
        return not self._own_seats(game).isdisjoint(game.takeback.awaited_seats)

    def _call_off_awaits(self, game: GameView) -> bool:
        own = self._own_seats(game)
        return bool(own and game.call_off_seats) and own.isdisjoint(game.call_off_seats)
