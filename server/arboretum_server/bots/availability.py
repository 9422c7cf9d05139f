"""Which levels can play on this machine. Those that numba compiles can't play without it."""

import subprocess
import sys
from functools import cache
from importlib.util import find_spec

from arboretum.text.language import Phrase, phrase
from arboretum_server.bots import compiled
from arboretum_server.rules.refusals import Refusal


class BotUnavailable(Refusal):
    pass


def can_play(level: str) -> bool:
    return level not in compiled.LEVELS or not why_not()


def require(level: str) -> None:
    if level in compiled.LEVELS and (why := why_not()):
        raise BotUnavailable(why)


@cache
def why_not() -> Phrase | None:
    """Why the compiled levels can't play, or None if they can."""
    if missing := next(filter(_is_missing, compiled.PACKAGES), None):
        return phrase(
            "The medium and hard bots, hints and reviews need {package}, which isn't installed on "
            "the server's machine. It is left out where it has no ready-made build, as on Intel "
            "Macs, Alpine and 32-bit systems. The easy bot can play.",
            package=missing,
        )
    if not all(map(compiled.is_ready, compiled.LEVELS)) and (failure := _import_failure()):
        return phrase(
            "The medium and hard bots, hints and reviews need numba, which doesn't load on the "
            "server's machine ({failure}). The easy bot can play.",
            failure=failure,
        )
    return None


def _is_missing(package: str) -> bool:
    try:
        return find_spec(package) is None
    except ImportError:
        return True


def _import_failure() -> str:
    """Tried in another process, since numba would take 100 MB of the server's for good."""
    tried = subprocess.run(
        [sys.executable, "-P", "-c", "import numba"], capture_output=True, errors="replace"
    )
    if not tried.returncode:
        return ""
    return tried.stderr.strip().rpartition("\n")[2] or f"exit code {tried.returncode}"
