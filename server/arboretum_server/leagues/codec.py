"""A league's events as Redis holds them."""

from collections.abc import Iterable

from arboretum_server.leagues import stored_pb2 as stored
from arboretum_server.leagues.rules import events
from arboretum_server.leagues.rules.settings import Format, Settings
from arboretum_server.rules.setup import EXTRA_TURNS, Options, Person

_ORGANISER_GONE = "Its organiser's account was closed."
"""What was stored as the reason before format 3."""
_EDITION = 2


def encode(event: events.Event) -> bytes:
    return _message(event).SerializeToString()


def _message(event: events.Event) -> stored.Event:
    match event:
        case events.Created(name, organiser, settings, season, previous, players, about, start):
            created = stored.Created(name=name, organiser=organiser.account, season=season)
            created.settings.CopyFrom(_encode_settings(settings))
            created.previous, created.players[:] = previous, _accounts(players)
            created.about = about
            created.start.CopyFrom(stored.Start(**start._asdict()))
            if event.inherited.ladder:
                created.inherited.CopyFrom(_encode_inherited(event.inherited))
            return stored.Event(created=created)
        case events.Described(name, about):
            return stored.Event(described=stored.Described(name=name, about=about))
        case events.SettingsChanged(settings, start):
            changed = stored.SettingsChanged(
                settings=_encode_settings(settings), start=stored.Start(**start._asdict())
            )
            return stored.Event(settings_changed=changed)
        case events.StartMissed(count, least):
            return stored.Event(start_missed=stored.StartMissed(players=count, least=least))
        case events.AccountClosed(person):
            return stored.Event(account_closed=stored.AccountClosed(person=person.account))
        case events.Rescheduled(pairing):
            return stored.Event(rescheduled=stored.Rescheduled(pairing=pairing))
        case events.TimeGiven(pairing, giver, receiver, time):
            given = stored.TimeGiven(
                pairing=pairing, giver=giver.account, receiver=receiver.account, time=time
            )
            return stored.Event(time_given=given)
        case events.GameRecounted(pairing, game_id, people, counts):
            recounted = stored.GameRecounted(
                pairing=pairing, game_id=game_id, people=_accounts(people), counts=counts
            )
            return stored.Event(game_recounted=recounted)
        case events.Uncorrected(pairing, reason):
            return stored.Event(uncorrected=stored.Uncorrected(pairing=pairing, reason=reason))
        case events.Invited(person, blocked):
            return stored.Event(invited=stored.Invited(person=person.account, blocked=blocked))
        case events.Joined(person):
            return stored.Event(joined=stored.Joined(person=person.account))
        case events.JoinedNext(person):
            return stored.Event(joined_next=stored.JoinedNext(person=person.account))
        case events.Left(person, membership, reason, unmarked):
            cause = stored.Left.Cause.Value(membership.name)
            left_ = stored.Left(
                person=person.account, cause=cause, reason=reason, unmarked=unmarked
            )
            return stored.Event(left=left_)
        case events.Started(rounds, by_itself):
            return stored.Event(started=stored.Started(rounds=rounds, by_itself=by_itself))
        case events.Paired(number, tables):
            each = (stored.Paired.Table(people=_accounts(table)) for table in tables)
            return stored.Event(paired=stored.Paired(round=number, tables=each))
        case events.Offered(pairing, game_id):
            return stored.Event(offered=stored.Offered(pairing=pairing, game_id=game_id))
        case events.WalkedOver(pairing, people, missed):
            walkover = stored.WalkedOver(pairing=pairing, people=_accounts(people), missed=missed)
            return stored.Event(walked_over=walkover)
        case events.Played(pairing, ranks, totals, left):
            played = stored.Played(pairing=pairing, ranks=ranks, totals=totals, left=left)
            return stored.Event(played=played)
        case events.Voided(pairing, annulled, note):
            return stored.Event(voided=stored.Voided(pairing=pairing, annulled=annulled, note=note))
        case events.Reopened(pairing):
            return stored.Event(reopened=stored.Reopened(pairing=pairing))
        case events.Extended(pairing, time, reason, cut):
            extended = stored.Extended(pairing=pairing, time=time, reason=reason)
            for number, less in cut:
                extended.cut.add(pairing=number, time=less)
            return stored.Event(extended=extended)
        case events.Corrected(pairing, ranks, reason):
            corrected = stored.Corrected(pairing=pairing, ranks=ranks, reason=reason)
            return stored.Event(corrected=corrected)
        case events.Ended(first):
            return stored.Event(ended=stored.Ended(edition=0 if first else _EDITION))
        case events.Cancelled(reason, gone, first):
            cancelled = stored.Cancelled(
                reason=reason, organiser_gone=gone, edition=0 if first else _EDITION
            )
            return stored.Event(cancelled=cancelled)
        case events.Continued(league_id, by_itself, dropped):
            continued = stored.Continued(
                league_id=league_id, by_itself=by_itself, dropped=_accounts(dropped)
            )
            return stored.Event(continued=continued)
        case events.LinkReplaced():
            return stored.Event(link_replaced=stored.LinkReplaced())


def decode(data: bytes) -> events.Event:
    message = stored.Event.FromString(data)
    kind = message.WhichOneof("kind")
    match kind and getattr(message, kind):
        case stored.Created() as m:
            settings, players = _decode_settings(m.settings), _people(m.players)
            organiser = Person(m.organiser)
            return events.Created(
                m.name,
                organiser,
                settings,
                m.season,
                m.previous,
                players,
                m.about,
                _decode_start(m.start),
                _decode_inherited(m.inherited),
            )
        case stored.Described() as m:
            return events.Described(m.name, m.about)
        case stored.SettingsChanged() as m:
            return events.SettingsChanged(_decode_settings(m.settings), _decode_start(m.start))
        case stored.StartMissed() as m:
            return events.StartMissed(m.players, m.least)
        case stored.AccountClosed() as m:
            return events.AccountClosed(Person(m.person))
        case stored.Rescheduled() as m:
            return events.Rescheduled(m.pairing)
        case stored.TimeGiven() as m:
            return events.TimeGiven(m.pairing, Person(m.giver), Person(m.receiver), m.time)
        case stored.GameRecounted() as m:
            return events.GameRecounted(m.pairing, m.game_id, _people(m.people), m.counts)
        case stored.Uncorrected() as m:
            return events.Uncorrected(m.pairing, m.reason)
        case stored.Invited() as m:
            return events.Invited(Person(m.person), m.blocked)
        case stored.Joined() as m:
            return events.Joined(Person(m.person))
        case stored.JoinedNext() as m:
            return events.JoinedNext(Person(m.person))
        case stored.Left() as m:
            membership = events.Membership[stored.Left.Cause.Name(m.cause)]
            return events.Left(Person(m.person), membership, m.reason, m.unmarked)
        case stored.Started() as m:
            return events.Started(m.rounds, m.by_itself)
        case stored.Paired() as m:
            return events.Paired(m.round, tuple(_people(table.people) for table in m.tables))
        case stored.Offered() as m:
            return events.Offered(m.pairing, m.game_id)
        case stored.WalkedOver() as m:
            return events.WalkedOver(m.pairing, _people(m.people), m.missed)
        case stored.Played() as m:
            return events.Played(m.pairing, tuple(m.ranks), tuple(m.totals), tuple(m.left))
        case stored.Voided() as m:
            return events.Voided(m.pairing, m.annulled, m.note)
        case stored.Reopened() as m:
            return events.Reopened(m.pairing)
        case stored.Extended() as m:
            cut = tuple((each.pairing, each.time) for each in m.cut)
            return events.Extended(m.pairing, m.time, m.reason, cut)
        case stored.Corrected() as m:
            return events.Corrected(m.pairing, tuple(m.ranks), m.reason)
        case stored.Ended() as m:
            return events.Ended(not m.edition)
        case stored.Cancelled() as m if m.reason == _ORGANISER_GONE and not m.edition:
            return events.Cancelled(organiser_gone=True, first_edition=not m.edition)
        case stored.Cancelled() as m:
            return events.Cancelled(m.reason, m.organiser_gone, not m.edition)
        case stored.Continued() as m:
            return events.Continued(m.league_id, m.by_itself, _people(m.dropped))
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
        extra_time=settings.extra_time,
        levels=settings.levels,
        bots_only=settings.bots_only,
        repeat=settings.repeat,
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
        extra_time=m.extra_time if m.HasField("extra_time") else EXTRA_TURNS * m.per_turn,
        levels=tuple(m.levels),
        bots_only=m.bots_only,
        repeat=m.repeat,
    )


def _encode_inherited(inherited: events.Inherited) -> stored.Inherited:
    return stored.Inherited(
        ladder=inherited.ladder,
        links_replaced=inherited.links_replaced,
        by_itself=inherited.by_itself,
        away=(stored.Inherited.Away(person=p.account, since=at) for p, at in inherited.away),
        removed=_accounts(inherited.removed),
    )


def _decode_inherited(m: stored.Inherited) -> events.Inherited:
    away = tuple((Person(each.person), each.since) for each in m.away)
    return events.Inherited(m.ladder, m.links_replaced, m.by_itself, away, _people(m.removed))


def _decode_start(m: stored.Start) -> events.Start:
    return events.Start(m.at, m.when_answered)


def _accounts(people: Iterable[Person]) -> list[str]:
    return [person.account for person in people]


def _people(accounts: Iterable[str]) -> tuple[Person, ...]:
    return tuple(map(Person, accounts))
