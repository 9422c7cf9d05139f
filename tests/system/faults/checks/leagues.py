"""Each league ends, and each result counts once. Standings are worked out from games' logs."""

from collections import Counter
from typing import NamedTuple

from arboretum_server.leagues.rules.events import Corrected, Started
from arboretum_server.leagues.rules.league import Status
from arboretum_server.leagues.rules.settings import Format
from arboretum_server.rules.results import Ending
from arboretum_server.rules.setup import Bot, Person
from tests.server.leagues.plain import Table, plain_standings
from tests.system.faults.checks.evidence import Finding
from tests.system.faults.clients import PASSING

# A game can move on between a look and a call, and a failover can take back anything.
_EXPECTED = {None, "GAME_OVER", "ALREADY_LEFT", "ALREADY_SEATED", "SEAT_TAKEN", *PASSING}
_OF_A_LOST_HISTORY = {
    "NO_SUCH_LEAGUE",
    "NO_SUCH_GAME",
    "NO_SUCH_PAIRING",
    "NOT_YOUR_SEAT",
    "LEAGUE_NOT_STARTED",
    "LEAGUE_STARTED",
    "TOO_FEW_PLAYERS",
}


class Outcome(NamedTuple):
    leagues: dict
    """Each league's log."""
    shown: dict
    """Each league, as a server gives it."""
    games: dict
    """Every game's log."""


def check(before, after, calls, play, tally, *, waits, split):
    """`before` and `after` are either side of `reindex`. If `split`, a cluster has failed over,
    which can take back a game's ending after its league has ended.
    """
    for league_id, log in after.leagues.items():
        if log.league.status is Status.RUNNING:
            yield Finding("stuck", f"League {league_id} didn't end by itself.")
            continue
        yield from _points(after, log, play, tally)
        if before.shown[league_id].standings != after.shown[league_id].standings:
            tally["leagues left to reindex by a failover"] += 1
            if not split:
                yield Finding("miscounted", f"Reindex changed the standings of {league_id}.")
        if sum(isinstance(entry.event, Started) for entry in log.entries) > 1:
            yield Finding("doubled", f"League {league_id} started twice.")
        tally["leagues"] += 1
    yield from _calls(after, calls, play, waits)


def _points(outcome, log, play, tally):
    league, shown = log.league, outcome.shown[log.league_id]
    played = {
        game_id: game.game
        for game_id, game in outcome.games.items()
        if game and game.game.setup.pairing and game.game.setup.pairing.competition == log.league_id
        if game.game.result and game.game.result.ending is not Ending.CANCELLED
    }
    tables = []
    for pairing in league.pairings:
        game = played.pop(pairing.offer.game_id, None) if pairing.offer else None
        tables.append(table := Table(pairing.round, pairing.players, set(pairing.walkovers)))
        if pairing.correction:
            table.correction = dict(zip(pairing.players, pairing.correction.ranks, strict=True))
        elif game:
            players = [Person(f"{p.level}-bot") if isinstance(p, Bot) else p for p in game.players]
            table.places = dict(zip(players, game.result.ranks, strict=True))
            scores = enumerate(zip(players, game.result.scores, strict=False), 1)
            table.totals = {who: its.total for n, (who, its) in scores if n not in game.leavers}
            tally["league results"] += 1
        else:
            tally["walkovers and byes"] += 1
    swiss, size = league.settings.format is Format.SWISS, league.settings.table_size
    expected, winners = plain_standings(league.players, tables, size=size, swiss=swiss)
    for line in shown.standings:
        person = Person(line.player.account_id)
        if (line.rank, line.points, *line.tie_breaks) != expected[person] or (
            line.winner != (person in winners and league.status is Status.ENDED)
        ):
            said = f"{line.player.name}'s line of the standings isn't the one that the logs give"
            yield Finding("miscounted", f"League {log.league_id}: {said}.")
    # After a failover, a round can be paired otherwise than it was.
    tally["league games forgotten in failovers"] += len(played)
    for game_id in () if play.failovers else played:
        yield Finding("miscounted", f"League {log.league_id} doesn't count its game {game_id}.")


def _calls(outcome, calls, play, waits):
    events = (entry.event for log in outcome.leagues.values() for entry in log.entries)
    stored = Counter(event.reason for event in events if isinstance(event, Corrected))
    for request_id in (reason for reason, times in stored.items() if times > 1):
        yield Finding("doubled", f"Correction {request_id} is stored more than once.")
    for each in calls.exchanges:
        if each.error not in _EXPECTED and not (
            play.failovers and each.error in _OF_A_LOST_HISTORY
        ):
            yield Finding("error", f"{each.method} in a league was refused with {each.error}.")
        lost = each.method == "CorrectLeagueResult" and not stored[each.request.reason]
        # To set the result that a pairing already has stores nothing.
        lost = lost and each.reply and each.reply.pairing.note == each.request.reason
        if lost and (waits or not play.in_failover(each.sent, each.ended)):
            yield Finding("lost", f"Correction {each.request.reason} is missing.")
