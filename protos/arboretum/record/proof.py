"""Checking a record against its seed. It judges no rule: that is for `import` to do."""

from collections.abc import Sequence
from typing import NamedTuple

from arboretum.record.following import Unfollowable, cards_in_play, follow_cards
from arboretum.record.model import Record
from arboretum.record.shuffle import seed_hash, shuffle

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


def verify(record: Record, receipts: Sequence[Receipt] = ()) -> str | None:
    """None if the deal is proved fair, or why nothing is proved. A RecordError if it is false."""
    for receipt in receipts:
        _check_promise(record, receipt)
    if record.result == "running":
        return "the game hasn't ended, so its seed is still secret"
    if record.origin == "fair":
        _check_seed(record)
    if record.result == "cancelled" and not record.turns and not record.hands:
        return "the game was cancelled before the deal"
    if record.origin == "fair" or (record.origin == "seeded" and record.seed):
        _check_deal(record)
    for receipt in receipts:
        if receipt.random_value not in record.values.values():
            raise record.fault(
                "seed",
                f"no [Value] is the one that you sent, {receipt.random_value.hex()}. That is in "
                "order only if you gave up that seat before the deal, from another computer.",
            )
    try:
        follow_cards(record)
    except Unfollowable:
        # Somebody may have typed it, in the whole grammar. Nothing was to be proved anyway.
        if record.origin == "fair":
            raise
    return _UNPROVABLE.get(record.origin)


def _check_seed(record: Record) -> None:
    for tag in ("seed", "seed-hash"):
        if tag not in record.lines:
            raise record.fault("origin", f"a fair deal needs a [{tag.capitalize()}] tag.")
    if seed_hash(record.seed) != record.seed_hash:
        other = record.lines["seed-hash"]
        raise record.fault("seed", f"the seed doesn't fit the hash in line {other}.")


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
            inputs[-1],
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
