"""Times hints in whichever source tree is on the path: today's, or the release's.

Each line of input names a game. The answer has the CPU time and the move of each hint in it.
"""

import json
import sys
import time
from importlib import import_module
from random import Random

from arboretum_server import bots
from arboretum_server.rules.sight import see

EVERY = 5
"""Of a game's actions. It shares no factor with a turn's four, so every step is timed."""


def released_hint(game):
    return bots.play_hard(see(game, game.turn.seat), Random(0))


def todays_hint(game):
    from arboretum_server.api.handlers.reviews import reason_messages
    from arboretum_server.bots.coach.candidates import candidates
    from tests.support.views import view_of

    found = candidates(see(game, game.turn.seat), Random(0))
    view = view_of(game, game.turn.seat)
    for each in found:
        reason_messages(each.reasons, view)
    return found[0].actions


def main(released):
    positions = import_module("tests.bots.positions" if released else "tests.server.bots.positions")
    hint = released_hint if released else todays_hint
    hint(positions.new_game(0, 2))
    for line in sys.stdin:
        seed, players = json.loads(line)
        history = positions.played(positions.new_game(seed, players), [bots.play_medium] * players)
        timed = []
        for game, _ in list(history)[:-1][::EVERY]:
            start = time.process_time()
            move = hint(game)
            timed.append((time.process_time() - start, str(move)))
        print(json.dumps(timed), flush=True)


if __name__ == "__main__":
    main(released=sys.argv[1] == "release")
