"""The job that makes a review. It takes one step and queues again, so reviews share the time."""

import logging
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from random import Random

from arboretum_server.bots import availability
from arboretum_server.bots.coach.comparing import leads
from arboretum_server.bots.pool import Pool
from arboretum_server.bots.reviews import explanations
from arboretum_server.bots.reviews import judging as judge
from arboretum_server.bots.reviews.judging import Decision, Judgement
from arboretum_server.bots.reviews.reading import decisions_of
from arboretum_server.bots.reviews.reconciling import reconcile
from arboretum_server.bots.reviews.repository import Reviews, decode_actions, encode_action
from arboretum_server.policy import MINUTE
from arboretum_server.rules.commands import Action, Discard, Draw, Plant
from arboretum_server.rules.events import Discarded, Drew, Event, Planted
from arboretum_server.rules.evolve import evolve
from arboretum_server.rules.sight import see
from arboretum_server.store import stored_pb2 as stored
from arboretum_server.store.games.events import EventStore
from arboretum_server.store.games.log import Log
from arboretum_server.store.jobs import Done, Job
from arboretum_server.store.store import Store

_logger = logging.getLogger(__name__)

REVIEW = "review"
"""The job's kind. Its recipient is the seat, a colon, and the account that asked."""

Reviewed = Callable[[Log], Awaitable[None]]


def own_turns(log: Log, seat: int) -> dict[int, dict[int, Decision]]:
    """The player's own decisions, by turn, and then by the revision that each was made at."""
    game, parent = log.until(1).game, log.game.setup.parent
    turns: dict[int, dict[int, Decision]] = {}
    stood = {entry.revision for entry in log.line}
    for revision, entry in enumerate(log.entries[1:], 1):
        turn, action = game.turn, _action(entry.event) if entry.revision in stood else None
        inherited = turn and parent and turn.number <= parent.turn
        if turn and action and turn.seat == seat and seat not in game.leavers and not inherited:
            turns.setdefault(turn.number, {})[revision] = Decision(see(game, seat), action)
        game = evolve(game, entry.event)
    return turns


@dataclass
class Reviewer:
    store: Store
    events: EventStore
    reviews: Reviews
    pool: Pool
    reviewed: Reviewed

    async def account_of(self, job: Job) -> str:
        return job.recipient.partition(":")[2]

    async def review_further(self, job: Job) -> Done:
        """Judges the next turn, or after the last one takes a second look at a costly decision."""
        log, seat = await self.events.load(job.subject), int(job.recipient.partition(":")[0])
        asker, run = await self.account_of(job), self.pool.run_for
        found = await self.reviews.get(log, seat)
        if (review := found.review) is None or review.finished:
            await self.reviewed(log)  # A crash may have come just before this was done.
            return Done()
        if why_not := availability.why_not():
            _logger.warning(
                "The review of game %s waits for another server. %s", log.game_id, why_not
            )
            return Done(again_at=self.store.clock() + MINUTE)
        turns = own_turns(log, seat)
        views = {at: made.view for turn in turns.values() for at, made in turn.items()}
        revisions = {view.game.turn: at for at, view in views.items()}

        def encode(each: Judgement) -> stored.Review.Judgement:
            return stored.Review.Judgement(
                revision=revisions[each.view.game.turn],
                played=map(encode_action, each.played),
                better=map(encode_action, each.better),
                cost=each.cost,
                error=each.error,
                chance=each.chance,
            )

        def decode(each: stored.Review.Judgement) -> Judgement:
            moves = decode_actions(each.played), decode_actions(each.better)
            return Judgement(views[each.revision], *moves, each.cost, each.error, each.chance)

        step = len(review.turns) + len(review.rechecked)
        chance = Random(self.store.derive("review", log.game_id, str(seat), str(step)))
        suspects = judge.suspects(
            [decode(each) for turn in review.turns for each in turn.judgements]
        )
        if step < len(turns):
            number = list(turns)[step]
            judged = await run(asker, judge.judge_turn, list(turns[number].values()), chance)
            odds = await run(asker, leads, judged[-1].view, judged[-1].played, chance)
            review.turns.add(
                number=number, judgements=map(encode, judged), leads=explanations.encode_leads(odds)
            )
        elif rest := suspects[len(review.rechecked) :]:
            review.rechecked.append(encode(await run(asker, judge.recheck, rest[0], chance)))
        else:
            reconcile(review)
            review.mistakes.extend(map(encode, judge.mistakes(list(map(decode, review.rechecked)))))
            costly = {
                each.revision: explanations.Question(
                    views[each.revision], each.better, each.played, each.mistake
                )
                for each in decisions_of(review)
                if each.better
            }
            explained = await run(asker, explanations.explain, [*costly.values()], chance)
            review.explanations.extend(map(explanations.encode, costly, explained))
            review.finished = True
        await self.reviews.replace(log, seat, found, review)
        if review.finished:
            await self.reviewed(log)
        return Done(again_at=None if review.finished else self.store.clock())


def _action(event: Event) -> Action | None:
    match event:
        case Drew(pile=pile):
            return Draw(pile)
        case Planted(_, card, cell):
            return Plant(card, cell)
        case Discarded(_, card):
            return Discard(card)
    return None
