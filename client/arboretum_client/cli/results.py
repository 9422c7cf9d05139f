"""What is printed when a game has ended."""

from arboretum.text.sheet import result_sheet
from arboretum.v1.game_pb2 import GameView
from arboretum_client import sdk


def result_lines(client: sdk.Client, game: GameView) -> list[str]:
    return [*result_sheet(game), *rating_lines(client, game)]


def rating_lines(client: sdk.Client, game: GameView) -> list[str]:
    """Empty unless the game was rated, and has a result."""
    if not (game.setup.rated and game.result.players):
        return []
    from arboretum.text.players import game_changes  # Late, so that a command starts quickly.

    return game_changes(client.players.rating_changes(game.id))
