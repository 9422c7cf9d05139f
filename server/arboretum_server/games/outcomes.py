"""How a game ended for one person, whether it is in their statistics, and filtering by that."""

from enum import StrEnum, auto
from typing import NamedTuple

from arboretum_server.rules.results import Ending
from arboretum_server.rules.setup import Origin, Person
from arboretum_server.store.games.summaries import Summary

PLAYED_HERE = (Origin.FAIR, Origin.SEEDED)
"""An import or a fork has turns that its players didn't play."""
ALL_TIME = range(10**14 - 1)


class Outcome(StrEnum):
    WON = auto()
    SHARED = auto()
    LOST = auto()
    CANCELLED = auto()


def lone_seats(summary: Summary) -> dict[int, Person]:
    """Of a game with a result, the seats whose person had no other."""
    if summary.ending in (None, Ending.CANCELLED):
        return {}
    players = [seat.player for seat in summary.seats]
    return {
        seat: who
        for seat, who in enumerate(players, 1)
        if isinstance(who, Person) and players.count(who) == 1
    }


def counted_seats(summary: Summary) -> dict[int, Person]:
    """The seats whose players' statistics this game is in. It may have none."""
    return lone_seats(summary) if summary.origin in PLAYED_HERE else {}


def outcome_for(summary: Summary, person: Person) -> Outcome | None:
    """None while the game goes on, and for somebody who had no seat in it, or several."""
    if summary.ending is Ending.CANCELLED:
        return Outcome.CANCELLED
    if person not in lone_seats(summary).values():
        return None
    winners = [seat.player for seat in summary.seats if seat.rank == 1 and not seat.left]
    if person not in winners:
        return Outcome.LOST
    return Outcome.WON if len(winners) == 1 else Outcome.SHARED


class GameFilter(NamedTuple):
    outcome: Outcome | None = None
    players: int = 0
    times: range = ALL_TIME
    counted: bool = False

    def admits(self, summary: Summary, person: Person) -> bool:
        return (
            self.outcome in (None, outcome_for(summary, person))
            and self.players in (0, len(summary.seats))
            and summary.time in self.times
            and (not self.counted or person in counted_seats(summary).values())
        )
