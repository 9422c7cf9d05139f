"""The kinds of job that leagues have, and which of a league's events start them."""

from collections.abc import Iterator, Sequence

from arboretum_server.games import Subscription
from arboretum_server.leagues.log import Entry, LeagueLog
from arboretum_server.leagues.news import is_news
from arboretum_server.leagues.rules.events import (
    Cancelled,
    Corrected,
    Extended,
    Left,
    Offered,
    SettingsChanged,
    Started,
    Uncorrected,
)
from arboretum_server.leagues.rules.events import Created as LeagueCreated
from arboretum_server.leagues.rules.league import League, Pairing, Status
from arboretum_server.rules.events import Annulled, Created, DeadlineMoved, Delay, Ended
from arboretum_server.store.games.log import Log
from arboretum_server.store.jobs import Job

ADVANCE = "league"
"""Offers games, pairs the next round and ends the league. Its subject is the league."""
START = "league-start"
"""Starts a league at its date. Its subject is the league."""
PAIRING = "league-pairing"
"""Sees one pairing through to its result. Its subject is the league, and it names the pairing."""
GAME = "league-game"
"""Tells a league that one of its games has news. Its subject is the game."""
ANNOUNCE = "league-news"
"""Makes a notice for everyone whom an event concerns. Its subject is the league."""


def notice_job(channel: str, notice_id: str = "") -> Job:
    """Delivers one notice. Each channel has its own kind of job, and so its own lane."""
    return Job(f"league-{channel}", notice_id)


def pairing_job(league_id: str, number: int) -> Job:
    return Job(PAIRING, league_id, str(number))


def jobs_for(log: LeagueLog, new: Sequence[Entry]) -> dict[Job, int | None]:
    jobs = [Job(ADVANCE, log.league_id)]
    if any(is_news(log, entry) for entry in new):
        jobs.append(Job(ANNOUNCE, log.league_id))
    numbers = {each.number for entry in new for each in _affected(log.league, entry)}
    jobs += [pairing_job(log.league_id, number) for number in sorted(numbers)]
    due: dict[Job, int | None] = dict.fromkeys(jobs, new[0].time)
    if any(isinstance(e.event, LeagueCreated | SettingsChanged | Started | Cancelled) for e in new):
        due[Job(START, log.league_id)] = start_date(log.league)
    return due


def start_date(league: League) -> int | None:
    return league.start.at or None if league.status is Status.FORMING else None


def _affected(league: League, entry: Entry) -> Iterator[Pairing]:
    """The pairings whose games now need something done."""
    match entry.event:
        case Extended(0):
            yield from league.open_pairings
        case Offered(number) | Extended(number) | Corrected(number) | Uncorrected(number):
            yield league.pairing(number)
        case Left(person):
            yield from (each for each in league.open_pairings if person in each.present)
        case Cancelled():
            yield from (each for each in league.pairings if each.offer and not each.outcome)


def _league_jobs(log: Log) -> dict[Job, int | None]:
    return {Job(GAME, log.game_id): log.entries[-1].time} if log.game.setup.pairing else {}


def _gift_jobs(log: Log) -> dict[Job, int | None]:
    last = log.entries[-1].event
    return (
        _league_jobs(log) if isinstance(last, DeadlineMoved) and last.cause is Delay.GIVEN else {}
    )


SUBSCRIPTIONS = [
    Subscription(Created | Ended | Annulled, _league_jobs),
    Subscription(DeadlineMoved, _gift_jobs),
]
