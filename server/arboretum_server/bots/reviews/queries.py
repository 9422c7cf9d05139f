"""Starting the review of a finished game, and reading it. `job` does the work."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from arboretum.text.language import phrase
from arboretum_server.access.games import load_for
from arboretum_server.bots import availability
from arboretum_server.bots.coach.comparing import why_better
from arboretum_server.bots.coach.reasons import Lead, Reason
from arboretum_server.bots.reviews.explanations import decode_leads
from arboretum_server.bots.reviews.job import REVIEW, own_turns
from arboretum_server.bots.reviews.judging import SUSPECTS
from arboretum_server.bots.reviews.reading import JudgedDecision, decisions_of
from arboretum_server.bots.reviews.repository import Reviews
from arboretum_server.refusals import NoSuchDecision, NotReviewed, NotYourSeat
from arboretum_server.rules.commands import Action
from arboretum_server.rules.refusals import StillRunning
from arboretum_server.rules.seating import require_seat
from arboretum_server.rules.setup import Person
from arboretum_server.store import stored_pb2 as stored
from arboretum_server.store.games.events import EventStore
from arboretum_server.store.games.log import Log
from arboretum_server.store.jobs import Job, Jobs
from arboretum_server.store.rates import Rates
from arboretum_server.views.updates import Update, Views


class Position(NamedTuple):
    """A decision, with the game as the seat saw it then."""

    decision: JudgedDecision
    before: Update
    lead_up: Sequence[Action]

    def reasons(self) -> tuple[Reason, ...]:
        """For a review that was stored without any, they are worked out now, and have no odds."""
        if self.decision.explanation:
            return self.decision.explanation.reasons
        better, played = self.decision.better, self.decision.played
        return why_better(self.before.view, better, played) if better else ()


class Review(NamedTuple):
    game_id: str
    seat: int
    finished: bool
    progress: float
    chances: dict[int, float]
    """By turn."""
    decisions: Sequence[JudgedDecision]
    mistakes: Sequence[Position]
    leads: dict[int, tuple[Lead, ...]]
    """By turn."""


@dataclass
class ReviewQueries:
    events: EventStore
    reviews: Reviews
    views: Views
    jobs: Jobs
    rates: Rates

    async def start(self, person: Person, game_id: str, seat: int | None) -> Review:
        await self.rates.spend("costly", person.account)
        log = await load_for(self.events, person, game_id)
        if not log.game.result:
            raise StillRunning(phrase("A game can be reviewed only when it has ended."))
        seat = _seat_to_review(log, person, seat)
        found = await self.reviews.get(log, seat)
        if not (found.review and found.review.finished):
            availability.require("hard")
        if (review := found.review) is None:
            turns = len(own_turns(log, seat))
            if turns:
                await self.rates.spend_once("reviews", person.account, f"{log.game_id} {seat}")
            review = stored.Review(tag=log.head.tag, turns_in_all=turns, finished=not turns)
            await self.reviews.replace(log, seat, found, review)
        if not review.finished:
            # Also for one that is under way, which repairs a crash between the two writes.
            await self.jobs.queue(Job(REVIEW, game_id, f"{seat}:{person.account}"))
        return await self._shown(log, seat, review)

    async def of_game(self, person: Person, game_id: str) -> list[Review]:
        await self.rates.spend("costly", person.account)
        return await self.of_log(await load_for(self.events, person, game_id))

    async def of_log(self, log: Log) -> list[Review]:
        seats = log.game.seat_numbers if log.game.result else ()
        found = {seat: (await self.reviews.get(log, seat)).review for seat in seats}
        return [await self._shown(log, seat, review) for seat, review in found.items() if review]

    async def position(
        self, person: Person, game_id: str, seat: int | None, revision: int
    ) -> Position:
        await self.rates.spend("costly", person.account)
        log = await load_for(self.events, person, game_id)
        seat = _seat_to_review(log, person, seat)
        review = (await self.reviews.get(log, seat)).review
        if not (review and review.finished):
            raise NotReviewed(
                phrase("Seat {seat} has no finished review. Start one, and wait for it.", seat=seat)
            )
        decisions = decisions_of(review)
        for each in decisions:
            if each.revision == revision:
                return await self._position(log, seat, each, decisions)
        raise NoSuchDecision(
            phrase(
                "The review of seat {seat} has no decision at revision {revision}.",
                seat=seat,
                revision=revision,
            )
        )

    async def _shown(self, log: Log, seat: int, review: stored.Review) -> Review:
        steps = len(review.turns) + len(review.rechecked)
        progress = 1 if review.finished else steps / (review.turns_in_all + SUSPECTS)
        chances = {turn.number: turn.judgements[-1].chance for turn in review.turns}
        decisions = decisions_of(review)
        worst = sorted((each for each in decisions if each.mistake), key=lambda each: -each.cost)
        mistakes = [await self._position(log, seat, each, decisions) for each in worst]
        leads = {turn.number: decode_leads(turn.leads) for turn in review.turns}
        return Review(
            log.game_id, seat, review.finished, progress, chances, decisions, mistakes, leads
        )

    async def _position(
        self, log: Log, seat: int, decision: JudgedDecision, every: list[JudgedDecision]
    ) -> Position:
        turn = [each.played[0] for each in every if each.turn == decision.turn]
        before = await self.views.update(log.until(decision.revision), seat)
        return Position(decision, before, turn[: decision.number])


def _seat_to_review(log: Log, person: Person, seat: int | None) -> int:
    seat = seat or next(iter(log.game.seats_of(person)), None)
    if seat is None:
        raise NotYourSeat(phrase("You had no seat in this game. Name the one to review."))
    require_seat(log.game, seat)
    return seat
