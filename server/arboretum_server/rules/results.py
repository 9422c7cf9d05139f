"""How a game ended, and who came where."""

from collections.abc import Sequence
from enum import Enum, auto
from typing import NamedTuple

from arboretum_server.rules.scoring import Score


class Ending(Enum):
    SCORED = auto()
    FORFEITED = auto()
    CANCELLED = auto()


class TieBreak(Enum):
    """How first place was settled."""

    NOT_NEEDED = auto()
    MOST_SPECIES = auto()
    SHARED = auto()


class CancelCause(Enum):
    LEFT = auto()
    """Before the deal."""
    EXPIRED = auto()
    AGREED = auto()
    ANNULLED = auto()


class DeclineReason(Enum):
    """Why an invitation was declined."""

    PLAYERS = auto()
    CLOCK_TOO_FAST = auto()
    CLOCK_TOO_SLOW = auto()
    BUSY = auto()
    INVITER = auto()


class Cancellation(NamedTuple):
    cause: CancelCause
    seats: tuple[int, ...] = ()
    """Those that left, or that were never taken."""
    note: str = ""
    """The operator's own words."""
    not_needed: bool = False
    """It expired since its competition no longer needed it, and not since anybody was late."""
    reason: DeclineReason | None = None


class Result(NamedTuple):
    ending: Ending
    ranks: tuple[int, ...] = ()
    """By seat. 1 is first, and players who tie share a rank. Empty when cancelled."""
    scores: tuple[Score, ...] = ()
    """By seat. Empty unless scored."""
    tie_break: TieBreak = TieBreak.NOT_NEEDED
    cancellation: Cancellation | None = None
    """Why it was cancelled, if that is known."""


def scored(scores: tuple[Score, ...], leavers: Sequence[int] = ()) -> Result:
    """The highest total wins, then the most species planted. After that the win is shared."""
    ranks = _rank([(score.total, score.species_planted) for score in scores], leavers)
    totals = [score.total for seat, score in enumerate(scores, 1) if seat not in leavers]
    if ranks.count(1) > 1:
        tie_break = TieBreak.SHARED
    elif totals.count(max(totals, default=0)) > 1:
        tie_break = TieBreak.MOST_SPECIES
    else:
        tie_break = TieBreak.NOT_NEEDED
    return Result(Ending.SCORED, ranks, scores, tie_break)


def forfeited(players: int, leavers: Sequence[int]) -> Result:
    return Result(Ending.FORFEITED, _rank([()] * players, leavers))


def no_result(cancellation: Cancellation | None) -> Result:
    return Result(Ending.CANCELLED, cancellation=cancellation)


def _rank(merits: Sequence[tuple[int, ...]], leavers: Sequence[int]) -> tuple[int, ...]:
    """Those who stayed, by merit; then the leavers, the later to leave first."""
    standings = [
        (0, leavers.index(seat)) if seat in leavers else (1, *merit)
        for seat, merit in enumerate(merits, 1)
    ]
    return tuple(1 + sum(other > own for other in standings) for own in standings)
