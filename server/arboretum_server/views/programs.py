"""The view that a bot's program is sent, and a record's decisions as examples to learn from."""

from collections.abc import Iterator, Sequence

from google.protobuf.json_format import MessageToJson

from arboretum.record.model import Record
from arboretum.v1.records_pb2 import Example
from arboretum_server.notation.importing import events_of
from arboretum_server.notation.names import Names, Profile, seat_names
from arboretum_server.rules.commands import Action, Discard, Draw, Plant
from arboretum_server.rules.events import Created, Discarded, Drew, Event, Move, Planted
from arboretum_server.rules.evolve import fold
from arboretum_server.rules.game import Game
from arboretum_server.rules.results import Ending
from arboretum_server.rules.setup import Metadata, Origin, Person
from arboretum_server.rules.sight import see
from arboretum_server.store.entries import StreamPosition
from arboretum_server.views import cards, scores
from arboretum_server.views.game import game_view
from arboretum_server.views.updates import Update, VisibleEntry

_CREATOR = Person("")
"""A record doesn't say who made its game."""


def update_for(
    seat: int, game_id: str, game: Game, events: Sequence[tuple[int, Event]], names: Names
) -> Update:
    """`events` are those that led to `game`, each with its time."""
    recent: list[VisibleEntry] = []
    for revision in range(len(events), 0, -1):
        moment, event = events[revision - 1]
        if isinstance(event, Discarded) and event.seat == seat:
            break
        recent.insert(0, VisibleEntry(revision, "", moment, see(event, seat)))
    return Update(game_id, StreamPosition(len(events), ""), see(game, seat), recent, (), names)


def example_lines(record: Record) -> Iterator[str]:
    """What `export --examples` writes for one record, without the line breaks."""
    for example in examples(record):
        yield MessageToJson(example, indent=None, always_print_fields_with_no_presence=True)


def examples(record: Record) -> Iterator[Example]:
    """One for each action that a seat's own player chose. A game with no result has none."""
    imported, *events = events_of(record, _CREATOR)
    assert isinstance(imported, Created)
    origin = Origin[record.origin.upper()]
    setup = imported.setup._replace(
        origin=origin, seed_hash=record.seed_hash, private=False, metadata=Metadata()
    )
    so_far: list[tuple[int, Event]] = [(0, Created(setup))]
    game, names = fold([Created(setup)]), {_CREATOR: Profile("")}
    outcome = fold(events, game).result
    if outcome is None or outcome.ending is Ending.CANCELLED:
        return
    result, number = scores.result(outcome, seat_names(game.players, names)), 0
    for event in events:
        if isinstance(event, Move) and event.seat not in game.leavers:
            number += 1
            view = game_view(update_for(event.seat, record.game_id, game, so_far, names))
            yield Example(
                number=number, view=view, action=cards.action(_action(event)), result=result
            )
        game = fold([event], game)
        so_far.append((0, event))


def _action(move: Move) -> Action:
    match move:
        case Drew(_, _, pile):
            return Draw(pile)
        case Planted(_, card, cell):
            return Plant(card, cell)
        case Discarded(_, card):
            return Discard(card)
