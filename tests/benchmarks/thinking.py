"""What `hard` costs: its time for a turn, and what its games and a ladder do to others."""

import tempfile
import threading
import time
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from random import Random
from statistics import fmean, median, quantiles

from arboretum.v1.leagues_pb2 import LeagueSettings
from arboretum.v1.setup_pb2 import BOT_LEVEL_EASY, BOT_LEVEL_HARD
from arboretum_client import sdk
from arboretum_client.sdk.leagues import to_accept
from arboretum_server import bots
from arboretum_server.bots.arena.contestants import read_contestants
from arboretum_server.bots.arena.games import Terms, play_game
from arboretum_server.store.redis.managed.process import managed_redis
from tests.benchmarks.rows import Row
from tests.support.processes import ServerProcess
from tests.support.service import Service, await_turn, in_background, start_game

HARD_GAMES = 20
PAUSE = 0.01
"""Between moves, so that each finds the server as a person's would."""


def measure(options):
    bots.prepare()
    yield from beside_hard_games(options.rounds or (1 if options.quick else 5))
    yield beside_a_ladder(options.rounds or (1 if options.quick else 3))
    for players in (2, 3, 4):
        yield turn_times(players, games=1 if options.quick else 3)


def turn_times(players, games):
    terms = Terms(read_contestants(["hard"] * players), "thinking")
    outcomes = [play_game(terms, 1 + deal * players) for deal in range(games)]
    turns = [t for outcome in outcomes for each in outcome.showings for t in each.turn_seconds]
    detail = (
        f"of {len(turns)} turns, in CPU time; the mean is {fmean(turns):.2f} s, "
        f"and one in ten takes over {quantiles(turns, n=10)[-1]:.2f} s"
    )
    return Row(f"hard's longest turn with {players} players, in seconds", max(turns), 5, detail)


def beside_hard_games(rounds):
    """Rounds with and without the hard games alternate, and are the same in all else."""
    moves, replies, thoughts = ([], []), ([], []), 0
    with tempfile.TemporaryDirectory() as folder, in_background(managed_redis(Path(folder))) as url:
        server = ServerProcess("--redis", url).ready()
        try:
            ana, ben, cam = map(Service(server.port).player, ("ana", "ben", "cam"))
            easy_replies(ana, "to start its process")
            for seed in map(str, range(rounds)):
                moves[0].extend(move_latencies(ana, ben, seed))
                replies[0].extend(easy_replies(ana, seed))
                with hard_games(cam) as turns:
                    before = len(turns)
                    moves[1].extend(move_latencies(ana, ben, seed))
                    replies[1].extend(easy_replies(ana, seed))
                    thoughts += len(turns) - before
        finally:
            server.finish()
    assert thoughts, "hard played no turn while the others were timed"
    for what, times in (("A move's median latency", moves), ("easy's median reply", replies)):
        alone, beside = map(median, times)
        detail = (
            f"{beside * 1000:.2f} ms against {alone * 1000:.2f} ms, over {len(times[1])} each, "
            f"while hard played {thoughts} turns"
        )
        yield Row(f"{what}, beside {HARD_GAMES} hard games / alone", beside / alone, 2, detail)


def beside_a_ladder(rounds):
    """The same seeded turns, alone and while hard always has a ladder's turns to play."""
    waits = [], []
    with tempfile.TemporaryDirectory() as folder, in_background(managed_redis(Path(folder))) as url:
        server = ServerProcess("--redis", url).ready()
        try:
            ana, *programs = map(
                Service(server.port).player, ["ana", *(f"bot{n}" for n in "abcdefgh")]
            )
            hard_replies(ana, "to start its process", 1)
            for seed in map(str, range(rounds)):
                waits[0].extend(hard_replies(ana, seed))
                with ladder(programs):
                    waits[1].extend(hard_replies(ana, seed))
        finally:
            server.finish()
    alone, beside = map(median, waits)
    detail = f"{beside:.2f} s against {alone:.2f} s, over {len(waits[1])} turns each"
    return Row(
        "A person's median wait for hard, beside a ladder / alone", beside / alone, 1.5, detail
    )


@contextmanager
def ladder(programs):
    """Each program answers at once, so the server's levels always have turns to play."""
    settings = LeagueSettings(
        bots=[BOT_LEVEL_HARD], bots_only=True, double_round_robin=True, games_at_once=20
    )
    league_id, began, done = (
        programs[0].leagues.create("Ladder", settings).id,
        threading.Event(),
        threading.Event(),
    )
    for client in programs:
        client.accounts.update(is_bot=True)
        client.leagues.join(league_id)
    programs[0].leagues.start(league_id)

    def answer(client, game_id):
        game = client.get(game_id)
        if game.legal_actions and game.turn.number > 1:
            began.set()
        while game.legal_actions:
            game = client.submit(game, game.legal_actions[0]).game

    def play():
        games = {}
        while not done.wait(0.5):
            for client in programs if len(games) < 2 * len(programs) else ():
                for each in to_accept(client.leagues.get(league_id)):
                    if any(seat.player.bot_level for seat in each.seats):
                        games[client.join(each.game_id).id] = client
            for game_id, client in games.items():
                answer(client, game_id)

    playing = threading.Thread(target=play, daemon=True)
    playing.start()
    assert began.wait(300), "hard never moved"
    yield
    assert playing.is_alive(), "the ladder's programs stopped"
    done.set()
    playing.join()
    for client in programs:
        with suppress(sdk.Refused):  # It has ended, with the others gone.
            client.leagues.leave(league_id)
    time.sleep(3)  # for the thought that was under way


def hard_replies(client, seed, turns=8):
    game, times = client.get(start_game(client, bots=[BOT_LEVEL_HARD], seed=seed, starter=1)), []
    for _ in range(turns):
        while game.legal_actions:
            game = client.submit(game, game.legal_actions[0]).game
        start = time.perf_counter()
        game = await_turn(client, game.id)
        times.append(time.perf_counter() - start)
    return times


@contextmanager
def hard_games(client):
    """Their player answers at once, so hard is to move in nearly all. Yields its turns so far."""
    games = [start_game(client, bots=[BOT_LEVEL_HARD], starter=2) for _ in range(HARD_GAMES)]
    turns, began = [], threading.Event()

    def answer():
        running = set(games)
        with closing(client.watch_all()) as updates:
            for update in updates:
                game = update.game
                if game.legal_actions and (game.id, game.turn.number) not in turns:
                    turns.append((game.id, game.turn.number))
                    began.set()
                    with suppress(sdk.Refused):  # It has been resigned meanwhile.
                        while game.legal_actions:
                            game = client.submit(game, game.legal_actions[0]).game
                if game.HasField("result"):
                    running.discard(game.id)
                if not running:
                    return

    answering = threading.Thread(target=answer, daemon=True)
    answering.start()
    assert began.wait(120), "hard never moved"
    yield turns
    for game_id in games:
        client.resign(game_id)
    answering.join()
    time.sleep(3)  # for the thought that was under way


def move_latencies(ana, ben, seed):
    game_id, chance, times = start_game(ana, ben, seed=seed), Random(seed), []
    game = ana.get(game_id)
    while game.HasField("turn"):
        mover = (ana, ben)[game.turn.seat - 1]
        game = game if game.legal_actions else mover.get(game_id)
        time.sleep(PAUSE)
        start = time.perf_counter()
        game = mover.submit(game, chance.choice(game.legal_actions)).game
        times.append(time.perf_counter() - start)
    return times


def easy_replies(client, seed):
    """From each discard until it is the player's turn again."""
    game, times = client.get(start_game(client, bots=[BOT_LEVEL_EASY], seed=seed)), []
    chance = Random(seed)
    while game.legal_actions:
        game = client.submit(game, chance.choice(game.legal_actions)).game
        if game.HasField("turn") and not game.legal_actions:
            start = time.perf_counter()
            game = await_turn(client, game.id)
            times.append(time.perf_counter() - start)
    return times
