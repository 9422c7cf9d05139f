"""Why an invitation was declined, or has no answer yet."""

from arboretum.text.language import tr
from arboretum.v1 import scores_pb2 as pb
from arboretum.v1.events_pb2 import Event
from arboretum.v1.game_pb2 import STATUS_WAITING, GameView


def remarks(game: GameView) -> list[str]:
    """For a game that waits: the reason why each free seat was declined, and the offline bots."""
    if game.status != STATUS_WAITING:
        return []
    events = (event.seat_freed for event in game.recent_events if event.HasField("seat_freed"))
    last = {freed.seat: freed for freed in events}
    free = [freed for seat, freed in last.items() if not game.seats[seat - 1].HasField("player")]
    return [*(declined(freed) for freed in free if freed.reason), *offline(game)]


def offline(game: GameView) -> list[str]:
    names = dict.fromkeys(seat.invited.name for seat in game.seats if seat.invited.offline)
    return [
        tr(
            "{name} is offline. The invitation stands, and the bot can answer when it is back.",
            name=name,
        )
        for name in names
    ]


def declined(freed: Event.SeatFreed) -> str:
    name = freed.player.name
    return " ".join([tr("{name} declined the invitation.", name=name), *_why(name, freed.reason)])


def why_cancelled(game: GameView) -> list[str]:
    """A sentence if the game was cancelled by a player who declined it, and said why."""
    why = game.result.cancellation
    return _why(game.seats[why.seats[0] - 1].invited.name, why.reason) if why.seats else []


def _why(name: str, reason: pb.DeclineReason.ValueType) -> list[str]:
    match reason:
        case pb.DECLINE_REASON_PLAYERS:
            return [tr("{name} doesn't play games with this number of players.", name=name)]
        case pb.DECLINE_REASON_CLOCK_TOO_FAST:
            return [tr("{name} needs more time for each turn.", name=name)]
        case pb.DECLINE_REASON_CLOCK_TOO_SLOW:
            return [tr("{name} plays only with a shorter time limit for each turn.", name=name)]
        case pb.DECLINE_REASON_BUSY:
            return [tr("{name} was busy with other games, and may accept another time.", name=name)]
        case pb.DECLINE_REASON_INVITER:
            return [tr("{name} accepts invitations only from certain players.", name=name)]
    return []
