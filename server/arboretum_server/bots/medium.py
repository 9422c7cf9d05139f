"""The medium bot: one move at a time, by rules of thumb. `fast.heuristic` has them."""

import json
from functools import cache
from importlib.resources import files
from random import Random

from arboretum_server.bots.fast.heuristic import weigh_moves
from arboretum_server.bots.fast.jit import records
from arboretum_server.bots.fast.layout import CHOICES
from arboretum_server.bots.fast.loading import actions_of, listed, load
from arboretum_server.bots.fast.placements import EVERY
from arboretum_server.bots.fast.weights import Weights
from arboretum_server.rules.commands import Action
from arboretum_server.rules.sight import View


@cache
def weights(players: int) -> Weights:
    text = files("arboretum_server.bots").joinpath(f"weights/medium-{players}.json").read_text()
    return Weights(**{name: float(weight) for name, weight in json.loads(text).items()})


def choose(view: View, chance: Random) -> tuple[Action, ...]:
    choices = records(CHOICES, 1)[0]
    weigh_moves(load(view)[0], weights(len(view.game.seats)), choices, EVERY)
    moves, worth = listed(choices)
    return actions_of(view, chance.choice(sorted(moves[worth == worth.max()].tolist())))
