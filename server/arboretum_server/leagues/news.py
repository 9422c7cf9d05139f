"""Which of a league's events are news, to whom, and in what words."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from arboretum.text import words
from arboretum.text.language import tr, tr_plural
from arboretum.text.leagues import ordinal, points
from arboretum_server.access.leagues import belongs
from arboretum_server.leagues import history
from arboretum_server.leagues.log import Entry, LeagueLog
from arboretum_server.leagues.rules import ladder
from arboretum_server.leagues.rules.events import (
    Cancelled,
    Continued,
    Corrected,
    Created,
    Ended,
    GameRecounted,
    Invited,
    Left,
    Membership,
    Played,
    SettingsChanged,
    Started,
    StartMissed,
    Uncorrected,
    Voided,
)
from arboretum_server.leagues.rules.league import League, Status
from arboretum_server.leagues.rules.levels import without_levels
from arboretum_server.leagues.rules.standings import Standing
from arboretum_server.notation.names import Names
from arboretum_server.notation.times import length
from arboretum_server.notifications import Kind
from arboretum_server.policy import DAY
from arboretum_server.rules.setup import Person

LEADERS = 10
"""How many lines of the standings a notice has."""
_BEFORE_PLAY = Invited | SettingsChanged | StartMissed | Started


class News(NamedTuple):
    topic: str
    """For a program, such as "ended"."""
    headline: str
    detail: str = ""
    command: str = "show"
    """What its reader may want to run next."""
    with_standings: bool = False


def kind_of(entry: Entry) -> Kind:
    """Which of a player's switches turns it off."""
    return Kind.INVITATION if isinstance(entry.event, _BEFORE_PLAY) else Kind.RESULT


def is_news(log: LeagueLog, entry: Entry) -> bool:
    return bool(audience(log, entry))


def audience(log: LeagueLog, entry: Entry) -> Sequence[Person]:
    return [] if _is_routine(log.league, entry) else without_levels(_concerned(log, entry))


def _is_routine(league: League, entry: Entry) -> bool:
    """Whether a ladder would say the same in season after season."""
    match entry.event:
        case Started():
            return league.inherited.by_itself
        case Ended():
            return 0 < league.settings.repeat < DAY
        case Left(person, Membership.ABSENT):
            return person in dict(league.inherited.away)
    return False


def _concerned(log: LeagueLog, entry: Entry) -> Sequence[Person]:
    league = log.league
    if amends_the_end(log, entry):
        removed = [entry.event.person] if isinstance(entry.event, Left) else []
        return list(dict.fromkeys([*_everyone(league), *removed]))
    match entry.event:
        case SettingsChanged():
            entered = dict.fromkeys([*league.active, *league.newcomers])
            return [person for person in entered if person != league.organiser]
        case StartMissed():
            return _everyone(league)
        case GameRecounted(people=people):
            return people
        case Invited(person, blocked=False) if person != league.organiser:
            return [person]
        case Left(person, Membership.REMOVED | Membership.ABSENT) if person not in league.unaware:
            return [person]
        case Left(person, unmarked=True):
            return [person]
        case Continued(dropped=dropped):
            return dropped
        case Started(by_itself=by_itself):
            return _everyone(league) if by_itself else _members(league, league.players)
        case Corrected(pairing) | Uncorrected(pairing):
            return _members(league, league.pairing(pairing).players)
        case Ended():
            return _everyone(league)
        case Cancelled():
            entered = dict.fromkeys([*league.active, *ladder.entered(league)])
            return [person for person in entered if person != league.organiser]
    return []


def amends_the_end(log: LeagueLog, entry: Entry) -> bool:
    """Whether it changes a result after the league has ended."""
    event = entry.event
    if log.league.status is not Status.ENDED or entry.revision <= log.ended_at:
        return False
    if isinstance(event, Played | Voided):
        return not log.league.pairing(event.pairing).correction
    return isinstance(event, Corrected | Uncorrected | Left)


def waits(log: LeagueLog, entry: Entry) -> bool:
    """Whether it is of a kind that often comes in a row, of which only the last is sent."""
    in_a_row = isinstance(entry.event, Corrected | Uncorrected | SettingsChanged)
    return in_a_row or amends_the_end(log, entry)


def is_stale(log: LeagueLog, entry: Entry, person: Person) -> bool:
    """Whether it has been answered, or a later notice says all that it would."""
    league, later = log.league, [each.event for each in log.entries[entry.revision :]]
    forming = league.status is Status.FORMING
    if amends_the_end(log, entry) and not _removes(entry, person):
        return any(amends_the_end(log, each) for each in log.entries[entry.revision :])
    match entry.event:
        case Created():
            return True
        case Invited():
            invited = league.members[person] is Membership.INVITED and person not in league.unaware
            return not (forming and invited)
        case SettingsChanged():
            changed_again = any(isinstance(each, SettingsChanged) for each in later)
            if person in league.newcomers:  # They hear nothing of the season's end.
                return changed_again or league.status is Status.CANCELLED or league.superseded
            return league.over or changed_again or not league.plays(person)
        case StartMissed():
            return not (forming and league.start_missed)
        case Started():
            return league.over or not (league.plays(person) or person == league.organiser)
        case Corrected(pairing) | Uncorrected(pairing):
            return any(
                isinstance(e, Corrected | Uncorrected) and e.pairing == pairing for e in later
            )
        case GameRecounted(_, game_id):
            return any(isinstance(e, GameRecounted) and e.game_id == game_id for e in later)
        case Ended():
            return league.status is not Status.ENDED or entry.revision != log.ended_at
    return False


def news_of(
    log: LeagueLog, entry: Entry, person: Person, standings: Sequence[Standing], names: Names
) -> News:
    """`names` has the organiser, the leaders and whoever the event concerns."""
    league, record = log.league, history.sentence(log.league, entry.event, names, person)
    title, organiser = history.title_of(log), names[league.organiser].name
    if isinstance(entry.event, Ended):
        headline = _ended(title, _winners(standings), names)
        follows = tr("The next season follows by itself.") if league.superseded else ""
        detail = f"{_own_place(standings, person)} {follows}".strip()
        return News("ended", headline, detail, with_standings=True)
    if amends_the_end(log, entry) and not _removes(entry, person):
        changed = tr("A result in {league} has changed.", league=title)
        headline = f"{changed} {_as_it_stands(_winners(standings), names)}"
        detail = f"{record} {_own_place(standings, person)}".strip()
        return News("amended", headline, detail, with_standings=True)
    match entry.event:
        case SettingsChanged(settings) if not settings.repeat and _during_play(log, entry):
            headline = tr("No season of {league} follows this one.", league=history.name_of(log))
            return News("changed", headline)
        case SettingsChanged():
            headline = tr("The settings of {league} have changed.", league=title)
            return News(
                "changed", headline, tr("If you would rather not play, you can leave it."), "leave"
            )
        case StartMissed():
            headline = tr("{league} hasn't started, since it had too few players.", league=title)
            if league.settings.repeat:
                return News(
                    "start_missed", headline, tr("It starts as soon as enough have joined.")
                )
            if person != league.organiser:
                return News("start_missed", headline, tr("It now waits for its organiser."))
            advice = tr("Once more have joined, start it yourself, or set a new date.")
            return News("start_missed", headline, f"{record} {advice}")
        case GameRecounted(_, game_id, _, counts=True):
            headline = tr("Your game {game} counts for {league} again.", game=game_id, league=title)
            return News("game_recounted", headline)
        case GameRecounted(_, game_id):
            headline = tr(
                "Your game {game} no longer counts for {league}.", game=game_id, league=title
            )
            details = [
                tr(
                    "It goes on as an ordinary game, in which a late player loses only if an "
                    "opponent claims the timeout."
                ),
                tr("It is still rated.") if league.settings.rated else "",
                tr("If none of you wants to play on, call it off."),
            ]
            return News("game_recounted", headline, " ".join(filter(None, details)))
        case Invited():
            headline = tr(
                "{organiser} invites you to join {league}.", organiser=organiser, league=title
            )
            return News("invitation", headline, command="join")
        case Left(_, Membership.ABSENT):
            headline = tr(
                "You are out of {league}, since you missed two pairings in a row.", league=title
            )
            stays = tr("You are still entered for the next season.") if league.stays(person) else ""
            return News("removed", headline, stays)
        case Left(unmarked=True):
            headline = tr(
                "You are out of {league}, since your account is no longer a bot.", league=title
            )
            return News("removed", headline)
        case Continued():
            headline = tr(
                "You aren't in the next season of {league}, since you have played no game in it "
                "for {length}.",
                league=history.name_of(log),
                length=length(ladder.LONGEST_AWAY),
            )
            if league.private:
                return News(
                    "removed", headline, tr("With its link, you can join again at any time.")
                )
            return News("removed", headline, tr("You can join again at any time."), "join")
        case Left():
            headline = tr(
                "{organiser} has removed you from {league}.", organiser=organiser, league=title
            )
            return News("removed", headline, record)
        case Started():
            headline = tr_plural(
                "{league} has started, with {n} player.",
                "{league} has started, with {n} players.",
                len(league.players),
                league=title,
            )
            detail = tr(
                "Each pairing comes as an invitation. Accept it within {length}, or you lose it by "
                "walkover.",
                length=length(league.settings.time_to_accept),
            )
            return News("started", headline, detail)
        case Corrected() | Uncorrected():
            headline = tr("One of your results in {league} was corrected.", league=title)
            return News("corrected", headline, record)
    return News("cancelled", tr("{league} was cancelled.", league=title), record)


def _during_play(log: LeagueLog, entry: Entry) -> bool:
    return any(isinstance(each.event, Started) for each in log.entries[: entry.revision])


def _removes(entry: Entry, person: Person) -> bool:
    return isinstance(entry.event, Left) and entry.event.person == person


def _everyone(league: League) -> list[Person]:
    return _members(league, dict.fromkeys([league.organiser, *league.players]))


def _members(league: League, people: Iterable[Person]) -> list[Person]:
    return [person for person in people if belongs(league, person)]


def _winners(standings: Sequence[Standing]) -> list[Person]:
    return [line.person for line in standings if line.winner]


def _ended(title: str, winners: Sequence[Person], names: Names) -> str:
    if not winners:
        return tr("{league} has ended with no winner.", league=title)
    if len(winners) > LEADERS:
        return tr_plural(
            "{league} has ended: {n} player shares first place.",
            "{league} has ended: {n} players share first place.",
            len(winners),
            league=title,
        )
    who = words.listed([names[person].name for person in winners])
    if len(winners) > 1:
        return tr("{league} has ended: {names} share first place.", league=title, names=who)
    return tr("{league} has ended: {name} won.", league=title, name=who)


def _as_it_stands(winners: Sequence[Person], names: Names) -> str:
    if not winners:
        return tr("As it now stands, it has no winner.")
    if len(winners) > LEADERS:
        return tr_plural(
            "As it now stands, {n} player shares first place.",
            "As it now stands, {n} players share first place.",
            len(winners),
        )
    who = words.listed([names[person].name for person in winners])
    if len(winners) > 1:
        return tr("As it now stands, {names} share first place.", names=who)
    return tr("As it now stands, {name} won.", name=who)


def _own_place(standings: Sequence[Standing], person: Person) -> str:
    for line in standings:
        if line.person == person:
            # Translators: {place} is such as "2nd", and {points} such as "2.5 points".
            return tr(
                "You came {place} of {players}, with {points}.",
                place=ordinal(line.rank),
                players=len(standings),
                points=points(line.points),
            )
    return ""
