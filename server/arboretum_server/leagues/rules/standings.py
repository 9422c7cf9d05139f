"""Points, tie-breaks and ranks. Nothing is rounded: a head-to-head is a fraction, and every other
value is a multiple of a sixteenth.
"""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from enum import Enum, IntEnum, auto
from fractions import Fraction
from itertools import groupby, permutations

from arboretum_server.leagues.rules.league import League, Pairing, Status
from arboretum_server.leagues.rules.settings import Format
from arboretum_server.rules.setup import Person


class Demotion(IntEnum):
    """Why a player ranks below the others, whatever their points. A greater one ranks lower."""

    NONE = 0
    NEVER_CAME = 1
    ACCOUNT_CLOSED = 2
    REMOVED = 3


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
    middle: int = 0
    """Of the lost pairings, those in which they finished ahead of somebody."""
    walkovers: int = 0
    byes: int = 0
    head_to_head: float = 0
    buchholz: float = 0
    sonneborn_berger: float = 0
    score: int = 0
    demotion: Demotion = Demotion.NONE
    decided_by: TieBreak | None = None
    """What put them ahead of the next with the same points, or else behind the one before."""
    winner: bool = False
    pairings: list[Pairing] = field(default_factory=list)

    @property
    def played(self) -> int:
        return self.won + self.drawn + self.lost

    @property
    def never_came(self) -> bool:
        return 0 < self.walkovers == self.played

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
    for seat, _, share in _encounters(league, pairing):
        points[seat] += share * win / (len(ranks) - 1)
    return points


def standings(league: League) -> list[Standing]:
    """From first to last."""
    lines, kind = {person: Standing(person) for person in league.players}, league.settings.format
    for pairing in league.pairings:
        _count(league, pairing, [lines[person] for person in pairing.players])
    if league.first_edition:
        _first_edition(league, lines)
    elif kind is Format.SWISS:
        _swiss(league, lines)
    else:
        _round_robin(league, lines)
    for line in lines.values():
        line.demotion = _demotion(league, line)

    def merit(line: Standing) -> tuple[float, ...]:
        return -line.demotion, line.points, *line.tie_breaks(kind)

    ordered = sorted(lines.values(), key=merit, reverse=True)
    ranks: dict[tuple[float, ...], int] = {}
    for position, line in enumerate(ordered, 1):
        line.position, line.rank = position, ranks.setdefault(merit(line), position)
    for _, level in groupby(ordered, key=lambda line: (line.demotion, line.points)):
        _note_what_decided([list(tied) for _, tied in groupby(level, key=merit)], kind)
    if league.status is Status.ENDED and _has_winner(league, ordered):
        for line in ordered:
            line.winner = line.rank == 1
    return ordered


def _count(league: League, pairing: Pairing, lines: list[Standing]) -> None:
    for line in lines:
        line.pairings.append(pairing)
    if not (ranks := pairing.ranks):
        return
    totals, no_shows = league.totals(pairing), league.no_shows(pairing)
    for line, rank, points in zip(lines, ranks, points_in(league, pairing), strict=True):
        line.points += points
        line.score += totals.get(line.person, 0)
        if len(ranks) == 1:
            line.byes += 1
        elif rank > 1:
            line.lost += 1
            line.middle += rank < max(ranks)
            line.walkovers += line.person in no_shows
        elif ranks.count(1) == 1:
            line.won += 1
        else:
            line.drawn += 1


def _round_robin(league: League, lines: Mapping[Person, Standing]) -> None:
    """A walkover counts as a game. Of several meetings, the head-to-head takes the average."""
    meetings = defaultdict[tuple[Person, Person], list[float]](list)
    for pairing in league.pairings:
        for seat, other, share in _encounters(league, pairing):
            line, theirs = lines[pairing.players[seat]], lines[pairing.players[other]]
            line.sonneborn_berger += _weight(league, pairing) * share * theirs.points
            if theirs.points == line.points:
                meetings[line.person, theirs.person].append(share)
    sums = defaultdict[Person, Fraction](Fraction)
    for (person, _), shares in meetings.items():
        sums[person] += Fraction(sum(shares)) / len(shares)
    for person, exact in sums.items():
        lines[person].head_to_head = float(exact)


def _swiss(league: League, lines: Mapping[Person, Standing]) -> None:
    """Unplayed rounds are as in article 16 of FIDE's tie-break regulations of March 2026."""
    win, rounds = (
        league.settings.table_size - 1,
        league.pairings[-1].round if league.pairings else 0,
    )
    unpaired = {person: rounds - len(line.pairings) for person, line in lines.items()}
    adjusted = {person: line.points + unpaired[person] * win / 2 for person, line in lines.items()}
    for pairing in league.pairings:
        if not pairing.settled:
            continue
        players, no_shows = pairing.players, league.no_shows(pairing)
        shares = {(seat, other): share for seat, other, share in _encounters(league, pairing)}
        for seat, other in permutations(range(len(players)), 2):
            line, theirs = lines[players[seat]], adjusted[players[other]]
            if not shares or line.person in no_shows or players[other] in no_shows:
                theirs = min(theirs, line.points)
            line.buchholz += _weight(league, pairing) * theirs
            line.sonneborn_berger += (
                _weight(league, pairing) * theirs * shares.get((seat, other), 0)
            )
    for line in lines.values():
        dummy = min(line.points, rounds * win / 2)
        alone = unpaired[line.person] + sum(len(each.players) == 1 for each in line.pairings)
        line.buchholz += alone * win * dummy
        line.sonneborn_berger += line.byes * win * dummy


def _first_edition(league: League, lines: Mapping[Person, Standing]) -> None:
    """The tie-breaks of version 0.1, by which the leagues that ended then are still folded."""
    for pairing in league.pairings:
        for seat, other, share in _encounters(league, pairing):
            line, theirs = lines[pairing.players[seat]], lines[pairing.players[other]].points
            line.buchholz += theirs
            line.sonneborn_berger += share * theirs
            line.head_to_head += share * (theirs == line.points)
    for line in lines.values():
        line.buchholz += line.byes * line.points


def _demotion(league: League, line: Standing) -> Demotion:
    if league.was_removed(line.person):
        return Demotion.REMOVED
    if line.person in league.closed:
        return Demotion.ACCOUNT_CLOSED
    return Demotion.NEVER_CAME if line.never_came and not league.first_edition else Demotion.NONE


def _note_what_decided(ranks: Sequence[Sequence[Standing]], kind: Format) -> None:
    """The players all have the same points. Each inner list shares a rank."""
    for at, tied in enumerate(ranks if ranks[1:] else ()):
        neighbour = ranks[at + 1 if at + 1 < len(ranks) else at - 1][0]
        values = zip(
            TIE_BREAKS[kind], tied[0].tie_breaks(kind), neighbour.tie_breaks(kind), strict=True
        )
        decided_by = next(tie_break for tie_break, own, theirs in values if own != theirs)
        for line in tied:
            line.decided_by = decided_by


def _has_winner(league: League, lines: Sequence[Standing]) -> bool:
    """Somebody who may win must have earned a point against an opponent. One who has lost by
    walkover must also have played a game, since others' walkovers give points to a no-show too.
    """
    win = league.settings.table_size - 1

    def has_played(line: Standing) -> bool:
        tables = (set(p.players) - league.no_shows(p) for p in line.pairings if p.ranks)
        return any(line.person in table and len(table) > 1 for table in tables)

    return league.first_edition or any(
        line.points > line.byes * win and (not line.walkovers or has_played(line))
        for line in lines
        if not line.demotion
    )


def _weight(league: League, pairing: Pairing) -> float:
    """Of one opponent, so that every table weighs as much as a full one."""
    return (league.settings.table_size - 1) / (len(pairing.players) - 1)


def _encounters(league: League, pairing: Pairing) -> Iterator[tuple[int, int, float]]:
    """Each player against each opponent, with 1, a half or 0. Two walkovers are no tie."""
    ranks, no_shows = pairing.ranks, league.no_shows(pairing)
    for seat, other in permutations(range(len(ranks)), 2):
        if ranks[seat] > ranks[other] or pairing.players[seat] in no_shows:
            yield seat, other, 0
        else:
            yield seat, other, 1 if ranks[seat] < ranks[other] else 0.5
