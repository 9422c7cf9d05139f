"""A league's standings as CSV, in which a spreadsheet leaves every name as text."""

import csv
import io
import re
from collections.abc import Sequence

from arboretum.text.leagues import number
from arboretum_server.leagues.rules.league import League
from arboretum_server.leagues.rules.standings import TIE_BREAKS, Standing
from arboretum_server.notation.names import Names
from arboretum_server.notation.text import tidy

_MONTHS = "january february march april may june july august september october november december"
_MONTH = f"(?:sept|{'|'.join(f'{name}|{name[:3]}' for name in _MONTHS.split())})"
_NOT_TEXT = re.compile(
    rf"[=+\-@\s].*|true|false|[\d-]+(?:e-?\d+|am?|pm?)?|[\d-]+{_MONTH}[\d-]*|{_MONTH}[\d-]+",
    re.IGNORECASE | re.DOTALL,
)
"""A formula, a truth value, a number, a time or a date."""


def as_cell(text: str) -> str:
    return "'" + text if _NOT_TEXT.fullmatch(tidy(text)) else text


def standings_csv(league: League, lines: Sequence[Standing], names: Names) -> str:
    kind, file = league.settings.format, io.StringIO()
    writer = csv.writer(file, lineterminator="\n")
    counts = ["played", "won", "drawn", "lost", "walkovers", "byes"]
    tie_breaks = [each.name.lower() for each in TIE_BREAKS[kind]]
    for_bots = league.settings.for_bots
    writer.writerow(["rank", "name", "points", *counts, *tie_breaks, "status", *["bot"] * for_bots])
    for line in lines:
        writer.writerow(
            [
                line.rank,
                as_cell(names[line.person].name),
                number(line.points),
                *(getattr(line, count) for count in counts),
                *map(number, line.tie_breaks(kind)),
                league.members[line.person].name.lower(),
                *["yes" if names[line.person].is_bot else "no"] * for_bots,
            ]
        )
    return file.getvalue()
