"""Making a review's chances fit together, as its last step.

A costly decision is measured twice, and neighbouring decisions are measured apart. Left as they
are, those figures would contradict each other.
"""

from arboretum_server.bots.reviews.judging import is_clear
from arboretum_server.bots.reviews.repository import decode_actions
from arboretum_server.rules.commands import Draw
from arboretum_server.store import stored_pb2 as stored

_CERTAIN = 1 - 1e-9


def reconcile(review: stored.Review) -> None:
    """Leaves each decision with one chance and one cost, in `turns` and in `rechecked` alike."""
    rechecked = {each.revision: each for each in review.rechecked}
    for turn in review.turns:
        possible = None
        for each in reversed(turn.judgements):
            if each.revision in rechecked:
                each.CopyFrom(rechecked[each.revision])
            # A draw from a pile shows nothing new, so it is worth what can be made of it next.
            if possible is not None and decode_actions(each.played) != (Draw(),):
                each.cost, each.chance = _cost_at(possible, each), possible
            possible = min(1, each.chance + each.cost * is_clear(each.cost, each.error))
            if each.revision in rechecked:
                rechecked[each.revision].CopyFrom(each)


def _cost_at(chance: float, measured: stored.Review.Judgement) -> float:
    """A decision's cost, if the played move has this chance and not the one that was measured.

    The cost was measured on paired guesses, so it is kept. Near a certain win it shrinks with the
    room that is left, so that no win becomes certain, or stops being so, by arithmetic.
    """
    if not measured.cost:
        return 0
    if measured.chance + measured.cost >= _CERTAIN:
        return 1 - chance
    return measured.cost * min(1, (1 - chance) / (1 - measured.chance))
