"""From the start of an id to the whole of it. The API takes only whole ids."""

from arboretum.v1.game_service_pb2 import SHELF_ENDED, SHELF_IMPORTED, SHELF_LOBBY, SHELF_UNFINISHED
from arboretum_client import sdk
from arboretum_client.cli.failures import WrongCall

_WHOLE_ID = 12
_SHELVES = (SHELF_UNFINISHED, SHELF_ENDED, SHELF_IMPORTED, SHELF_LOBBY)


def resolve(client: sdk.Client, text: str) -> str:
    """Looks only among the caller's games and the lobby, so that no other can be guessed."""
    prefix = text.strip().lower()
    if len(prefix) >= _WHOLE_ID:
        return prefix
    if not prefix:
        raise WrongCall("The game's id is empty. To list your games: arboretum")
    ids = [game.id for shelf in _SHELVES for game in client.games(shelf)]
    matches = sorted({game_id for game_id in ids if game_id.startswith(prefix)})
    if not matches:
        raise sdk.NotFound(
            f'None of your games begins with "{prefix}". For anyone else\'s, give the whole id. '
            "To list yours: arboretum"
        )
    if len(matches) > 1:
        raise WrongCall(f'Several of your games begin with "{prefix}": {", ".join(matches[:10])}.')
    return matches[0]
