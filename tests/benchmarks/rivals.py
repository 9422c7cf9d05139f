"""Our server beside boardgame.io. When `moves` runs too, its race and its table take them in."""

from tests.benchmarks import moves


def measure(options):
    if "moves" not in options.names:
        yield from moves.measure(options)
