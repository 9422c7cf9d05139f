"""A game as a list shows it."""

from arboretum.v1.game_pb2 import GameSummary
from arboretum_server.notation.names import Names
from arboretum_server.rules.events import Move
from arboretum_server.rules.paths import best_paths
from arboretum_server.rules.setup import Person
from arboretum_server.store.games.summaries import Summary
from arboretum_server.views import cards, events, players, scores
from arboretum_server.views import game as views
from arboretum_server.views.boards import Boards
from arboretum_server.views.times import timestamp


def summary(game: Summary, caller: Person, names: Names, *, hinted: bool) -> GameSummary:
    message = GameSummary(
        id=game.game_id,
        revision=game.revision,
        status=views.status(dealt=bool(game.turn), ended=bool(game.ending)),
        turn=views.turn(game.turn),
        my_turn=game.waits_for(caller),
        invited=game.invites(caller),
        origin=players.ORIGINS[game.origin],
        deadline=views.deadline(game.deadline, game.overdue),
        last_move=[events.move(event) for event in game.last_move if isinstance(event, Move)],
        clock=players.clock(game.clock),
        private=game.private,
        hints_used=hinted,
        rated=game.rated,
        pairing=players.pairing(game.pairing, game.creator),
        cancellation=scores.cancellation(game.cancellation),
        call_off_seats=game.call_off,
        takebacks=game.takebacks,
        takeback_awaits_me=game.asks_of(caller),
        expire_time=timestamp(game.expires),
        options=players.options(game.options),
    )
    if game.ending:
        message.ending = scores.ENDINGS[game.ending]
    message.update_time.FromMilliseconds(game.time)
    if game.played is not None:
        message.played_time.FromMilliseconds(game.played)
    seated = players.seated([seat.player for seat in game.seats], names)
    for number, seat in enumerate(game.seats, 1):
        message.seats.add(
            seat=number,
            player=seated[number - 1],
            invited=players.person(seat.invited, names),
            left=seat.left,
            timed_out=seat.timed_out,
            rank=seat.rank,
            total=seat.total,
            guest=players.GUESTS[seat.guest],
            mine=seat.is_for(caller),
        )
    return message


def add_boards(message: GameSummary, boards: Boards) -> None:
    """The points come from the trees alone, since the right to score would tell of the hands."""
    for seat, trees in zip(message.seats, boards.arboretums, strict=True):
        seat.arboretum.extend(map(cards.tree, trees))
        seat.path_points = sum(path.points for path in best_paths(trees))
    if boards.last_move_time is not None:
        message.last_move_time.FromMilliseconds(boards.last_move_time)
