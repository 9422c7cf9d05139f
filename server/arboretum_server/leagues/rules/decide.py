"""What players and the organiser may do. Each function gives the events, or refuses."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from arboretum.text.language import Phrase, phrase, spoken
from arboretum_server.leagues.pairing.round_robin import schedule
from arboretum_server.leagues.pairing.swiss import usual_rounds
from arboretum_server.leagues.rules import ladder
from arboretum_server.leagues.rules.events import (
    AccountClosed,
    Cancelled,
    Corrected,
    Created,
    Described,
    Event,
    Extended,
    Invited,
    Joined,
    JoinedNext,
    Left,
    LinkReplaced,
    Membership,
    Paired,
    SettingsChanged,
    Start,
    Started,
    Uncorrected,
)
from arboretum_server.leagues.rules.league import League, Pairing, Stage, Status
from arboretum_server.leagues.rules.levels import level_of, without_levels
from arboretum_server.leagues.rules.settings import MOST_PLAYERS, Format, Settings
from arboretum_server.notation.times import length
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
    """Whoever joins a ladder that is running plays from its next season."""
    if (league.plays(person) or league.stays(person)) and not league.over:
        return []
    later = league.status is Status.RUNNING and league.settings.repeat
    if not later:
        _require_forming(league, phrase("This league has started, so nobody else can join."))
    if league.was_removed(person) and person != league.organiser:
        raise NotInLeague(
            phrase("The organiser has removed you. You can join again only if invited.")
        )
    if len(ladder.entered(league) if later else league.players) >= (
        most := MOST_PLAYERS[league.settings.format]
    ):
        raise TooLarge(
            phrase(
                "This league is full: it may have at most {most} players.",
                most=spoken().number(most),
            ),
            most=most,
        )
    return [JoinedNext(person) if later else Joined(person)]


def leave(league: League, person: Person) -> list[Event]:
    _require_not_over(league)
    if not _can_leave(league, person):
        raise NotInLeague(
            phrase("You aren't playing in this league, so there is nothing to leave.")
        )
    return [Left(person, Membership.WITHDRAWN)]


def unmark(league: League, person: Person) -> list[Event]:
    """For a player in a league for bots whose account no longer says that it is one."""
    plays = league.plays(person) and not league.over
    return [Left(person, Membership.WITHDRAWN, unmarked=True)] if plays else []


def close_account(league: League, person: Person) -> list[Event]:
    """A league that has started needs no organiser."""
    if league.status is Status.FORMING and person == league.organiser:
        return [Cancelled(organiser_gone=True)]
    if league.over:
        return []
    events = leave(league, person) if _can_leave(league, person) else []
    ranked = league.status is Status.RUNNING and person in league.players
    return [*events, AccountClosed(person)] if ranked and person not in league.closed else events


def hide_invitation(league: League, person: Person) -> list[Event]:
    """For somebody who has blocked the organiser since."""
    told = league.members.get(person) is Membership.INVITED and person not in league.unaware
    return [Invited(person, blocked=True)] if told else []


def update(league: League, name: str, about: str, settings: Settings, start: Start) -> list[Event]:
    """After the start only the description can change, and until the end whether it repeats."""
    events: list[Event] = []
    if (name, about) != (league.name, league.about):
        events.append(Described(name, about))
    if (settings, start) != (league.settings, league.start):
        events.append(SettingsChanged(settings, start))
        _require_not_over(league)
    fixed = league.settings._replace(repeat=settings.repeat)
    if (name, settings, start) != (league.name, fixed, league.start):
        why = phrase(
            "This league has started, so only its description can be changed, and whether its "
            "seasons repeat."
        )
        if league.settings.repeat:
            why = phrase(
                "A season is running, so only the description can be changed, and how often "
                "seasons repeat. Change the rest between seasons."
            )
        _require_forming(league, why)
    if len(without_levels(league.players)) + len(settings.levels) > (
        most := MOST_PLAYERS[settings.format]
    ):
        raise TooLarge(
            phrase(
                "A round robin takes at most {most} players, and this league has more.", most=most
            ),
            most=most,
        )
    return events


def invite(league: League, invitations: Sequence[Invited]) -> list[Event]:
    why = phrase("This league has started, so nobody else can be invited.")
    if league.settings.repeat:
        why = phrase(
            "Players can be invited only between seasons. With the ladder's link they can join at "
            "any time."
        )
    _require_forming(league, why)
    return [each for each in invitations if not league.plays_or_is_invited(each.person)]


def remove(league: League, person: Person, reason: str) -> list[Event]:
    """Whoever is in the standings can be, also once they have left or the league has ended."""
    if league.status is Status.CANCELLED:
        _require_not_over(league)
    if level_of(person):
        raise InvalidRequest(
            phrase("The server's bots can't be removed. Before the start, change the settings."),
            field="player",
        )
    ranked = person in league.players and not league.was_removed(person)
    if not (ranked or (_can_leave(league, person) and not league.over)):
        raise NotInLeague(phrase("That player isn't in this league, or has already left it."))
    return [Left(person, Membership.REMOVED, reason)]


def replace_link(league: League) -> list[Event]:
    if not league.private:
        raise InvalidRequest(phrase("This league is public, so its link has no secret to replace."))
    return [LinkReplaced()]


def start(league: League, *, by_itself: bool = False) -> list[Event]:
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
    if len(players) < league.least_players:
        raise TooFewPlayers(phrase("The server's bots don't play alone. A player must join first."))
    if settings.format is Format.SWISS:
        return [
            Started(settings.rounds or usual_rounds(len(players), settings.table_size), by_itself)
        ]
    rounds = schedule(len(players), settings.table_size, double=settings.double)
    return [Started(len(rounds), by_itself)] + [
        Paired(number, tuple(tuple(players[n] for n in table) for table in tables))
        for number, tables in enumerate(rounds, 1)
    ]


def extend(
    league: League, number: int, time: int | None, reason: str, room: Mapping[int, int]
) -> list[Event]:
    """`room` has the most that a pairing can still be given, for each that has a limit."""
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
    time = time or league.settings.per_turn
    numbers = [number] if number else [each.number for each in league.open_pairings]
    cut = {each: room[each] for each in numbers if room.get(each, time) < time}
    if len(cut) == len(numbers):
        if left := max(cut.values()):
            why = phrase(
                "This league limits extra time. The most that is left: {length}.",
                length=length(left),
            )
        else:
            why = phrase("This league limits extra time, and none is left.")
        raise TooLarge(why, most=left // 1000)
    return [Extended(number, time, reason, tuple(cut.items()))]


def correct(league: League, number: int, ranks: Sequence[int], reason: str) -> list[Event]:
    """With no ranks, nobody scores. Otherwise only their order matters.

    To set the result that the pairing already has changes nothing.
    """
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
    pairing = league.pairing(number)
    return (
        [] if pairing.settled and places == pairing.ranks else [Corrected(number, places, reason)]
    )


def undo_correction(league: League, number: int, reason: str) -> list[Event]:
    """If that leaves the pairing to be played, a league that had ended goes on."""
    if league.status is Status.CANCELLED:
        _require_not_over(league)
    _require_started(league)
    pairing = _pairing(league, number)
    if not pairing.correction:
        raise InvalidRequest(
            phrase("Pairing {number} has no correction to undo.", number=number), field="undo"
        )
    if (league.next or league.superseded) and not pairing._replace(correction=None).settled:
        raise LeagueOver(
            phrase("The next season has been created, so this pairing can no longer be played.")
        )
    return [Uncorrected(number, reason)]


def cancel(league: League, reason: str) -> list[Event]:
    _require_not_over(league)
    return [Cancelled(reason)]


def next_season(league: League, league_id: str, players: Sequence[Person]) -> list[Event]:
    """The first events of the new league's log. Only its organiser is entered unasked."""
    if not league.over:
        raise StillRunning(phrase("This season isn't over. The next can be created once it is."))
    organiser, season = league.organiser, league.season + 1
    entered = (organiser,) if organiser in players else ()
    created = Created(
        league.name, organiser, league.settings, season, league_id, entered, league.about
    )
    return [
        replace(created, inherited=ladder.inheritance(league, league_id)),
        *(Invited(person) for person in players if person != organiser),
    ]


def _can_leave(league: League, person: Person) -> bool:
    return league.plays_or_is_invited(person) or league.stays(person) or person in league.newcomers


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
