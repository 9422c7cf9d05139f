"""Checking a record against its seed. This follows the cards, and judges no other rule."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from arboretum.record.model import Cards, Record, RecordError, Step
from arboretum.record.shuffle import seed_hash, shuffle

_LETTERS = {2: "CDJMOW", 3: "BCDJMORW", 4: "BCDHJMORTW"}
_UNPROVABLE = {
    "seeded": "its deal was seeded, so whoever chose the seed knew the deck",
    "imported": "it was imported, so its deal is only what the record's author wrote",
    "forked": "it is a fork, so its cards were known from the game that it copied",
}


class Receipt(NamedTuple):
    """What a client saved before it joined."""

    seed_hash: bytes
    random_value: bytes
    named_starter: int


def cards_in_play(players: int) -> list[str]:
    return [f"{letter}{value}" for letter in _LETTERS[players] for value in range(1, 9)]


def verify(record: Record, receipts: Sequence[Receipt] = ()) -> str | None:
    """None if the deal is proved fair, or why nothing is proved. A RecordError if it is false."""
    for receipt in receipts:
        _check_promise(record, receipt)
    if record.result == "running":
        return "the game hasn't ended, so its seed is still secret"
    if record.origin == "fair" and seed_hash(record.seed) != record.seed_hash:
        other = record.lines.get("seed-hash")
        raise record.fault(
            "seed", f"the seed doesn't fit the hash{f' in line {other}' if other else ''}."
        )
    if record.result == "cancelled" and not record.turns and not record.hands:
        return "the game was cancelled before the deal"
    if record.origin in ("fair", "seeded"):
        _check_deal(record)
    for receipt in receipts:
        if receipt.random_value not in record.values.values():
            raise record.fault(
                "seed",
                f"no [Value] is the one that you sent, {receipt.random_value.hex()}. That is in "
                "order only if you gave up that seat before the deal, from another computer.",
            )
    _follow_cards(record)
    return _UNPROVABLE.get(record.origin)


def _check_promise(record: Record, receipt: Receipt) -> None:
    if record.origin != "fair":
        raise record.fault("origin", "the deal was announced as fair when you joined.")
    if record.seed_hash != receipt.seed_hash:
        raise record.fault("seed-hash", "this isn't the hash that you were given on joining.")
    if record.starter and receipt.named_starter != record.starter * record.starter_named:
        raise record.fault(
            "starter", "this isn't how the starter was to be chosen when you joined."
        )


def _check_deal(record: Record) -> None:
    values = [record.values.get(seat, b"") for seat in record.players]
    cards, picked = shuffle(cards_in_play(len(values)), record.seed, values)
    dealt = {f"hand {seat}": (record.hands.get(seat, ()), 7) for seat in record.players}
    for seat in record.players:
        opens = record.opening_discards and seat != record.starter
        dealt[f"pile {seat}"] = (record.piles.get(seat, ()), int(opens))
    dealt["deck"] = (record.deck, len(cards) - sum(size for _, size in dealt.values()))

    claimed = [card for stated, _ in dealt.values() for card in stated]
    if 2 * sum(map(str.__eq__, claimed, cards)) < len(cards) == len(claimed):
        inputs = [tag for tag in record.lines if tag.partition(" ")[0] in ("seed", "value")]
        places = ", ".join(f"[{tag.title()}] in line {record.lines[tag]}" for tag in inputs)
        raise record.fault(
            inputs[-1] if inputs else "start",
            f"the shuffle gives a wholly different deal, so one of these is wrong: {places}.",
        )
    if not record.starter_named and record.starter != picked:
        raise record.fault("starter", f"the shuffle picks seat {picked} to start.")
    for tag, (stated, size) in dealt.items():
        due, cards = cards[:size], cards[size:]
        if tag != "deck":
            due, stated = sorted(due), tuple(sorted(stated))
        if list(stated) != due:
            raise record.fault(
                tag, f"in [{tag.title()}], {_difference(stated, due, tag == 'deck')}."
            )


def _difference(stated: Sequence[str], due: Sequence[str], ordered: bool) -> str:
    if ordered and len(stated) == len(due):
        at = next(at for at in range(len(due)) if stated[at] != due[at])
        return f"card {at + 1} should be {due[at]}, not {stated[at]}"
    return f"the cards should be {' '.join(due) or 'none'}"


def _follow_cards(record: Record) -> None:
    seats = list(record.players)
    hands = {seat: list(record.hands.get(seat, ())) for seat in seats}
    piles = {seat: list(record.piles.get(seat, ())) for seat in seats}
    deck = list(record.deck)
    if sorted(sum([*hands.values(), *piles.values()], deck)) != cards_in_play(len(seats)):
        raise record.fault("deck", "the hands, piles and deck don't hold each card exactly once.")
    for turn in record.turns:
        seat = seats[(record.starter + turn.number - 2) % len(seats)]
        for step in turn.steps:
            try:
                _follow(step, seat, hands[seat], piles, deck, record.origin)
            except ValueError as error:
                raise RecordError(step.line, f'in turn {turn.number}, "{step}": {error}.') from None
    for seat, stated in record.final_hands.items():
        if sorted(stated) != sorted(hands[seat]):
            left = " ".join(sorted(hands[seat]))
            raise record.fault(f"final-hand {seat}", f"the turns leave seat {seat} with {left}.")


def _follow(
    step: Step,
    seat: int,
    hand: list[str],
    piles: dict[int, list[str]],
    deck: list[str],
    origin: str,
) -> None:
    text = step.text.upper().replace(" ", "")
    if draw := re.fullmatch("DRAW(?:DECK|PILE([0-9]))", text):
        source = piles.get(int(draw[1]), []) if draw[1] else deck
        top: Cards = (source.pop(-1 if draw[1] else 0),) if source else ()
        if not top or step.cards not in ((), top):
            raise ValueError(f"the card there is {top[0]}" if top else "there is no card there")
        hand += top
    elif played := re.fullmatch("(PLANT|DISCARD)([A-Z][0-9])(?![0-9]).*", text):
        if played[2] not in hand:
            raise ValueError(f"seat {seat} doesn't hold {played[2]}")
        hand.remove(played[2])
        piles[seat] += [played[2]] * (played[1] == "DISCARD")
    elif text == "RESHUFFLE":
        if origin in ("fair", "seeded") or sorted(step.cards) != sorted(deck):
            raise ValueError("only a fork is reshuffled, and its deck keeps the same cards")
        deck[:] = step.cards
    elif not re.fullmatch("SEAT[0-9](RESIGNS|TIMESOUT)", text):
        raise ValueError("verifying reads a move only as export writes it")
