"""Times and lengths of time, in words. Both are milliseconds."""

from datetime import UTC, datetime
from zoneinfo import ZoneInfo

UNITS = {"day": 86_400_000, "hour": 3_600_000, "minute": 60_000, "second": 1_000}


def length(time: int) -> str:
    """The two largest units, rounded down: "2 days 3 hours"."""
    parts: list[str] = []
    for unit, size in UNITS.items():
        count, time = divmod(max(0, time), size)
        if count or parts:
            parts.append(f"{count} {unit}{'s' * (count != 1)}" if count else "")
    return " ".join(filter(None, parts[:2])) or "a moment"


def moment(time: int, zone: str = "") -> str:
    local = datetime.fromtimestamp(time // 1000, ZoneInfo(zone) if zone else UTC)
    return f"{local:%A} {local.day} {local:%B, %H:%M %Z}"
