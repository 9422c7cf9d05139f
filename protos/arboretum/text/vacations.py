"""What a vacation doesn't pause."""

from collections.abc import Sequence
from datetime import tzinfo

from arboretum.text import durations, words
from arboretum.text.language import tr
from arboretum.v1.account_service_pb2 import RunningClock


def running_clocks(clocks: Sequence[RunningClock], zone: tzinfo | None = None) -> list[str]:
    """A paragraph for each game."""
    return [" ".join([_why(each, zone), _when(each, zone)]) for each in clocks]


def _why(running: RunningClock, zone: tzinfo | None) -> str:
    game = tr("Game {game}", game=running.game_id)
    if running.opponents:
        others = words.listed(list(running.opponents))
        game = tr("Game {game} against {others}", game=running.game_id, others=others)
    if running.HasField("pairing"):
        game = f"{game} ({running.pairing.title})"
    if running.HasField("start_time"):
        time = words.moment(running.start_time, zone)
        # Translators: {game} is such as "Game 6p6yb24m62cc against Ana", here and in the next.
        return tr("{game} isn't paused from {time}.", game=game, time=time)
    return tr("{game} isn't paused.", game=game)


def _when(running: RunningClock, zone: tzinfo | None) -> str:
    if running.HasField("due_time"):
        return tr("Your deadline there is {time}.", time=words.moment(running.due_time, zone))
    length = durations.in_full(running.clock.per_turn.ToTimedelta())
    return tr("When your turn comes, its clock gives you {length}.", length=length)
