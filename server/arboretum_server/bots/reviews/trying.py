"""Trying a decision again: how another move compares with the played and the better one."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from enum import Enum, auto
from random import Random
from typing import NamedTuple

from arboretum.text.language import phrase
from arboretum_server.bots import availability
from arboretum_server.bots.answers import Answers
from arboretum_server.bots.coach.comparing import TURNS, Comparison, estimate, why_good
from arboretum_server.bots.coach.reasons import Move, Reason
from arboretum_server.bots.reviews.judging import LEAST_COST, measure
from arboretum_server.bots.reviews.queries import Position, ReviewQueries
from arboretum_server.bots.reviews.reading import JudgedDecision
from arboretum_server.notation.moves import read_moves
from arboretum_server.refusals import IncompleteMove
from arboretum_server.rules.setup import Person
from arboretum_server.rules.sight import View
from arboretum_server.rules.turn import rehearse
from arboretum_server.store.store import Store

FoundBest = Callable[[Person, str, int], Awaitable[None]]


class Verdict(Enum):
    BEST = auto()
    BETTER = auto()
    SAME = auto()
    WORSE = auto()


class Trial(NamedTuple):
    position: Position
    chance: float
    verdict: Verdict
    reasons: tuple[Reason, ...]


@dataclass
class Trials:
    store: Store
    reviews: ReviewQueries
    answers: Answers
    found_best: FoundBest

    async def judge(
        self, person: Person, game_id: str, seat: int | None, revision: int, move: Move | str
    ) -> Trial:
        position = await self.reviews.position(person, game_id, seat, revision)
        game_id, view = position.before.game_id, position.before.view
        if isinstance(move, str):
            move = read_moves(move, view, await self.reviews.views.seat_names(view.game))
        trial = await self._compare(person, game_id, revision, position, move)
        if trial.verdict is Verdict.BEST:
            await self.found_best(person, game_id, revision)
        return trial

    async def _compare(
        self, person: Person, game_id: str, revision: int, position: Position, move: Move
    ) -> Trial:
        decision, view = position.decision, position.before.view
        played, best = decision.played, decision.better or decision.played
        if len(move) != len(played):
            if len(played) == 1:
                raise IncompleteMove(phrase("This decision is one draw. Send just that."))
            raise IncompleteMove(
                phrase("This decision is a plant and then a discard. Send just that.")
            )
        rehearse(view, move)
        if move in (played, best):
            chance = decision.better_chance if move == best else decision.chance
            reasons = position.reasons() or why_good(view, move)
        else:
            availability.require("hard")
            guesses = Random(self.store.derive("try", game_id, str(revision)))
            question = f"try {game_id} {position.before.position} {[played, best, move]}"
            answer = self.answers.get(person, question, _tried, view, decision, move, guesses)
            chance, reasons = await answer
        return Trial(position, chance, verdict_on(chance, decision), reasons)


def _tried(
    view: View, decision: JudgedDecision, move: Move, guesses: Random
) -> tuple[float, tuple[Reason, ...]]:
    """A new move's chance, and why it beats the played move, or else why the best beats it."""
    best = decision.better or decision.played
    known = {decision.played: decision.chance, best: decision.better_chance}
    measured = measure(view, [*known, move], guesses)
    chance = on_the_reviews_scale(measured[-1], measured[:-1], list(known.values()))
    if verdict_on(chance, decision) in (Verdict.SAME, Verdict.WORSE):
        moves, ahead_by = (best, move), decision.better_chance - chance
    else:
        moves, ahead_by = (move, decision.played), chance - decision.chance
    estimates = estimate(view, moves, guesses, TURNS / 3)
    return chance, Comparison(view, *moves, estimates).reasons(ahead_by)


def on_the_reviews_scale(tried: float, measured: list[float], shown: list[float]) -> float:
    """The review's moves were `measured` again beside the tried one, but keep the chances `shown`.

    So the tried move is placed by its distance from the nearest of them.
    """
    nearest, chance = min(zip(measured, shown, strict=True), key=lambda pair: abs(pair[0] - tried))
    return min(1, max(0, chance + tried - nearest))


def verdict_on(chance: float, decision: JudgedDecision) -> Verdict:
    close = LEAST_COST / 2
    if chance > decision.better_chance - close:
        return Verdict.BEST
    if chance >= decision.chance + close:
        return Verdict.BETTER
    return Verdict.SAME if chance > decision.chance - close else Verdict.WORSE
