"""What a match's games add up to, and that as a table or as JSON."""

import json
import shlex
from collections import Counter
from collections.abc import Sequence
from math import sqrt
from statistics import fmean
from typing import NamedTuple

from arboretum.programs.faults import FaultKind
from arboretum.record.unicode import replace_controls
from arboretum_server.bots.arena.contestants import Contestant
from arboretum_server.bots.arena.games import Showing

_Z = 1.96


class Standing(NamedTuple):
    contestant: Contestant
    games: int
    wins: float
    interval: tuple[float, float]
    """Where the share of wins lies, with 95% confidence."""
    mean_score: float | None
    mean_turn_seconds: float | None
    longest_turn_seconds: float | None
    faults: Counter[FaultKind]


def standing(contestant: Contestant, showings: Sequence[Showing]) -> Standing:
    wins = sum(showing.won for showing in showings)
    scores = [showing.score for showing in showings if showing.score is not None]
    turns = [seconds for showing in showings for seconds in showing.turn_seconds]
    return Standing(
        contestant,
        len(showings),
        wins,
        wilson_interval(wins, len(showings)),
        fmean(scores) if scores else None,
        fmean(turns) if turns else None,
        max(turns, default=None),
        Counter(showing.fault[0] for showing in showings if showing.fault),
    )


def wilson_interval(wins: float, games: int) -> tuple[float, float]:
    centre = (wins + _Z**2 / 2) / (games + _Z**2)
    radius = _Z * sqrt(max(0.0, wins * (games - wins)) / games + _Z**2 / 4) / (games + _Z**2)
    return max(0.0, centre - radius), min(1.0, centre + radius)


_HEADINGS = ("Contestant", "Wins", "Share", "95% interval", "Score", "Turn", "Longest", "Faults")


def as_table(standings: Sequence[Standing]) -> str:
    rows = [_HEADINGS, *map(_row, standings)]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    lines = [
        "  ".join([name.ljust(widths[0]), *map(str.rjust, figures, widths[1:]), faults])
        for name, *figures, faults in rows
    ]
    for contestant in (each.contestant for each in standings if each.contestant.command):
        command = replace_controls(shlex.join(contestant.command), lambda _: " ")
        lines.append(f"{contestant.name} is {command}")
    return "\n".join(lines)


def _row(standing: Standing) -> tuple[str, ...]:
    def seconds(time: float | None) -> str:
        return "-" if time is None else f"{time:.3f} s"

    low, high = standing.interval
    return (
        standing.contestant.name,
        f"{round(standing.wins, 1):g}/{standing.games}",
        f"{standing.wins / standing.games:.1%}",
        f"{low:.1%} to {high:.1%}",
        "-" if standing.mean_score is None else f"{standing.mean_score:.1f}",
        seconds(standing.mean_turn_seconds),
        seconds(standing.longest_turn_seconds),
        ", ".join(f"{kind}: {count}" for kind, count in sorted(standing.faults.items())) or "none",
    )


def as_json(standing: Standing) -> str:
    return json.dumps(
        {
            "name": standing.contestant.name,
            "command": standing.contestant.command,
            "games": standing.games,
            "wins": standing.wins,
            "winShare": standing.wins / standing.games,
            "winShareLow": standing.interval[0],
            "winShareHigh": standing.interval[1],
            "meanScore": standing.mean_score,
            "meanTurnSeconds": standing.mean_turn_seconds,
            "longestTurnSeconds": standing.longest_turn_seconds,
            "crashes": standing.faults[FaultKind.CRASH],
            "timeouts": standing.faults[FaultKind.TIMEOUT],
            "illegalMoves": standing.faults[FaultKind.ILLEGAL_MOVE],
        }
    )
