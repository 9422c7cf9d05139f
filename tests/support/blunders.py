"""A finished game with one turn of the player's own, which throws a sure win away."""

from functools import cache

from arboretum.v1.replay_service_pb2 import ForkGameRequest
from arboretum.v1.setup_pb2 import BOT_LEVEL_EASY
from tests.support.pages import well_played

TURN, SEAT = 20, 2
DRAWS, BLUNDER = "draw deck, draw deck", "plant D2 at -1,-2, discard M4"


@cache
def _record():
    return well_played(7, 2)


def thrown_away(client, seats=()):
    fork = client.replays.fork(client.replays.import_game(_record()).id, TURN - 1, seats)
    game = client.submit(client.submit(client.get(fork.id), DRAWS).game, BLUNDER).game
    assert [player.winner for player in game.result.players] == [True, False]
    return game.id


def thrown_away_alone(client):
    """A bot has the other seat, so the mistake is the player's own."""
    return thrown_away(client, [ForkGameRequest.Seat(bot=BOT_LEVEL_EASY), ForkGameRequest.Seat()])
