"""Following every card of a record, from the deal to the final hands."""

import re

from arboretum.record.model import Cards, Record, RecordError, Step, Turn
from arboretum.text.language import Phrase, phrase
from arboretum.text.species import IN_PLAY

_PLACE = "AT-?[0-9]+,-?[0-9]+|(?:LEFTOF|RIGHTOF|ABOVE|BELOW)[A-Z][0-9]"


class Unfollowable(RecordError):
    """A step that isn't written as `export` writes it."""


def cards_in_play(players: int) -> list[str]:
    return [f"{letter}{value}" for letter in IN_PLAY[players] for value in range(1, 9)]


def follow_cards(record: Record) -> None:
    seats = list(record.players)
    hands = {seat: list(record.hands.get(seat, ())) for seat in seats}
    piles = {seat: list(record.piles.get(seat, ())) for seat in seats}
    deck = list(record.deck)
    if sorted(sum([*hands.values(), *piles.values()], deck)) != cards_in_play(len(seats)):
        raise record.fault(
            "deck", phrase("the hands, piles and deck don't hold each card exactly once.")
        )
    for turn in record.turns:
        seat = seats[(record.starter + turn.number - 2) % len(seats)]
        for step in turn.steps:
            try:
                followed = _follow(step, seat, hands[seat], piles, deck, record.origin)
            except ValueError as error:
                raise RecordError(step.line, _in_turn(turn, step, error.args[0])) from None
            if not followed:
                why = phrase("verifying reads a move only as export writes it.")
                raise Unfollowable(step.line, _in_turn(turn, step, why))
    if record.result == "scored" and deck:
        why = phrase(
            "the game is said to be scored, but the turns stop before {card} is drawn.",
            card=deck[0],
        )
        raise record.fault("end", why)
    for seat, stated in record.final_hands.items():
        if sorted(stated) != sorted(hands[seat]):
            left = " ".join(sorted(hands[seat]))
            raise record.fault(
                f"final-hand {seat}",
                phrase("the turns leave seat {seat} with {left}.", seat=seat, left=left),
            )


def _in_turn(turn: Turn, step: Step, why: Phrase) -> Phrase:
    return phrase('in turn {turn}, "{step}": {why}', turn=turn.number, step=step, why=why)


def _follow(
    step: Step,
    seat: int,
    hand: list[str],
    piles: dict[int, list[str]],
    deck: list[str],
    origin: str,
) -> bool:
    text = step.text.upper().replace(" ", "")
    if draw := re.fullmatch("DRAW(?:DECK|PILE([0-9]))", text):
        source = piles.get(int(draw[1]), []) if draw[1] else deck
        top: Cards = (source.pop(-1 if draw[1] else 0),) if source else ()
        if not top:
            raise ValueError(phrase("there is no card there."))
        if step.cards not in ((), top):
            raise ValueError(phrase("the card there is {card}.", card=top[0]))
        hand += top
    elif played := re.fullmatch(f"(PLANT|DISCARD)([A-Z][0-9])(?:{_PLACE})?", text):
        if played[2] not in hand:
            raise ValueError(phrase("seat {seat} doesn't hold {card}.", seat=seat, card=played[2]))
        hand.remove(played[2])
        piles[seat] += [played[2]] * (played[1] == "DISCARD")
    elif text == "RESHUFFLE":
        if origin in ("fair", "seeded") or sorted(step.cards) != sorted(deck):
            raise ValueError(
                phrase("only a fork is reshuffled, and its deck keeps the same cards.")
            )
        deck[:] = step.cards
    else:
        return bool(re.fullmatch("SEAT[0-9](RESIGNS|TIMESOUT)", text))
    return True
