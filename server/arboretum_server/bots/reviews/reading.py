"""A stored review's decisions, as they are shown."""

from typing import NamedTuple

from arboretum_server.bots.reviews.explanations import Explanation, decode
from arboretum_server.bots.reviews.judging import is_clear
from arboretum_server.bots.reviews.repository import decode_actions
from arboretum_server.rules.commands import Action
from arboretum_server.store import stored_pb2 as stored


class JudgedDecision(NamedTuple):
    revision: int
    turn: int
    number: int
    """In its turn: 0 and 1 are the draws."""
    played: tuple[Action, ...]
    better: tuple[Action, ...]
    """Empty unless a move was clearly better. Then the cost is 0."""
    chance: float
    cost: float
    error: float
    mistake: bool
    explanation: Explanation | None = None
    """A review that was stored before there were any has none."""

    @property
    def better_chance(self) -> float:
        return min(1, self.chance + self.cost)


def decisions_of(review: stored.Review) -> list[JudgedDecision]:
    """In the order of play. Where a decision was measured twice, the second time counts."""
    rechecked = {each.revision: each for each in review.rechecked}
    worst = {each.revision for each in review.mistakes}
    explained = {each.revision: decode(each) for each in review.explanations}
    found = []
    for turn in review.turns:
        for number, first_look in enumerate(turn.judgements):
            each = rechecked.get(first_look.revision, first_look)
            clear = is_clear(each.cost, each.error)
            decision = JudgedDecision(
                each.revision,
                turn.number,
                number,
                decode_actions(each.played),
                decode_actions(each.better) if clear else (),
                each.chance,
                each.cost if clear else 0,
                each.error,
                mistake=each.revision in worst,
                explanation=explained.get(each.revision),
            )
            found.append(decision)
    return found
