"""How `export --all` and `export --public` grow with the number of games."""

import os
import subprocess
import tempfile
import time
from pathlib import Path

from redis import Redis

from arboretum_server.games import keys as game_keys
from arboretum_server.games.replays.public_order import SETTLING
from arboretum_server.store import keys
from arboretum_server.store.redis.managed.process import managed_redis
from tests.support.processes import ServerProcess, Terminal
from tests.support.service import Service, in_background, play_on, start_game

FEW, MANY = 300, 3_000
FEW_PUBLIC, MANY_PUBLIC = 1_000, 10_000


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
    detail = f"{many[0]:.1f} s for {MANY} games against {few[0]:.1f} s for {FEW}"
    yield "export --all, time for ten times the games", many[0] / few[0], 12, detail
    detail = f"{many[1] / 1024:.0f} MiB against {few[1] / 1024:.0f} MiB at the peak"
    yield (
        "export --all, the command's memory for ten times the games",
        many[1] / few[1],
        1.1,
        detail,
    )


def export_all(server, url, home, games):
    """Seconds and peak KiB, for an account whose one real game is copied that many times."""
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
    detail = f"{many[0]:.1f} s for {MANY_PUBLIC} games against {few[0]:.1f} s for {FEW_PUBLIC}"
    yield "export --public, time for ten times the games", many[0] / few[0], 12, detail
    for at, whose in ((1, "command"), (2, "server")):
        detail = f"{many[at] / 1024:.0f} MiB against {few[at] / 1024:.0f} MiB at the peak"
        title = f"export --public, the {whose}'s memory for ten times the games"
        yield title, many[at] / few[at], 1.1, detail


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
            seconds, *peaks = timed(server, folder, service.tokens["ana"], "--public", games)
            return seconds - SETTLING / 1000, *peaks  # That fixed wait would flatter the ratio.
        finally:
            server.finish()


def timed(server, home, token, flag, games):
    """Seconds, and the command's and the server's peak KiB."""
    terminal = Terminal(home, ARBORETUM_SERVER=server.address, ARBORETUM_TOKEN=token)
    start = time.perf_counter()
    with terminal.start("export", flag, stderr=subprocess.DEVNULL) as exporting:
        exported, peaks = 0, [0, 0]
        for line in exporting.stdout:
            if line == "[End]\n":
                exported += 1
                if exported % 50 == 0:
                    now = map(resident_kib, (exporting.pid, server.process.pid))
                    peaks = list(map(max, peaks, now))
    assert exported == games
    return time.perf_counter() - start, *peaks


def resident_kib(pid):
    pages = Path(f"/proc/{pid}/statm").read_text().split()[1]
    return int(pages) * os.sysconf("SC_PAGE_SIZE") // 1024
