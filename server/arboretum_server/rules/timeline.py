"""Which events make up each turn, and which of them stood after any takebacks."""

from collections.abc import Sequence

from arboretum_server.rules.events import (
    Annulled,
    Aside,
    Dealt,
    Discarded,
    Ended,
    Event,
    Move,
    Offer,
    Reshuffled,
    Takeback,
    TookBack,
)


def undone_revisions(events: Sequence[Event]) -> set[int]:
    """The revisions at which the table showed a move that was later taken back."""
    found: set[int] = set()
    moves: list[int] = []
    for revision, event in enumerate(events, 1):
        if isinstance(event, Move):
            moves.append(revision)
        elif isinstance(event, TookBack):
            found.update(range(moves[-len(event.undone)], revision))
    return found


def stood(events: Sequence[Event]) -> list[bool]:
    """For each event, whether it is in the line that stood: no takeback, nor a move it undid."""
    undone = undone_revisions(events)
    return [
        not isinstance(event, Takeback) and not (revision in undone and isinstance(event, Move))
        for revision, event in enumerate(events, 1)
    ]


def turn_ends(events: Sequence[Event]) -> list[int]:
    """For each turn, how many events there are up to its end. Turn 0 is the deal.

    The scoring, and a fork's reshuffle, belong to the turn that they follow. Whatever else comes
    after the last discard, such as half a turn or a resignation, is one more turn.
    """
    ends: list[int] = []
    line = [event if kept else None for event, kept in zip(events, stood(events), strict=True)]
    for count, event in enumerate(line, 1):
        if isinstance(event, Dealt | Discarded):
            ends.append(count)
        elif isinstance(event, Ended | Annulled | Reshuffled) and _follows(line, ends, count - 1):
            ends[-1] = count
    if ends and not _follows(line, ends, len(events)):
        ends.append(len(events))
    return ends


def _follows(line: Sequence[Event | None], ends: Sequence[int], count: int) -> bool:
    """Whether nothing has happened at the table between the last turn's end and that point."""
    return bool(ends) and all(
        isinstance(each, Aside | Offer | None) for each in line[ends[-1] : count]
    )
