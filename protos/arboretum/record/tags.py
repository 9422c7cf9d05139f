"""Reading the tags of a record's header, such as [Hand 2 O5 M1]."""

import re
from collections.abc import Callable
from datetime import UTC, datetime
from typing import Any

from arboretum.record.model import UNSEEN, Cards, Record, RecordError
from arboretum.text.language import phrase, spoken
from arboretum.text.species import CARD

LONGEST_NAME = 40
LONGEST_VALUE = 255
"""The shuffle gives a value's length one byte."""
PLAIN_DASHES = str.maketrans(dict.fromkeys("\u2010\u2011\u2012\u2013\u2014\u2212", "-"))
"""Undoes what a word processor makes of a hyphen or a minus."""


def read_cards(text: str) -> Cards:
    words = re.findall(r"[A-Z] ?[0-9]+|\?|[^ ,]+", text.upper())
    cards = tuple(word.replace(" ", "") for word in words)
    for card in cards:
        if card != UNSEEN and not re.fullmatch(CARD, card):
            raise ValueError(
                phrase(
                    '"{text}" isn\'t a card. Write a letter and a value, such as O5.',
                    text=card[:20],
                )
            )
    return cards


def _one_of(*words: str) -> Callable[[str], str]:
    def read(text: str) -> str:
        if text.lower() not in words:
            raise ValueError(phrase("write {words}.", words=spoken().listed(words, "or")))
        return text.lower()

    return read


def _switch(text: str) -> bool:
    return _one_of("on", "off")(text) == "on"


def _number(text: str) -> int:
    if not re.fullmatch("[0-9]{1,4}", text):
        raise ValueError(phrase("write a number."))
    return int(text)


def _word(text: str) -> str:
    if not re.fullmatch("[0-9A-Za-z]{1,32}", text):
        raise ValueError(phrase("write one word, of letters and digits."))
    return text.lower()


def _name(text: str) -> str:
    if len(text) > LONGEST_NAME:
        raise ValueError(phrase("a name has at most {most} characters.", most=LONGEST_NAME))
    return text


def _time(text: str) -> datetime:
    try:
        moment = datetime.fromisoformat(text.upper().translate(PLAIN_DASHES))
        moment = moment.astimezone(UTC) if moment.tzinfo else moment.replace(tzinfo=UTC)
    except (ValueError, OverflowError):
        raise ValueError(phrase("write a date as 2026-12-25, or 2026-12-25T18:30:00Z.")) from None
    return moment.replace(microsecond=0)


def _hex(text: str) -> bytes:
    try:
        return bytes.fromhex(text.replace(" ", ""))
    except ValueError:
        raise ValueError(phrase("write pairs of hex digits.")) from None


def _value(text: str) -> bytes:
    if len(value := _hex(text)) > LONGEST_VALUE:
        raise ValueError(phrase("a value has at most {most} bytes.", most=LONGEST_VALUE))
    return value


# Each tag's field of Record, and how its value reads. A field that is a dict takes a seat first.
_TAGS: dict[str, tuple[str, Callable[[str], Any]]] = {
    "game": ("game_id", _word),
    "player": ("players", _name),
    "bot": ("bots", _word),
    "one-cancels-eight": ("one_cancels_eight", _switch),
    "opening-discards": ("opening_discards", _switch),
    "started": ("started", _time),
    "ended": ("ended", _time),
    "origin": ("origin", _one_of("fair", "seeded", "imported", "forked")),
    "starter": ("starter", _number),
    "hand": ("hands", read_cards),
    "pile": ("piles", read_cards),
    "deck": ("deck", read_cards),
    "result": ("result", _one_of("scored", "forfeited", "cancelled", "running")),
    "rank": ("ranks", _number),
    "score": ("scores", _number),
    "final-hand": ("final_hands", read_cards),
    "seed-hash": ("seed_hash", _hex),
    "seed": ("seed", _hex),
    "value": ("values", _value),
}


def read_tag(record: Record, text: str, line: int) -> None:
    """Sets the record's field. `text` is what stands between the brackets."""
    word, _, value = text.partition(" ")
    tag = word.lower().translate(PLAIN_DASHES)
    if tag not in _TAGS:
        raise RecordError(
            line, phrase("[{tag}] isn't a tag. Put a comment in {{braces}}.", tag=word[:20])
        )
    name, read = _TAGS[tag]
    by_seat = getattr(record, name)
    try:
        if tag == "starter":
            record.starter_named = value.lower().endswith(" named")
            value = value.lower().removesuffix(" named")
        if isinstance(by_seat, dict):
            seat, _, value = value.partition(" ")
            tag = f"{tag} {_one_of('1', '2', '3', '4')(seat)}"
            by_seat[int(seat)] = read(value)
        else:
            setattr(record, name, read(value))
    except ValueError as error:
        raise RecordError(line, phrase("in [{tag} ...], {why}", tag=word, why=error)) from None
    if tag in record.lines:
        raise RecordError(
            line,
            phrase(
                "[{tag}] is already given in line {line}.", tag=tag.title(), line=record.lines[tag]
            ),
        )
    record.lines[tag] = line


def require_seats(record: Record) -> None:
    """The players are seats 1 to N, and no tag names another seat."""
    seats = range(1, len(record.players) + 1)
    if len(seats) < 2 or sorted(record.players) != list(seats):
        raise record.fault(
            "start", phrase("a record has 2 to 4 [Player N NAME] tags, numbered from 1.")
        )
    record.players = dict(sorted(record.players.items()))
    for tag in record.lines:
        seat = tag.partition(" ")[2]
        if seat and int(seat) not in seats:
            raise record.fault(tag, phrase("there is no seat {seat} in this game.", seat=seat))
    if "starter" in record.lines and record.starter not in seats:
        raise record.fault(
            "starter", phrase("there is no seat {seat} in this game.", seat=record.starter)
        )
