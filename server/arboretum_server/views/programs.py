"""The view that a bot's program is sent, for a game that isn't in the store."""

from collections.abc import Sequence

from arboretum_server.notation.names import Names
from arboretum_server.rules.events import Discarded, Event
from arboretum_server.rules.game import Game
from arboretum_server.rules.sight import see
from arboretum_server.store.entries import StreamPosition
from arboretum_server.views.updates import Update, VisibleEntry


def update_for(
    seat: int, game_id: str, game: Game, events: Sequence[tuple[int, Event]], names: Names
) -> Update:
    """`events` are those that led to `game`, each with its time."""
    recent: list[VisibleEntry] = []
    for revision, (moment, event) in enumerate(events, 1):
        recent.append(VisibleEntry(revision, "", moment, see(event, seat)))
        if isinstance(event, Discarded) and event.seat == seat:
            recent.clear()
    return Update(game_id, StreamPosition(len(events), ""), see(game, seat), recent, (), names)
