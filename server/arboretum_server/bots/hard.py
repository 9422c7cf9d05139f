"""The hard bot: it guesses the hidden cards many times over, and plays its best moves out."""

from random import Random

from arboretum_server.bots.fast.loading import actions_of
from arboretum_server.bots.fast.search import Search
from arboretum_server.rules.commands import Action
from arboretum_server.rules.game import Step
from arboretum_server.rules.sight import View

ITERATIONS = 8000
"""The most turns that it simulates for one of its own. A clear choice takes far fewer."""

_SHARE = {Step.FIRST_DRAW: 0.2, Step.SECOND_DRAW: 0.2, Step.PLANT: 0.6, Step.DISCARD: 0.3}


def choose(view: View, chance: Random, iterations: int = ITERATIONS) -> tuple[Action, ...]:
    assert view.game.turn, "somebody is to move"
    budget = int(iterations * _SHARE[view.game.turn.step])
    return actions_of(view, Search(view, chance).best(budget))
