"""A league's events as Redis holds them."""

from collections.abc import Iterable

from arboretum_server.leagues import stored_pb2 as stored
from arboretum_server.leagues.rules import events
from arboretum_server.leagues.rules.settings import Format, Settings
from arboretum_server.rules.setup import Options, Person

_ORGANISER_GONE = "Its organiser's account was closed."
"""What was stored as the reason before format 3."""


def encode(event: events.Event) -> bytes:
    return _message(event).SerializeToString()


def _message(event: events.Event) -> stored.Event:
    match event:
        case events.Created(name, organiser, settings, season, previous, players):
            created = stored.Created(name=name, organiser=organiser.account, season=season)
            created.settings.CopyFrom(_encode_settings(settings))
            created.previous, created.players[:] = previous, _accounts(players)
            return stored.Event(created=created)
        case events.Invited(person, blocked):
            return stored.Event(invited=stored.Invited(person=person.account, blocked=blocked))
        case events.Joined(person):
            return stored.Event(joined=stored.Joined(person=person.account))
        case events.Left(person, membership, reason):
            cause = stored.Left.Cause.Value(membership.name)
            return stored.Event(left=stored.Left(person=person.account, cause=cause, reason=reason))
        case events.Started(rounds):
            return stored.Event(started=stored.Started(rounds=rounds))
        case events.Paired(number, tables):
            each = (stored.Paired.Table(people=_accounts(table)) for table in tables)
            return stored.Event(paired=stored.Paired(round=number, tables=each))
        case events.Offered(pairing, game_id):
            return stored.Event(offered=stored.Offered(pairing=pairing, game_id=game_id))
        case events.WalkedOver(pairing, people, missed):
            walkover = stored.WalkedOver(pairing=pairing, people=_accounts(people), missed=missed)
            return stored.Event(walked_over=walkover)
        case events.Played(pairing, ranks, totals):
            return stored.Event(played=stored.Played(pairing=pairing, ranks=ranks, totals=totals))
        case events.Voided(pairing, annulled, note):
            return stored.Event(voided=stored.Voided(pairing=pairing, annulled=annulled, note=note))
        case events.Reopened(pairing):
            return stored.Event(reopened=stored.Reopened(pairing=pairing))
        case events.Extended(pairing, time, reason):
            return stored.Event(extended=stored.Extended(pairing=pairing, time=time, reason=reason))
        case events.Corrected(pairing, ranks, reason):
            corrected = stored.Corrected(pairing=pairing, ranks=ranks, reason=reason)
            return stored.Event(corrected=corrected)
        case events.Ended():
            return stored.Event(ended=stored.Ended())
        case events.Cancelled(reason, gone):
            return stored.Event(cancelled=stored.Cancelled(reason=reason, organiser_gone=gone))
        case events.Continued(league_id):
            return stored.Event(continued=stored.Continued(league_id=league_id))
        case events.LinkReplaced():
            return stored.Event(link_replaced=stored.LinkReplaced())


def decode(data: bytes) -> events.Event:
    message = stored.Event.FromString(data)
    kind = message.WhichOneof("kind")
    match kind and getattr(message, kind):
        case stored.Created() as m:
            settings, players = _decode_settings(m.settings), _people(m.players)
            organiser = Person(m.organiser)
            return events.Created(m.name, organiser, settings, m.season, m.previous, players)
        case stored.Invited() as m:
            return events.Invited(Person(m.person), m.blocked)
        case stored.Joined() as m:
            return events.Joined(Person(m.person))
        case stored.Left() as m:
            membership = events.Membership[stored.Left.Cause.Name(m.cause)]
            return events.Left(Person(m.person), membership, m.reason)
        case stored.Started() as m:
            return events.Started(m.rounds)
        case stored.Paired() as m:
            return events.Paired(m.round, tuple(_people(table.people) for table in m.tables))
        case stored.Offered() as m:
            return events.Offered(m.pairing, m.game_id)
        case stored.WalkedOver() as m:
            return events.WalkedOver(m.pairing, _people(m.people), m.missed)
        case stored.Played() as m:
            return events.Played(m.pairing, tuple(m.ranks), tuple(m.totals))
        case stored.Voided() as m:
            return events.Voided(m.pairing, m.annulled, m.note)
        case stored.Reopened() as m:
            return events.Reopened(m.pairing)
        case stored.Extended() as m:
            return events.Extended(m.pairing, m.time, m.reason)
        case stored.Corrected() as m:
            return events.Corrected(m.pairing, tuple(m.ranks), m.reason)
        case stored.Ended():
            return events.Ended()
        case stored.Cancelled() as m if m.reason == _ORGANISER_GONE:
            return events.Cancelled(organiser_gone=True)
        case stored.Cancelled() as m:
            return events.Cancelled(m.reason, m.organiser_gone)
        case stored.Continued() as m:
            return events.Continued(m.league_id)
        case stored.LinkReplaced():
            return events.LinkReplaced()
    raise ValueError("it has an event that this version doesn't know")


def _encode_settings(settings: Settings) -> stored.Settings:
    return stored.Settings(
        swiss=settings.format is Format.SWISS,
        table_size=settings.table_size,
        double=settings.double,
        rounds=settings.rounds,
        games_at_once=settings.games_at_once,
        per_turn=settings.per_turn,
        one_cancels_eight=settings.options.one_cancels_eight,
        opening_discards=settings.options.opening_discards,
        rated=settings.rated,
        private=settings.private,
        time_to_accept=settings.time_to_accept,
        vacation_limit=settings.vacation_limit,
        takebacks=settings.takebacks,
        skips_weekends=settings.skips_weekends,
    )


def _decode_settings(m: stored.Settings) -> Settings:
    return Settings(
        format=Format.SWISS if m.swiss else Format.ROUND_ROBIN,
        table_size=m.table_size,
        double=m.double,
        rounds=m.rounds,
        games_at_once=m.games_at_once,
        per_turn=m.per_turn,
        options=Options(m.one_cancels_eight, m.opening_discards),
        rated=m.rated,
        private=m.private,
        time_to_accept=m.time_to_accept,
        vacation_limit=m.vacation_limit,
        takebacks=m.takebacks,
        skips_weekends=m.skips_weekends,
    )


def _accounts(people: Iterable[Person]) -> list[str]:
    return [person.account for person in people]


def _people(accounts: Iterable[str]) -> tuple[Person, ...]:
    return tuple(map(Person, accounts))
