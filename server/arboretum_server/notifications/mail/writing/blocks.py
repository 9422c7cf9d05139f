"""What a letter's body is made of. Plain text and HTML are both written from these."""

from collections.abc import Sequence
from typing import NamedTuple

from arboretum.v1.game_pb2 import SeatView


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


Block = str | Link | Quote | Example | Grid
"""A string is a paragraph."""
