"""Which events make up each turn."""

from collections.abc import Sequence

from arboretum_server.rules.events import (
    Annulled,
    Dealt,
    Discarded,
    Ended,
    Event,
    Offer,
    Reshuffled,
    Tick,
)


def turn_ends(events: Sequence[Event]) -> list[int]:
    """For each turn, how many events there are up to its end. Turn 0 is the deal.

    The scoring, and a fork's reshuffle, belong to the turn that they follow. Whatever else comes
    after the last discard, such as half a turn or a resignation, is one more turn.
    """
    ends: list[int] = []
    for count, event in enumerate(events, 1):
        if isinstance(event, Dealt | Discarded):
            ends.append(count)
        elif isinstance(event, Ended | Annulled | Reshuffled) and _follows(events, ends, count - 1):
            ends[-1] = count
    if ends and not _follows(events, ends, len(events)):
        ends.append(len(events))
    return ends


def _follows(events: Sequence[Event], ends: Sequence[int], count: int) -> bool:
    """Whether nothing has happened at the table between the last turn's end and that point."""
    return bool(ends) and all(isinstance(each, Tick | Offer) for each in events[ends[-1] : count])
