"""A game's view."""

from functools import lru_cache

from arboretum.text.language import Language, spoken
from arboretum.v1 import game_pb2 as pb
from arboretum.v1 import setup_pb2
from arboretum_server.accounts.blocks import reader_has_blocked
from arboretum_server.notation.names import Profile, seat_names
from arboretum_server.rules.cards import HIDDEN, species_in_play
from arboretum_server.rules.events import Drew, Left, Move
from arboretum_server.rules.game import Place, Step, Turn
from arboretum_server.rules.prospects import Right, rights
from arboretum_server.rules.setup import Metadata, Person, Setup
from arboretum_server.rules.taking_back import may_ask
from arboretum_server.views import actions, cards, events, players, scores, seats
from arboretum_server.views.encoded import field, piece
from arboretum_server.views.times import timestamp
from arboretum_server.views.updates import Changes, Update

_STEPS = {step: pb.Step.Value(f"STEP_{step.name}") for step in Step}

Wording = tuple[Language, bool]
"""The reader's language, and whether the name of the game's league is hidden from them."""


def game_view(update: Update, *, playable: bool = True) -> pb.GameView:
    return pb.GameView.FromString(encode(update, playable))


def encode(update: Update, playable: bool) -> bytes:
    return _encode(update, playable, _wording(update.view.game.setup))


def _wording(setup: Setup) -> Wording:
    return spoken(), setup.pairing is not None and reader_has_blocked(setup.creator)


@lru_cache(maxsize=256)
def _encode(update: Update, playable: bool, _: Wording) -> bytes:
    """A view has a few words, such as a pairing's title, so it is kept by its wording."""
    view, game = update.view, update.view.game
    message = pb.GameView(
        status=status(dealt=game.dealt, ended=bool(game.result)), viewer_seat=view.seat or 0
    )
    if game.result:
        message.result.CopyFrom(scores.result(game.result, seat_names(game.players, update.names)))
    setup, holders = _unchanging(update)
    pieces = [_standing(message, update, playable), setup, *map(_right, rights(view))]
    for holder, seat in zip(holders, game.seats, strict=True):
        held = seats.cards_of(seat, playable and game.turn is not None)
        pieces.append(field(pb.GameView.SEATS_FIELD_NUMBER, holder + held))
    pieces.append(events.encode(pb.GameView.RECENT_EVENTS_FIELD_NUMBER, update.recent, update))
    if playable:
        pieces += actions.encode(view)
    return b"".join(pieces)


def encode_changes(changes: Changes) -> bytes:
    """ViewChanges numbers its fields as GameView does, so the same pieces serve."""
    update, view = changes.update, changes.update.view
    changed, rights_changed = set(), False
    for entry in update.news:
        move = entry.visible.event
        assert isinstance(move, Move)
        changed |= {move.seat, move.pile or move.seat} if isinstance(move, Drew) else {move.seat}
        rights_changed |= move.card != HIDDEN
    _, holders = _unchanging(update)
    pieces = [_standing(pb.ViewChanges(recent_after=changes.recent_after), update, True)]
    for number in sorted(changed):
        held = seats.cards_of(view.game.seat(number), True)
        pieces.append(field(pb.ViewChanges.SEATS_FIELD_NUMBER, holders[number - 1] + held))
    pieces += map(_right, rights(view) if rights_changed else ())
    pieces += actions.encode(view)
    return b"".join(pieces)


def _standing(message: pb.GameView | pb.ViewChanges, update: Update, playable: bool) -> bytes:
    """The message, with what any move can change beside the cards."""
    game, viewer = update.view
    message.id, message.deck_size = update.game_id, len(game.deck)
    message.revision, message.tag = update.position
    if game.call_off:
        message.call_off_seats.extend(game.call_off)
    if game.takeback:
        message.takeback.seat = game.takeback[0]
        message.takeback.moves.extend(map(events.move, game.undoable))
        message.takeback.awaited_seats.extend(game.takeback_awaits)
    elif playable and viewer and may_ask(game, viewer):
        message.may_take_back = True
    if game.timer and game.timer.deadline:
        message.deadline.time.FromMilliseconds(game.timer.deadline)
        message.deadline.overdue = game.timer.overdue
    return message.SerializeToString() + _turn(game.turn)


def deadline(time: int | None, overdue: bool) -> pb.Deadline | None:
    return pb.Deadline(time=timestamp(time), overdue=overdue) if time else None


def status(*, dealt: bool, ended: bool) -> pb.Status.ValueType:
    return pb.STATUS_ENDED if ended else pb.STATUS_RUNNING if dealt else pb.STATUS_WAITING


def turn(current: Turn | None) -> pb.Turn | None:
    if current is None:
        return None
    return pb.Turn(number=current.number, seat=current.seat, step=_STEPS[current.step])


@piece
def _turn(current: Turn | None) -> pb.GameView:
    return pb.GameView(turn=turn(current))


@piece
def _right(right: Right) -> pb.GameView:
    species, prospect, hand_sum = right
    message = pb.Right(species=cards.SPECIES[species], hand_sum=hand_sum)
    message.prospect = pb.Prospect.Value(f"PROSPECT_{prospect.name}")
    return pb.GameView(rights=[message])


def _unchanging(update: Update) -> tuple[bytes, list[bytes]]:
    """What no move changes: a part of the view, and a part of each seat."""
    game = update.view.game
    # An import's comments can be large, and the cache is bounded only by count.
    setup = game.setup._replace(metadata=Metadata()) if game.setup.metadata.comments else game.setup
    profiles = tuple(update.names.items())
    return _encode_unchanging(
        setup, game.places, game.departures, update.left_at, profiles, _wording(setup)
    )


@lru_cache(maxsize=2048)
def _encode_unchanging(
    setup: Setup,
    places: tuple[Place, ...],
    departures: tuple[Left, ...],
    left_at: tuple[int, ...],
    profiles: tuple[tuple[Person, Profile], ...],
    _: Wording,
) -> tuple[bytes, list[bytes]]:
    names = dict(profiles)
    species = [cards.SPECIES[species] for species in species_in_play(len(places))]
    fixed = pb.GameView(setup=players.setup(setup, names), seed=setup.seed, species=species)
    seated = players.seated([place.player for place in places], names)
    left = {gone.seat: players.CAUSES[gone.cause] for gone in departures}
    since = {gone.seat: revision for gone, revision in zip(departures, left_at, strict=False)}
    holders = [
        pb.SeatView(
            seat=number,
            player=seated[number - 1],
            invited=players.person(place.invited, names),
            left=left.get(number, setup_pb2.LEAVE_CAUSE_UNSPECIFIED),
            left_revision=since.get(number, 0),
            random_value=place.random_value,
            guest=players.GUESTS[place.guest],
        ).SerializeToString()
        for number, place in enumerate(places, 1)
    ]
    return fixed.SerializeToString(), holders
