"""Times as JSON has them."""

from datetime import UTC, datetime


def iso_time(time: int | None) -> str | None:
    """None if there is no such time, which stored data says with 0."""
    return f"{datetime.fromtimestamp(time // 1000, UTC):%Y-%m-%dT%H:%M:%SZ}" if time else None
