"""The SDK's loop, with a program to move and an owner's rules for invitations."""

import asyncio
import logging
import time
from collections.abc import Callable
from datetime import UTC, datetime

from arboretum.v1 import game_service_pb2 as games_pb2
from arboretum.v1 import scores_pb2 as pb
from arboretum.v1.account_service_pb2 import Account
from arboretum.v1.cards_pb2 import Action
from arboretum.v1.game_pb2 import GameView
from arboretum_client import sdk
from arboretum_client.bridge.moves import Mover
from arboretum_client.bridge.places import Places
from arboretum_client.bridge.rules import Rules
from arboretum_client.sdk.runner import Runner

_logger = logging.getLogger(__name__)

_WHY = {
    pb.DECLINE_REASON_PLAYERS: "its number of players isn't among --players",
    pb.DECLINE_REASON_CLOCK_TOO_FAST: "its clock is faster than --min-clock",
    pb.DECLINE_REASON_CLOCK_TOO_SLOW: "it has no clock, or a slower one than --max-clock",
    pb.DECLINE_REASON_BUSY: "the bot has as many games as --games allows",
    pb.DECLINE_REASON_INVITER: "that player isn't among --from",
}


class Bridge(Runner):
    def __init__(
        self,
        client: sdk.AsyncClient,
        account: Account,
        rules: Rules,
        mover: Mover,
        clock: Callable[[], float] = time.monotonic,
    ) -> None:
        presence = games_pb2.BOT_PRESENCE_TAKES_CHALLENGES
        super().__init__(
            client, account, games_pb2.BOT_PRESENCE_UNLISTED if rules.inviters else presence
        )
        self._rules, self._mover, self._clock = rules, mover, clock
        self._places = Places(rules.games, clock)
        self._waiting_pairings: set[str] = set()
        self._changed = asyncio.Event()

    async def run(self) -> None:
        ticking = asyncio.create_task(self._keep_ticking())
        try:
            await super().run()
        finally:
            ticking.cancel()
            self._mover.close()

    async def choose(self, game: GameView) -> Action:
        return await self._mover.choose(game)

    async def objection(self, game: GameView) -> pb.DeclineReason.ValueType | None:
        setup, paired = game.setup, game.setup.HasField("pairing")
        own = setup.creator.account_id == self.account.id and not paired
        if not own and game.id not in self._places:  # It is there already if joining has failed.
            reason = self._rules.objection(setup)
            if reason is None and paired:
                await self._await_place(game)
            elif reason is None and self._is_busy_for(game):
                reason = pb.DECLINE_REASON_BUSY
            if reason is not None:
                source = setup.pairing.title or setup.creator.name
                _logger.info("Declining game %s, from %s: %s.", game.id, source, _WHY[reason])
                return reason
        # Nothing is awaited between finding a place and taking it, so no two games get the same.
        self._places.hold(game)
        return None

    def note(self, game: GameView) -> None:
        if game.viewer_seat:
            self._places.hold(game)

    def forget(self, game_id: str) -> None:
        self._places.release(game_id)
        self._mover.end_game(game_id)
        self._waiting_pairings.discard(game_id)
        self._changed.set()

    async def tick(self) -> None:
        """Does what the passing of time calls for."""
        self._changed.set()
        for game_id in self._places.abandoned():
            try:
                await self.client.claim(game_id)
                _logger.info("Claimed the timeout in game %s.", game_id)
            except (sdk.Unreachable, sdk.RateLimited):
                return
            except sdk.ArboretumError as error:
                _logger.warning("In game %s: %s", game_id, error)
            self._places.not_overdue(game_id)

    async def _keep_ticking(self) -> None:
        while True:
            await asyncio.sleep(1)
            await self.tick()

    def _is_busy_for(self, game: GameView) -> bool:
        free = self._places.free() - len(self._waiting_pairings)
        return free <= 0 or self._places.inviter_has_enough(game)

    async def _await_place(self, game: GameView) -> None:
        """Declining is a walkover. So a pairing waits, and is at last accepted with no place."""
        if self._places.free() > 0:
            return
        self._waiting_pairings.add(game.id)
        try:
            until = self._clock() + await self._seconds_to_accept(game) / 2
            _logger.info("Game %s, from %s, waits for a place.", game.id, game.setup.pairing.title)
            while self._places.free() <= 0 and self._clock() < until:
                if game.id not in self._waiting_pairings:
                    raise sdk.Stale("The pairing has been withdrawn.")
                self._changed.clear()
                await self._changed.wait()
        finally:
            self._waiting_pairings.discard(game.id)

    async def _seconds_to_accept(self, game: GameView) -> float:
        listed = self.client.games(games_pb2.SHELF_OVERVIEW, id_prefix=game.id)
        times = [each.deadline.time.ToDatetime(UTC) async for each in listed]
        return (times[0] - datetime.now(UTC)).total_seconds() if times else 0
