"""What a letter's body is made of. Plain text and HTML are both written from these."""

from collections.abc import Sequence
from typing import NamedTuple

from arboretum.v1.game_pb2 import GameView, SeatView
from arboretum.v1.scores_pb2 import PlayerScore


class Quote(NamedTuple):
    """A titled list. One without lines is left out."""

    title: str
    lines: Sequence[str]


class Example(NamedTuple):
    """A reply that could be typed."""

    lines: Sequence[str]


class Grid(NamedTuple):
    """A seat's arboretum, and what else there is to say of that seat."""

    title: str
    seat: SeatView
    lines: Sequence[str]


class Link(NamedTuple):
    """Something to press. Both its parts are the server's own, and never a player's."""

    label: str
    url: str
    """With none, it is left out."""
    button: bool = True


class Headline(NamedTuple):
    text: str
    preview: str = ""
    """What an inbox shows after the subject, if that is to be something else."""


class Small(NamedTuple):
    """A paragraph that most readers can skip."""

    text: str


class Foreign(NamedTuple):
    """A line in another language than the letter's."""

    text: str
    language: str


class Code(NamedTuple):
    """Something to copy."""

    text: str


class Hand(NamedTuple):
    """The viewer's."""

    game: GameView


class Score(NamedTuple):
    """What each species earned one player."""

    title: str
    player: PlayerScore


class Glossary(NamedTuple):
    """Replies, each with what it does."""

    title: str
    entries: Sequence[tuple[str, str]]


Block = (
    str
    | Headline
    | Small
    | Foreign
    | Code
    | Link
    | Quote
    | Glossary
    | Example
    | Hand
    | Grid
    | Score
)
"""A string is a paragraph."""


def is_empty(block: Block) -> bool:
    if isinstance(block, Quote | Example):
        return not block.lines
    return not (block.url if isinstance(block, Link) else block)
