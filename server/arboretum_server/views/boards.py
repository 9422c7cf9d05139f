"""The trees of a listed game. They are worked out from its log, so that no move stores them."""

from typing import NamedTuple

from arboretum_server.rules.arboretum import Arboretum
from arboretum_server.rules.events import Move
from arboretum_server.rules.sight import see
from arboretum_server.store.games.log import Log


class Boards(NamedTuple):
    arboretums: list[Arboretum]
    """By seat."""
    last_move_time: int | None


def boards(log: Log) -> Boards:
    """As a spectator sees them, so they are the same for every reader."""
    times = (entry.time for entry in reversed(log.line) if isinstance(entry.event, Move))
    return Boards([seat.arboretum for seat in see(log.game, None).game.seats], next(times, None))
