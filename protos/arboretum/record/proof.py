"""Checking a record against its seed. It judges no rule: that is for `import` to do."""

from collections.abc import Sequence
from typing import NamedTuple

from arboretum.record.following import Unfollowable, cards_in_play, follow_cards
from arboretum.record.model import Record
from arboretum.record.shuffle import seed_hash, shuffle
from arboretum.text.language import Phrase, phrase, tr

_UNPROVABLE = {
    "seeded": phrase("its deal was seeded, so whoever chose the seed knew the deck"),
    "imported": phrase("it was imported, so its deal is only what the record's author wrote"),
    "forked": phrase("it is a fork, so its cards were known from the game that it copied"),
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
        return tr("the game hasn't ended, so its seed is still secret")
    if record.origin == "fair":
        _check_seed(record)
    if record.result == "cancelled" and not record.turns and not record.hands:
        return tr("the game was cancelled before the deal")
    if record.origin == "fair" or (record.origin == "seeded" and record.seed):
        _check_deal(record)
    for receipt in receipts:
        if receipt.random_value not in record.values.values():
            raise record.fault(
                "seed",
                phrase(
                    "no [Value] is the one that you sent, {value}. That is in order only if you "
                    "gave up that seat before the deal, from another computer.",
                    value=receipt.random_value.hex(),
                ),
            )
    try:
        follow_cards(record)
    except Unfollowable:
        # Somebody may have typed it, in the whole grammar. Nothing was to be proved anyway.
        if record.origin == "fair":
            raise
    if "origin" not in record.lines and record.origin == "imported":
        return tr("the record doesn't say where its deal came from")
    return str(_UNPROVABLE[record.origin]) if record.origin in _UNPROVABLE else None


def _check_seed(record: Record) -> None:
    for tag in ("seed", "seed-hash"):
        if tag not in record.lines:
            raise record.fault(
                "origin", phrase("a fair deal needs a [{tag}] tag.", tag=tag.capitalize())
            )
    if seed_hash(record.seed) != record.seed_hash:
        other = record.lines["seed-hash"]
        raise record.fault(
            "seed", phrase("the seed doesn't fit the hash in line {other}.", other=other)
        )


def _check_promise(record: Record, receipt: Receipt) -> None:
    if record.origin != "fair":
        raise record.fault("origin", phrase("the deal was announced as fair when you joined."))
    if record.seed_hash != receipt.seed_hash:
        raise record.fault(
            "seed-hash", phrase("this isn't the hash that you were given on joining.")
        )
    if record.starter and receipt.named_starter != record.starter * record.starter_named:
        raise record.fault(
            "starter", phrase("this isn't how the starter was to be chosen when you joined.")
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
        places = ", ".join(
            tr("[{tag}] in line {line}", tag=tag.title(), line=record.lines[tag]) for tag in inputs
        )
        raise record.fault(
            inputs[-1],
            phrase(
                "the shuffle gives a wholly different deal, so one of these is wrong: {places}.",
                places=places,
            ),
        )
    if not record.starter_named and record.starter != picked:
        raise record.fault(
            "starter", phrase("the shuffle picks seat {picked} to start.", picked=picked)
        )
    for tag, (stated, size) in dealt.items():
        due, cards = cards[:size], cards[size:]
        if tag != "deck":
            due, stated = sorted(due), tuple(sorted(stated))
        if list(stated) != due:
            raise record.fault(tag, _difference(tag, stated, due))


def _difference(tag: str, stated: Sequence[str], due: Sequence[str]) -> Phrase:
    if tag == "deck" and len(stated) == len(due):
        at = next(at for at in range(len(due)) if stated[at] != due[at])
        return phrase(
            "in [Deck], card {number} should be {due}, not {stated}.",
            number=at + 1,
            due=due[at],
            stated=stated[at],
        )
    if not due:
        return phrase("in [{tag}], the cards should be none.", tag=tag.title())
    return phrase("in [{tag}], the cards should be {cards}.", tag=tag.title(), cards=" ".join(due))
