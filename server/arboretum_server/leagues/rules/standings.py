"""Points, tie-breaks and ranks. Every value is a multiple of an eighth, so no sum is rounded."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from enum import Enum, auto
from itertools import permutations

from arboretum_server.leagues.rules.events import Membership
from arboretum_server.leagues.rules.league import League, Pairing
from arboretum_server.leagues.rules.settings import Format
from arboretum_server.rules.setup import Person


class TieBreak(Enum):
    HEAD_TO_HEAD = auto()
    BUCHHOLZ = auto()
    SONNEBORN_BERGER = auto()
    WINS = auto()
    SCORE = auto()


_LAST = (TieBreak.SONNEBORN_BERGER, TieBreak.WINS, TieBreak.SCORE)
TIE_BREAKS = {
    Format.ROUND_ROBIN: (TieBreak.HEAD_TO_HEAD, *_LAST),
    Format.SWISS: (TieBreak.BUCHHOLZ, *_LAST),
}


@dataclass(slots=True)
class Standing:
    person: Person
    position: int = 0
    rank: int = 0
    points: float = 0
    won: int = 0
    drawn: int = 0
    lost: int = 0
    walkovers: int = 0
    byes: int = 0
    head_to_head: float = 0
    buchholz: float = 0
    sonneborn_berger: float = 0
    score: int = 0
    pairings: list[Pairing] = field(default_factory=list)

    @property
    def played(self) -> int:
        return self.won + self.drawn + self.lost

    def tie_breaks(self, kind: Format) -> tuple[float, ...]:
        first = self.buchholz if kind is Format.SWISS else self.head_to_head
        return first, self.sonneborn_berger, self.won, self.score


def points_in(league: League, pairing: Pairing) -> list[float]:
    """For each player: 1 for each opponent beaten, and a half for each tie.

    A smaller table is scaled, so that a win is worth the same at every table, and so is a bye.
    """
    win, ranks = league.settings.table_size - 1, pairing.ranks
    if len(ranks) == 1:
        return [win]
    points = [0.0] * len(pairing.players)
    for seat, _, share in _encounters(pairing, ranks):
        points[seat] += share * win / (len(ranks) - 1)
    return points


def standings(league: League) -> list[Standing]:
    """From first to last. Whoever the organiser has removed comes after everyone else."""
    lines = {person: Standing(person) for person in league.players}
    for pairing in league.pairings:
        _count(league, pairing, [lines[person] for person in pairing.players])
    for pairing in league.pairings:
        for seat, other, share in _encounters(pairing, pairing.ranks):
            line, theirs = lines[pairing.players[seat]], lines[pairing.players[other]].points
            line.buchholz += theirs
            line.sonneborn_berger += share * theirs
            line.head_to_head += share * (theirs == line.points)

    def merit(line: Standing) -> tuple[float, ...]:
        stayed = league.members[line.person] is not Membership.REMOVED
        return stayed, line.points, *line.tie_breaks(league.settings.format)

    for line in lines.values():
        line.buchholz += line.byes * line.points
    ordered = sorted(lines.values(), key=merit, reverse=True)
    ranks: dict[tuple[float, ...], int] = {}
    for position, line in enumerate(ordered, 1):
        line.position, line.rank = position, ranks.setdefault(merit(line), position)
    return ordered


def _count(league: League, pairing: Pairing, lines: list[Standing]) -> None:
    for line in lines:
        line.pairings.append(pairing)
    if not (ranks := pairing.ranks):
        return
    totals, no_shows = pairing.totals, pairing.no_shows
    for line, rank, points in zip(lines, ranks, points_in(league, pairing), strict=True):
        line.points += points
        line.score += totals.get(line.person, 0)
        if len(ranks) == 1:
            line.byes += 1
        elif rank > 1:
            line.lost += 1
            line.walkovers += line.person in no_shows
        elif ranks.count(1) == 1:
            line.won += 1
        else:
            line.drawn += 1


def _encounters(pairing: Pairing, ranks: tuple[int, ...]) -> Iterator[tuple[int, int, float]]:
    """Each player against each opponent, with 1, a half or 0. Two walkovers are no tie."""
    no_shows = pairing.no_shows
    for seat, other in permutations(range(len(ranks)), 2):
        if ranks[seat] > ranks[other] or pairing.players[seat] in no_shows:
            yield seat, other, 0
        else:
            yield seat, other, 1 if ranks[seat] < ranks[other] else 0.5
