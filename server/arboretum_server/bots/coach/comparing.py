"""A move against its rival: what each gains and gives up, the largest first.

The search has already ranked the two. Playing them out tells which species matter, `facts` tells
what happens in each, and `odds` how the right to score it stands. Without those estimates, as in a
review that was stored before there were any, rules of thumb choose among the facts.
"""

from collections.abc import Iterator, Sequence
from random import Random
from statistics import fmean
from typing import TYPE_CHECKING, NamedTuple

from arboretum_server.bots.coach import facts
from arboretum_server.bots.coach.facts import Weighed, outcome
from arboretum_server.bots.coach.reasons import Figures, Kind, Lead, Move, Reason
from arboretum_server.bots.coach.stakes import is_drawing, known_sum, later_turns
from arboretum_server.rules.cards import Species
from arboretum_server.rules.sight import View
from arboretum_server.rules.turn import legal_actions

if TYPE_CHECKING:
    from arboretum_server.bots.coach.endings import Difference, Endings
    from arboretum_server.bots.coach.odds import Odds

TURNS = 6000
"""Simulated to explain one mistake."""

_MOST_SHOWN = 3
_LEAST_POINTS = 0.3
_LEAST_UNEXPLAINED = 1.5
"""In points, for a difference whose cause wasn't found."""
_LEAST_SHARE = 0.25
"""Of the largest difference, below which another would only distract."""
_THUMB_ERROR = 1.5
"""About how many points the rules of thumb are out by, in a species that matters."""
_LEAST_CHANGE = 0.1
"""In the chance of a right to score, for a card to be worth keeping for it."""
_LEAST_RIGHT = 0.2
"""The chance of the right to score, below which a better path is no reason."""
_LONG_PATH = 5
_LEAST_TURNS = 0.2
"""That the mover gains on its opponents, for an earlier or later end to be worth it."""
_OFTEN = 0.4
_CLOSE = 0.01
"""Chances of winning that differ by less are about the same."""

_PATHS = (Kind.MAKES_PATH, Kind.OPENS_PATH, Kind.LEAVES_ROOM)
_HOLDING = (
    Kind.KEEPS_RIGHT,
    Kind.CONTESTS_RIGHT,
    Kind.GIVES_RIGHT,
    Kind.CANCELS_EIGHT,
    Kind.PROTECTS_EIGHT,
)
_TIMING = (Kind.ENDS_GAME, Kind.HASTENS_END, Kind.PROLONGS_GAME)


class Estimates(NamedTuple):
    odds: "Odds"
    endings: "Endings"


def estimate(view: View, moves: Sequence[Move], chance: Random, turns: float = TURNS) -> Estimates:
    """This and `leads` load numba."""
    from arboretum_server.bots.coach.endings import Endings
    from arboretum_server.bots.coach.odds import Odds
    from arboretum_server.bots.search import Search

    search = Search(view, chance)
    return Estimates(Odds(view, search), Endings(view, search, moves, turns))


def leads(view: View, move: Move, chance: Random) -> tuple[Lead, ...]:
    from arboretum_server.bots.coach.odds import Odds
    from arboretum_server.bots.search import Search

    return Odds(view, Search(view, chance)).leads(move)


def why_better(
    view: View, move: Move, other: Move, estimates: Estimates | None = None
) -> tuple[Reason, ...]:
    """There is at least one, if only that none was found."""
    return Comparison(view, move, other, estimates).reasons(ahead_by=1)


def why_good(view: View, move: Move, estimates: Estimates | None = None) -> tuple[Reason, ...]:
    """What a move achieves, where there is none to compare it with."""
    if legal_actions(view) == [*move]:
        return (Reason(Kind.ONLY_MOVE),)
    return tuple(Comparison(view, move, move, estimates).merits()) or (Reason(Kind.NONE_FOUND),)


class Comparison:
    def __init__(self, view: View, move: Move, other: Move, estimates: Estimates | None) -> None:
        assert view.seat
        self._view, self._me, self._move, self._other = view, view.seat, move, other
        self._odds = estimates.odds if estimates else None
        self._endings = estimates.endings if estimates else None

    def reasons(self, ahead_by: float, place: int = 0) -> tuple[Reason, ...]:
        """`ahead_by` is the move's chance of winning less the other's, which may be the higher.

        `place` is the move's in a hint. The first says more, and the others don't repeat it all.
        """
        behind = ahead_by < 0
        shown = _largest([*self._by_species()], _MOST_SHOWN - (place > 1))
        shown = sorted([*shown, *self._of_timing()], key=_heaviest)
        if not any(each.against == behind for _, each in shown):
            shown[:0] = self._of_the_pile(against=behind)
        reasons = [each.reason for each in shown]
        if place == 1:
            named = {(each.species, each.against) for each in reasons}
            reasons += [
                each
                for each in self.merits()
                if (each.species, False) not in named and each not in reasons
            ]
        if place <= 1:
            reasons += self._tied_sums()
        reasons += self._tie_break(ahead_by)
        if abs(ahead_by) < _CLOSE:
            return (*reasons, Reason(Kind.CLOSE_CALL))
        if not reasons:
            return (Reason(Kind.NONE_FOUND, against=behind),)
        balance = sum(weight if each.against == behind else -weight for weight, each in shown)
        if reasons[0].against != behind or balance < 0:
            reasons.append(Reason(Kind.OUTWEIGHED, against=behind))
        return tuple(reasons)

    def merits(self) -> Iterator[Reason]:
        """What the move achieves, whether or not the other does the same: one fact at most."""
        alone = Comparison(self._view, self._move, self._move, None)
        alone._odds = self._odds
        time_left = later_turns(self._view.game) >= 3
        for weight, fact in sorted(facts.by_species(self._view, self._move, ()), key=_heaviest):
            # The right to score a long path may yet be won, and the odds say what that takes.
            least = 0 if time_left and fact.path.points >= _LONG_PATH else _LEAST_RIGHT
            if (
                weight >= _LEAST_POINTS
                and fact.kind in _PATHS
                and (told := alone._with_odds(fact, least))
            ):
                yield told
                return
        yield from facts.plain_merits(self._view, self._move)

    def _sides(self, against: bool) -> tuple[Move, Move]:
        """The move that a reason speaks for, and the one that it speaks against."""
        return (self._other, self._move) if against else (self._move, self._other)

    def _by_species(self) -> Iterator[Weighed]:
        """One reason for each species that matters, on the side of the move that it favours."""
        view, moves = self._view, (self._move, self._other)
        found = {side: [*facts.by_species(view, *self._sides(side))] for side in (False, True)}
        played_out = self._endings.differences(*moves) if self._endings else {}
        after, instead = (outcome(view, move).stakes for move in moves)
        for species in after:
            points, clear = after[species].worth - instead[species].worth, False
            if difference := played_out.get(species):
                trust = _THUMB_ERROR**2 / (_THUMB_ERROR**2 + difference.error**2)
                points += trust * (difference.points - points)
                clear = min(abs(points), abs(difference.points)) >= max(0.5, 2 * difference.error)
                clear &= points * difference.points > 0
            if abs(points) < _LEAST_POINTS:
                continue
            against = points < 0
            own = sorted((e for e in found[against] if e.reason.species == species), key=_heaviest)
            if difference and clear:
                reason = self._measured(species, [fact for _, fact in own], against, difference)
                yield Weighed(abs(points), reason._replace(points=round(abs(points), 1)))
            elif told := self._first([f for w, f in own if w >= _LEAST_POINTS / 2], against):
                yield Weighed(abs(points), told)

    def _measured(
        self, species: Species, found: list[Reason], against: bool, difference: "Difference"
    ) -> Reason:
        """A fact must bear on a player whose points differ, and best of all on why they do."""
        endings, moves = self._endings, (self._move, self._other)
        assert endings
        shares = {seat: each / difference.points for seat, each in difference.by_seat.items()}
        most = max(shares, key=shares.__getitem__)

        of_right = endings.is_about_the_right(*moves, species, most)
        fitting = [f for f in found if f.kind in _HOLDING or shares[self._whose(f)] >= 0.3]
        fitting.sort(key=lambda f: ((f.kind in _HOLDING) != of_right, shares[self._whose(f)] < 0.3))
        told = self._first(fitting, against)
        return told or endings.cause(*moves, species, most)._replace(against=against)

    def _first(self, found: list[Reason], against: bool) -> Reason | None:
        told = (self._with_odds(fact._replace(against=against)) for fact in found)
        return next(filter(None, told), None)

    def _whose(self, fact: Reason) -> int:
        theirs = fact.kind in (Kind.CONTESTS_RIGHT, Kind.GIVES_CARD, Kind.GIVES_RIGHT)
        return fact.seat if theirs and fact.seat else self._me

    def _with_odds(self, fact: Reason, least_right: float = _LEAST_RIGHT) -> Reason | None:
        """None if the odds show that the fact is worth nothing."""
        view, odds, species, seat = self._view, self._odds, fact.species, self._whose(fact)
        assert species
        good, bad = self._sides(fact.against)
        if not fact.about_other_move and any(fact.card in s.pile[-2:-1] for s in view.game.seats):
            good = (*good, *good)
        game = outcome(view, good).view.game
        planned = [tree.card for tree in fact.plan]
        if planned:
            hand = game.seat(self._me).hand
            left = sum(c.value for c in hand if c.species == species and c not in planned)
            fact = fact._replace(own_sum=left)
        elif fact.kind in (Kind.CANCELS_EIGHT, Kind.PROTECTS_EIGHT):
            fact = fact._replace(own_sum=known_sum(game, self._me, species))
        if not odds:
            return fact
        given = fact.card if fact.kind is Kind.GIVES_RIGHT else None
        if fact.kind is Kind.GIVES_CARD:
            good = bad
        with_it = odds.chance(good, species, seat, planted=planned)
        without = with_it if planned else odds.chance(bad, species, seat, taken=given)
        if fact.kind in _HOLDING:
            if (with_it - without) * (1 if seat == self._me else -1) < _LEAST_CHANGE:
                return None
            fact = fact._replace(holdings=odds.holdings(bad if given else good, species))
        elif with_it < least_right:
            return None
        return fact._replace(right=_figures(seat, with_it, without, fact.against))

    def _of_timing(self) -> Iterator[Weighed]:
        """An earlier or a later end is a reason only with what it is good for."""
        for against in (False, True):
            good, bad = self._sides(against)
            for weight, fact in facts.of_the_draw(self._view, good, bad):
                if fact.kind in _TIMING and (told := self._timed(fact._replace(against=against))):
                    yield Weighed(min(weight, 1.5), told)

    def _timed(self, fact: Reason) -> Reason | None:
        if not (self._odds and self._endings):
            plain = fact.kind is Kind.ENDS_GAME or fact.certain or len(self._view.game.deck) == 1
            return fact if plain and not fact.against else None
        good, bad = self._sides(fact.against)
        lead, sooner = round(self._lead_now(good)), fact.kind is not Kind.PROLONGS_GAME
        turns = {
            seat: (self._endings.turns(good, seat), self._endings.turns(bad, seat))
            for seat in self._view.game.seat_numbers
        }
        more = {seat: with_it - without for seat, (with_it, without) in turns.items()}
        mine = more.pop(self._me)
        seat = min(more, key=more.__getitem__) if sooner else self._me
        if mine - fmean(more.values()) >= _LEAST_TURNS and (more[seat] < 0 if sooner else mine > 0):
            fact = fact._replace(turns=_figures(seat, *turns[seat], fact.against))
        elif (lead if sooner else -lead) >= 2 and not fact.against:
            fact = fact._replace(lead=lead)
        elif not fact.certain:
            return None
        return fact

    def _lead_now(self, move: Move) -> float:
        """Over the best opponent, in the points that each may expect of the paths that stand."""
        assert self._odds
        totals = dict.fromkeys(self._view.game.seat_numbers, 0.0)
        for species, stake in outcome(self._view, move).stakes.items():
            for claim in (stake.own, *stake.rivals):
                if points := claim.path.points:
                    totals[claim.seat] += points * self._odds.chance(move, species, claim.seat)
        return totals.pop(self._me) - max(totals.values())

    def _of_the_pile(self, against: bool) -> list[Weighed]:
        """Why the deck is better than a pile's card, for when no species says so."""
        found = facts.of_the_draw(self._view, *self._sides(against))
        kept = [each for each in found if each.reason.kind not in _TIMING]
        best = sorted(kept, key=_heaviest)[:1]
        return [Weighed(weight, fact._replace(against=against)) for weight, fact in best]

    def _tied_sums(self) -> Iterator[Reason]:
        """Where the move ends the game, and the win rests on one."""
        view, move = self._view, self._move
        if not (self._odds and self._endings) or view.game.deck or is_drawing(view):
            return
        game, lead = outcome(view, move).view.game, self._endings.lead(move)
        for species, stake in outcome(view, move).stakes.items():
            if (path := stake.own.path).points and 0 <= lead <= path.points:
                seat, chance = self._odds.tied_with(move, species)
                if chance >= 0.5:
                    own = known_sum(game, self._me, species)
                    yield Reason(
                        Kind.TIED_SUM, species, seat=seat, path=path, own_sum=own, chance=chance
                    )

    def _tie_break(self, ahead_by: float) -> Iterator[Reason]:
        if not self._endings:
            return
        _, worse = self._sides(ahead_by < 0)
        if (chance := self._endings.tie_break(self._move, won=True)) >= _OFTEN:
            yield Reason(Kind.WINS_TIE_BREAK, chance=chance)
        elif ahead_by and (chance := self._endings.tie_break(worse, won=False)) >= _OFTEN:
            yield Reason(Kind.LOSES_TIE_BREAK, chance=chance, against=ahead_by < 0)


def _largest(found: list[Weighed], most: int) -> list[Weighed]:
    """Each side keeps its largest, however small that is beside the other's."""
    ranked = sorted(found, key=_heaviest)
    ranked[1:] = [
        e
        for e in ranked[1:]
        if e.reason.kind is not Kind.PLAYED_OUT or e.weight >= _LEAST_UNEXPLAINED
    ]
    firsts = [*{each.reason.against: each for each in reversed(ranked)}.values()]
    rest = [e for e in ranked if e not in firsts and e.weight >= _LEAST_SHARE * ranked[0].weight]
    return sorted([*firsts, *rest][:most], key=_heaviest)


def _heaviest(each: Weighed) -> float:
    return -each.weight


def _figures(seat: int, with_it: float, without: float, against: bool) -> Figures:
    return Figures(seat, without, with_it) if against else Figures(seat, with_it, without)
