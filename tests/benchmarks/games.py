"""Our server with 100,000 stored games against 10,000, and the bytes that they take."""

import time
from statistics import median

from tests.benchmarks.load.generator import generator
from tests.benchmarks.load.ours import ours
from tests.benchmarks.load.processes import cpu_seconds
from tests.benchmarks.load.racing import race, table
from tests.benchmarks.load.stock import Stock
from tests.benchmarks.rows import Row

WARM_UP_CALLS = 40


def in_turns(stocks, call, count):
    """For each, the median milliseconds of a lone call, and each process's CPU for one in µs."""
    for stock in stocks:
        for number in range(WARM_UP_CALLS):
            call(stock, number)
    times = {stock: [] for stock in stocks}
    before = {pid: cpu_seconds(pid) for stock in stocks for pid in stock.us.pids.values()}
    for number in range(count):
        for stock in stocks[:: -1 if number % 2 else 1]:
            start = time.perf_counter()
            call(stock, number)
            times[stock].append(time.perf_counter() - start)
    cpu = {pid: (cpu_seconds(pid) - used) / count * 1e6 for pid, used in before.items()}
    return [
        (median(times[stock]) * 1e3, {name: cpu[pid] for name, pid in stock.us.pids.items()})
        for stock in stocks
    ]


def measure(options):
    most, calls = (20_000, 200) if options.quick else (100_000, 1_000)
    with generator() as load, ours(options) as first, ours(options) as second:
        stocks = many, few = Stock(first, most), Stock(second, most // 10)

        def row(what, slow, fast, more=""):
            what = f"{what}, {many.games:,} games / {few.games:,}"
            return Row(what, slow / fast, 1.2, f"medians of {slow:.2f} ms against {fast:.2f}{more}")

        results = race(load, [many.us, few.us], options)
        print(table({f"{stock.games:,} games": results[stock.us] for stock in stocks}))
        yield row("Move latency under the load", *(r.middle("median") for r in results.values()))

        for what, call in (
            ("Latency of a lone move in an uncached game", Stock.move_in_cold_game),
            ("Inbox latency", Stock.read_inbox),
        ):
            (slow, cpu), (fast, _) = in_turns(stocks, call, calls)
            used = f"; CPU for a call: server {cpu['server']:,.0f} µs, Redis {cpu['Redis']:,.0f} µs"
            yield row(what, slow, fast, used)

        version = many.us.redis.info()["redis_version"]
        for what, size in many.bytes.items():
            yield Row(f"KiB of Redis for each {what}", size / 1024, None, f"Redis {version}")
