"""From a record to events, by playing it through the rules."""

import re
from collections.abc import Iterable
from dataclasses import replace
from datetime import datetime, timedelta

from arboretum.record.model import UNSEEN, Record, RecordError, Step, Turn
from arboretum.text.language import phrase, spoken
from arboretum_server.notation.cancellations import cancellation_in
from arboretum_server.notation.cards import read_card
from arboretum_server.notation.exporting import EPOCH
from arboretum_server.notation.moves import read_moves
from arboretum_server.notation.refusals import InvalidRecord, worded
from arboretum_server.notation.text import fold_case, quoted
from arboretum_server.rules.cards import HAND_SIZE, Card, Cards, cards_in_play
from arboretum_server.rules.commands import Annul, Command, Create, Deal, Leave, Play, Reshuffle
from arboretum_server.rules.decide import decide
from arboretum_server.rules.endings import cancelled
from arboretum_server.rules.events import Cause, Drew, Event, Reshuffled
from arboretum_server.rules.evolve import fold
from arboretum_server.rules.game import Game
from arboretum_server.rules.refusals import GameOver, Refusal, StillRunning
from arboretum_server.rules.results import CancelCause
from arboretum_server.rules.setup import Label, Metadata, Options, Origin, Person, Setup
from arboretum_server.rules.sight import see

MOST_COMMENTS = 2_000


def events_of(record: Record, importer: Person) -> list[Event]:
    """Raises a RecordError at the first thing that the rules contradict."""
    drawn = [step.cards for turn in record.turns for step in turn.steps]
    if record.result == "running" or any(UNSEEN in c for c in (*record.hands.values(), *drawn)):
        raise StillRunning(
            phrase(
                "This is the record of a running game, so it holds only what its reader was "
                "allowed to see. Export it again when the game has ended."
            )
        )
    no_result = record.result == "cancelled"
    why = cancellation_in(record.comments[-1]) if no_result and record.comments else None
    if why:
        record = replace(record, comments=record.comments[:-1])
    events = decide(None, Create(_setup(record, importer)))
    game = fold(events)
    if no_result and not record.hands and not record.turns:
        return [*events, cancelled(game, why)]
    events += decide(game, _deal(record))
    game = fold(events)
    for turn in record.turns:
        reshuffled = False
        for step in turn.steps:
            try:
                caused = _play(game, turn, step, list(record.players.values()))
                if isinstance(caused[0], Reshuffled):
                    if reshuffled:
                        raise InvalidRecord(
                            phrase("A turn has one reshuffle at most. Keep only the last.")
                        )
                    reshuffled = True
            except Refusal as refusal:
                raise RecordError(
                    step.line,
                    phrase(
                        "in turn {turn}, {step}: {why}",
                        turn=turn.number,
                        step=quoted(str(step)),
                        why=worded(refusal),
                    ),
                ) from None
            events += caused
            game = fold(caused, game)
        unfinished = game.turn and game.turn.number == turn.number
        if not turn.steps or (unfinished and not (no_result and turn is record.turns[-1])):
            raise RecordError(
                turn.line,
                phrase(
                    "turn {turn} is incomplete. A turn is draw, draw, plant, discard.",
                    turn=turn.number,
                ),
            )
    if why and why.cause is CancelCause.ANNULLED:
        events += decide(game, Annul(why.note))
    elif no_result and not game.result:
        events.append(cancelled(game, why))
    _check_result(record, fold(events))
    return events


def _setup(record: Record, importer: Person) -> Setup:
    comments = [(0, comment) for comment in record.comments]
    comments += [(turn.number, comment) for turn in record.turns for comment in turn.comments]
    if len(comments) > MOST_COMMENTS:
        raise InvalidRecord(
            phrase(
                "A record may have at most {most} comments, not {size}.",
                most=spoken().number(MOST_COMMENTS),
                size=spoken().number(len(comments)),
            )
        )
    for seat, name in record.players.items():
        if not name and (record.result != "cancelled" or record.hands):
            raise record.fault(f"player {seat}", phrase("this player has no name."))
    return Setup(
        importer,
        tuple(
            Label(name, record.bots.get(seat, "")) if name else None
            for seat, name in record.players.items()
        ),
        Options(record.one_cancels_eight, record.opening_discards),
        record.starter if record.starter_named else None,
        Origin.IMPORTED,
        metadata=Metadata(_time(record.started), _time(record.ended), tuple(comments)),
        private=True,
    )


def _deal(record: Record) -> Deal:
    if not record.starter:
        raise record.fault("start", phrase("the record needs a [Starter N] tag."))
    parts = {f"hand {seat}": (record.hands.get(seat, ()), HAND_SIZE) for seat in record.players}
    for seat in record.players:
        opens = record.opening_discards and seat != record.starter
        parts[f"pile {seat}"] = (record.piles.get(seat, ()), int(opens))
    parts["deck"] = (record.deck, len(record.deck))

    unused = {str(card): card for card in cards_in_play(len(record.players))}
    order: list[Card] = []
    for tag, (cards, size) in parts.items():
        if len(cards) != size:
            raise record.fault(
                tag,
                phrase(
                    "[{tag}] should have {size} cards, not {given}.",
                    tag=tag.title(),
                    size=size,
                    given=len(cards),
                ),
            )
        for card in cards:
            if card not in unused:
                if card in map(str, order):
                    raise record.fault(tag, phrase("{card} is dealt twice.", card=card))
                raise record.fault(tag, phrase("{card} isn't in play in this game.", card=card))
            order.append(unused.pop(card))
    if unused:
        raise record.fault("deck", phrase("the [Deck] lacks {cards}.", cards=" ".join(unused)))
    return Deal(tuple(order), record.starter)


def _play(game: Game, turn: Turn, step: Step, names: list[str]) -> list[Event]:
    if game.turn is None:
        raise GameOver(phrase("The game has already ended."))
    if game.turn.number != turn.number:
        raise InvalidRecord(
            phrase("The discard has ended this turn. Begin the next with its number.")
        )
    seat, folded = game.turn.seat, [fold_case(name) for name in names]
    if fold_case(turn.name) in folded and fold_case(turn.name) != folded[seat - 1]:
        raise InvalidRecord(
            phrase("This is {mover}'s turn, not {name}'s.", mover=names[seat - 1], name=turn.name)
        )
    command: Command
    if left := re.fullmatch("seat ?([0-9]) ?(resigns|times ?out)", step.text.lower()):
        command = Leave(int(left[1]), Cause.RESIGNED if left[2] == "resigns" else Cause.TIMED_OUT)
    elif step.text.lower() == "reshuffle":
        command = Reshuffle(_cards(step.cards))
    else:
        command = Play(seat, read_moves(step.text, see(game, seat), names))
    caused = decide(game, command)
    if isinstance(caused[0], Drew) and step.cards not in ((), (str(caused[0].card),)):
        raise InvalidRecord(phrase("The card there is {card}.", card=caused[0].card))
    return caused


def _check_result(record: Record, game: Game) -> None:
    if game.result is None:
        raise record.fault("end", phrase("the turns stop before the game has ended."))
    ending = game.result.ending.name.lower()
    real = {"result": ending}
    real |= {f"score {n}": str(score.total) for n, score in enumerate(game.result.scores, 1)}
    real |= {f"rank {n}": str(rank) for n, rank in enumerate(game.result.ranks, 1)}
    real |= {f"final-hand {n}": _words(map(str, s.hand)) for n, s in enumerate(game.seats, 1)}
    claimed = {"result": record.result or ending}
    claimed |= {f"score {seat}": str(points) for seat, points in record.scores.items()}
    claimed |= {f"rank {seat}": str(rank) for seat, rank in record.ranks.items()}
    claimed |= {f"final-hand {seat}": _words(hand) for seat, hand in record.final_hands.items()}
    for tag, claim in claimed.items():
        if tag not in real:
            raise record.fault(
                tag,
                phrase(
                    "[{tag}] claims {claim}, but the turns give none. Mend the turns, or mend or "
                    "remove the tag.",
                    tag=tag.title(),
                    claim=claim,
                ),
            )
        if claim != real[tag]:
            raise record.fault(
                tag,
                phrase(
                    "[{tag}] claims {claim}, but the turns give {real}. Mend the turns, or mend "
                    "or remove the tag.",
                    tag=tag.title(),
                    claim=claim,
                    real=real[tag],
                ),
            )


def _words(cards: Iterable[str]) -> str:
    return " ".join(sorted(cards))


def _cards(cards: Iterable[str]) -> Cards:
    return tuple(read_card(card.lower()) for card in cards)


def _time(moment: datetime | None) -> int | None:
    return None if moment is None else (moment - EPOCH) // timedelta(milliseconds=1)
