"""The hard bot: it guesses the hidden cards many times over, and plays its best moves out."""

from collections.abc import Iterator
from random import Random

from arboretum_server.bots.fast.loading import actions_of
from arboretum_server.bots.search import MIDDLE, Search
from arboretum_server.rules.commands import Action
from arboretum_server.rules.game import Step
from arboretum_server.rules.sight import View

ITERATIONS = 30_000
"""The most turns that it simulates for one of its own. A clear choice takes far fewer."""

_SHARE = {Step.FIRST_DRAW: 0.2, Step.SECOND_DRAW: 0.2, Step.PLANT: 0.6, Step.DISCARD: 0.3}
_BY_PLAYERS = {2: 1, 3: 0.7, 4: 0.65}
"""With more species and more piles, a turn costs more to simulate."""
_BEFORE_THE_ENDGAME = 0.25
"""There the network is seldom far wrong, and the playouts vary less."""


def choose(view: View, chance: Random, iterations: int = ITERATIONS) -> tuple[Action, ...]:
    search = Search(view, chance)
    return actions_of(view, search.best(_budget(view, search, iterations)))


def rank(view: View, search: Search) -> Iterator[tuple[tuple[Action, ...], float]]:
    """The move that `choose` makes, and then the next best, each with its chance of winning."""
    for move, win_chance in search.ranking(_budget(view, search, ITERATIONS)):
        yield actions_of(view, move), win_chance


def _budget(view: View, search: Search, iterations: int) -> int:
    assert view.game.turn, "somebody is to move"
    share = _SHARE[view.game.turn.step] * _BY_PLAYERS[len(view.game.seats)]
    if search.phase is MIDDLE:
        share *= _BEFORE_THE_ENDGAME
    return int(iterations * share)
