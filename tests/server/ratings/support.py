"""Results without whole games, and the parts of ratings on a store that no worker shares."""

from itertools import product

from arboretum_server.ratings import keys
from arboretum_server.ratings import stored_pb2 as stored
from arboretum_server.ratings.counting import ResultCounter
from arboretum_server.ratings.skill import FEWEST_TURNS
from arboretum_server.ratings.tables import HASHES, Tables
from tests.server.ratings.stock import settle
from tests.support.service import start_game
from tests.support.world import play_turn


def entry(game_id, *finishers, private=False, rated=True, left=(), time=1, ranks=None, turns=4):
    """The accounts come in the order of finishing. Those who `left` had played so many turns."""
    outcome = stored.Outcome(time=time, rated=rated, private=private)
    ranks = list(ranks or range(1, len(finishers) + 1))
    for seat, account in enumerate(finishers, 1):
        part = outcome.parts.add(seat=seat, account=account, rank=ranks[seat - 1])
        if account in left:
            part.leaving, part.turns = stored.LEAVING_RESIGNED, bytes(turns)
    return stored.Entry(game_id=game_id, tag=f"tag-{game_id}", outcome=outcome)


def rankings():
    """Every way in which two, three or four seats can finish."""
    every = (ranks for size in (2, 3, 4) for ranks in product(range(1, size + 1), repeat=size))
    return [r for r in every if all(own == 1 + sum(other < own for other in r) for own in r)]


def folded(entries):
    tables = Tables()
    for each in entries:
        tables.add(each)
    return tables


def counting_of(features):
    return ResultCounter.on(features.store, features.events)


def projection_in(redis):
    found = {kind.name: redis.hgetall(kind()) for kind in HASHES}
    found[keys.records.name].pop(keys.POSITION.encode(), None)
    return found


def play_turns(clients, game_id, turns=FEWEST_TURNS):
    """So many each, from seat 1."""
    for client in list(clients) * turns:
        play_turn(client, game_id)
    return game_id


def beat(redis, winner, *losers, turns=FEWEST_TURNS, **setup):
    """A rated game, which the losers resign in turn. It is counted by the time this returns."""
    game_id = start_game(winner, *losers, **{"rated": True} | setup)
    play_turns([winner, *losers], game_id, turns)
    for loser in losers:
        loser.resign(game_id)
    settle(redis)
    return game_id
