"""What a league does by itself: offering games, taking in how they end, and moving on."""

from collections import Counter
from collections.abc import Callable, Sequence
from random import Random

from arboretum_server.leagues.pairing import Table
from arboretum_server.leagues.pairing.swiss import Entrant
from arboretum_server.leagues.rules.events import (
    Event,
    Left,
    Membership,
    Offered,
    Paired,
    Played,
    Reopened,
    Voided,
    WalkedOver,
)
from arboretum_server.leagues.rules.league import League, Pairing, Stage, Status
from arboretum_server.leagues.rules.settings import Format
from arboretum_server.leagues.rules.standings import points_in
from arboretum_server.rules.results import CancelCause, Result
from arboretum_server.rules.setup import Person


def offers(league: League, game_id: Callable[[int, Sequence[Person]], str]) -> list[Event]:
    """Games for the pairings whose players have room, and walkovers for those who have left.

    `game_id` takes the round and the people.
    """
    if league.status is not Status.RUNNING:
        return []
    events: list[Event] = []
    busy = Counter(person for pairing in league.open_pairings for person in pairing.present)
    active, most = set(league.active), league.settings.games_at_once
    for pairing in league.pairings:
        if pairing.stage is not Stage.SCHEDULED:
            continue
        people = pairing.present
        if not active.issuperset(people):
            events.append(WalkedOver(pairing.number, tuple(p for p in people if p not in active)))
            people = tuple(person for person in people if person in active)
        if len(people) > 1 and all(busy[person] < most for person in people):
            events.append(Offered(pairing.number, game_id(pairing.round, people)))
            busy.update(people)
    return events


def report(league: League, pairing: Pairing, result: Result | None) -> list[Event]:
    """What the league has yet to record of the pairing's game. A repeat gives nothing."""
    number, offer = pairing.number, pairing.offer
    if offer is None or league.status is Status.CANCELLED:
        return []
    if pairing.walkovers.intersection(removed_from_rated(league, pairing)):
        return []  # The game went on without the league.
    if result is None:
        return [Reopened(number)] if pairing.outcome else []
    cancellation = result.cancellation
    if cancellation and cancellation.cause in (CancelCause.LEFT, CancelCause.EXPIRED):
        if pairing.stage is not Stage.OPEN:
            return [Reopened(number)] if pairing.outcome else []
        people = tuple(offer.people[seat - 1] for seat in cancellation.seats)
        return _walkovers(league, pairing, people, cancellation.cause is CancelCause.EXPIRED)
    outcome: Played | Voided
    if cancellation:
        outcome = Voided(number, cancellation.cause is CancelCause.ANNULLED, cancellation.note)
    else:
        outcome = Played(number, result.ranks, tuple(score.total for score in result.scores))
    return [] if outcome == pairing.outcome else [outcome]


def removed_from_rated(league: League, pairing: Pairing) -> tuple[Person, ...]:
    """They aren't made to resign, or an organiser could decide a game that changes ratings."""
    people = pairing.offer.people if pairing.offer and league.settings.rated else ()
    return tuple(person for person in people if league.members[person] is Membership.REMOVED)


def _walkovers(
    league: League, pairing: Pairing, people: tuple[Person, ...], missed: bool
) -> list[Event]:
    """A second miss counts only if its game was offered after the first had been recorded."""
    offered = pairing.offer.revision if pairing.offer else 0
    twice = [p for p in people if league.plays(p) and league.missed.get(p, offered) < offered]
    absent = [Left(person, Membership.ABSENT) for person in twice if missed and not league.over]
    return [WalkedOver(pairing.number, people, missed), *absent]


def all_settled(league: League) -> bool:
    """Whether it is time for the next Swiss round, or for the end."""
    return league.status is Status.RUNNING and all(each.settled for each in league.pairings)


def has_another_round(league: League) -> bool:
    swiss = league.settings.format is Format.SWISS
    return swiss and _last_round(league) < league.rounds and len(league.active) > 1


def entrants(league: League, seed: str) -> dict[Person, Entrant]:
    """By points, and by lot among those who are level. Only a game that was played has a start."""
    points = dict.fromkeys(league.players, 0.0)
    met: dict[Person, set[Person]] = {person: set() for person in league.players}
    starts: Counter[Person] = Counter()
    byes: Counter[Person] = Counter()
    for pairing in league.pairings:
        for person, earned in zip(pairing.players, points_in(league, pairing), strict=True):
            points[person] += earned
            met[person].update(pairing.players)
        if len(pairing.players) == 1:
            byes[pairing.players[0]] += 1
        if pairing.offer and isinstance(pairing.outcome, Played):
            people = pairing.offer.people
            starts[people[0]] += 12
            for person in people:
                starts[person] -= 12 // len(people)
    order = league.active
    Random(f"{seed}:{_last_round(league)}").shuffle(order)
    order.sort(key=lambda person: -points[person])
    numbers = {person: n for n, person in enumerate(order)}
    return {
        person: Entrant(
            points[person],
            frozenset(numbers[other] for other in met[person] - {person} if other in numbers),
            starts[person],
            byes[person],
        )
        for person in order
    }


def next_round(league: League, order: Sequence[Person], tables: Sequence[Table]) -> Paired:
    return Paired(_last_round(league) + 1, tuple(tuple(order[n] for n in t) for t in tables))


def _last_round(league: League) -> int:
    return league.pairings[-1].round if league.pairings else 0
