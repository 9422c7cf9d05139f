"""Events as sentences."""

from collections.abc import Iterable
from datetime import tzinfo
from itertools import groupby

from arboretum.text import invitations, words
from arboretum.text.language import tr, tr_in
from arboretum.v1 import scores_pb2, setup_pb2
from arboretum.v1.events_pb2 import (
    DEADLINE_CAUSE_DISABLED,
    DEADLINE_CAUSE_GIVEN,
    DEADLINE_CAUSE_HOLD,
    DEADLINE_CAUSE_VACATION,
    Event,
)
from arboretum.v1.game_pb2 import GameView


def story(
    events: Iterable[Event],
    game: GameView,
    *,
    personal: bool = True,
    zone: tzinfo | None = None,
    as_typed: bool = True,
) -> list[str]:
    """One sentence for each run of one player's actions, and one for any other known event.

    If it is personal, the viewer's seat is "you". `as_typed` names piles and cells as a move
    does. Without it a pile goes by its owner and a cell is left out, as suits a drawn table.
    """
    you = game.viewer_seat if personal else 0
    lines: list[str] = []
    known = (event for event in stood(events) if event.WhichOneof("kind"))
    for (seat, by_bot), run in groupby(known, key=lambda event: _mover(event, game)):
        if seat:
            lines.append(_turn(list(run), game, you, by_bot, as_typed))
        else:
            lines += filter(None, (_happening(event, game, you, zone) for event in run))
    return lines


def stood(events: Iterable[Event]) -> list[Event]:
    """Without the moves that a takeback among them has undone."""
    kept: list[Event] = []
    for event in events:
        if event.HasField("took_back"):
            undone = [_move(each) for each in event.took_back.undone]
            moves = [at for at, each in enumerate(kept) if _acting_seat(each)]
            while moves and _move(kept[moves[-1]]) in undone:
                del kept[moves.pop()]
        kept.append(event)
    return kept


def _move(event: Event) -> tuple[Event.Drew, Event.Planted, Event.Discarded]:
    return event.drew, event.planted, event.discarded


def _acting_seat(event: Event) -> int:
    return event.drew.seat or event.planted.seat or event.discarded.seat


def _mover(event: Event, game: GameView) -> tuple[int, bool]:
    """The seat, and whether a bot made the move since its player had left."""
    seat = _acting_seat(event)
    return seat, bool(seat) and 0 < game.seats[seat - 1].left_revision < event.revision


def _turn(run: list[Event], game: GameView, you: int, by_bot: bool, as_typed: bool) -> str:
    """A subject, and a list of deeds that each agree with it."""
    seat = _acting_seat(run[0])
    own, deeds = seat == you and not by_bot, []
    if run[1:] and all(map(_is_unseen_draw, run[:2])):
        # Translators: this and the other deeds complete "{name} {deeds}.". Those with the context
        # "you" complete "You {deeds}.".
        twice = tr("drew twice from the deck")
        deeds, run = [tr_in("you", "drew twice from the deck") if own else twice], run[2:]
    elif own and run[1:] and all(_is_deck_draw(e) and e.drew.HasField("card") for e in run[:2]):
        first, second = (words.card(event.drew.card) for event in run[:2])
        deeds = [
            tr_in("you", "drew {first} and {second} from the deck", first=first, second=second)
        ]
        run = run[2:]
    for event in run:
        deeds.append(_own_deed(event, game, as_typed) if own else _deed(event, game, you, as_typed))
    told, name = words.listed(deeds), words.name(game, seat)
    if by_bot and seat == you:
        return tr("The bot in your seat {deeds}.", deeds=told)
    if by_bot:
        return tr("The bot in {name}'s seat {deeds}.", name=name, deeds=told)
    return tr("You {deeds}.", deeds=told) if own else tr("{name} {deeds}.", name=name, deeds=told)


def _is_deck_draw(event: Event) -> bool:
    return event.HasField("drew") and not event.drew.pile


def _is_unseen_draw(event: Event) -> bool:
    return _is_deck_draw(event) and not event.drew.HasField("card")


def _deed(event: Event, game: GameView, you: int, as_typed: bool) -> str:
    if event.HasField("planted"):
        card, cell = words.card(event.planted.card), words.cell(event.planted.cell)
        if as_typed:
            return tr("planted {card} at {cell}", card=card, cell=cell)
        return tr("planted {card}", card=card)
    if event.HasField("discarded"):
        return tr("discarded {card}", card=words.card(event.discarded.card))
    if _is_unseen_draw(event):
        return tr("drew from the deck")
    card, pile = words.card(event.drew.card), event.drew.pile
    if not pile:
        return tr("drew {card} from the deck", card=card)
    if pile == you:
        return tr("took {card} from your pile", card=card)
    if as_typed:
        return tr("took {card} from pile {pile}", card=card, pile=pile)
    if pile != event.drew.seat:
        return tr("took {card} from {name}'s pile", card=card, name=words.name(game, pile))
    if _mover(event, game)[1]:
        return tr("took {card} from its own pile", card=card)
    return tr("took {card} from their own pile", card=card)


def _own_deed(event: Event, game: GameView, as_typed: bool) -> str:
    if event.HasField("planted"):
        card, cell = words.card(event.planted.card), words.cell(event.planted.cell)
        if as_typed:
            return tr_in("you", "planted {card} at {cell}", card=card, cell=cell)
        return tr_in("you", "planted {card}", card=card)
    if event.HasField("discarded"):
        return tr_in("you", "discarded {card}", card=words.card(event.discarded.card))
    if _is_unseen_draw(event):
        return tr_in("you", "drew from the deck")
    card, pile = words.card(event.drew.card), event.drew.pile
    if not pile:
        return tr_in("you", "drew {card} from the deck", card=card)
    if pile == event.drew.seat:
        return tr_in("you", "took {card} from your pile", card=card)
    if as_typed:
        return tr_in("you", "took {card} from pile {pile}", card=card, pile=pile)
    return tr_in("you", "took {card} from {name}'s pile", card=card, name=words.name(game, pile))


def _happening(event: Event, game: GameView, you: int, zone: tzinfo | None) -> str | None:
    match kind := event.WhichOneof("kind"):
        case "created":
            return _created(event.created.setup)
        case "joined":
            name, seat = event.joined.player.name, event.joined.seat
            return tr("{name} took seat {seat}.", name=name, seat=seat)
        case "seat_freed" if event.seat_freed.reason:
            return invitations.declined(event.seat_freed)
        case "seat_freed":
            name, seat = event.seat_freed.player.name, event.seat_freed.seat
            return tr("{name} gave up seat {seat}.", name=name, seat=seat)
        case "dealt" if event.dealt.starter == you:
            return tr("The cards were dealt, with you to start.")
        case "dealt":
            name = words.name(game, event.dealt.starter)
            return tr("The cards were dealt, with {name} to start.", name=name)
        case "reshuffled":
            return tr("The deck was reshuffled.")
        case "left":
            return departure(game, event.left.seat, event.left.cause, you)
        case "deadline_moved" if event.deadline_moved.seat == you:
            return _own_deadline_moved(event.deadline_moved, game, zone)
        case "deadline_moved":
            return _deadline_moved(event.deadline_moved, game, you, zone)
        case "reminded":
            seat, time = event.reminded.seat, words.moment(event.reminded.deadline, zone)
            if seat == you:
                return tr("The deadline for you is near: {time}.", time=time)
            name = words.name(game, seat)
            return tr("The deadline for {name} is near: {time}.", name=name, time=time)
        case "took_back":
            seat, moves = event.took_back.seat, words.moves(event.took_back.undone)
            if seat == you:
                return tr("You took back {moves}.", moves=moves)
            return tr("{name} took back {moves}.", name=words.name(game, seat), moves=moves)
        case "league_changed" if event.league_changed.counts:
            return tr("The game counts for its league again.")
        case "league_changed":
            return tr(
                "The game no longer counts for its league, and a timeout must now be claimed."
            )
        case "annulled":
            return tr("The operator annulled the game.")
        case "ended" if event.ended.result.ending == scores_pb2.ENDING_CANCELLED:
            return tr("The game was cancelled.")
        case "ended":
            return tr("The game ended.")
        case (
            "overdue"
            | "call_off_offered"
            | "call_off_declined"
            | "takeback_asked"
            | "takeback_agreed"
            | "takeback_declined"
        ):
            seat = getattr(event, kind).seat
            return _of_you(kind) if seat == you else _of_another(kind, words.name(game, seat))
    return None


def _of_you(kind: str) -> str:
    return {
        "overdue": tr("The deadline for you has passed."),
        "call_off_offered": tr("You asked to call the game off."),
        "call_off_declined": tr("You chose to play on."),
        "takeback_asked": tr("You asked for a takeback."),
        "takeback_agreed": tr("You agreed to the takeback."),
        "takeback_declined": tr("You let the turn stand."),
    }[kind]


def _of_another(kind: str, name: str) -> str:
    return {
        "overdue": tr("The deadline for {name} has passed.", name=name),
        "call_off_offered": tr("{name} asked to call the game off.", name=name),
        "call_off_declined": tr("{name} chose to play on.", name=name),
        "takeback_asked": tr("{name} asked for a takeback.", name=name),
        "takeback_agreed": tr("{name} agreed to the takeback.", name=name),
        "takeback_declined": tr("{name} let the turn stand.", name=name),
    }[kind]


def departure(game: GameView, seat: int, cause: setup_pb2.LeaveCause.ValueType, you: int) -> str:
    resigned, name = cause == setup_pb2.LEAVE_CAUSE_RESIGNED, words.name(game, seat)
    if seat == you:
        return tr("You resigned.") if resigned else tr("You ran out of time.")
    if resigned:
        return tr("{name} resigned.", name=name)
    return tr("{name} ran out of time.", name=name)


def _created(setup: setup_pb2.Setup) -> str:
    name = setup.creator.name
    if setup.parent_game_id:
        parent, turn = setup.parent_game_id, setup.parent_turn
        return tr("{name} forked game {game} after turn {turn}.", name=name, game=parent, turn=turn)
    if setup.origin == setup_pb2.ORIGIN_IMPORTED:
        return tr("The game was imported from a record.")
    if setup.HasField("pairing"):
        return tr("The players were paired in {title}.", title=setup.pairing.title)
    if setup.rematch_of:
        return tr("{name} asked for a rematch of game {game}.", name=name, game=setup.rematch_of)
    return tr("{name} created a game for {players}.", name=name, players=setup.players)


def _deadline_moved(
    moved: Event.DeadlineMoved, game: GameView, you: int, zone: tzinfo | None
) -> str:
    name, time = words.name(game, moved.seat), words.moment(moved.deadline, zone)
    if not moved.HasField("deadline"):
        return tr("The deadline for {name} has moved.", name=name)
    if moved.giver and moved.giver == you:
        return tr("You gave {name} until {time}.", name=name, time=time)
    if moved.giver:
        giver = words.name(game, moved.giver)
        return tr("{giver} gave {name} until {time}.", giver=giver, name=name, time=time)
    if moved.cause == DEADLINE_CAUSE_GIVEN:
        return tr("The league's organiser gave {name} until {time}.", name=name, time=time)
    if moved.cause == DEADLINE_CAUSE_DISABLED:
        return tr("The operator has disabled {name}'s account.", name=name)
    if moved.cause == DEADLINE_CAUSE_HOLD:
        return tr(
            "Because a mail had to be confirmed, the deadline for {name} moved to {time}.",
            name=name,
            time=time,
        )
    if moved.cause == DEADLINE_CAUSE_VACATION:
        return tr(
            "Because of a vacation, the deadline for {name} moved to {time}.", name=name, time=time
        )
    return tr(
        "Because of the server's outage, the deadline for {name} moved to {time}.",
        name=name,
        time=time,
    )


def _own_deadline_moved(moved: Event.DeadlineMoved, game: GameView, zone: tzinfo | None) -> str:
    time = words.moment(moved.deadline, zone)
    if not moved.HasField("deadline"):
        return tr("The deadline for you has moved.")
    if moved.giver:
        return tr("{giver} gave you until {time}.", giver=words.name(game, moved.giver), time=time)
    if moved.cause == DEADLINE_CAUSE_GIVEN:
        return tr("The league's organiser gave you until {time}.", time=time)
    if moved.cause == DEADLINE_CAUSE_DISABLED:
        return tr("The operator has disabled {name}'s account.", name=words.name(game, moved.seat))
    if moved.cause == DEADLINE_CAUSE_HOLD:
        return tr(
            "Because a mail had to be confirmed, the deadline for you moved to {time}.", time=time
        )
    if moved.cause == DEADLINE_CAUSE_VACATION:
        return tr("Because of a vacation, the deadline for you moved to {time}.", time=time)
    return tr("Because of the server's outage, the deadline for you moved to {time}.", time=time)
