"""Applying events to a league. It checks no rule, so old logs stay readable."""

from collections.abc import Iterable
from dataclasses import replace

from arboretum_server.leagues.rules.events import (
    BY_HAND,
    AccountClosed,
    Cancelled,
    Continued,
    Corrected,
    Created,
    Described,
    Ended,
    Event,
    Extended,
    GameRecounted,
    Invited,
    Joined,
    JoinedNext,
    Left,
    LinkReplaced,
    Membership,
    Offered,
    OfGame,
    OfPairing,
    Paired,
    Played,
    Reopened,
    Rescheduled,
    SettingsChanged,
    Started,
    StartMissed,
    TimeGiven,
    Uncorrected,
    Voided,
    WalkedOver,
)
from arboretum_server.leagues.rules.league import Extension, League, Offer, Pairing, Stage, Status
from arboretum_server.leagues.rules.levels import player_of, without_levels


def evolve(before: League | None, events: Iterable[tuple[Event, int]]) -> League:
    """Each event comes with its time. It takes many, since a large league is costly to copy."""
    league = before and replace(
        before,
        members=dict(before.members),
        players=list(before.players),
        pairings=list(before.pairings),
        games=dict(before.games),
        missed=dict(before.missed),
    )
    for event, time in events:
        if isinstance(event, Created):
            league = _created(event)
        if league is None:
            raise ValueError("it doesn't begin with the league's creation")
        league.revision += 1
        _apply(league, event, time)
    assert league, "a log has at least one event"
    return league


def _created(event: Created) -> League:
    league = League(event.name, event.season, event.organiser, event.settings, event.previous)
    league.about, league.start = event.about, event.start
    league.players = list(event.players)
    league.members = dict.fromkeys(event.players, Membership.PLAYING)
    league.inherited, league.links_replaced = event.inherited, event.inherited.links_replaced
    _seat_levels(league)
    return league


def _seat_levels(league: League) -> None:
    levels = list(map(player_of, league.settings.levels))
    league.players = levels + without_levels(league.players)
    league.members = {who: league.members[who] for who in without_levels(league.members)}
    league.members |= dict.fromkeys(levels, Membership.PLAYING)


def _apply(league: League, event: Event, time: int) -> None:
    if isinstance(event, OfPairing):
        pairing = _after(league, league.pairing(event.pairing), event)
        league.pairings[event.pairing - 1] = pairing._replace(progress=_progress(pairing, event))
        if isinstance(event, Uncorrected) and not league.pairing(event.pairing).settled:
            league.status = Status.RUNNING
    elif isinstance(event, OfGame):
        league.pairings[event.pairing - 1] = _with_game(league.pairing(event.pairing), event)
    match event:
        case Described(name, about):
            league.name, league.about = name, about
        case SettingsChanged(settings, start):
            league.settings, league.start = settings, start
            league.start_missed = league.start_missed and start == BY_HAND
            _seat_levels(league)
        case StartMissed():
            league.start, league.start_missed = BY_HAND, True
        case AccountClosed(person):
            league.closed |= {person}
        case Invited(person, blocked):
            league.members[person] = Membership.INVITED
            league.unaware = league.unaware | {person} if blocked else league.unaware - {person}
        case Joined(person):
            league.members[person] = Membership.PLAYING
            league.players.append(person)
        case JoinedNext(person):
            league.newcomers += (person,)
        case Left(person, membership):
            league.newcomers = tuple(each for each in league.newcomers if each != person)
            if league.status is Status.FORMING and league.plays(person):
                league.players.remove(person)
            league.members[person] = membership
            league.links_replaced += membership is Membership.REMOVED
        case LinkReplaced():
            league.links_replaced += 1
        case Started(rounds):
            league.status, league.rounds, league.started = Status.RUNNING, rounds, time
        case Paired(number, tables):
            for table in tables:
                stage = Stage.BYE if len(table) == 1 else Stage.SCHEDULED
                league.pairings.append(Pairing(len(league.pairings) + 1, number, table, stage))
        case Extended(number, whole, _, cut):
            lengths = dict(cut)
            for pairing in league.open_pairings:
                length = lengths.get(pairing.number, whole)
                if pairing.offer and length and number in (0, pairing.number):
                    extensions = (*pairing.offer.extensions, Extension(time, length))
                    offer = pairing.offer._replace(extensions=extensions)
                    league.pairings[pairing.number - 1] = pairing._replace(offer=offer)
        case Ended(first_edition):
            league.status = Status.ENDED
            league.first_edition |= first_edition
        case Cancelled(first_edition=first_edition):
            league.status = Status.CANCELLED
            league.first_edition |= first_edition
            league.pairings = [
                each if each.settled else each._replace(progress=Stage.VOID)
                for each in league.pairings
            ]
        case Continued(league_id):
            league.next = league_id


def _after(league: League, pairing: Pairing, event: OfPairing) -> Pairing:
    match event:
        case Offered(_, game_id):
            league.games[game_id] = pairing.number
            league.round = max(league.round, pairing.round)
            return pairing._replace(offer=Offer(game_id, pairing.present, league.revision))
        case WalkedOver(_, people, missed):
            league.missed = dict.fromkeys(people if missed else (), league.revision) | league.missed
            return pairing._replace(walkovers=pairing.walkovers.union(people), outcome=None)
        case Played():
            assert pairing.offer, "only a game has a result"
            for person in pairing.offer.people:
                if league.missed.get(person, league.revision) < pairing.offer.revision:
                    del league.missed[person]
            walkovers = pairing.walkovers.difference(pairing.offer.people)
            return pairing._replace(outcome=event, walkovers=walkovers)
        case Voided():
            return pairing._replace(outcome=event)
        case Reopened():
            return pairing._replace(outcome=None)
        case Rescheduled():
            return pairing._replace(rescheduled=pairing.rescheduled + 1, outcome=None)
        case Corrected():
            early = pairing.corrected_early or pairing.outcome is None
            return pairing._replace(correction=event, corrected_early=early)
        case Uncorrected():
            return pairing._replace(correction=None, corrected_early=False)


def _with_game(pairing: Pairing, event: OfGame) -> Pairing:
    offer = pairing.offer
    assert offer, "it has a game"
    match event:
        case TimeGiven():
            return pairing._replace(offer=offer._replace(gifts=offer.gifts + 1))
        case GameRecounted(counts=counts):
            return pairing._replace(offer=offer._replace(counts=counts))


def _progress(pairing: Pairing, event: OfPairing) -> Stage:
    if isinstance(event, Corrected | Uncorrected):
        return pairing.progress
    if isinstance(event, Rescheduled):
        return Stage.SCHEDULED
    if pairing.outcome:
        return Stage.PLAYED if isinstance(pairing.outcome, Played) else Stage.VOID
    if isinstance(event, WalkedOver):
        return Stage.SCHEDULED if len(pairing.present) > 1 else Stage.WALKOVER
    return Stage.OPEN
