"""Why a text is refused, and any refusal in words."""

from arboretum_server.notation.causes import explained
from arboretum_server.rules.refusals import Refusal, Why


class InvalidName(Refusal):
    pass


class UnreadableMove(Refusal):
    pass


class AmbiguousMove(Refusal):
    pass


class InvalidPosition(Refusal):
    pass


class InvalidRecord(Refusal):
    pass


def worded(refusal: Refusal) -> str:
    """Any refusal in whole sentences, in the language that is spoken."""
    if isinstance(refusal.why, Why):
        return explained(refusal.why, refusal.facts | refusal.details)
    return str(refusal.why)
