"""What players and the organiser may do. Each function gives the events, or refuses."""

from collections.abc import Sequence

from arboretum.text.language import Phrase, phrase, spoken
from arboretum_server.leagues.pairing.round_robin import schedule
from arboretum_server.leagues.pairing.swiss import usual_rounds
from arboretum_server.leagues.rules.events import (
    Cancelled,
    Corrected,
    Created,
    Event,
    Extended,
    Invited,
    Joined,
    Left,
    LinkReplaced,
    Membership,
    Paired,
    Started,
)
from arboretum_server.leagues.rules.league import League, Pairing, Stage, Status
from arboretum_server.leagues.rules.settings import MOST_PLAYERS, Format
from arboretum_server.refusals import (
    InvalidRequest,
    LeagueNotStarted,
    LeagueOver,
    LeagueStarted,
    NoSuchPairing,
    NotInLeague,
    TooFewPlayers,
    TooLarge,
)
from arboretum_server.rules.refusals import NoDeadline, StillRunning
from arboretum_server.rules.setup import Person


def join(league: League, person: Person) -> list[Event]:
    if league.plays(person) and not league.over:
        return []
    _require_forming(league, phrase("This league has started, so nobody else can join."))
    if league.members.get(person) is Membership.REMOVED and person != league.organiser:
        raise NotInLeague(
            phrase("The organiser has removed you. You can join again only if invited.")
        )
    if len(league.players) >= (most := MOST_PLAYERS[league.settings.format]):
        raise TooLarge(
            phrase(
                "This league is full: it may have at most {most} players.",
                most=spoken().number(most),
            ),
            most=most,
        )
    return [Joined(person)]


def leave(league: League, person: Person) -> list[Event]:
    _require_not_over(league)
    if not league.plays_or_is_invited(person):
        raise NotInLeague(
            phrase("You aren't playing in this league, so there is nothing to leave.")
        )
    return [Left(person, Membership.WITHDRAWN)]


def close_account(league: League, person: Person) -> list[Event]:
    """A league that has started needs no organiser."""
    if league.status is Status.FORMING and person == league.organiser:
        return [Cancelled(organiser_gone=True)]
    return leave(league, person) if league.plays_or_is_invited(person) and not league.over else []


def invite(league: League, invitations: Sequence[Invited]) -> list[Event]:
    _require_forming(league, phrase("This league has started, so nobody else can be invited."))
    return [each for each in invitations if not league.plays_or_is_invited(each.person)]


def remove(league: League, person: Person, reason: str) -> list[Event]:
    _require_not_over(league)
    if not league.plays_or_is_invited(person):
        raise NotInLeague(phrase("That player isn't in this league, or has already left it."))
    return [Left(person, Membership.REMOVED, reason)]


def replace_link(league: League) -> list[Event]:
    if not league.private:
        raise InvalidRequest(phrase("This league is public, so its link has no secret to replace."))
    return [LinkReplaced()]


def start(league: League) -> list[Event]:
    """A round robin is paired at once. Swiss rounds are paired one by one, in `progress`."""
    _require_forming(league, phrase("This league has started, and can't be started again."))
    settings, players = league.settings, league.players
    if len(players) < settings.table_size:
        raise TooFewPlayers(
            phrase(
                "This league needs at least {least} players to start, and has {players}. "
                "The organiser counts only after joining.",
                least=settings.table_size,
                players=len(players),
            )
        )
    if settings.format is Format.SWISS:
        return [Started(settings.rounds or usual_rounds(len(players), settings.table_size))]
    rounds = schedule(len(players), settings.table_size, double=settings.double)
    return [Started(len(rounds))] + [
        Paired(number, tuple(tuple(players[n] for n in table) for table in tables))
        for number, tables in enumerate(rounds, 1)
    ]


def extend(league: League, number: int, time: int | None, reason: str) -> list[Event]:
    _require_not_over(league)
    _require_started(league)
    if number and _pairing(league, number).stage is not Stage.OPEN:
        raise NoDeadline(
            phrase(
                "Pairing {number} has no game that is open, so it has no deadline.", number=number
            )
        )
    if not league.open_pairings:
        raise NoDeadline(phrase("No pairing has a game that is open, so there is no deadline."))
    return [Extended(number, time or league.settings.per_turn, reason)]


def correct(league: League, number: int, ranks: Sequence[int], reason: str) -> list[Event]:
    """With no ranks, nobody scores. Otherwise only their order matters."""
    if league.status is Status.CANCELLED:
        _require_not_over(league)
    _require_started(league)
    count = len(_pairing(league, number).players)
    if ranks and (len(ranks) != count or not all(1 <= rank <= count for rank in ranks)):
        raise InvalidRequest(
            phrase(
                "Pairing {number} needs a rank from 1 to {count} for each of its players.",
                number=number,
                count=count,
            ),
            field="ranks",
        )
    places = tuple(1 + sum(other < rank for other in ranks) for rank in ranks)
    return [Corrected(number, places, reason)]


def cancel(league: League, reason: str) -> list[Event]:
    _require_not_over(league)
    return [Cancelled(reason)]


def next_season(league: League, league_id: str, players: Sequence[Person]) -> Created:
    """The first event of the new league's log."""
    if not league.over:
        raise StillRunning(phrase("This season isn't over. The next can be created once it is."))
    return Created(
        league.name, league.organiser, league.settings, league.season + 1, league_id, tuple(players)
    )


def _pairing(league: League, number: int) -> Pairing:
    if not 1 <= number <= len(league.pairings):
        count = spoken().number(len(league.pairings))
        raise NoSuchPairing(
            phrase(
                "This league has no pairing {number}. It has {count} so far.",
                number=number,
                count=count,
            )
        )
    return league.pairing(number)


def _require_not_over(league: League) -> None:
    if league.status is Status.ENDED:
        raise LeagueOver(phrase("This league has ended."))
    if league.status is Status.CANCELLED:
        raise LeagueOver(phrase("This league was cancelled."))


def _require_forming(league: League, if_started: Phrase) -> None:
    _require_not_over(league)
    if league.status is Status.RUNNING:
        raise LeagueStarted(if_started)


def _require_started(league: League) -> None:
    if league.status is Status.FORMING:
        raise LeagueNotStarted(phrase("This league hasn't started, so it has no pairings."))
