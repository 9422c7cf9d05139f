"""Standings worked out a second time, from docs/leagues.md, with fractions and none of the server's
code. The property tests and the faults harness compare the server's with these.
"""

from dataclasses import dataclass, field
from fractions import Fraction
from statistics import mean

HALF = Fraction(1, 2)


@dataclass
class Table:
    """What is known of one pairing."""

    round: int
    players: tuple
    absent: set = field(default_factory=set)
    places: dict | None = None
    """Of those who played. Empty if the game has no result, and None if there is no ending."""
    totals: dict = field(default_factory=dict)
    """Of those who played to the end."""
    correction: dict | None = None
    """Everybody's place. Empty for no result."""

    def result(self):
        """Each player's place, and who counts as absent. None while it is unsettled."""
        if self.correction is not None:
            last = max(self.correction.values(), default=1)
            return self.correction, {p for p in self.absent if self.correction.get(p) == last > 1}
        present = [p for p in self.players if p not in self.absent]
        if self.places is None and len(present) > 1:
            return None
        if self.places == {}:
            return {}, set()
        return dict.fromkeys(self.absent, 9) | (
            self.places or dict.fromkeys(present, 1)
        ), self.absent

    def against(self, player, other):
        places, absent = self.result()
        if not places or player in absent or places[player] > places[other]:
            return Fraction(0)
        return HALF if places[player] == places[other] else Fraction(1)

    def others(self, player):
        return [p for p in self.players if p != player]


def plain_standings(players, tables, *, size, swiss, removed=(), closed=()):
    """Each player's rank, points and tie-breaks, and then the winners if it were over."""
    win, rounds = size - 1, max((table.round for table in tables), default=0)

    def settled(p):
        return [t for t in tables if p in t.players and t.result() is not None]

    def games(p):
        return [t for t in settled(p) if t.others(p) and t.result()[0]]

    def byes(p):
        return sum(not t.others(p) and bool(t.result()[0]) for t in settled(p))

    def unpaired(p):
        return rounds - sum(p in t.players for t in tables) if swiss else 0

    earned = {
        p: sum(win * mean(t.against(p, o) for o in t.others(p)) for t in games(p)) for p in players
    }
    points = {p: earned[p] + win * byes(p) for p in players}

    def worth(p, other, table):
        adjusted, (places, absent) = points[other] + unpaired(other) * win * HALF, table.result()
        unplayed = not places or p in absent or other in absent
        return Fraction(min(adjusted, points[p]) if swiss and unplayed else adjusted)

    def tie_breaks(p):
        dummy = win * min(points[p], rounds * win * HALF)
        met = [t for t in settled(p) if t.others(p)]
        first = sum(win * mean(worth(p, o, t) for o in t.others(p)) for t in met)
        first += dummy * (len(settled(p)) - len(met) + unpaired(p))
        if not swiss:
            level = [o for o in players if o != p and points[o] == points[p]]
            meetings = [[t.against(p, o) for t in games(p) if o in t.players] for o in level]
            first = sum(mean(each) for each in meetings if each)
        berger = sum(win * mean(worth(p, o, t) * t.against(p, o) for o in t.others(p)) for t in met)
        wins = sum(all(t.against(p, o) == 1 for o in t.others(p)) for t in games(p))
        return first, berger + dummy * byes(p), wins, sum(t.totals.get(p, 0) for t in games(p))

    def class_of(p):
        never_came = games(p) and all(p in t.result()[1] for t in games(p))
        return -3 if p in removed else -2 if p in closed else -1 if never_came else 0

    def took_part(p):
        came = [t for t in games(p) if p not in t.result()[1]]
        return came == games(p) or any(set(t.others(p)) - t.result()[1] for t in came)

    merits = {p: (class_of(p), points[p], *tie_breaks(p)) for p in players}
    ranks = {p: 1 + sum(other > merits[p] for other in merits.values()) for p in players}
    contested = any(earned[p] and class_of(p) == 0 and took_part(p) for p in players)
    lines = {p: (ranks[p], *map(float, merits[p][1:])) for p in players}
    return lines, {p for p in players if contested and ranks[p] == 1}
