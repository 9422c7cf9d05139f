"""A game's frames, from every viewpoint that the server allows the caller."""

from collections.abc import Sequence
from datetime import date
from typing import NamedTuple

from arboretum.record.reading import read
from arboretum.v1.game_pb2 import STATUS_ENDED, GameView
from arboretum.v1.replay_service_pb2 import Frame, Source, Viewpoint
from arboretum.v1.review_service_pb2 import Review
from arboretum_client import sdk
from arboretum_client.cli.record_files import finished_reviews

OPEN, SPECTATOR = "open", "spectator"


class Replay(NamedTuple):
    game: GameView
    """At its last event, as a spectator sees it."""
    views: dict[str, list[Frame]]
    """By OPEN, a seat's number or SPECTATOR. Empty if the game was never dealt."""
    day: date | None
    reviews: Sequence[Review] = ()


def fetch(client: sdk.Client, source: Source) -> Replay:
    spectator = Viewpoint(spectator=True)
    while public := list(client.replays.frames(source, spectator)):
        game = public[-1].game
        views = _privileged(client, source, game) | {SPECTATOR: public}
        # Somebody may have moved between two of the calls.
        if all(frames[-1].game.revision == game.revision for frames in views.values()):
            return Replay(game, views, _day(client, source), finished_reviews(client, source))
    *_, last = client.replays.events(source, spectator)
    return Replay(client.replays.frame(source, spectator, revision=last.revision).game, {}, None)


def _privileged(client: sdk.Client, source: Source, game: GameView) -> dict[str, list[Frame]]:
    wanted = {OPEN: Viewpoint(open=True)} if game.status == STATUS_ENDED else {}
    wanted |= {str(seat.seat): Viewpoint(seat=seat.seat) for seat in game.seats}
    views = {}
    for key, viewpoint in wanted.items():
        try:
            frames = list(client.replays.frames(source, viewpoint))
        except sdk.ArboretumError as error:
            if error.reason != "ERROR_REASON_NOT_YOUR_SEAT":
                raise
            continue
        # A player who has left is answered as a spectator.
        if frames[-1].game.viewer_seat == viewpoint.seat:
            views[key] = frames
    return views


def _day(client: sdk.Client, source: Source) -> date | None:
    """From the record, since an imported game's events bear the time of the import."""
    if source.record:
        started = read(source.record).started
        return started.date() if started else None
    record = client.replays.export(source.game_id).record
    return record.start_time.ToDatetime().date() if record.HasField("start_time") else None
