"""What a league does by itself: offering games, taking in how they end, and moving on."""

from collections import Counter
from collections.abc import Callable, Sequence
from random import Random

from arboretum_server.leagues.pairing import Table
from arboretum_server.leagues.pairing.swiss import Entrant
from arboretum_server.leagues.rules import decide
from arboretum_server.leagues.rules.events import (
    Event,
    GameRecounted,
    Left,
    Membership,
    Offered,
    Paired,
    Played,
    Reopened,
    Rescheduled,
    StartMissed,
    Voided,
    WalkedOver,
)
from arboretum_server.leagues.rules.league import League, Pairing, Stage, Status
from arboretum_server.leagues.rules.levels import without_levels
from arboretum_server.leagues.rules.settings import Format
from arboretum_server.leagues.rules.standings import points_in
from arboretum_server.rules.results import CancelCause, Result
from arboretum_server.rules.setup import Person


def due_start(league: League, now: int) -> list[Event]:
    if league.status is not Status.FORMING:
        return []
    at, when_answered = league.start
    awaited = (
        person
        for person, part in league.members.items()
        if part is Membership.INVITED and person not in league.unaware
    )
    if league.start_missed and league.settings.repeat:
        enough = len(league.players) >= league.least_players
        return decide.start(league, by_itself=True) if enough else []
    if not (0 < at <= now or (when_answered and not any(awaited))):
        return []
    if len(league.players) < league.least_players:
        return [StartMissed(len(league.players), league.least_players)]
    return decide.start(league, by_itself=True)


def offers(league: League, game_id: Callable[[Pairing, Sequence[Person]], str]) -> list[Event]:
    """Games for the pairings whose players have room, and walkovers for those who have left."""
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
        if len(people) > 1 and all(busy[person] < most for person in without_levels(people)):
            events.append(Offered(pairing.number, game_id(pairing, people)))
            busy.update(people)
    return events


def report(
    league: League, pairing: Pairing, result: Result | None, leavers: Sequence[int] = ()
) -> list[Event]:
    """What the league has yet to record of the pairing's game. A repeat gives nothing."""
    number, offer = pairing.number, pairing.offer
    if offer is None or league.status is Status.CANCELLED:
        return []
    if _went_on_without(league, pairing):
        return []
    if result is None:
        return [Reopened(number)] if pairing.outcome else []
    cancellation = result.cancellation
    if cancellation and cancellation.cause in (CancelCause.LEFT, CancelCause.EXPIRED):
        if pairing.stage is not Stage.OPEN:
            return [Reopened(number)] if pairing.outcome else []
        if cancellation.not_needed:
            return [Rescheduled(number)]
        people = tuple(offer.people[seat - 1] for seat in cancellation.seats)
        return _walkovers(league, pairing, people, cancellation.cause is CancelCause.EXPIRED)
    outcome: Played | Voided
    if cancellation:
        outcome = Voided(number, cancellation.cause is CancelCause.ANNULLED, cancellation.note)
    else:
        totals = tuple(score.total for score in result.scores)
        left = tuple(sorted(leavers)) if totals and not league.first_edition else ()
        outcome = Played(number, result.ranks, totals, left)
    return [] if outcome == pairing.outcome else [outcome]


def recount(
    league: League, pairing: Pairing, playing: Sequence[Person]
) -> tuple[bool, list[Event]]:
    """Whether the pairing's running game is to count, and what the league has yet to record.

    No act of an organiser makes anybody resign, so a removed player's pairing is a walkover. So is
    that of one who withdrew while the game didn't count. Whoever had already left the game has
    lost it, and gets no seat in the one that replaces it.
    """
    offer = pairing.offer
    assert offer, "it has a game"
    events: list[Event] = []
    gone = tuple(
        person
        for person in playing
        if league.was_removed(person) or not (offer.counts or league.plays(person))
    )
    if gone and pairing.stage is Stage.OPEN:
        losers = tuple(person for person in offer.people if person in gone or person not in playing)
        events.append(WalkedOver(pairing.number, losers))
    stopped = league.status is Status.CANCELLED or pairing.correction
    counts = not (events or stopped or _went_on_without(league, pairing))
    if counts != offer.counts:
        events.append(GameRecounted(pairing.number, offer.game_id, tuple(playing), counts))
    return counts, events


def _went_on_without(league: League, pairing: Pairing) -> bool:
    """Whether a player of its game has lost by walkover, and the game was left to run."""
    offer = pairing.offer
    return offer is not None and any(
        league.was_removed(person) or not offer.counts
        for person in pairing.walkovers.intersection(offer.people)
    )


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
