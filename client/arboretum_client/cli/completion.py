"""Completing a game's id in the shell."""

from contextlib import suppress
from itertools import islice

from arboretum.v1.game_service_pb2 import SHELF_ENDED
from arboretum_client import sdk
from arboretum_client.cli import session
from arboretum_client.cli.failures import WrongCall
from arboretum_client.cli.render import listing

_ENDED = 50


def game_ids(start: str) -> list[tuple[str, str]]:
    """The unfinished games and the latest ended ones, each with its players."""
    with suppress(sdk.ArboretumError, WrongCall, OSError), session.log_in(None, None) as client:
        games = [*client.games(), *islice(client.games(SHELF_ENDED), _ENDED)]
        return [(g.id, listing.players(g)) for g in games if g.id.startswith(start.lower())]
    return []
