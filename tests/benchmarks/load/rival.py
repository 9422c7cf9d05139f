"""boardgame.io as a contender. node/rival.js plays the same deals and moves as our server."""

import subprocess
import tempfile
from contextlib import contextmanager

import httpx

from arboretum_server.rules.commands import Discard, Draw, Plant
from tests.benchmarks.load.generator import NODE_FOLDER, program
from tests.benchmarks.load.processes import listening
from tests.support.processes import free_port


class Rival:
    protocol = "boardgame"

    def __init__(self, name, port, pid, http):
        self.name, self.port, self.pids, self._http = name, port, {"server": pid}, http

    def prepare(self, scripts):
        return [self._deal(script) for script in scripts]

    def _deal(self, script):
        deal = {"deck": _names(script.dealt.deck)}
        deal["hands"] = [_names(seat.hand) for seat in script.dealt.seats]
        match = self._ask("games/arboretum/create", numPlayers=2, setupData=deal)["matchID"]
        players = [
            self._ask(f"games/arboretum/{match}/join", playerID=seat, playerName=f"player-{seat}")
            for seat in "01"
        ]
        moves = [[seat - 1, _move(action)] for seat, action in script.moves]
        return {"id": match, "revision": 0, "players": players, "moves": moves}

    def settle(self):
        """It tells the watchers before it writes, so the last writes may be under way."""
        self._ask("flush")

    def check(self, scripts, plans, reports):
        for script, plan, report in zip(scripts, plans, reports, strict=True):
            stored = self._ask(f"stored/{plan['id']}")
            assert stored == {"moves": len(script.moves), "totals": script.totals}, stored
            assert report["seen"] == [len(script.moves)] * 2, "a watcher missed the end"

    def _ask(self, path, **body):
        return self._http.post(path, json=body).raise_for_status().json()


def _names(cards):
    return list(map(str, cards))


def _move(action):
    match action:
        case Draw(pile):
            return {"type": "draw", "args": [pile and pile - 1]}
        case Plant(card, cell):
            return {"type": "plant", "args": [str(card), cell.x, cell.y]}
        case Discard(card):
            return {"type": "discard", "args": [str(card)]}


def _install():
    lock, done = NODE_FOLDER / "package-lock.json", NODE_FOLDER / "node_modules/.package-lock.json"
    if not done.exists() or done.stat().st_mtime < lock.stat().st_mtime:
        command = [program("npm"), "ci", "--ignore-scripts", "--no-audit", "--loglevel=error"]
        subprocess.run(command, cwd=NODE_FOLDER, check=True, stdout=subprocess.DEVNULL)


@contextmanager
def rival(*, on_files):
    _install()
    port, name = free_port(), f"boardgame.io {'on files' if on_files else 'in memory'}"
    with tempfile.TemporaryDirectory() as folder:
        command = [program("node"), NODE_FOLDER / "rival.js", port, *[folder] * on_files]
        with (
            listening(command, port, NODE_ENV="production") as pid,
            httpx.Client(base_url=f"http://127.0.0.1:{port}", trust_env=False, timeout=60) as http,
        ):
            yield Rival(name, port, pid, http)
