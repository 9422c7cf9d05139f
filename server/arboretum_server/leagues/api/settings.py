"""Reading a league's settings from a request."""

from arboretum.text.language import phrase
from arboretum.v1.leagues_pb2 import LEAGUE_FORMAT_UNSPECIFIED, LeagueSettings
from arboretum_server import limits
from arboretum_server.api.handlers import requests
from arboretum_server.bots import availability
from arboretum_server.leagues.api.views import FORMATS
from arboretum_server.leagues.rules.settings import (
    BOTS_PER_TURN,
    MOST_GAMES_AT_ONCE,
    MOST_ROUNDS,
    SHORTEST_REPEAT,
    Format,
    Settings,
)
from arboretum_server.policy import SECOND
from arboretum_server.refusals import InvalidRequest
from arboretum_server.rules.cards import PLAYER_COUNTS
from arboretum_server.rules.refusals import InvalidSetup
from arboretum_server.rules.setup import EXTRA_TURNS
from arboretum_server.views.players import BOT_LEVELS

_FORMATS = {number: kind for kind, number in FORMATS.items()}
_FORMATS[LEAGUE_FORMAT_UNSPECIFIED] = Format.ROUND_ROBIN


def read_settings(m: LeagueSettings) -> Settings:
    usual, kind = (
        Settings(),
        requests.known(_FORMATS, m.format, phrase("This server has no such format of league.")),
    )
    if m.table_size not in (0, *PLAYER_COUNTS):
        raise InvalidRequest(
            phrase("A league's tables seat 2, 3 or 4 players."), field="table_size"
        )
    if kind is Format.SWISS and (m.double_round_robin or m.games_at_once > 1):
        why = phrase(
            "A Swiss league plays one round at a time, so it can't be double or have games at once."
        )
        raise InvalidRequest(why, field="format")
    if kind is Format.ROUND_ROBIN and m.rounds:
        why = phrase(
            "A round robin's rounds follow from its players. Only a Swiss league can choose."
        )
        raise InvalidRequest(why, field="rounds")
    if m.rounds > MOST_ROUNDS:
        raise InvalidRequest(
            phrase("A Swiss league has at most {most} rounds.", most=MOST_ROUNDS), field="rounds"
        )
    if m.games_at_once > MOST_GAMES_AT_ONCE:
        why = phrase("A player can be given at most {most} games at once.", most=MOST_GAMES_AT_ONCE)
        raise InvalidRequest(why, field="games_at_once")
    vacation = m.vacation_limit.seconds * SECOND
    if not 0 <= vacation <= limits.LONGEST_CLOCK:
        raise InvalidRequest(
            phrase("The limit on vacations is 0 to 365 days."), field="vacation_limit"
        )
    extra_time = m.extra_time.seconds * SECOND
    if not 0 <= extra_time <= EXTRA_TURNS * limits.LONGEST_CLOCK:
        raise InvalidRequest(
            phrase("The limit on extra time is 0 to 1,095 days."), field="extra_time"
        )
    if m.rated and (m.bots or m.bots_only):
        raise InvalidSetup(phrase("A league with bots can't be rated."))
    if m.bots_only:
        usual = usual._replace(per_turn=BOTS_PER_TURN, vacation_limit=0)
    per_turn = requests.length(m.clock.per_turn) if m.clock.HasField("per_turn") else usual.per_turn
    return Settings(
        format=kind,
        table_size=m.table_size or usual.table_size,
        double=m.double_round_robin,
        rounds=m.rounds,
        games_at_once=m.games_at_once or usual.games_at_once,
        per_turn=per_turn,
        options=requests.options(m.options),
        rated=m.rated,
        private=m.private,
        time_to_accept=requests.length(m.time_to_accept)
        if m.HasField("time_to_accept")
        else per_turn,
        vacation_limit=vacation if m.HasField("vacation_limit") else usual.vacation_limit,
        takebacks=m.takebacks,
        skips_weekends=m.clock.skip_weekends,
        extra_time=extra_time if m.HasField("extra_time") else EXTRA_TURNS * per_turn,
        levels=_levels(m),
        bots_only=m.bots_only,
        repeat=_repeat(m),
    )


def _levels(m: LeagueSettings) -> tuple[str, ...]:
    """Each once, from the weakest."""
    if not set(m.bots) <= set(BOT_LEVELS.values()):
        why = phrase("This server's bot levels are: {levels}.", levels=", ".join(BOT_LEVELS))
        raise InvalidRequest(why, field="bots")
    levels = tuple(level for level, number in BOT_LEVELS.items() if number in m.bots)
    for level in levels:
        availability.require(level)
    return levels


def _repeat(m: LeagueSettings) -> int:
    time = m.repeat.seconds * SECOND
    if m.HasField("repeat") and not SHORTEST_REPEAT <= time <= limits.LONGEST_CLOCK:
        raise InvalidRequest(
            phrase("Seasons can repeat every hour to every 365 days."), field="repeat"
        )
    return time
