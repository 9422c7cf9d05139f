"""A record as text."""

from collections.abc import Iterator
from datetime import datetime

from arboretum.record.model import VERSION, Record


def write(record: Record) -> str:
    lines = [f"[{tag.strip()}]" for tag in _tags(record)]
    lines += ["", *(f"{{{comment}}}" for comment in record.comments)]
    for turn in record.turns:
        name = f"{turn.name}: " if turn.name else ""
        comments = "".join(f" {{{comment}}}" for comment in turn.comments)
        lines.append(f"{turn.number}. {name}{', '.join(map(str, turn.steps))}{comments}")
    return "\n".join([*lines, "[End]", ""])


def as_comment(text: str) -> str:
    """Any text as a record can hold it, so that it can't end its comment or begin a tag."""
    return " ".join(text.translate(str.maketrans("{}[]", "()()")).split())


def _tags(record: Record) -> Iterator[str]:
    yield f"Arboretum record {VERSION}"
    if record.game_id:
        yield f"Game {record.game_id}"
    yield from (f"Player {seat} {name}" for seat, name in record.players.items())
    yield from (f"Bot {seat} {level}" for seat, level in record.bots.items())
    yield f"One-cancels-eight {'on' if record.one_cancels_eight else 'off'}"
    yield f"Opening-discards {'on' if record.opening_discards else 'off'}"
    if record.started:
        yield f"Started {_time(record.started, record.dates_only)}"
    if record.ended:
        yield f"Ended {_time(record.ended, record.dates_only)}"
    if record.origin:
        yield f"Origin {record.origin}"
    if record.starter:
        yield f"Starter {record.starter} {'named' if record.starter_named else ''}"
    yield from (f"Hand {seat} {' '.join(cards)}" for seat, cards in record.hands.items())
    yield from (f"Pile {seat} {' '.join(cards)}" for seat, cards in record.piles.items())
    if record.deck:
        yield f"Deck {' '.join(record.deck)}"
    if record.result:
        yield f"Result {record.result}"
    yield from (f"Rank {seat} {rank}" for seat, rank in record.ranks.items())
    yield from (f"Score {seat} {points}" for seat, points in record.scores.items())
    yield from (f"Final-hand {seat} {' '.join(c)}" for seat, c in record.final_hands.items())
    if record.seed_hash:
        yield f"Seed-hash {record.seed_hash.hex()}"
    if record.seed:
        yield f"Seed {record.seed.hex()}"
    yield from (f"Value {seat} {value.hex()}" for seat, value in record.values.items())


def _time(moment: datetime, date_only: bool) -> str:
    if date_only:
        return moment.date().isoformat()
    return moment.replace(tzinfo=None).isoformat(timespec="seconds") + "Z"
