"""Counting a bot's games, so that it plays only so many at once."""

from collections.abc import Callable
from dataclasses import dataclass

from arboretum.v1.game_pb2 import GameView

IDLE_SECONDS = 600
"""A game that has waited so long for somebody else gives up its place, as it may be abandoned."""


@dataclass
class _Game:
    inviter: str
    """Empty for a league's pairing."""
    turn: int
    since: float
    """When that turn was first seen."""
    my_turn: bool = False
    overdue: bool = False


class Places:
    def __init__(self, most: int, clock: Callable[[], float]) -> None:
        self._most, self._clock = most, clock
        self._games: dict[str, _Game] = {}

    def __contains__(self, game_id: str) -> bool:
        return game_id in self._games

    def hold(self, game: GameView) -> None:
        """For a game that the bot sits in, or is about to join."""
        held = self._games.get(game.id)
        if not held or held.turn != game.turn.number:
            held = self._games[game.id] = _Game(_inviter(game), game.turn.number, self._clock())
        held.my_turn, held.overdue = bool(game.legal_actions), game.deadline.overdue

    def release(self, game_id: str) -> None:
        self._games.pop(game_id, None)

    def free(self) -> int:
        return self._most - sum(not self._is_idle(game) for game in self._games.values())

    def inviter_has_enough(self, game: GameView) -> bool:
        """Idle games count here, or one player could pile up any number of them."""
        return sum(held.inviter == _inviter(game) for held in self._games.values()) >= self._most

    def abandoned(self) -> list[str]:
        """The idle games whose player is overdue."""
        return [key for key, game in self._games.items() if game.overdue and self._is_idle(game)]

    def not_overdue(self, game_id: str) -> None:
        if game := self._games.get(game_id):
            game.overdue = False

    def _is_idle(self, game: _Game) -> bool:
        return not game.my_turn and self._clock() - game.since >= IDLE_SECONDS


def _inviter(game: GameView) -> str:
    return "" if game.setup.HasField("pairing") else game.setup.creator.account_id
