"""A list of games."""

from collections.abc import Sequence

from arboretum.v1.game_pb2 import STATUS_WAITING, GameSummary
from arboretum_client.cli.render import words


def listing(games: Sequence[GameSummary]) -> list[str]:
    return words.columns([(game.id, players(game), state(game)) for game in games])


def players(game: GameSummary) -> str:
    return ", ".join(seat.player.name or seat.invited.name or "(free)" for seat in game.seats)


def state(game: GameSummary) -> str:
    if game.invited:
        return f"you are invited: arboretum join {game.id}"
    if game.status == STATUS_WAITING:
        return "waiting for players"
    if game.my_turn:
        return f"your turn (turn {game.turn.number})"
    if all(seat.left for seat in game.seats if seat.mine):
        return "you have left"
    return f"{game.seats[game.turn.seat - 1].player.name}'s turn (turn {game.turn.number})"
