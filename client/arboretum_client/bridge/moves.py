"""Getting a legal move from the program, or telling its author why there is none."""

import asyncio
import logging
import os
import re
import shlex
import subprocess
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from arboretum.programs.faults import Fault
from arboretum.programs.lines import quoted
from arboretum.programs.program import PlacementsWanted, Program
from arboretum.v1.cards_pb2 import Action
from arboretum.v1.game_pb2 import GameView
from arboretum_client import sdk
from arboretum_client.bridge.rules import Rules
from arboretum_client.sdk.runner import NoMove
from arboretum_client.shared.files import write_privately

_logger = logging.getLogger(__name__)

MOST_ANSWERS_AT_ONCE = 8
_MOST_SAVED = 20
_command_line = subprocess.list2cmdline if os.name == "nt" else shlex.join


class Mover:
    def __init__(
        self, client: sdk.AsyncClient, command: Sequence[str], rules: Rules, folder: Path
    ) -> None:
        """The lines that the program fails on are saved in `folder`."""
        self._client, self._command, self._folder = client, command, folder
        self._program = Program(command, rules.timeout, most=rules.games, on_stderr=_pass_on)
        self._threads = ThreadPoolExecutor(min(rules.games, MOST_ANSWERS_AT_ONCE))

    async def choose(self, game: GameView) -> Action:
        try:
            return await self._legal_action(game)
        except Fault as fault:
            _logger.warning("Game %s, %s: %s", game.id, fault.kind, fault.why)
            _logger.warning("It will be restarted. %s", self._how_to_repeat(game, fault.question))
            raise NoMove from None

    def end_game(self, game_id: str) -> None:
        asyncio.get_running_loop().run_in_executor(None, self._program.end_game, game_id)

    def close(self) -> None:
        self._threads.shutdown(wait=False, cancel_futures=True)
        self._program.close(patiently=True)

    async def _legal_action(self, game: GameView) -> Action:
        run = asyncio.get_running_loop().run_in_executor
        try:
            answer = await run(self._threads, self._program.ask, game, None)
        except PlacementsWanted:
            placements = await self._client.placements(game)
            answer = await run(self._threads, self._program.ask, game, placements)
        if answer.action not in game.legal_actions:
            try:  # Only the server can say why, or that it is a legal one written another way.
                await self._client.preview(game, answer.action)
            except sdk.RateLimited:
                raise
            except (sdk.Refused, sdk.InvalidRequest) as refusal:
                why = f"It answered {quoted(answer.reply)}. {refusal}"
                raise self._program.reject(answer, why) from None
        return answer.action

    def _how_to_repeat(self, game: GameView, question: str) -> str:
        path = self._folder / re.sub(r"[^\w.-]", "", f"{game.id}-{game.revision}.json")
        try:
            write_privately(path, question + "\n")
            saved = sorted(self._folder.glob("*.json"), key=lambda each: each.stat().st_mtime)
            for old in saved[:-_MOST_SAVED]:
                old.unlink()
        except OSError:
            return f"It was sent: {question}"
        redirected = f"{_command_line(self._command)} < {_command_line([str(path)])}"
        return f"To send it the same line: {redirected}"


def _pass_on(line: str) -> None:
    _logger.info("program: %s", line.expandtabs(4))
