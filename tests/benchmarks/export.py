"""How `export --all` and `export --public` grow with the number of games."""

import os
import subprocess
import tempfile
import time
from pathlib import Path
from typing import NamedTuple

from redis import Redis

from arboretum_server.games import keys as game_keys
from arboretum_server.games.replays.public_order import SETTLING
from arboretum_server.store import keys
from arboretum_server.store.redis.managed.process import managed_redis
from tests.benchmarks.load.processes import cpu_seconds
from tests.support.processes import ServerProcess, Terminal
from tests.support.service import Service, in_background, play_on, start_game

FEW, MANY = 300, 3_000
FEW_PUBLIC, MANY_PUBLIC = 1_000, 10_000


class Cost(NamedTuple):
    seconds: float
    command_kib: int
    server_kib: int
    cpu_seconds: float
    """Of the command and the server."""
    redis_kib: float = 0
    """What the server read. This depends on no machine."""


def measure():
    yield from measure_all()
    yield from measure_public()


def measure_all():
    with tempfile.TemporaryDirectory() as folder, in_background(managed_redis(Path(folder))) as url:
        server = ServerProcess("--redis", url).ready()
        try:
            few, many = (export_all(server, url, folder, games) for games in (FEW, MANY))
        finally:
            server.finish()
    yield growth("--all, time", few.seconds, many.seconds, "s", FEW)
    yield peaks("--all, the command's memory", few.command_kib, many.command_kib)


def growth(what, few, many, unit, games):
    detail = f"{many:.1f} {unit} for {10 * games} games against {few:.1f} {unit} for {games}"
    return f"export {what} for ten times the games", many / few, 12, detail


def peaks(what, few, many):
    detail = f"{many / 1024:.0f} MiB against {few / 1024:.0f} MiB at the peak"
    return f"export {what} for ten times the games", many / few, 1.1, detail


def export_all(server, url, home, games):
    """For an account whose one real game is copied that many times."""
    service = Service(server.port)
    ana, ben = service.player(f"ana-{games}"), service.player(f"ben-{games}")
    original, account = play_on([ana, ben], start_game(ana, ben)).id, ana.account().id
    with Redis.from_url(url) as redis:
        copies = redis.pipeline(transaction=False)
        for n in range(1, games):
            for key in (keys.log, keys.summary):
                copies.copy(key(original), key(f"{games:06}{n:06}"))
            copies.sadd(game_keys.open_games(account), f"{games:06}{n:06}")
        copies.execute()
    list(ana.games())  # files the copies away, as everyday use would have

    return timed(server, home, service.tokens[f"ana-{games}"], "--all", games)


def measure_public():
    few, many = map(export_public, (FEW_PUBLIC, MANY_PUBLIC))
    yield growth("--public, time", few.seconds, many.seconds, "s", FEW_PUBLIC)
    yield growth("--public, CPU time", few.cpu_seconds, many.cpu_seconds, "s", FEW_PUBLIC)
    yield growth("--public, reading from Redis", few.redis_kib, many.redis_kib, "KiB", FEW_PUBLIC)
    yield peaks("--public, the command's memory", few.command_kib, many.command_kib)
    yield peaks("--public, the server's memory", few.server_kib, many.server_kib)


def export_public(games):
    """On a new server, whose one real game is copied that many times, all on one day."""
    with tempfile.TemporaryDirectory() as folder, in_background(managed_redis(Path(folder))) as url:
        server = ServerProcess("--redis", url, "--limit", "costly=1000000").ready()
        try:
            service = Service(server.port)
            ana, ben = service.player("ana"), service.player("ben")
            original = play_on([ana, ben], start_game(ana, ben)).id
            with Redis.from_url(url) as redis:
                ended = redis.zscore(keys.finished(keys.partition_of(original)), original)
                copies = redis.pipeline(transaction=False)
                for copy in (f"{n:012}" for n in range(1, games)):
                    for key in (keys.log, keys.summary):
                        copies.copy(key(original), key(copy))
                    copies.zadd(keys.finished(keys.partition_of(copy)), {copy: ended})
                copies.execute()
                before = sent_kib(redis)
                cost = timed(server, folder, service.tokens["ana"], "--public", games)
                seconds = cost.seconds - SETTLING / 1000  # That fixed wait would flatter the ratio.
                return cost._replace(seconds=seconds, redis_kib=sent_kib(redis) - before)
        finally:
            server.finish()


def timed(server, home, token, flag, games):
    terminal = Terminal(home, ARBORETUM_SERVER=server.address, ARBORETUM_TOKEN=token)
    start, cpu_before = time.perf_counter(), cpu_so_far(server)
    with terminal.start("export", flag, stderr=subprocess.DEVNULL) as exporting:
        exported, most = 0, [0, 0]
        for line in exporting.stdout:
            if line == "[End]\n":
                exported += 1
                if exported % 50 == 0:
                    now = map(resident_kib, (exporting.pid, server.process.pid))
                    most = list(map(max, most, now))
    assert exported == games
    return Cost(time.perf_counter() - start, *most, cpu_so_far(server) - cpu_before)


def cpu_so_far(server):
    """Of the server, and of the commands that have ended."""
    own = os.times()
    return cpu_seconds(server.process.pid) + own.children_user + own.children_system


def sent_kib(redis):
    return redis.info("stats")["total_net_output_bytes"] / 1024


def resident_kib(pid):
    pages = Path(f"/proc/{pid}/statm").read_text().split()[1]
    return int(pages) * os.sysconf("SC_PAGE_SIZE") // 1024
