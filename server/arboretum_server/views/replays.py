"""Frames and records."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from arboretum.text.language import ENGLISH, speaking
from arboretum.v1 import records_pb2, replay_service_pb2, replays_pb2, setup_pb2
from arboretum_server.notation.exporting import dates, numbered_lines, seat_of_turn
from arboretum_server.notation.names import seat_names
from arboretum_server.rules.results import Result
from arboretum_server.rules.setup import Origin
from arboretum_server.views import events, players, scores
from arboretum_server.views import game as views
from arboretum_server.views.updates import Update


class Frame(NamedTuple):
    turn: int
    ends_turn: bool
    update: Update
    standing: Result | None
    public: bool
    comments: Sequence[str]


def frame(step: Frame) -> replay_service_pb2.Frame:
    names = seat_names(step.update.view.game.players, step.update.names)
    return replay_service_pb2.Frame(
        turn=step.turn,
        ends_turn=step.ends_turn,
        game=views.game_view(step.update, playable=False),
        events=events.news(step.update),
        standing=scores.result(step.standing, names) if step.standing else None,
        standing_is_public=step.public,
        comments=step.comments,
    )


def comment_messages(comments: Mapping[int, str]) -> list[replays_pb2.Comment]:
    return [replays_pb2.Comment(turn=turn, text=text) for turn, text in comments.items()]


@speaking(ENGLISH)
def record(whole: Update) -> records_pb2.Record:
    """A record is the same for every reader, so the update's names must be English too."""
    game, happened = whole.view.game, events.news(whole)
    fair, names = game.setup.origin is Origin.FAIR, seat_names(game.players, whole.names)
    message = records_pb2.Record(
        game_id=whole.game_id,
        setup=players.setup(game.setup, whole.names),
        players=[each or setup_pb2.Player() for each in players.seated(game.players, whole.names)],
        deal=next((event.dealt for event in happened if event.HasField("dealt")), None),
        result=scores.result(game.result, names) if game.result else None,
        final_hands=[hand for event in happened for hand in event.ended.hands],
        seed=game.setup.seed,
        random_values=[place.random_value for place in game.places if fair],
    )
    started, ended = dates(game, [(entry.time, entry.visible) for entry in whole.news])
    if started is not None:
        message.start_time.FromMilliseconds(started)
    if ended is not None:
        message.end_time.FromMilliseconds(ended)
    lines = numbered_lines([entry.visible.event for entry in whole.news])
    for number, indexes in enumerate(lines, 1):
        seat = seat_of_turn(game, number)
        message.turns.add(number=number, seat=seat, events=[happened[at] for at in indexes])
    for turn, comment in game.setup.metadata.comments:
        (message.turns[turn - 1] if turn else message).comments.append(comment)
    return message
