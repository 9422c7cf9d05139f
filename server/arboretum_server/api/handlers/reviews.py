"""ReviewService."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import groupby

from arboretum.text import reasons as wording
from arboretum.text.review import comparison
from arboretum.v1 import reasons_pb2
from arboretum.v1 import review_service_pb2 as pb
from arboretum.v1.cards_pb2 import SPECIES_UNSPECIFIED, Action
from arboretum.v1.game_pb2 import GameView
from arboretum_server.api.calls import Call
from arboretum_server.api.handlers import requests
from arboretum_server.bots.coach.reasons import Figures, Lead, Reason
from arboretum_server.bots.hints import Hints
from arboretum_server.bots.reviews import queries
from arboretum_server.bots.reviews.queries import ReviewQueries
from arboretum_server.bots.reviews.reading import JudgedDecision
from arboretum_server.bots.reviews.trying import Trials
from arboretum_server.rules.turn import rehearse
from arboretum_server.views import cards, scores
from arboretum_server.views.game import game_view

_KINDS = (
    pb.DECISION_KIND_FIRST_DRAW,
    pb.DECISION_KIND_SECOND_DRAW,
    pb.DECISION_KIND_PLANT_AND_DISCARD,
)


@dataclass
class ReviewHandlers:
    reviews: ReviewQueries
    hints: Hints
    trials: Trials

    async def start(self, request: pb.StartReviewRequest, call: Call) -> pb.StartReviewResponse:
        review = await self.reviews.start(call.person, request.game_id, request.seat or None)
        return pb.StartReviewResponse(review=review_message(review))

    async def list(self, request: pb.ListReviewsRequest, call: Call) -> pb.ListReviewsResponse:
        reviews = await self.reviews.of_game(call.person, request.game_id)
        return pb.ListReviewsResponse(reviews=map(review_message, reviews))

    async def decision(self, request: pb.GetDecisionRequest, call: Call) -> pb.GetDecisionResponse:
        position = await self.reviews.position(
            call.person, request.game_id, request.seat or None, request.revision
        )
        before = position.before
        game = shown = game_view(before)
        if request.HasField("plant"):
            plant = cards.read_action(Action(plant=request.plant))
            shown = game_view(before._replace(view=rehearse(before.view, [plant])))
        return pb.GetDecisionResponse(
            decision=_decision(position.decision),
            game=shown,
            reasons=reason_messages(position.reasons(), game),
        )

    async def judge(self, request: pb.JudgeMoveRequest, call: Call) -> pb.JudgeMoveResponse:
        move = (
            requests.move(request)
            if request.text
            else tuple(map(cards.read_action, request.actions))
        )
        trial = await self.trials.judge(
            call.person, request.game_id, request.seat or None, request.revision, move
        )
        response = pb.JudgeMoveResponse(
            decision=_decision(trial.position.decision),
            win_chance=trial.chance,
            verdict=pb.MoveVerdict.Value(f"MOVE_VERDICT_{trial.verdict.name}"),
            reasons=reason_messages(trial.reasons, game_view(trial.position.before)),
        )
        response.text = comparison(response)
        return response

    async def hint(self, request: pb.GetHintRequest, call: Call) -> pb.GetHintResponse:
        now, candidates, leads = await self.hints.give(
            call.person, request.game_id, request.seat or None
        )
        game = game_view(now)
        hint = pb.Hint(
            seat=game.viewer_seat, revision=game.revision, tag=game.tag, leads=_leads(leads)
        )
        for actions, chance, reasons, rival in candidates:
            hint.candidates.add(
                actions=map(cards.action, actions),
                win_chance=chance,
                reasons=reason_messages(reasons, game),
                rival=rival,
            )
        hint.actions.extend(hint.candidates[0].actions)
        return pb.GetHintResponse(hint=hint)


def reason_messages(reasons: Iterable[Reason], game: GameView) -> list[reasons_pb2.Reason]:
    """`game` is as the seat saw it before the move."""
    messages = [
        reasons_pb2.Reason(
            kind=reasons_pb2.ReasonKind.Value(f"REASON_KIND_{each.kind.name}"),
            estimate=each.estimate,
            about_other_move=each.about_other_move,
            species=cards.SPECIES[each.species] if each.species else SPECIES_UNSPECIFIED,
            card=cards.CARDS[each.card] if each.card else None,
            cell=cards.cell(each.cell) if each.cell else None,
            seat=each.seat or 0,
            path=scores.path(each.path) if each.path.cards else None,
            gain=each.gain,
            own_sum=each.own_sum,
            known_sum=each.known_sum,
            certain=each.certain,
            plan=map(cards.tree, each.plan),
            cards=cards.in_sight(each.cards),
            against=each.against,
            points=each.points,
            holdings=[reasons_pb2.Holding(**holding._asdict()) for holding in each.holdings],
            right=_figures(each.right),
            scored=_figures(each.scored),
            turns=_figures(each.turns),
            fate=_figures(each.fate),
            chance=each.chance,
            lead=each.lead,
        )
        for each in reasons
    ]
    for message in messages:
        message.text = wording.sentence(message, game)
    return messages


def _figures(figures: Figures | None) -> reasons_pb2.Figures | None:
    if not figures:
        return None
    return reasons_pb2.Figures(seat=figures.seat, this_move=figures.this, other_move=figures.other)


def _leads(leads: Iterable[Lead]) -> list[reasons_pb2.Lead]:
    return [
        reasons_pb2.Lead(species=cards.SPECIES[species], chance=chance, estimate=0 < chance < 1)
        for species, chance in leads
    ]


def review_message(review: queries.Review) -> pb.Review:
    message = pb.Review(
        game_id=review.game_id,
        seat=review.seat,
        finished=review.finished,
        progress=review.progress,
        mistakes=map(_mistake, review.mistakes),
    )
    for turn, group in groupby(review.decisions, lambda each: each.turn):
        message.turns.add(
            turn=turn,
            win_chance=review.chances[turn],
            decisions=map(_decision, group),
            leads=_leads(review.leads[turn]),
        )
    return message


def _decision(decision: JudgedDecision) -> pb.Decision:
    return pb.Decision(
        revision=decision.revision,
        kind=_KINDS[decision.number],
        played=map(cards.action, decision.played),
        better=map(cards.action, decision.better),
        win_chance=decision.chance,
        better_win_chance=decision.better_chance,
        mistake=decision.mistake,
    )


def _mistake(position: queries.Position) -> pb.Mistake:
    decision, game = position.decision, game_view(position.before, playable=False)
    return pb.Mistake(
        turn=decision.turn,
        revision=decision.revision,
        kind=_KINDS[decision.number],
        game=game,
        lead_up=map(cards.action, position.lead_up),
        played=map(cards.action, decision.played),
        better=map(cards.action, decision.better),
        win_chance=decision.chance,
        better_win_chance=decision.better_chance,
        cost=decision.cost,
        cost_error=decision.error,
        leads=_leads(decision.explanation.leads if decision.explanation else ()),
        reasons=reason_messages(position.reasons(), game),
    )
