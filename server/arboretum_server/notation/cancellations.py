"""Why a game was cancelled, as the last comment above a record's first turn.

It is no tag, since the first release refuses a record with a tag that it doesn't know.
"""

import re

from arboretum.record.writing import as_comment
from arboretum_server.rules.results import CancelCause, Cancellation

_CALLED_OFF = "Called off by agreement."
_ANNULLED = re.compile("annulled by the operator(?:[.]|: (.*))", re.IGNORECASE)


def comment_on(why: Cancellation | None) -> str:
    """Empty for a cause that a record doesn't keep."""
    if why and why.cause is CancelCause.AGREED:
        return _CALLED_OFF
    if why and why.cause is CancelCause.ANNULLED:
        note = as_comment(why.note)
        return "Annulled by the operator" + (f": {note}" if note else ".")
    return ""


def cancellation_in(comment: str) -> Cancellation | None:
    if annulled := _ANNULLED.fullmatch(comment):
        return Cancellation(CancelCause.ANNULLED, note=annulled[1] or "")
    return Cancellation(CancelCause.AGREED) if comment.lower() == _CALLED_OFF.lower() else None
