"""How fast a game is rebuilt from Redis, and how much room it takes there."""

import asyncio
import tempfile
import time
from pathlib import Path
from random import Random
from statistics import median

import redis
import redis.asyncio

from arboretum_server.store import keys
from arboretum_server.store.games.events import EventStore
from arboretum_server.store.redis.managed.process import managed_redis
from tests.support.service import in_background, running_service, start_game


def play_longest_game(service, players, seed):
    """One action a call, and from the piles whenever possible, which makes the log longest."""
    chance = Random(seed)
    clients = [service.player(f"player-{n}") for n in range(players)]
    game = clients[0].get(start_game(*clients))
    while game.HasField("turn"):
        client = clients[game.turn.seat - 1]
        game = game if game.legal_actions else client.get(game.id)
        piles = [action for action in game.legal_actions if action.HasField("draw_pile")]
        game = client.submit(game, chance.choice(piles or game.legal_actions)).game
    return game


async def read_and_rebuild(url, game_ids):
    """The median seconds of each, taken in turns so that both meet the same noise."""
    reads, rebuilds = [], []
    async with redis.asyncio.Redis.from_url(url) as client:
        for game_id in game_ids * 100:
            uncached = EventStore(client)
            start = time.perf_counter()
            await client.xrange(keys.log(game_id))
            between = time.perf_counter()
            await uncached.load(game_id)
            rebuilds.append(time.perf_counter() - between)
            reads.append(between - start)
    return median(reads), median(rebuilds)


def measure():
    with tempfile.TemporaryDirectory() as folder, in_background(managed_redis(Path(folder))) as url:
        with running_service(url) as service:
            small = play_longest_game(service, 2, 0)
            large = [play_longest_game(service, 4, seed) for seed in range(5)]

        read, rebuild = asyncio.run(read_and_rebuild(url, [g.id for g in large]))
        detail = f"{rebuild * 1e3:.2f} ms against {read * 1e3:.2f} ms; {large[0].revision} events"
        yield "Rebuild / raw read, four players", rebuild / read, 5, detail

        with redis.Redis.from_url(url) as client:
            sizes = [client.memory_usage(k, samples=0) for k in client.scan_iter(f"*{small.id}*")]
            version = client.info()["redis_version"]
        detail = f"{len(sizes)} keys; {small.revision} events; Redis {version}"
        yield "KiB of Redis for a finished two-player game", sum(sizes) / 1024, 16, detail
