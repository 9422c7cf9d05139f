"""Whether pairing 1,000 players stalls other calls, and a whole rated season of 200."""

import tempfile
import time
from collections import Counter
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from random import Random
from statistics import correlation, median, quantiles

from redis import Redis

from arboretum.v1 import leagues_pb2 as pb
from arboretum_client import sdk
from arboretum_server.store import keys
from arboretum_server.store.redis.managed.process import managed_redis
from tests.benchmarks.rows import Row
from tests.support.processes import ServerProcess, free_port
from tests.support.service import in_background

_LIMITS = "registrations=1000000,costly=1000000"
_SILENT, _SECONDS_A_TURN, _PATIENCE = 0.1, 20, 1_800


def measure(options):
    yield from _pairing(200 if options.quick else 1_000)
    yield from _season(*((30, 5) if options.quick else (200, 12)))


class _Server:
    def __init__(self, url):
        self.url, self._port = url, free_port()
        self.address = f"127.0.0.1:{self._port}"

    def start(self):
        self._process = ServerProcess("--redis", self.url, "--limit", _LIMITS, port=self._port)
        self._process.ready()

    def kill(self):
        self._process.process.kill()
        _, log = self._process.finish(sending=None)
        assert "Traceback" not in log, log


@contextmanager
def _club(size, **settings):
    """A server in a process of its own, its players, and a Swiss league that they have joined."""
    with ExitStack() as stack:
        folder = stack.enter_context(tempfile.TemporaryDirectory())
        server = _Server(stack.enter_context(in_background(managed_redis(Path(folder)))))
        server.start()
        stack.callback(server.kill)
        players = [
            stack.enter_context(sdk.Client(server.address, patience=60)) for _ in range(size)
        ]
        for number, player in enumerate(players):
            player.register(f"player-{number}", sdk.new_token())
        chosen = pb.LeagueSettings(format=pb.LEAGUE_FORMAT_SWISS, **settings)
        league_id = players[0].leagues.create("Cup", chosen).id
        for player in players:
            player.leagues.join(league_id)
        yield server, players, league_id


def _pairing(size):
    """One client reads a game every 5 ms, from the start until the last invitation exists."""
    with _club(size) as (server, players, league_id):
        organiser, bystander = players[:2]
        game_id = bystander.create().id

        def calls_until(done):
            waits = []
            while len(waits) % 50 or not done(waits):
                began = time.perf_counter()
                bystander.get(game_id)
                waits.append(1000 * (time.perf_counter() - began))
                time.sleep(0.005)
            return waits

        def all_invited(_):
            return not any(job.startswith(b"league") for job in _due_jobs(server.url))

        idle = calls_until(lambda waits: len(waits) >= 1_000)
        began = time.perf_counter()
        organiser.leagues.start(league_id)
        pairing = calls_until(lambda _: next(organiser.leagues.list()).pairings)
        paired = time.perf_counter()
        inviting = calls_until(all_invited)
        invited = time.perf_counter()
        assert all(each.game_id for each in organiser.leagues.pairings(league_id))
        for what, waits, seconds in (
            (f"pairing {size:,} players", pairing, paired - began),
            (f"making their {size // 2} games", inviting, invited - paired),
        ):
            detail = (
                f"it took {seconds:.1f} s; {len(waits)} calls meanwhile: {_spread(waits)}; "
                f"on the idle server: {_spread(idle)}"
            )
            target = 2 if waits is pairing else None
            yield f"a call while {what}, against idle", median(waits) / median(idle), target, detail
        share = max(pairing + inviting) / (1000 * (paired - began))
        yield "the longest call, against the time to pair", share, 0.1, "a stall would give 1"


def _due_jobs(url):
    with Redis.from_url(url) as redis:
        reads = redis.pipeline(transaction=False)
        for partition in keys.PARTITIONS:
            reads.zrangebyscore(keys.jobs(partition), 0, 1000 * time.time())
        return [job for jobs in reads.execute() for job in jobs]


def _spread(waits):
    high = quantiles(waits, n=100)[98] if waits[100:] else max(waits)
    return f"median {median(waits):.1f} ms, 99% within {high:.1f}, longest {max(waits):.0f}"


def _season(size, rounds):
    """The weaker player resigns with Elo's odds. Strengths are normal, with a deviation of 200.

    A tenth go silent, each from a round drawn by lot, half of those after accepting a game.
    """
    chance, clock = Random(1), {"per_turn": {"seconds": _SECONDS_A_TURN}}
    strengths = {f"player-{n}": chance.gauss(1500, 200) for n in range(size)}
    silent_from = {
        name: (chance.randint(1, rounds), chance.random() < 0.5)
        for name in chance.sample(sorted(strengths)[1:], round(size * _SILENT))
    }
    with _club(size, rounds=rounds, rated=True, clock=clock) as (server, players, league_id):
        clients, organiser = dict(zip(strengths, players, strict=True)), players[0]
        began, restarted = time.monotonic(), False
        league = organiser.leagues.start(league_id)
        while league.status == pb.LEAGUE_STATUS_RUNNING and time.monotonic() < began + _PATIENCE:
            for pairing in list(organiser.leagues.pairings(league_id, only_open=True)):
                with suppress(sdk.Refused):  # Its deadline has just passed.
                    _act(pairing, clients, strengths, silent_from)
                if pairing.round > rounds // 2 and pairing.game_id and not restarted:
                    server.kill()
                    time.sleep(_SECONDS_A_TURN + 5)
                    server.start()
                    restarted = True
            time.sleep(0.5)
            league = next(organiser.leagues.list())
        seconds = time.monotonic() - began

        pairings = list(organiser.leagues.pairings(league_id))
        states = Counter(pb.LeaguePairingState.Name(p.state).rpartition("_")[2] for p in pairings)
        detail = ", ".join(f"{count} {state.lower()}" for state, count in states.most_common())
        detail += f"; {len(silent_from)} went silent, the server was killed once; {seconds:.0f} s"
        ended = league.status == pb.LEAGUE_STATUS_ENDED and restarted
        yield Row(f"a season of {size} in {rounds} rounds ends by itself", ended, 1, detail, True)
        seats = (seat for each in pairings for seat in each.seats if seat.walkover)
        wronged = sum(seat.player.name not in silent_from for seat in seats)
        yield (
            "walkovers by players who weren't silent",
            wronged,
            0,
            "the outage outlasts a deadline",
        )
        yield from _order(organiser, league_id, pairings, strengths, silent_from)


def _act(pairing, clients, strengths, silent_from):
    def heard(name, accepting=False):
        first, accepts = silent_from.get(name, (1_000, False))
        return pairing.round < first + (accepting and accepts)

    names = [seat.player.name for seat in pairing.seats]
    if pairing.state == pb.LEAGUE_PAIRING_STATE_INVITED:
        for name in (seat.player.name for seat in pairing.seats if seat.awaited):
            if heard(name, accepting=True):
                clients[name].join(pairing.game_id)
    elif pairing.state == pb.LEAGUE_PAIRING_STATE_PLAYING and all(map(heard, names)):
        odds = 10 ** ((strengths[names[0]] - strengths[names[1]]) / 400)
        first_wins = Random(f"{pairing.round} {names}").random() < odds / (1 + odds)
        clients[names[first_wins]].resign(pairing.game_id)
    elif pairing.state == pb.LEAGUE_PAIRING_STATE_PLAYING and heard(names[0]):
        game = clients[names[0]].get(pairing.game_id)  # The silent opponent's clock then runs out.
        while game.legal_actions:
            game = clients[names[0]].submit(game, game.legal_actions[0]).game


def _order(client, league_id, pairings, strengths, silent):
    games = Counter(seat.player.name for p in pairings if p.has_replay for seat in p.seats)
    time.sleep(2)  # A result is rated a moment after its game.
    ratings = {name: client.players.profile(name).rating for name in games}
    miscounted = sum(ratings[name].games != games[name] for name in games)
    yield "players whose rated games aren't their played ones", miscounted, 0, f"of {len(games)}"
    stayed = [name for name in games if name not in silent]
    lines = client.leagues.get(league_id).standings
    merit = {line.player.name: -line.rank for line in lines}
    true, seen = ([values[name] for name in stayed] for values in (strengths, merit))
    pairs = [(true[a] - true[b]) * (seen[a] - seen[b]) for a in range(len(true)) for b in range(a)]
    right = sum(product > 0 for product in pairs) / len(pairs)
    detail = f"Spearman's, over the {len(stayed)} who stayed; {right:.0%} of pairs are in order"
    yield "standings against true strength", correlation(_ranks(true), _ranks(seen)), None, detail


def _ranks(values):
    return [sum(other < own for other in values) + values.count(own) / 2 for own in values]
