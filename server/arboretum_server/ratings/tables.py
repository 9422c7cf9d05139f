"""What results add up to, in memory. The same results in the same order give the same bytes."""

from collections import defaultdict
from collections.abc import Mapping
from itertools import combinations

from arboretum_server.ratings import keys, skill, totals
from arboretum_server.ratings import stored_pb2 as stored
from arboretum_server.store.keys import KeyKind

HASHES = (keys.records, keys.pairs, keys.changes, keys.ranks)
NO_RANK = "200000"
"""scripts/write.lua has it too."""


def pair_of(one: str, other: str) -> str:
    return ":".join(sorted((one, other)))


def pairs_in(outcome: stored.Outcome) -> dict[str, tuple[stored.Part, stored.Part]]:
    parts = sorted(outcome.parts, key=lambda part: part.account)
    return {pair_of(a.account, b.account): (a, b) for a, b in combinations(parts, 2)}


def own_totals(record: stored.Record) -> stored.Totals:
    return record.own if record.HasField("own") else record.public


class Tables:
    """It may hold only the records and pairs that the next few results need."""

    def __init__(self) -> None:
        self.records: defaultdict[str, stored.Record] = defaultdict(stored.Record)
        self.pairs: defaultdict[str, stored.Pair] = defaultdict(stored.Pair)
        self._changes: dict[str, bytes] = {}

    def add(self, entry: stored.Entry) -> None:
        outcome = entry.outcome
        for name, (first, second) in pairs_in(outcome).items():
            pair = self.pairs[name]
            pair.first_ahead += first.rank < second.rank
            pair.second_ahead += first.rank > second.rank
            pair.level += first.rank == second.rank
        for part in outcome.parts:
            # A fresh copy, since a message's memory is freed only all at once.
            record = stored.Record.FromString(self.records[part.account].SerializeToString())
            self.records[part.account] = record
            if outcome.private and not record.HasField("own"):
                record.own.CopyFrom(record.public)
            if not outcome.private:
                totals.add_game(record.public, entry.game_id, outcome, part)
            if outcome.private or record.HasField("own"):
                totals.add_game(record.own, entry.game_id, outcome, part)
        if outcome.rated:
            self._rate(entry)

    def _rate(self, entry: stored.Entry) -> None:
        """Each is rated against the others' public ratings, so no private game shows through."""
        outcome, changes = entry.outcome, stored.Changes(tag=entry.tag)
        parts = outcome.parts
        public = {part.seat: self.records[part.account].public.skill for part in parts}
        for part in parts:
            record = self.records[part.account]
            gained = {other.seat: self._gained(part, other) for other in parts if other != part}
            if not outcome.private:
                so_far = {seat: each.public for seat, each in gained.items()}
                rated = skill.rate(public, parts, part, so_far)
                changes.public.append(_change(entry, part, record.public, rated))
                for seat, gain in rated.gains.items():
                    gained[seat].public += gain
            if record.HasField("own"):
                so_far = {seat: each.own for seat, each in gained.items()}
                rated = skill.rate(public | {part.seat: record.own.skill}, parts, part, so_far)
                changes.own.append(_change(entry, part, record.own, rated))
            for seat, gain in rated.gains.items():  # Until a private game, the two are the same.
                gained[seat].own += gain
        for change in changes.public:
            totals.add_change(self.records[parts[change.seat - 1].account].public, change)
        for change in changes.own:
            totals.add_change(self.records[parts[change.seat - 1].account].own, change)
        self._changes[entry.game_id] = changes.SerializeToString()

    def _gained(self, part: stored.Part, other: stored.Part) -> stored.Gained:
        pair = self.pairs[pair_of(part.account, other.account)]
        return pair.first_gained if part.account < other.account else pair.second_gained

    def fields(self, kind: KeyKind) -> list[str]:
        """Of one of the HASHES."""
        tables: Mapping[KeyKind, Mapping[str, object]] = {
            keys.pairs: self.pairs,
            keys.changes: self._changes,
        }
        return list(tables.get(kind, self.records))

    def value(self, kind: KeyKind, field: str) -> bytes:
        """Empty if the hash isn't to have that field."""
        if kind is keys.changes:
            return self._changes.get(field, b"")
        if kind is keys.pairs:
            return self.pairs.get(field, stored.Pair()).SerializeToString()
        record = self.records.get(field, stored.Record())
        return record.SerializeToString() if kind is keys.records else _rank(record.public.skill)


def _change(
    entry: stored.Entry, part: stored.Part, of: stored.Totals, rated: skill.Rated
) -> stored.Change:
    """The totals get the opponents now, and the skill once the whole table has been rated."""
    parts = entry.outcome.parts
    totals.add_opponents(of, [other.account for other in skill.played_against(parts, part)])
    rated.after.opponents = len(of.opponents)
    return stored.Change(
        game_id=entry.game_id,
        time=entry.outcome.time,
        private=entry.outcome.private,
        accounts=[each.account for each in parts],
        seat=part.seat,
        rank=part.rank,
        leaving=part.leaving,
        before=skill.or_newcomer(of.skill),
        after=rated.after,
        left_early=rated.left_early,
        at_limit=rated.at_limit,
    )


def _rank(of: stored.Skill) -> bytes:
    """Sorts the highest rating first, and provisional ones after the rest."""
    return b"%d%05d" % (skill.is_provisional(of), 50_000 - skill.value(of)) if of.games else b""
