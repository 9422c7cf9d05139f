"""A league's history in words: the organiser's acts, withdrawals and milestones."""

from arboretum.text.language import tr, tr_plural
from arboretum.text.leagues import ordinal, title
from arboretum_server.access.leagues import reason_for_annulling
from arboretum_server.accounts.blocks import reader_has_blocked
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
    events.JoinedNext: "joined_next",
    events.Described: "described",
    events.SettingsChanged: "changed",
    events.StartMissed: "start_missed",
    events.AccountClosed: "account_closed",
    events.TimeGiven: "time_given",
    events.GameRecounted: "game_recounted",
    events.Uncorrected: "uncorrected",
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
_BY_THEMSELVES = (
    "joined_next",
    "round",
    "annulled",
    "ended",
    "withdrew",
    "absent",
    "start_missed",
    "account_closed",
    "time_given",
    "game_recounted",
)


def kind_of(event: Event) -> str:
    if isinstance(event, events.Left):
        return _LEAVING[event.membership]
    return _KINDS.get(type(event), "")


def by_organiser(event: Event) -> bool:
    if isinstance(event, events.Started | events.Continued):
        return not event.by_itself
    if isinstance(event, events.Created):
        return not event.inherited.by_itself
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
    if isinstance(event, events.Left | events.AccountClosed | events.JoinedNext):
        return [league.organiser, event.person]
    if isinstance(event, events.Continued):
        return [league.organiser, *event.dropped]
    number = pairing_of(event)
    return [league.organiser, *(league.pairing(number).players if number else ())]


def pairing_of(event: Event) -> int:
    return (
        event.pairing
        if isinstance(event, events.OfPairing | events.OfGame | events.Extended)
        else 0
    )


def typed(league: League, text: str) -> str:
    """What the organiser typed, or nothing for a reader who has blocked them."""
    return "" if reader_has_blocked(league.organiser) else text


def name_of(log: LeagueLog) -> str:
    return typed(log.league, log.league.name) or log.league_id


def title_of(log: LeagueLog) -> str:
    """A ladder's first season mustn't read as if the ladder itself had ended."""
    return title(name_of(log), log.league.season, followed=log.league.superseded)


def sentence(league: League, event: Event, names: Names, reader: Person | None) -> str:
    organiser, number = names[league.organiser].name, pairing_of(event)
    players = [names[person].name for person in concerned(league, event)[1:]]
    who = ", ".join(players)
    reason = typed(league, getattr(event, "reason", ""))
    match event:
        case events.Described():
            return tr("{organiser} changed the league's name or description.", organiser=organiser)
        case events.SettingsChanged():
            return tr(
                "{organiser} changed the league's settings or its start.", organiser=organiser
            )
        case events.StartMissed(count, least):
            return tr(
                "The league couldn't start by itself: it needed {least} players, and had "
                "{players}.",
                least=least,
                players=count,
            )
        case events.Started(rounds, by_itself=True):
            return tr_plural(
                "The league started by itself, and has {n} round.",
                "The league started by itself, and has {n} rounds.",
                rounds,
            )
        case events.AccountClosed():
            return tr("{name} ranks below the others, since the account was closed.", name=who)
        case events.TimeGiven(_, giver, receiver, time):
            return tr(
                "{giver} gave {name} {length} more in pairing {number}.",
                giver=names[giver].name,
                name=names[receiver].name,
                length=length(time),
                number=number,
            )
        case events.GameRecounted(counts=True):
            return tr(
                "The game of pairing {number} ({players}) counts again.", number=number, players=who
            )
        case events.GameRecounted():
            return tr(
                "The game of pairing {number} ({players}) went on as an ordinary game.",
                number=number,
                players=who,
            )
        case events.Uncorrected():
            said = tr(
                "{organiser} undid the correction of pairing {number} ({players}).",
                organiser=organiser,
                number=number,
                players=who,
            )
            return _with(said, reason)
        case events.Extended(_, time, cut=cut) if cut:
            said = tr(
                "{organiser} extended every deadline by {length}, or as far as the limit on "
                "extra time allowed.",
                organiser=organiser,
                length=length(time),
            )
            return _with(said, reason)
        case events.Created(inherited=events.Inherited(by_itself=True)):
            return tr("This season followed the last one by itself.")
        case events.JoinedNext():
            return tr("{name} joined, and plays from the next season.", name=who)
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
        case events.Left(_, Membership.REMOVED):
            return _with(tr("{organiser} removed {name}.", organiser=organiser, name=who), reason)
        case events.Left(_, Membership.ABSENT):
            return tr("{name} was withdrawn, for missing two pairings in a row.", name=who)
        case events.Left(unmarked=True):
            return tr("{name} was withdrawn, since the account is no longer a bot.", name=who)
        case events.Left():
            return tr("{name} withdrew.", name=who)
        case events.Extended(_, time):
            return _with(_extended(organiser, number, who, time), reason)
        case events.Corrected(_, ranks):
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
        case events.Cancelled():
            return _with(tr("The league was cancelled."), reason)
        case events.Continued(next_id, by_itself=True):
            said = tr("The next season, {id}, followed by itself.", id=next_id)
            out = tr("Not entered, after days without playing: {names}.", names=who)
            return f"{said} {out}" if who else said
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
            "The operator annulled the game of pairing {number} ({players}).",
            number=number,
            players=players,
        )
    return tr(
        "The game of pairing {number} ({players}) was called off.", number=number, players=players
    )


def _with(sentence: str, reason: str) -> str:
    if not reason:
        return sentence
    return " ".join([sentence, tr('The reason given: "{reason}"', reason=reason)])
