"""A league in words and columns: its terms, standings, cross table and pairings.

The columns are for the terminal, and so in English.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from datetime import timedelta

from arboretum.text import durations, terms, words
from arboretum.text.language import spoken, tr, tr_plural
from arboretum.text.words import Heading
from arboretum.v1 import leagues_pb2 as pb
from arboretum.v1.game_pb2 import Deadline
from arboretum.v1.setup_pb2 import BotLevel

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
_VOIDED = {
    pb.LeaguePairing.VOIDED_BY_PLAYERS: "called off by its players",
    pb.LeaguePairing.VOIDED_BY_OPERATOR: "annulled by the operator",
    pb.LeaguePairing.VOIDED_BY_ORGANISER: "no result, by the organiser",
}
_DEMOTED = {
    pb.LEAGUE_DEMOTION_NEVER_CAME: "never came",
    pb.LEAGUE_DEMOTION_ACCOUNT_CLOSED: "account closed",
}
EXTRA_TURNS = 3
"""How many turns' time a game can be given, unless its league says otherwise."""
KEY = "w walkover, * corrected, x no result, ~ being played, ? not yet accepted, . to come"


def number(value: float) -> str:
    """Such as "3" or "2.5". Four decimals hold a sixteenth, of which most values are multiples."""
    return f"{value:.4f}".rstrip("0").rstrip(".")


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


def title(name: str, season: int, round_: int = 0, *, followed: bool = False) -> str:
    """Such as "Winter league, season 2, round 3". A first season is named only once `followed`."""
    numbered = season > 1 or followed
    whole = tr("{league}, season {season}", league=name, season=season) if numbered else name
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
    if settings.bots_only:
        yield tr("for bots only")
    if settings.bots:
        names = (BotLevel.Name(each).removeprefix("BOT_LEVEL_").lower() for each in settings.bots)
        yield tr("the server's bots: {names}", names=words.listed([f"{n}-bot" for n in names]))
    if settings.HasField("repeat"):
        yield tr(
            "at least {length} between the starts of seasons",
            length=length(settings.repeat.ToTimedelta()),
        )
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
    if (
        settings.HasField("extra_time")
        and settings.extra_time.ToTimedelta() != EXTRA_TURNS * per_turn
    ):
        if extra := settings.extra_time.ToTimedelta():
            yield tr("up to {length} of extra time a game", length=length(extra))
        else:
            yield tr("no extra time")
    yield from terms.options(settings.options)
    if settings.takebacks:
        yield tr("takebacks")


def status(league: pb.League) -> str:
    """Such as "round 2 of 5"."""
    if league.status == pb.LEAGUE_STATUS_FORMING:
        return (
            f"starts {words.moment(league.start_time)}"
            if league.HasField("start_time")
            else "not started"
        )
    if league.status == pb.LEAGUE_STATUS_CANCELLED:
        return "cancelled"
    if league.status == pb.LEAGUE_STATUS_ENDED and not league.winners:
        return "ended with no winner"
    if league.status == pb.LEAGUE_STATUS_ENDED:
        return f"won by {words.listed([winner.name for winner in league.winners])}"
    if league.settings.format == pb.LEAGUE_FORMAT_SWISS:
        return f"round {max(league.round, 1)} of {league.rounds}"
    return f"{league.settled_pairings} of {words.count(league.pairings, 'pairing')} settled"


def listing(leagues: Sequence[pb.League]) -> list[str]:
    def kind(settings: pb.LeagueSettings) -> str:
        marks = {
            "rated": settings.rated,
            "bots only": settings.bots_only,
            "ladder": settings.HasField("repeat"),
        }
        return ", ".join([format_name(settings), *(mark for mark, has in marks.items() if has)])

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


def past_seasons(seasons: Sequence[pb.League]) -> list[str]:
    """With who has won the most of them."""
    rows = [[str(each.season), each.id, status(each)] for each in seasons]
    lines = _table([["Season", "Id", "Result"], *rows])
    wins = Counter(winner.name for each in seasons for winner in each.winners)
    if seasons[1:] and wins:
        tally = ", ".join(f"{name} {count}" for name, count in wins.most_common())
        lines.append(f"Wins in these {len(seasons)} seasons: {tally}")
    return lines


def standings(
    lines: Sequence[pb.LeagueStanding], tie_breaks: Sequence[pb.LeagueTieBreak]
) -> list[str]:
    """The tie-break "Wins" has no column, since "Won" is the same. A "<" marks one that decided."""
    keys = [each.key for each in tie_breaks]
    rated = any(line.HasField("rating") for line in lines)
    larger = any(line.middle for line in lines)
    rows = []
    for line in lines:
        values = {
            key: number(value) + (" <" if key == line.decided_by else "")
            for key, value in zip(keys, line.tie_breaks, strict=True)
        }
        row = {"": str(line.rank), "Player": _name(line)}
        if rated:
            row["Rating"] = _rating(line)
        row |= {"Points": number(line.points), "Won": values["wins"], "Tied": str(line.drawn)}
        if larger:
            row["Middle"] = str(line.middle)
        row["Last" if larger else "Lost"] = str(line.lost - line.middle)
        rows.append(
            row | {each.name: values[each.key] for each in tie_breaks if each.key != "wins"}
        )
    return _table([list(rows[0]), *(list(row.values()) for row in rows)]) if rows else []


def _rating(line: pb.LeagueStanding) -> str:
    if not line.HasField("rating"):
        return ""
    return f"{line.rating.value}?" if line.rating.provisional else str(line.rating.value)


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
    note = _DEMOTED.get(line.demotion) or _OUT.get(line.membership)
    return f"{line.player.name} ({note})" if note else line.player.name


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
    state = _VOIDED.get(pairing.voided_by) or _STATES.get(pairing.state, name)
    note = "" if pairing.voided_by == pairing.VOIDED_BY_PLAYERS else pairing.note
    return ": ".join(filter(None, [state, note]))
