"""A league's parts as the API's messages. Nothing here reads the store."""

from collections.abc import Iterator, Mapping

from google.protobuf.duration_pb2 import Duration

from arboretum.text.language import phrase, phrase_in, tr
from arboretum.v1 import leagues_pb2 as pb
from arboretum.v1.setup_pb2 import BOT_LEVEL_UNSPECIFIED, Player
from arboretum_server.access.leagues import reason_for_annulling
from arboretum_server.leagues import history
from arboretum_server.leagues.log import Entry
from arboretum_server.leagues.rules.events import Membership, Played, Voided
from arboretum_server.leagues.rules.league import League, Pairing, Stage
from arboretum_server.leagues.rules.levels import level_of, seated
from arboretum_server.leagues.rules.settings import Format, Settings
from arboretum_server.leagues.rules.standings import (
    TIE_BREAKS,
    Demotion,
    Standing,
    TieBreak,
    points_in,
)
from arboretum_server.notation.names import Names
from arboretum_server.rules.results import Ending
from arboretum_server.rules.setup import Person
from arboretum_server.store.games.summaries import Summary
from arboretum_server.views import players
from arboretum_server.views.times import duration, timestamp

Games = Mapping[str, Summary]
"""The games of open pairings, by id."""

FORMATS = {kind: pb.LeagueFormat.Value(f"LEAGUE_FORMAT_{kind.name}") for kind in Format}
MEMBERSHIPS = {None: pb.LEAGUE_MEMBERSHIP_UNSPECIFIED} | {
    each: pb.LeagueMembership.Value(f"LEAGUE_MEMBERSHIP_{each.name}") for each in Membership
}
_DEMOTIONS = {
    each: pb.LeagueDemotion.Value(f"LEAGUE_DEMOTION_{each.name if each else 'UNSPECIFIED'}")
    for each in Demotion
}
_STATES = {
    stage: pb.LeaguePairingState.Value(f"LEAGUE_PAIRING_STATE_{stage.name}")
    for stage in Stage
    if stage is not Stage.OPEN
}
_TIE_BREAKS = {
    TieBreak.HEAD_TO_HEAD: (
        phrase_in("tie-break", "Head-to-head"),
        phrase(
            "Results against the players who have the same points: 1 for a win, and a half for a "
            "tie."
        ),
    ),
    TieBreak.BUCHHOLZ: (
        phrase_in("tie-break", "Buchholz"),
        phrase("The points of all opponents, added up."),
    ),
    TieBreak.SONNEBORN_BERGER: (
        phrase_in("tie-break", "Sonneborn-Berger"),
        phrase("The points of each opponent beaten, and half those of each one tied with."),
    ),
    TieBreak.WINS: (
        phrase_in("tie-break", "Wins"),
        phrase("The pairings in which the player alone came first."),
    ),
    TieBreak.SCORE: (
        phrase_in("tie-break", "Score"),
        phrase("The player's totals in the games that were scored, added up."),
    ),
}


def settings(chosen: Settings) -> pb.LeagueSettings:
    return pb.LeagueSettings(
        format=FORMATS[chosen.format],
        table_size=chosen.table_size,
        double_round_robin=chosen.double,
        rounds=chosen.rounds,
        games_at_once=chosen.games_at_once if chosen.format is Format.ROUND_ROBIN else 0,
        clock=players.clock(chosen.clock),
        options=players.options(chosen.options),
        rated=chosen.rated,
        private=chosen.private,
        time_to_accept=duration(chosen.time_to_accept),
        vacation_limit=duration(chosen.vacation_limit) or Duration(),
        takebacks=chosen.takebacks,
        extra_time=duration(chosen.extra_time) or Duration(),
        bots=[players.BOT_LEVELS[level] for level in chosen.levels],
        bots_only=chosen.bots_only,
        repeat=duration(chosen.repeat) if chosen.repeat else None,
    )


def player(who: Person, names: Names) -> Player:
    message = players.person(who, names)
    assert message
    message.bot_level = players.BOT_LEVELS.get(level_of(who), BOT_LEVEL_UNSPECIFIED)
    return message


def tie_breaks(league: League) -> list[pb.LeagueTieBreak]:
    messages = []
    for each in TIE_BREAKS[league.settings.format]:
        name, text = _TIE_BREAKS[each]
        description = " ".join([str(text), *_refinements(league, each)])
        messages.append(
            pb.LeagueTieBreak(key=each.name.lower(), name=str(name), description=description)
        )
    return messages


def _refinements(league: League, tie_break: TieBreak) -> Iterator[str]:
    chosen = league.settings
    if league.first_edition:
        if tie_break is TieBreak.BUCHHOLZ:
            yield tr("A bye adds the player's own points.")
    elif tie_break is TieBreak.HEAD_TO_HEAD and (chosen.double or chosen.table_size > 2):
        yield tr("Several meetings with one player count as their average.")
    elif tie_break is TieBreak.BUCHHOLZ:
        yield tr(
            "A round that wasn't played adds at most the player's own points for each opponent."
        )
        if chosen.table_size > 2:
            yield tr("A smaller table is scaled to a full one.")
    elif tie_break is TieBreak.SONNEBORN_BERGER and chosen.format is Format.SWISS:
        yield tr("Each opponent counts for as much as in Buchholz.")


def scoring(chosen: Settings) -> str:
    rule = tr("A win is worth 1 point, and a tie a half.")
    if chosen.table_size > 2:
        rule = tr(
            "A player gets 1 point for each opponent whom they finish ahead of, and a half for "
            "each tie. A smaller table is scaled, so that a win is worth {points}.",
            points=chosen.table_size - 1,
        )
    rules = [rule, tr("A walkover is a loss.")]
    if chosen.format is Format.SWISS:
        rules.append(tr("A bye counts as a win."))
    return " ".join([*rules, tr("A game that is called off or annulled gives nothing.")])


def standing(
    league: League, line: Standing, names: Names, viewer: Person | None
) -> pb.LeagueStanding:
    return pb.LeagueStanding(
        position=line.position,
        rank=line.rank,
        player=player(line.person, names),
        membership=MEMBERSHIPS[league.members[line.person]],
        points=line.points,
        tie_breaks=line.tie_breaks(league.settings.format),
        played=line.played,
        won=line.won,
        drawn=line.drawn,
        lost=line.lost,
        walkovers=line.walkovers,
        byes=line.byes,
        mine=line.person == viewer,
        middle=line.middle,
        decided_by=line.decided_by.name.lower() if line.decided_by else "",
        demotion=_DEMOTIONS[line.demotion],
        winner=line.winner,
    )


def cell(
    league: League, of: Pairing, person: Person, positions: Mapping[Person, int], games: Games
) -> pb.LeagueCell:
    return pb.LeagueCell(
        pairing=of.number,
        round=of.round,
        opponents=[positions[other] for other in of.players if other != person],
        state=_state(of, games),
        points=points_in(league, of)[of.players.index(person)],
        walkover=person in league.no_shows(of),
        game_id=_game_id(of, games),
        has_replay=isinstance(of.outcome, Played),
    )


def pairing(
    league: League, of: Pairing, names: Names, viewer: Person | None, games: Games
) -> pb.LeaguePairing:
    """Without the deadline for accepting it, and without its replay's address."""
    game = games.get(_game_id(of, games))
    message = pb.LeaguePairing(
        number=of.number,
        round=of.round,
        state=_state(of, games),
        game_id=_game_id(of, games),
        deadline=timestamp(game.deadline) if game else None,
        has_replay=isinstance(of.outcome, Played),
        voided_by=_voided_by(of),
        undo_reopens=of.correction is not None and not of._replace(correction=None).settled,
    )
    if of.correction:
        message.note = history.typed(league, of.correction.reason)
    elif isinstance(of.outcome, Voided):
        why = reason_for_annulling(of.players, of.outcome.note, viewer)
        message.note = why if of.outcome.annulled else tr("The players called it off.")
    ranks, totals = of.ranks or [0] * len(of.players), league.totals(of)
    for person, rank, points in zip(of.players, ranks, points_in(league, of), strict=True):
        message.seats.add(
            player=player(person, names),
            rank=rank,
            points=points,
            total=totals.get(person),
            walkover=person in league.no_shows(of),
            awaited=game is not None and _awaits(game, person),
            mine=person == viewer,
        )
    return message


def record(league: League, entry: Entry, names: Names, viewer: Person | None) -> pb.LeagueRecord:
    return pb.LeagueRecord(
        revision=entry.revision,
        time=timestamp(entry.time),
        kind=history.kind_of(entry.event),
        text=history.sentence(league, entry.event, names, viewer),
        pairing=history.pairing_of(entry.event),
        by_organiser=history.by_organiser(entry.event),
    )


def _awaits(game: Summary, person: Person) -> bool:
    if level_of(person):
        return game.turn is not None and game.seats[game.turn.seat - 1].player == seated(person)
    return game.invites(person) or game.waits_for(person)


def _voided_by(of: Pairing) -> pb.LeaguePairing.VoidedBy.ValueType:
    if of.ranks or not of.settled:
        return pb.LeaguePairing.VOIDED_BY_UNSPECIFIED
    if of.correction or not isinstance(of.outcome, Voided):
        return pb.LeaguePairing.VOIDED_BY_ORGANISER
    if of.outcome.annulled:
        return pb.LeaguePairing.VOIDED_BY_OPERATOR
    return pb.LeaguePairing.VOIDED_BY_PLAYERS


def _game_id(of: Pairing, games: Games) -> str:
    """A game that was offered a moment ago may not exist yet."""
    shown = of.offer is not None and (
        of.outcome or of.offer.game_id in games or not of.offer.counts
    )
    return of.offer.game_id if of.offer and shown else ""


def _state(of: Pairing, games: Games) -> pb.LeaguePairingState.ValueType:
    if of.stage is not Stage.OPEN:
        return _STATES[of.stage]
    if not (game := games.get(_game_id(of, games))):
        return pb.LEAGUE_PAIRING_STATE_SCHEDULED
    dealt = game.turn or game.ending in (Ending.SCORED, Ending.FORFEITED)
    return pb.LEAGUE_PAIRING_STATE_PLAYING if dealt else pb.LEAGUE_PAIRING_STATE_INVITED
