"""A league in words and columns: its terms, standings, cross table and pairings.

The columns are for the terminal, and so in English.
"""

from collections.abc import Iterator, Sequence
from datetime import timedelta

from arboretum.text import durations, terms, words
from arboretum.text.language import spoken, tr, tr_plural
from arboretum.text.words import Heading
from arboretum.v1 import leagues_pb2 as pb
from arboretum.v1.game_pb2 import Deadline

_OUT = {
    pb.LEAGUE_MEMBERSHIP_WITHDRAWN: "withdrew",
    pb.LEAGUE_MEMBERSHIP_REMOVED: "removed",
    pb.LEAGUE_MEMBERSHIP_ABSENT: "absent",
}
_MARKS = {
    pb.LEAGUE_PAIRING_STATE_SCHEDULED: ".",
    pb.LEAGUE_PAIRING_STATE_INVITED: "?",
    pb.LEAGUE_PAIRING_STATE_PLAYING: "~",
    pb.LEAGUE_PAIRING_STATE_VOID: "x",
}
_STATES = {
    pb.LEAGUE_PAIRING_STATE_SCHEDULED: "to come",
    pb.LEAGUE_PAIRING_STATE_VOID: "no result",
}
"""Those that aren't shown by their own names."""
KEY = "w walkover, * corrected, x no result, ~ being played, ? not yet accepted, . to come"


def number(value: float) -> str:
    """Such as "3" or "2.5". No digit is lost, since a league's values are whole eighths."""
    return f"{value:.3f}".rstrip("0").rstrip(".")


def points(value: float) -> str:
    """Such as "3 points" or "2.5 points"."""
    if value == int(value):
        return words.points(int(value))
    # Translators: {fraction} is never a whole number. It is such as 0.5 or 2.75.
    return tr("{fraction} points", fraction=spoken().number(value))


def ordinal(rank: int) -> str:
    match 0 if 11 <= rank % 100 <= 13 else rank % 10:
        case 1:
            # Translators: a place in a ranking. English has four forms of it.
            return tr("{rank}st", rank=rank)
        case 2:
            return tr("{rank}nd", rank=rank)
        case 3:
            return tr("{rank}rd", rank=rank)
    return tr("{rank}th", rank=rank)


def title(name: str, season: int, round_: int = 0) -> str:
    """Such as "Winter league, season 2, round 3". The first season goes without saying."""
    whole = tr("{league}, season {season}", league=name, season=season) if season > 1 else name
    return tr("{league}, round {round}", league=whole, round=round_) if round_ else whole


def format_name(settings: pb.LeagueSettings) -> str:
    if settings.format == pb.LEAGUE_FORMAT_SWISS:
        return tr("Swiss")
    return tr("Double round robin") if settings.double_round_robin else tr("Round robin")


def description(settings: pb.LeagueSettings) -> str:
    """All that a player should know before joining."""
    return ", ".join(_terms(settings)) + "."


def _terms(settings: pb.LeagueSettings) -> Iterator[str]:
    length, per_turn = durations.in_full, settings.clock.per_turn.ToTimedelta()
    yield tr("{format} at tables of {size}", format=format_name(settings), size=settings.table_size)
    if settings.rounds:
        yield tr_plural("{n} round", "{n} rounds", settings.rounds)
    if settings.rated:
        yield tr("rated")
    if settings.private:
        yield tr("by invitation")
    yield tr("{length} a turn", length=length(per_turn))
    yield tr("{length} to accept a pairing", length=length(settings.time_to_accept.ToTimedelta()))
    if settings.clock.skip_weekends:
        yield tr("skipping weekends")
    if settings.games_at_once:
        yield tr_plural("{n} game at once", "{n} games at once", settings.games_at_once)
    if per_turn >= timedelta(days=1):
        if vacation := settings.vacation_limit.ToTimedelta():
            yield tr("up to {length} of vacation a game", length=length(vacation))
        else:
            yield tr("no vacations")
    yield from terms.options(settings.options)
    if settings.takebacks:
        yield tr("takebacks")


def status(league: pb.League) -> str:
    """Such as "round 2 of 5"."""
    if league.status == pb.LEAGUE_STATUS_FORMING:
        return "not started"
    if league.status == pb.LEAGUE_STATUS_CANCELLED:
        return "cancelled"
    if league.status == pb.LEAGUE_STATUS_ENDED:
        return f"won by {words.listed([winner.name for winner in league.winners])}"
    if league.settings.format == pb.LEAGUE_FORMAT_SWISS:
        return f"round {max(league.round, 1)} of {league.rounds}"
    return f"{league.settled_pairings} of {words.count(league.pairings, 'pairing')} settled"


def listing(leagues: Sequence[pb.League]) -> list[str]:
    def kind(settings: pb.LeagueSettings) -> str:
        return f"{format_name(settings)}, rated" if settings.rated else format_name(settings)

    def part(league: pb.League) -> str:
        invited = league.membership == pb.LEAGUE_MEMBERSHIP_INVITED
        if invited and league.status == pb.LEAGUE_STATUS_FORMING:
            return "you are invited"
        return "you organise" if league.organising else f"by {league.organiser.name}"

    return words.columns(
        [
            [
                each.id,
                each.title,
                kind(each.settings),
                words.count(each.players, "player"),
                status(each),
                part(each),
            ]
            for each in leagues
        ]
    )


def standings(
    lines: Sequence[pb.LeagueStanding], tie_breaks: Sequence[pb.LeagueTieBreak]
) -> list[str]:
    """The tie-break "Wins" has no column, since "Won" is the same."""
    shown = [n for n, each in enumerate(tie_breaks) if each.key != "wins"]
    rows = [["", "Player", "Points", "Won", "Tied", "Lost", *(tie_breaks[n].name for n in shown)]]
    for line in lines:
        values = [
            line.points,
            line.won,
            line.drawn,
            line.lost,
            *(line.tie_breaks[n] for n in shown),
        ]
        rows.append([str(line.rank), _name(line), *map(number, values)])
    return _table(rows)


def cross_table(league: pb.League, lines: Sequence[pb.LeagueStanding]) -> list[str]:
    """By opponent for a round robin of pairs. Otherwise by round, with the opponents' numbers."""
    settings = league.settings
    if settings.format == pb.LEAGUE_FORMAT_ROUND_ROBIN and settings.table_size == 2:
        headings = [line.position for line in lines]

        def entry(line: pb.LeagueStanding, other: int) -> str:
            met = [_mark(cell) for cell in line.cells if other in cell.opponents]
            return " ".join(met) or "-"

    else:
        headings = sorted({cell.round for line in lines for cell in line.cells})

        def entry(line: pb.LeagueStanding, other: int) -> str:
            return next((_against(cell) for cell in line.cells if cell.round == other), "-")

    rows = [["", "Player", *map(str, headings)]]
    rows += [[str(ln.position), _name(ln), *(entry(ln, n) for n in headings)] for ln in lines]
    return _table(rows)


def pairings(several: Sequence[pb.LeaguePairing]) -> list[str]:
    rows = [["Pairing", "Round", "Players", "Game", "State"]]
    for each in several:
        seats = ", ".join(_seat(seat) for seat in each.seats)
        rows.append([str(each.number), str(each.round), seats, each.game_id, _state(each)])
    return _table(rows)


def _table(rows: list[list[str]]) -> list[str]:
    heading, *lines = words.columns(rows)
    return [Heading(heading), *lines]


def _name(line: pb.LeagueStanding) -> str:
    return line.player.name + (f" ({_OUT[line.membership]})" if line.membership in _OUT else "")


def _mark(cell: pb.LeagueCell) -> str:
    if cell.walkover or cell.state == pb.LEAGUE_PAIRING_STATE_WALKOVER:
        return f"{number(cell.points)}w"
    if cell.state == pb.LEAGUE_PAIRING_STATE_CORRECTED:
        return f"{number(cell.points)}*"
    return _MARKS.get(cell.state) or number(cell.points)


def _against(cell: pb.LeagueCell) -> str:
    return f"{_mark(cell)} {'v' + ','.join(map(str, cell.opponents)) if cell.opponents else 'bye'}"


def _seat(seat: pb.LeaguePairing.Seat) -> str:
    named = f"{seat.player.name} {number(seat.points)}" if seat.rank else seat.player.name
    note = "walkover" if seat.walkover else str(seat.total) if seat.HasField("total") else ""
    return f"{named} ({note})" if note else named


def _state(pairing: pb.LeaguePairing) -> str:
    if awaited := words.listed([seat.player.name for seat in pairing.seats if seat.awaited]):
        deed = "accept" if pairing.state == pb.LEAGUE_PAIRING_STATE_INVITED else "move"
        left = words.time_left(
            Deadline(time=pairing.deadline if pairing.HasField("deadline") else None)
        )
        return ", ".join(filter(None, [f"{awaited} to {deed}", left]))
    known = pairing.state in pb.LeaguePairingState.values()
    name = pb.LeaguePairingState.Name(pairing.state).rpartition("_")[2].lower() if known else ""
    return ": ".join(filter(None, [_STATES.get(pairing.state, name), pairing.note]))
