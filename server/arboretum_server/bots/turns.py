"""The job that plays for the server's bots, and for those who have left."""

import logging
from dataclasses import dataclass
from functools import partial
from random import Random

from arboretum_server import bots
from arboretum_server.bots import availability, worker
from arboretum_server.bots.pool import BotPools
from arboretum_server.games import Commands
from arboretum_server.rules.commands import Play
from arboretum_server.rules.decide import decide
from arboretum_server.rules.events import Event
from arboretum_server.rules.game import Step
from arboretum_server.rules.setup import Bot
from arboretum_server.rules.sight import see
from arboretum_server.store.games.events import EventStore
from arboretum_server.store.games.log import Log
from arboretum_server.store.jobs import Done, Job
from arboretum_server.store.store import Store

_logger = logging.getLogger(__name__)


BOT_TURN = "bot"
SLOW_BOT_TURN = "think"
"""A kind of job of its own, so that no quick bot waits behind a slow one."""
BACKGROUND_TURN = "background"
"""Any level's turn in a league's game among bots. It takes no place from a person's game."""


def bot_job(log: Log) -> str | None:
    game = log.game
    if game.turn is None or not game.waits_for_bot:
        return None
    if game.setup.among_bots:
        return BACKGROUND_TURN
    return SLOW_BOT_TURN if game.place(game.turn.seat).player == Bot("hard") else BOT_TURN


def bot_jobs(log: Log) -> dict[Job, int | None]:
    kind = bot_job(log)
    return {Job(kind, log.game_id): log.entries[-1].time} if kind else {}


@dataclass
class BotTurns:
    store: Store
    events: EventStore
    commands: Commands
    pools: BotPools

    async def account_of(self, job: Job) -> str:
        """A game's bots think in the turn of whoever made the game."""
        return (await self.events.load(job.subject)).game.setup.creator.account

    async def play_bots(self, job: Job) -> Done:
        """Plays until a person is to move. It knows only the log, so it can resume at any step."""
        decide_on, log = partial(self._decide, job.kind), None
        while (change := await self.commands.execute(job.subject, decide_on, known=log)).entries:
            log = change.log
        return Done()

    async def _decide(self, kind: str, log: Log) -> list[Event]:
        if not (turn := log.game.turn) or bot_job(log) != kind:
            return []
        player = log.game.place(turn.seat).player
        level = player.level if isinstance(player, Bot) else bots.STAND_IN
        if not availability.can_play(level):
            # The game was begun on another machine, or with another install.
            if turn.step is Step.FIRST_DRAW:
                said = "In game %s, the %s bot plays turn %d for the %s one. %s"
                why = availability.why_not()
                _logger.warning(said, log.game_id, bots.STAND_IN, turn.number, level, why)
            level = bots.STAND_IN
        chance = Random(self.store.derive("bot", log.game_id, str(log.head.revision)))
        view = see(log.game, turn.seat)
        pool, choose = self.pools.pools[level], bots.LEVELS[level]
        if kind == BACKGROUND_TURN:
            pool, choose = self.pools.background, partial(worker.play, level)
        actions = await pool.run_for(log.game.setup.creator.account, choose, view, chance)
        return decide(log.game, Play(turn.seat, actions))
