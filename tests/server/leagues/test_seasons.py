"""Whole seasons with every kind of mishap, whose standings a plain calculation must confirm."""

from hypothesis import given, settings
from hypothesis import strategies as st

from arboretum_server.leagues import codec
from arboretum_server.leagues.rules import decide, progress
from arboretum_server.leagues.rules.events import Paired, WalkedOver
from arboretum_server.leagues.rules.settings import Format
from arboretum_server.leagues.rules.standings import standings
from arboretum_server.rules.results import CancelCause, Cancellation, no_result, scored
from arboretum_server.rules.scoring import Score
from tests.server.leagues.plain import Table, plain_standings
from tests.server.leagues.support import Pure


class Season(Pure):
    """It keeps its own notes. From the league it takes only who is paired, and who walked over."""

    def __init__(self, chance, players, **chosen):
        self.chance, self.tables, self.removed, self.closed = chance, [], set(), set()
        super().__init__(players, **chosen)
        self.advance()

    def apply(self, events):
        for event in events:
            assert codec.decode(codec.encode(event)) == event
            if isinstance(event, Paired):
                self.tables += [Table(event.round, players) for players in event.tables]
            elif isinstance(event, WalkedOver):
                self.tables[event.pairing - 1].absent.update(event.people)
        return super().apply(events)

    def end_a_game(self):
        pairing, luck = self.chance.choice(self.league.open_pairings), self.chance.random()
        table, people = self.tables[pairing.number - 1], pairing.offer.people
        seats = range(1, len(people) + 1)
        if events := progress.recount(self.league, pairing, people)[1]:
            self.apply(events)
        elif luck < 0.2:
            missing = self.chance.sample(seats, self.chance.randint(1, len(people)))
            self.report(pairing, no_result(Cancellation(CancelCause.EXPIRED, tuple(missing))))
        elif luck < 0.3:
            self.report(pairing, no_result(Cancellation(CancelCause.AGREED)))
            table.places = {}
        else:
            leavers = self.chance.sample(seats, self.chance.randint(0, len(people) - 2))
            totals = [self.chance.randint(10, 13) for _ in people]
            result = scored(tuple(Score((), 0, total) for total in totals), leavers)
            self.report(pairing, result, leavers)
            table.places = dict(zip(people, result.ranks, strict=True))
            table.totals = {people[n - 1]: totals[n - 1] for n in seats if n not in leavers}

    def correct(self):
        number = self.chance.randint(1, len(self.tables))
        table = self.tables[number - 1]
        if table.correction is not None:
            self.apply(decide.undo_correction(self.league, number, ""))
            table.correction = None
            return
        ranks = [self.chance.randint(1, len(table.players)) for _ in table.players]
        ranks = [] if self.chance.random() < 0.2 else ranks
        if self.apply(decide.correct(self.league, number, ranks, "")):
            places = (1 + sum(other < rank for other in ranks) for rank in ranks)
            table.correction = dict(zip(table.players, places, strict=False))

    def lose_a_player(self):
        person, luck = self.chance.choice(self.people), self.chance.random()
        if luck < 0.4 and person not in self.removed:
            self.apply(decide.remove(self.league, person, ""))
            self.removed.add(person)
        elif luck < 0.6 and not self.league.over:
            self.apply(decide.close_account(self.league, person))
            self.closed.add(person)
        elif self.league.plays(person) and not self.league.over:
            self.apply(decide.leave(self.league, person))

    def compare(self):
        chosen, lines = self.league.settings, standings(self.league)
        expected, winners = plain_standings(
            self.people,
            self.tables,
            size=chosen.table_size,
            swiss=chosen.format is Format.SWISS,
            removed=self.removed,
            closed=self.closed,
        )
        assert {
            s.person: (s.rank, s.points, *s.tie_breaks(chosen.format)) for s in lines
        } == expected
        assert {s.person for s in lines if s.winner} == (winners if self.league.over else set())


@settings(max_examples=100, deadline=None)
@given(
    st.randoms(use_true_random=True),
    st.sampled_from(Format),
    st.integers(2, 4),
    st.integers(0, 5),
    st.booleans(),
)
def test_the_standings_are_those_of_a_plain_calculation(chance, kind, size, more, long):
    if kind is Format.SWISS:
        season = Season(chance, size + more, format=kind, table_size=size, rounds=2 + 2 * long)
    else:
        season = Season(chance, size + more // 2, table_size=size, double=long)
    afterwards = 3
    while afterwards:
        luck = chance.random()
        if season.league.over:
            afterwards -= 1
            season.compare()
        if luck < 0.07:
            season.lose_a_player()
        elif luck < 0.25 or season.league.over:
            season.correct()
        else:
            season.end_a_game()
        season.advance()
        if chance.random() < 0.1:
            season.compare()
