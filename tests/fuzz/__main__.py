"""`make fuzz`. It exits with 1 if a parser fails, and leaves that input in build/fuzz."""

import argparse
import subprocess
import sys
import time
from pathlib import Path

NAMES = ["moves", "positions", "records", "replies"]
FOLDER = Path("build/fuzz")
SLOW_SECONDS = 3


def fuzz(name, seconds):
    """Never returns. The corpus is kept, so that each run goes on from the last."""
    import atheris

    with atheris.instrument_imports(include=["arboretum", "arboretum_server"], exclude=["numba"]):
        from tests.fuzz.targets import TARGETS, samples_of

    target, corpus, words = TARGETS[name], FOLDER / name, FOLDER / f"{name}.dict"
    corpus.mkdir(parents=True, exist_ok=True)
    for number, sample in enumerate(samples_of(name)):
        (corpus / f"sample-{number}").write_bytes(sample)
    spelled = ("".join(f"\\x{b:02x}" for b in word.encode()) for word in target.words.split("|"))
    words.write_text("".join(f'"{word}"\n' for word in spelled))

    def check(data):
        began = time.process_time()
        target.check(data)
        assert time.process_time() - began < SLOW_SECONDS, "too slow"

    flags = {
        "max_total_time": seconds,
        "max_len": target.longest,
        "dict": words,
        "artifact_prefix": FOLDER / f"{name}-",
        "timeout": 120,
        "verbosity": 0,
        "print_final_stats": 1,
    }
    atheris.Setup(
        [name, str(corpus), *(f"-{flag}={value}" for flag, value in flags.items())], check
    )
    atheris.Fuzz()


def main():
    parser = argparse.ArgumentParser(prog="make fuzz", description=__doc__)
    parser.add_argument("names", nargs="*", metavar="NAME", help=f"of {', '.join(NAMES)}")
    parser.add_argument("--seconds", type=int, default=60, help="for each; 60 by default")
    options = parser.parse_args()
    if not set(options.names) <= set(NAMES) or options.seconds < 1:
        parser.error(f"choose from {', '.join(NAMES)}, and at least one second")
    if len(options.names) == 1:
        fuzz(*options.names, options.seconds)
    command = [sys.executable, "-m", "tests.fuzz", f"--seconds={options.seconds}"]
    failed = [name for name in options.names or NAMES if subprocess.call([*command, name])]
    return f"Failed: {', '.join(failed)}. Add each input to test_findings.py." if failed else 0


if __name__ == "__main__":
    sys.exit(main())
