"""`claim`, `give` and `vacation`."""

from datetime import date
from typing import Annotated

import typer

from arboretum.text import durations, words
from arboretum.text.sheet import result_sheet
from arboretum.text.table import standing
from arboretum.text.vacations import running_clocks
from arboretum.v1.account_service_pb2 import Account
from arboretum.v1.game_pb2 import STATUS_ENDED
from arboretum_client.cli import options
from arboretum_client.cli.output import hint, say, say_json
from arboretum_client.cli.seen import mark_result_seen
from arboretum_client.cli.session import log_in
from arboretum_client.shared import game_ids
from arboretum_client.shared.errors import UsageError, read_duration


def claim(
    game: options.Game,
    server: options.Server = None,
    account: options.Account = None,
    as_json: options.Json = False,
) -> None:
    """Time out an opponent whose deadline has passed.

    \b
      arboretum claim k3x9

    With no clock, you can claim after three weeks of silence and a week's warning.
    """
    with log_in(server, account) as client:
        view = client.claim(game_ids.resolve(client, game))
        mark_result_seen(client, view)
    if as_json:
        say_json(view)
    elif view.status == STATUS_ENDED:
        say(*result_sheet(view))
    else:
        say("Your opponent is timed out, and a bot plays their seat on.")


def give(
    game: options.Game,
    time: Annotated[
        str | None, typer.Argument(metavar="[TIME]", help="By default, the length of a turn.")
    ] = None,
    server: options.Server = None,
    account: options.Account = None,
    as_json: options.Json = False,
) -> None:
    """Give an opponent more time for their turn.

    \b
      arboretum give k3x9 2d
    """
    extra = None if time is None else read_duration(time)
    with log_in(server, account) as client:
        view = client.give_time(game_ids.resolve(client, game), extra)
    return say_json(view) if as_json else say(standing(view))


def vacation(
    days: Annotated[
        str | None, typer.Argument(metavar="[DAYS]", help='How many, or "off".')
    ] = None,
    from_: Annotated[
        str | None,
        typer.Option("--from", metavar="DATE", help="Book it from this day, such as 2027-08-14."),
    ] = None,
    server: options.Server = None,
    account: options.Account = None,
    as_json: options.Json = False,
) -> None:
    """Pause your clocks, from a yearly allowance.

    \b
      arboretum vacation 10
      arboretum vacation 2w --from 2027-08-14
      arboretum vacation off     come back early, or else cancel the booking
      arboretum vacation         see what is left

    A clock of less than a day a turn runs on, and a league can limit vacations. Each such game is
    named. A move against another person ends the vacation.
    """
    if from_ is not None and days is None:
        raise UsageError("Say for how many days too, as in: arboretum vacation 7 --from 2027-08-14")
    wanted, first = None if days is None else _days(days), None if from_ is None else _day(from_)
    with log_in(server, account) as client:
        me = client.account()
        if wanted == 0 and me.HasField("booked_vacation") and not me.HasField("away_until"):
            first = first or _day(me.booked_vacation.first_day)
        if wanted is not None:
            me = client.accounts.vacation(wanted, first)
    if not as_json:
        say(*_vacation_lines(me))
    hint(*running_clocks(me.running_clocks))
    if as_json:
        say_json(me)
    elif me.HasField("away_until"):
        hint("A move against another person ends the vacation.")


def _vacation_lines(me: Account) -> list[str]:
    left = f"You have {words.count(me.vacation_days_left, 'day')} left this year."
    if not me.HasField("away_until"):
        lines = [f"You aren't on vacation. {left}"]
    elif me.running_clocks:
        lines = [f"You are on vacation until {words.moment(me.away_until)}. {left}"]
    else:
        lines = [f"Your clocks stand still until {words.moment(me.away_until)}. {left}"]
    if me.HasField("booked_vacation"):
        start, end = map(words.moment, (me.booked_vacation.start_time, me.booked_vacation.end_time))
        lines.append(f"Your vacation is booked from {start} until {end}.")
    return lines


def _days(text: str) -> int:
    if (days := durations.read_vacation(text)) is None:
        raise UsageError(f'A vacation is whole days, such as 7 or 2w, or "off". Not "{text}".')
    return days


def _day(text: str) -> date:
    try:
        return date.fromisoformat(text.strip())
    except ValueError:
        why = f'"{text}" isn\'t a date. Write the year, month and day, as in 2027-08-14.'
        raise UsageError(why) from None
