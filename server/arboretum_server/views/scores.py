"""Paths and results."""

from collections.abc import Sequence

from arboretum.text.language import tr
from arboretum.v1 import scores_pb2 as pb
from arboretum_server.rules.paths import Path
from arboretum_server.rules.results import Cancellation, DeclineReason, Ending, Result
from arboretum_server.rules.scoring import SpeciesScore
from arboretum_server.views.cards import SPECIES, in_sight

ENDINGS = {ending: pb.Ending.Value(f"ENDING_{ending.name}") for ending in Ending}
DECLINE_REASONS = {None: pb.DECLINE_REASON_UNSPECIFIED} | {
    reason: pb.DeclineReason.Value(f"DECLINE_REASON_{reason.name}") for reason in DeclineReason
}


def path(best: Path) -> pb.Path:
    return pb.Path(
        species=SPECIES[best.cards[0].species],
        cards=in_sight(best.cards),
        points=best.points,
        bonuses=_bonuses(best),
    )


def result(outcome: Result, seat_names: Sequence[str]) -> pb.Result:
    message = pb.Result(
        ending=ENDINGS[outcome.ending],
        tie_break=pb.TieBreak.Value(f"TIE_BREAK_{outcome.tie_break.name}"),
        cancellation=cancellation(outcome.cancellation),
    )
    for seat, rank in enumerate(outcome.ranks, 1):
        message.players.add(seat=seat, name=seat_names[seat - 1], rank=rank, winner=rank == 1)
    for player, score in zip(message.players, outcome.scores, strict=False):
        player.total, player.species_planted = score.total, score.species_planted
        player.species.extend(map(_species_score, score.by_species))
    return message


def cancellation(why: Cancellation | None) -> pb.Cancellation | None:
    if why is None:
        return None
    cause = pb.CancelCause.Value(f"CANCEL_CAUSE_{why.cause.name}")
    note = tr("The league no longer needs this game.") if why.not_needed else why.note
    return pb.Cancellation(
        cause=cause, seats=why.seats, note=note, reason=DECLINE_REASONS[why.reason]
    )


def _species_score(line: SpeciesScore) -> pb.SpeciesScore:
    return pb.SpeciesScore(
        species=SPECIES[line.species],
        hand_sum=line.hand_sum,
        eight_cancelled=line.eight_cancelled,
        may_score=line.may_score,
        path_points=line.path.points,
        path=in_sight(line.path.cards),
        bonuses=_bonuses(line.path),
    )


def _bonuses(best: Path) -> pb.Bonuses:
    return pb.Bonuses(
        same_species=best.same_species_bonus,
        starts_with_one=best.start_bonus,
        ends_with_eight=best.end_bonus,
    )
