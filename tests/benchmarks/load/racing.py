"""Rounds of the load, put on each contender in turn.

A contender has a `name`, a `protocol`, a `port` and the `pids` to account for. It can `prepare`
the plans for some scripts, `settle` after them, and `check` that they were played and stored.
"""

from statistics import median, quantiles
from typing import NamedTuple

from tests.benchmarks.load.processes import cpu_seconds
from tests.benchmarks.load.scripts import scripts_of


class Round(NamedTuple):
    actions: int
    seconds: float
    cpu: dict[str, float]
    """Microseconds an action, for each process."""
    median: float
    """Milliseconds from sending a move to the opponent's seeing it."""
    p99: float

    @property
    def rate(self):
        return self.actions / self.seconds


class Rounds(list):
    def middle(self, figure):
        return median(getattr(one, figure) for one in self)

    def cpu(self, process):
        return median(one.cpu[process] for one in self) if process in self[0].cpu else None


def play_round(load, contender, scripts):
    plans = contender.prepare(scripts)
    load.ask("sit", protocol=contender.protocol, port=contender.port, plans=plans)
    contender.settle()
    pids = contender.pids | {"load": load.pid}
    before = {name: cpu_seconds(pid) for name, pid in pids.items()}
    played = load.ask("play")
    contender.settle()
    used = {name: cpu_seconds(pid) - before[name] for name, pid in pids.items()}
    contender.check(scripts, plans, load.ask("leave"))

    delays = played["delays"]
    assert len(delays) == sum(len(script.moves) for script in scripts)
    cpu = {name: seconds / len(delays) * 1e6 for name, seconds in used.items()}
    return Round(len(delays), played["seconds"], cpu, median(delays), quantiles(delays, n=100)[98])


def timed_rounds(options):
    return options.rounds or (1 if options.quick else 5)


def race(load, contenders, options):
    """Each one's rounds, after one to warm up. The order is reversed from round to round."""
    results = {contender: Rounds() for contender in contenders}
    for number in range(1 + timed_rounds(options)):
        for contender in contenders[:: -1 if number % 2 else 1]:
            results[contender].append(play_round(load, contender, scripts_of(number)))
    return {contender: Rounds(rounds[1:]) for contender, rounds in results.items()}


def table(results):
    """`results` has the rounds for each line's name."""
    heads = ["actions/s", "slowest", "fastest", "server µs", "Redis µs", "load µs"]
    lines = [["", *heads, "median ms", "p99 ms"]]
    for name, rounds in results.items():
        rates = [one.rate for one in rounds]
        whole = [median(rates), min(rates), max(rates)]
        whole += map(rounds.cpu, ["server", "Redis", "load"])
        cells = ["-" if figure is None else f"{figure:,.0f}" for figure in whole]
        lines.append([name, *cells, *(f"{rounds.middle(x):.1f}" for x in ("median", "p99"))])
    width = max(map(len, results))
    return "\n".join(
        name.ljust(width) + "".join(cell.rjust(11) for cell in cells) for name, *cells in lines
    )
