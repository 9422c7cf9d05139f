"""The flags that `league new` and `league edit` share. One that isn't given changes nothing."""

from datetime import datetime, timedelta
from typing import Annotated, NamedTuple

import typer

from arboretum.text.leagues import EXTRA_TURNS
from arboretum.v1 import leagues_pb2 as pb
from arboretum.v1.setup_pb2 import BotLevel
from arboretum_client.cli import options
from arboretum_client.shared.bots import BOT_LEVELS
from arboretum_client.shared.errors import UsageError, read_duration

_FORMATS = {"round-robin": pb.LEAGUE_FORMAT_ROUND_ROBIN, "swiss": pb.LEAGUE_FORMAT_SWISS}
_USUAL_TIMES = {
    False: (timedelta(days=3), timedelta(days=14)),
    True: (timedelta(minutes=1), timedelta()),
}
"""The server's clock and limit on vacations, by whether a league is for bots only."""

Description = Annotated[
    str | None, typer.Option(metavar="TEXT", help="What players should know, in your own words.")
]
StartDate = Annotated[
    str | None,
    typer.Option(metavar="DATE", help='When it starts by itself, such as "2027-01-10 18:00".'),
]
Format = Annotated[
    str | None, typer.Option("--format", metavar="FORMAT", help="round-robin, as usual, or swiss.")
]
Clock = Annotated[
    str | None,
    typer.Option(
        metavar="TIME",
        help="Time for each turn, usually 3d, or 1m for bots only. A late player is timed out.",
    ),
]
SkipWeekends = Annotated[
    bool | None, typer.Option(help="Stop each player's clock on their Saturday and Sunday.")
]
Table = Annotated[
    int | None,
    typer.Option(metavar="N", min=2, max=4, help="Players in each game: 2, as usual, 3 or 4."),
]
Double = Annotated[
    bool | None, typer.Option("--double/--single", help="Play the round robin twice.")
]
AtOnce = Annotated[
    int | None,
    typer.Option(
        metavar="N", min=1, max=20, help="A player's games at a time in a round robin. Else 4."
    ),
]
Rounds = Annotated[
    int | None,
    typer.Option(
        metavar="N",
        min=0,
        max=30,
        help="Swiss rounds. By default, or with 0, enough to find a winner.",
    ),
]
Private = Annotated[
    bool | None,
    typer.Option("--private/--public", help="Admit only the invited, and whoever has its link."),
]
Rated = Annotated[
    bool | None, typer.Option("--rated/--unrated", help="Let its games change ratings.")
]
Accept = Annotated[
    str | None,
    typer.Option(metavar="TIME", help="Time to accept a pairing. By default, one turn's."),
]
Vacation = Annotated[
    str | None,
    typer.Option(metavar="TIME", help='How long a vacation can hold a game: usually 14d, or "0".'),
]
ExtraTime = Annotated[
    str | None,
    typer.Option(
        metavar="TIME", help='How much time a game can be given: usually 3 turns\', or "0".'
    ),
]
Takebacks = Annotated[
    bool | None, typer.Option(help="Whether a turn can be taken back, if the others agree.")
]
OneCancelsEight = Annotated[
    bool | None, typer.Option(help="Whether an opponent's 1 cancels an 8 in a hand, as usual.")
]
OpeningDiscards = Annotated[
    bool | None, typer.Option(help="Each player but the starter begins with a card on their pile.")
]
Bots = Annotated[
    list[str] | None,
    typer.Option(
        "--bot",
        metavar="LEVEL",
        help=f'Seat one of the server\'s bots: {", ".join(BOT_LEVELS)}. Or "none".',
        autocompletion=lambda: list(BOT_LEVELS),
    ),
]
BotsOnly = Annotated[
    bool | None,
    typer.Option("--bots-only/--anyone", help="Admit only accounts that are marked as bots."),
]
Repeat = Annotated[
    str | None,
    typer.Option(metavar="TIME", help='Start a new season this often, such as 1d. Or "off".'),
]


class Flags(NamedTuple):
    format: str | None
    clock: str | None
    skip_weekends: bool | None
    table: int | None
    double: bool | None
    at_once: int | None
    rounds: int | None
    private: bool | None
    rated: bool | None
    accept: str | None
    vacation: str | None
    extra_time: str | None
    takebacks: bool | None
    one_cancels_eight: bool | None
    opening_discards: bool | None
    bots: list[str] | None
    bots_only: bool | None
    repeat: str | None

    @property
    def given(self) -> bool:
        return any(value is not None for value in self)

    def applied_to(self, old: pb.LeagueSettings) -> pb.LeagueSettings:
        new = pb.LeagueSettings()
        new.CopyFrom(old)
        if self.format is not None:
            new.format = options.one_of(_FORMATS, self.format, "format called")
        if new.format == pb.LEAGUE_FORMAT_SWISS:
            if self.double or self.at_once:
                raise UsageError(
                    "--double and --at-once are for a round robin. Swiss has --rounds."
                )
            new.double_round_robin, new.games_at_once = False, 0
        elif self.rounds:
            raise UsageError(
                "--rounds needs --format swiss. A round robin's follow from its players."
            )
        else:
            new.rounds = 0
        per_turn, new_clock = old.clock.per_turn.ToTimedelta(), self.clock is not None
        if self.bots_only not in (None, old.bots_only):
            # The usual times differ, so that a bot that is offline isn't awaited for days.
            usual_clock, usual_vacation = _USUAL_TIMES[old.bots_only]
            if per_turn == usual_clock:
                new.clock.ClearField("per_turn")
                new_clock = True
            if old.vacation_limit.ToTimedelta() == usual_vacation:
                new.ClearField("vacation_limit")
        if new_clock:
            # What followed from the old clock follows from the new one.
            if old.time_to_accept.ToTimedelta() == per_turn:
                new.ClearField("time_to_accept")
            if old.extra_time.ToTimedelta() == EXTRA_TURNS * per_turn:
                new.ClearField("extra_time")
        if self.clock is not None:
            new.clock.per_turn.FromTimedelta(read_duration(self.clock))
        if self.accept is not None:
            new.time_to_accept.FromTimedelta(read_duration(self.accept))
        if self.vacation is not None:
            new.vacation_limit.FromTimedelta(_limit(self.vacation))
        if self.extra_time is not None:
            new.extra_time.FromTimedelta(_limit(self.extra_time))
        if self.bots is not None:
            new.bots[:] = _levels(self.bots)
        if is_off(self.repeat):
            new.ClearField("repeat")
        elif self.repeat is not None:
            new.repeat.FromTimedelta(_repeat(self.repeat))
        for message, field, value in (
            (new, "table_size", self.table),
            (new, "double_round_robin", self.double),
            (new, "games_at_once", self.at_once),
            (new, "rounds", self.rounds),
            (new, "private", self.private),
            (new, "rated", self.rated),
            (new, "bots_only", self.bots_only),
            (new, "takebacks", self.takebacks),
            (new.clock, "skip_weekends", self.skip_weekends),
            (new.options, "one_cancels_eight", self.one_cancels_eight),
            (new.options, "opening_discards", self.opening_discards),
        ):
            if value is not None:
                setattr(message, field, value)
        return new


def read_start(text: str | None) -> datetime | None:
    """In this computer's time zone, unless it names an offset."""
    try:
        return None if text is None else datetime.fromisoformat(text.strip()).astimezone()
    except (ValueError, OverflowError):
        why = f'"{text}" isn\'t a date. Write it as 2027-01-10, or as "2027-01-10 18:00".'
        raise UsageError(why) from None


def is_off(text: str | None) -> bool:
    return text is not None and text.strip().lower() == "off"


def _levels(names: list[str]) -> list[BotLevel.ValueType]:
    levels = [name for name in names if name.strip().lower() != "none"]
    if levels and levels != names:
        raise UsageError("Give either --bot none or the bots to seat, not both.")
    return list(map(options.bot_level, levels))


def _repeat(text: str) -> timedelta:
    try:
        return read_duration(text)
    except UsageError:
        why = f'--repeat takes "off", or a time from 1h to 365d, such as 1d. "{text}" is neither.'
        raise UsageError(why) from None


def _limit(text: str) -> timedelta:
    return timedelta() if text.strip() in ("0", "0d") else read_duration(text)
