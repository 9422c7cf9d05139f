"""Games for the replay page, and the data inside one."""

import base64
import gzip
import re
from random import Random

from arboretum.v1.replay_service_pb2 import Source
from arboretum.v1.replays_pb2 import Replay
from arboretum_client.cli.page import replay_page
from arboretum_server.bots import easy
from arboretum_server.rules.commands import Draw, Play
from arboretum_server.rules.decide import decide
from arboretum_server.rules.events import Dealt
from arboretum_server.rules.evolve import fold
from arboretum_server.rules.sight import see
from arboretum_server.rules.turn import legal_actions
from tests.support.records import shuffled_game, text_of


def well_played(seed, players, *, slowly=False):
    """The record of a game between easy bots. `slowly` draws from a pile whenever it can."""
    log = shuffled_game(seed, players)
    log = log[: 1 + next(at for at, event in enumerate(log) if isinstance(event, Dealt))]
    game, chance = fold(log), Random(seed)
    while turn := game.turn:
        view = see(game, turn.seat)
        piles = [a for a in legal_actions(view) if slowly and isinstance(a, Draw) and a.pile]
        events = decide(game, Play(turn.seat, (piles[0] if piles else easy.choose(view, chance),)))
        log, game = log + events, fold(events, game)
    return text_of(log)


def page_of(client, game_id="", *, record=""):
    return replay_page(client, Source(record=record) if record else Source(game_id=game_id))


def data_in(page):
    packed = re.search(r'type="application/gzip">(.*?)</script>', page)[1]
    return Replay.FromString(gzip.decompress(base64.b64decode(packed)))
