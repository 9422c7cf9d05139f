"""A game's view."""

from functools import lru_cache

from arboretum.v1 import game_pb2 as pb
from arboretum.v1 import setup_pb2
from arboretum_server.api.messages import cards, events, players, scores
from arboretum_server.api.messages.times import timestamp
from arboretum_server.notation.names import Names, seat_names
from arboretum_server.rules.arboretum import free_cells
from arboretum_server.rules.cards import species_in_play
from arboretum_server.rules.game import Game, Step, Turn
from arboretum_server.rules.paths import best_paths
from arboretum_server.rules.prospects import Right, rights
from arboretum_server.rules.turn import legal_actions
from arboretum_server.usecases.reports import Report

_STEPS = {step: pb.Step.Value(f"STEP_{step.name}") for step in Step}


def game_view(report: Report, *, playable: bool = True) -> pb.GameView:
    game, names = report.view.game, report.names
    return pb.GameView(
        id=report.game_id,
        revision=report.mark.revision,
        tag=report.mark.tag,
        status=status(dealt=game.dealt, ended=bool(game.result)),
        setup=players.setup(game.setup, names),
        viewer_seat=report.view.seat or 0,
        seats=_seats(game, names, playable and game.turn is not None),
        deck_size=len(game.deck),
        turn=turn(game.turn),
        legal_actions=map(cards.action, legal_actions(report.view) if playable else ()),
        recent_events=[events.event(entry, report) for entry in report.recent],
        result=scores.result(game.result, seat_names(game.players, names)) if game.result else None,
        seed=game.setup.seed,
        species=[cards.SPECIES[species] for species in species_in_play(len(game.seats))],
        deadline=deadline(report.timer.deadline, report.timer.overdue) if report.timer else None,
        rights=map(_right, rights(report.view)),
    )


def deadline(time: int | None, overdue: bool) -> pb.Deadline | None:
    return pb.Deadline(time=timestamp(time), overdue=overdue) if time else None


@lru_cache(maxsize=1024)
def _right(right: Right) -> pb.Right:
    prospect = pb.Prospect.Value(f"PROSPECT_{right.prospect.name}")
    return pb.Right(
        species=cards.SPECIES[right.species], prospect=prospect, hand_sum=right.hand_sum
    )


def status(*, dealt: bool, ended: bool) -> pb.Status.ValueType:
    return pb.STATUS_ENDED if ended else pb.STATUS_RUNNING if dealt else pb.STATUS_WAITING


def turn(current: Turn | None) -> pb.Turn | None:
    if current is None:
        return None
    return pb.Turn(number=current.number, seat=current.seat, step=_STEPS[current.step])


def _seats(game: Game, names: Names, playable: bool) -> list[pb.SeatView]:
    seated = players.seated(game.players, names)
    left = {gone.seat: players.CAUSES[gone.cause] for gone in game.departures}
    return [
        pb.SeatView(
            seat=number,
            player=seated[number - 1],
            invited=players.person(game.place(number).invited, names),
            left=left.get(number, setup_pb2.LEAVE_CAUSE_UNSPECIFIED),
            hand=cards.in_sight(sorted(seat.hand)),
            hand_size=len(seat.hand),
            arboretum=map(cards.tree, seat.arboretum),
            free_cells=map(cards.cell, free_cells(seat.arboretum) if playable else ()),
            pile=cards.in_sight(seat.pile),
            best_paths=map(scores.path, best_paths(seat.arboretum)),
            random_value=game.place(number).random_value,
        )
        for number, seat in enumerate(game.seats, 1)
    ]
