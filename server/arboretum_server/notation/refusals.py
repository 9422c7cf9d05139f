"""Why a text is refused."""

from arboretum_server.rules.refusals import Refusal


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
    """Any refusal as a sentence, in the language that is spoken."""
    return str(refusal)
