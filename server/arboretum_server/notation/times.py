"""The server's times and lengths of time, which are milliseconds, in the words of `text`."""

from datetime import UTC, date, datetime, timedelta, tzinfo
from functools import cache
from zoneinfo import ZoneInfo, available_timezones

from arboretum.text import durations
from arboretum.text.language import spoken


def length(time: int) -> str:
    return durations.in_full(timedelta(milliseconds=time))


def moment(time: int, zone: str = "") -> str:
    return spoken().moment_in_full(datetime.fromtimestamp(time // 1000, time_zone(zone)))


def day_of(time: int, zone: str = "") -> date:
    return datetime.fromtimestamp(time // 1000, time_zone(zone)).date()


def midnight(day: date, zone: str = "") -> int:
    """That day's first moment."""
    return int(datetime(day.year, day.month, day.day, tzinfo=time_zone(zone)).timestamp()) * 1000


def time_zone(name: str) -> tzinfo:
    """An account that has chosen none gets UTC, wherever the server runs."""
    return ZoneInfo(name) if name else UTC


def known_zone(name: str) -> tzinfo:
    """For a name that a device reports, which may be newer than this server's list."""
    return time_zone(name if name in zones() else "")


zones = cache(available_timezones)


def iso_time(time: int | None) -> str | None:
    """As JSON has it. None if there is no such time, which stored data says with 0."""
    return f"{datetime.fromtimestamp(time // 1000, UTC):%Y-%m-%dT%H:%M:%SZ}" if time else None
