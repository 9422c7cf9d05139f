"""A stored review as it is shown: each decision with one pair of chances, which fit together.

A decision may have been measured twice, and neighbouring decisions are measured apart. Shown as
they are stored, those figures would contradict each other.
"""

from typing import NamedTuple

from arboretum_server.bots.reviews.judging import is_clear
from arboretum_server.bots.reviews.repository import decode_actions
from arboretum_server.rules.commands import Action, Draw
from arboretum_server.store import stored_pb2 as stored

_CERTAIN = 1 - 1e-9


class JudgedDecision(NamedTuple):
    revision: int
    turn: int
    number: int
    """In its turn: 0 and 1 are the draws."""
    played: tuple[Action, ...]
    better: tuple[Action, ...]
    """Empty unless a move was clearly better."""
    chance: float
    better_chance: float
    error: float
    mistake: bool

    @property
    def cost(self) -> float:
        return self.better_chance - self.chance


def decisions_of(review: stored.Review) -> list[JudgedDecision]:
    """In the order of play."""
    rechecked = {each.revision: each for each in (*review.rechecked, *review.mistakes)}
    worst = {each.revision for each in review.mistakes}
    found: list[JudgedDecision] = []
    for turn in reversed(review.turns):
        following = None
        for number, first_look in reversed(list(enumerate(turn.judgements))):
            each = rechecked.get(first_look.revision, first_look)
            played = decode_actions(each.played)
            chance, best = each.chance, min(1, each.chance + each.cost)
            # A draw from a pile shows nothing new, so it is worth what can be made of it next.
            if following and played != (Draw(),):
                chance = following.better_chance
                best = _moved_along(best, each.chance, chance)
            clear = is_clear(best - chance, each.error)
            following = JudgedDecision(
                each.revision,
                turn.number,
                number,
                played,
                decode_actions(each.better) if clear else (),
                chance,
                best if clear else chance,
                each.error,
                mistake=clear and each.revision in worst,
            )
            found.append(following)
    return found[::-1]


def _moved_along(best: float, old: float, new: float) -> float:
    """The better move's chance, when the played move's goes from `old` to `new`.

    Their difference was measured on the same guesses, so it is kept. Near a certain win it shrinks
    with the room that is left, so that no win becomes certain, or stops being so, by arithmetic.
    """
    if best <= old:
        return new
    if best >= _CERTAIN:
        return 1
    return new + (best - old) * min(1, (1 - new) / (1 - old))
