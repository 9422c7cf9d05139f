"""What one check has found."""

from typing import Literal, NamedTuple


class Diagnosis(NamedTuple):
    check: str
    state: Literal["ok", "mend", "skipped"]
    text: str
    """For "mend", it says how."""
