"""`make bench`. Speeds are ratios within one run. It exits with 1 if a target is missed."""

import argparse
import inspect
import sys
from importlib import import_module

from tests.benchmarks.rows import Row

# Each is a module here, whose `measure()` or `measure(options)` yields rows.
BENCHMARKS = [
    "moves",
    "rivals",
    "games",
    "watchers",
    "storage",
    "export",
    "maintenance",
    "limits",
    "startup",
    "thinking",
    "coach",
    "listings",
    "leagues",
    "profiles",
    "ratings",
]
GROUPS = {"scale": ["games", "watchers"]}
NAMES = ", ".join([*BENCHMARKS, *GROUPS])


def positive(text):
    if (number := int(text)) < 1:
        raise argparse.ArgumentTypeError("it must be at least 1")
    return number


def read_options():
    parser = argparse.ArgumentParser(prog="make bench", description=__doc__)
    parser.add_argument("names", nargs="*", metavar="NAME", help=f"of {NAMES}")
    parser.add_argument("--quick", action="store_true", help="a short try, with rough figures")
    load = parser.add_argument_group("for moves, rivals and scale")
    load.add_argument("--rounds", type=positive, metavar="N", help="timed rounds; 5 by default")
    load.add_argument("--workers", type=positive, metavar="N", help="our server's processes")
    load.add_argument("--alone", action="store_true", help="race no floor and no rival")
    load.add_argument("--under", default="", metavar="COMMAND", help="run our server under this")
    load.add_argument(
        "--against",
        action="append",
        default=[],
        metavar="PROGRAM",
        help="race the arboretum-server of another build; repeatable",
    )
    options = parser.parse_intermixed_args()
    options.names = [part for name in options.names for part in GROUPS.get(name, [name])]
    for name in options.names:
        if name not in BENCHMARKS:
            parser.error(f"there is no benchmark {name!r}; choose from {NAMES}")
    options.names = options.names or BENCHMARKS
    return options


def main():
    options, missed = read_options(), False
    for name in options.names:
        measure = import_module(f"tests.benchmarks.{name}").measure
        for fields in measure(options) if inspect.signature(measure).parameters else measure():
            row = Row(*fields)
            missed |= row.missed
            print(row, flush=True)
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())
