"""A league's history in words: the organiser's acts, withdrawals and milestones."""

from arboretum.text.language import tr, tr_plural
from arboretum.text.leagues import ordinal, title
from arboretum_server.access.leagues import reason_for_annulling
from arboretum_server.leagues.log import Entry, LeagueLog
from arboretum_server.leagues.rules import events
from arboretum_server.leagues.rules.events import Event, Membership
from arboretum_server.leagues.rules.league import League
from arboretum_server.leagues.rules.settings import Format
from arboretum_server.notation.names import Names
from arboretum_server.notation.times import length
from arboretum_server.rules.setup import Person

_KINDS: dict[type, str] = {
    events.Created: "created",
    events.Started: "started",
    events.Paired: "round",
    events.Extended: "extended",
    events.Corrected: "corrected",
    events.Voided: "annulled",
    events.Ended: "ended",
    events.Cancelled: "cancelled",
    events.Continued: "next_season",
    events.LinkReplaced: "link_replaced",
}
_LEAVING = {
    Membership.WITHDRAWN: "withdrew",
    Membership.REMOVED: "removed",
    Membership.ABSENT: "absent",
}
_BY_THEMSELVES = ("round", "annulled", "ended", "withdrew", "absent")


def kind_of(event: Event) -> str:
    if isinstance(event, events.Left):
        return _LEAVING[event.membership]
    return _KINDS.get(type(event), "")


def by_organiser(event: Event) -> bool:
    return kind_of(event) not in _BY_THEMSELVES


def records(log: LeagueLog) -> list[Entry]:
    """Oldest first. Who left before the start, or declined an invitation, is nobody's business."""
    found, started = [], False
    for entry in log.entries:
        event = entry.event
        started = started or isinstance(event, events.Started)
        if isinstance(event, events.Left):
            notable = started or event.membership is Membership.REMOVED
        elif isinstance(event, events.Paired):
            notable = log.league.settings.format is Format.SWISS
        elif isinstance(event, events.Voided):
            notable = event.annulled
        else:
            notable = type(event) in _KINDS
        if notable:
            found.append(entry)
    return found


def concerned(league: League, event: Event) -> list[Person]:
    """Those whose names its sentence needs."""
    if isinstance(event, events.Left):
        return [league.organiser, event.person]
    number = pairing_of(event)
    return [league.organiser, *(league.pairing(number).players if number else ())]


def pairing_of(event: Event) -> int:
    return event.pairing if isinstance(event, events.OfPairing | events.Extended) else 0


def title_of(league: League) -> str:
    return title(league.name, league.season)


def sentence(league: League, event: Event, names: Names, reader: Person | None) -> str:
    organiser, number = names[league.organiser].name, pairing_of(event)
    players = [names[person].name for person in concerned(league, event)[1:]]
    who = ", ".join(players)
    match event:
        case events.Created():
            return tr("{organiser} created the league.", organiser=organiser)
        case events.Started(rounds):
            return tr_plural(
                "{organiser} started the league, which has {n} round.",
                "{organiser} started the league, which has {n} rounds.",
                rounds,
                organiser=organiser,
            )
        case events.Paired(round_):
            return tr("Round {round} was paired.", round=round_)
        case events.Left(_, Membership.REMOVED, reason):
            return _with(tr("{organiser} removed {name}.", organiser=organiser, name=who), reason)
        case events.Left(_, Membership.ABSENT):
            return tr("{name} was withdrawn, for missing two pairings in a row.", name=who)
        case events.Left():
            return tr("{name} withdrew.", name=who)
        case events.Extended(_, time, reason):
            return _with(_extended(organiser, number, who, time), reason)
        case events.Corrected(_, ranks, reason):
            ranked = sorted(zip(ranks, players, strict=False))
            places = ", ".join(f"{name} {ordinal(rank)}" for rank, name in ranked)
            said = tr(
                "{organiser} corrected pairing {number} ({players}) to: {result}.",
                organiser=organiser,
                number=number,
                players=who,
                result=places or tr("no result"),
            )
            return _with(said, reason)
        case events.Voided(_, annulled):
            why = reason_for_annulling(league.pairing(number).players, event.note, reader)
            return _with(_voided(number, who, annulled), why)
        case events.LinkReplaced():
            return tr("{organiser} replaced the league's link.", organiser=organiser)
        case events.Ended():
            return tr("The league ended.")
        case events.Cancelled(organiser_gone=True):
            return tr("The league was cancelled, since its organiser's account was closed.")
        case events.Cancelled(reason):
            return _with(tr("The league was cancelled."), reason)
        case events.Continued(next_id):
            return tr("{organiser} created the next season, {id}.", organiser=organiser, id=next_id)
    return ""


def _extended(organiser: str, number: int, players: str, time: int) -> str:
    if not number:
        return tr(
            "{organiser} extended every deadline by {length}.",
            organiser=organiser,
            length=length(time),
        )
    return tr(
        "{organiser} extended the deadline of pairing {number} ({players}) by {length}.",
        organiser=organiser,
        number=number,
        players=players,
        length=length(time),
    )


def _voided(number: int, players: str, annulled: bool) -> str:
    if annulled:
        return tr(
            "The game of pairing {number} ({players}) was annulled.", number=number, players=players
        )
    return tr(
        "The game of pairing {number} ({players}) was called off.", number=number, players=players
    )


def _with(sentence: str, reason: str) -> str:
    if not reason:
        return sentence
    return " ".join([sentence, tr('The reason given: "{reason}"', reason=reason)])
