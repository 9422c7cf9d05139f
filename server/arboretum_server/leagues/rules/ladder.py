"""A ladder: a league whose seasons follow by themselves. Each season has a log of its own."""

from collections.abc import Container, Sequence

from arboretum_server.leagues.rules.events import NOTHING_INHERITED, Created, Inherited, Start
from arboretum_server.leagues.rules.league import League
from arboretum_server.leagues.rules.levels import without_levels
from arboretum_server.leagues.rules.standings import Standing
from arboretum_server.policy import DAY, MINUTE
from arboretum_server.rules.setup import Person

LONGEST_AWAY = 3 * DAY
"""From the start of the first season in a row to which a player never came, to that of the last."""
_PER_PAIRING = MINUTE
"""So that a large ladder of fast bots can't fill the store."""


def entered(league: League) -> list[Person]:
    """For the next season, as it stands."""
    return list(filter(league.stays, dict.fromkeys([*league.players, *league.newcomers])))


def inheritance(league: League, league_id: str) -> Inherited:
    """What any next season has from this one, also one that the organiser creates."""
    if not (league.ladder or league.settings.repeat):
        return NOTHING_INHERITED
    return Inherited(league.ladder or league_id, league.links_replaced)


def away(league: League, standings: Sequence[Standing]) -> dict[Person, int]:
    """Each who stays but never came, with the start of the first such season in a row."""
    since = dict(league.inherited.away)
    absent = (line.person for line in standings if line.never_came and league.stays(line.person))
    return {person: since.get(person, league.started) for person in absent}


def dropped(league: League, standings: Sequence[Standing]) -> tuple[Person, ...]:
    times = away(league, standings).items()
    return tuple(person for person, since in times if league.started - since >= LONGEST_AWAY)


def next_season(
    league: League,
    league_id: str,
    standings: Sequence[Standing],
    barred: Container[Person],
    now: int,
) -> Created:
    """Its players are entered unasked. `barred` has those whose accounts no longer allow that."""
    out = dropped(league, standings)
    players = tuple(p for p in without_levels(entered(league)) if p not in barred and p not in out)
    known = dict.fromkeys([*league.inherited.removed, *league.members])
    inherited = inheritance(league, league_id)._replace(
        by_itself=True,
        away=tuple(each for each in away(league, standings).items() if each[0] in players),
        removed=tuple(who for who in known if league.was_removed(who) and who not in players),
    )
    gap = max(league.settings.repeat, len(league.pairings) * _PER_PAIRING)
    return Created(
        league.name,
        league.organiser,
        league.settings,
        league.season + 1,
        league_id,
        players,
        league.about,
        Start(max(league.started + gap, now)),
        inherited,
    )
