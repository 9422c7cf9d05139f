"""Lengths of time, as people type them and as they are shown."""

import re
from datetime import timedelta

from arboretum.text.language import phrase, tr, tr_plural

_SECONDS = {"week": 604_800, "day": 86_400, "hour": 3_600, "minute": 60, "second": 1}
_UNITS = {form: unit for unit in _SECONDS for form in (unit[0], unit, f"{unit}s")}
_UNITS |= {"hr": "hour", "hrs": "hour", "min": "minute", "mins": "minute"}
_UNITS |= {"sec": "second", "secs": "second"}
"""By each way to type them."""
PART = r"([0-9]{1,8}(?:\.[0-9]{1,3})?) *([a-z]+) *"
"""A regular expression for a number and its unit. A length of time is one or more of these."""


def read(text: str) -> timedelta:
    """Such as "3d", "36h", "1.5 hours" or "1d 12h". A ValueError's phrase says what is wrong."""
    typed = text.strip().lower()
    parts = re.findall(PART, typed)
    if not parts or re.sub(PART, "", typed) or not all(unit in _UNITS for _, unit in parts):
        raise ValueError(
            phrase(
                '"{text}" isn\'t a length of time. Write one such as 3d, 36h, 90m or 30s.',
                text=text,
            )
        )
    length = round(sum(float(number) * _SECONDS[_UNITS[unit]] for number, unit in parts))
    if not 5 <= length <= 365 * _SECONDS["day"]:
        raise ValueError(
            phrase(
                'A length of time runs from 5 seconds to 365 days, and "{text}" doesn\'t.',
                text=text,
            )
        )
    return timedelta(seconds=length)


def read_vacation(text: str) -> int | None:
    """The days in "7", "7 days" or "1w", and 0 for "off". None if it is no such thing."""
    typed = text.strip().lower()
    if typed in ("off", "end"):
        return 0
    match = re.fullmatch("([0-9]{1,4}) ?(?:d|days?|(w|weeks?))?", typed)
    return int(match[1]) * (7 if match[2] else 1) if match else None


def in_brief(time: timedelta) -> str:
    """Such as "2d 3h", which is how it is typed, and so the same in every language."""
    return " ".join(f"{number}{unit[0]}" for number, unit in _largest_units(time)) or "0s"


def in_full(time: timedelta) -> str:
    """Such as "2 days 3 hours"."""
    return " ".join(_amount(*part) for part in _largest_units(time)) or tr("a moment")


def ahead(time: timedelta) -> str:
    """Such as "in 2 days 3 hours". Some languages decline the units after "in"."""
    parts = _largest_units(time)
    if not parts:
        return tr("in a moment")
    start = _first_ahead(*parts[0])
    return _second_ahead(start, *parts[1]) if parts[1:] else start


def _amount(number: int, unit: str) -> str:
    match unit:
        case "day":
            return tr_plural("{n} day", "{n} days", number)
        case "hour":
            return tr_plural("{n} hour", "{n} hours", number)
        case "minute":
            return tr_plural("{n} minute", "{n} minutes", number)
    return tr_plural("{n} second", "{n} seconds", number)


def _first_ahead(number: int, unit: str) -> str:
    match unit:
        case "day":
            return tr_plural("in {n} day", "in {n} days", number)
        case "hour":
            return tr_plural("in {n} hour", "in {n} hours", number)
        case "minute":
            return tr_plural("in {n} minute", "in {n} minutes", number)
    return tr_plural("in {n} second", "in {n} seconds", number)


def _second_ahead(start: str, number: int, unit: str) -> str:
    match unit:
        case "hour":
            # Translators: {in_days} is such as "in 2 days".
            return tr_plural("{in_days} {n} hour", "{in_days} {n} hours", number, in_days=start)
        case "minute":
            # Translators: {in_hours} is such as "in 2 hours".
            return tr_plural(
                "{in_hours} {n} minute", "{in_hours} {n} minutes", number, in_hours=start
            )
    # Translators: {in_minutes} is such as "in 2 minutes".
    return tr_plural(
        "{in_minutes} {n} second", "{in_minutes} {n} seconds", number, in_minutes=start
    )


def _largest_units(time: timedelta) -> list[tuple[int, str]]:
    """The largest unit that fits and the next one down. The rest is dropped."""
    left, parts = max(0, int(time.total_seconds())), list[tuple[int, str]]()
    for unit in ("day", "hour", "minute", "second"):
        number, left = divmod(left, _SECONDS[unit])
        if number or parts:
            parts.append((number, unit))
    return [(number, unit) for number, unit in parts[:2] if number]
