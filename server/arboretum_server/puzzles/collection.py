"""The puzzles that ship, and which is a day's.

`puzzles.txt` has a line for each, and a puzzle's number is its line's. Links and stored progress
name puzzles by number, so lines are only ever added at the end. A line has the grade, the themes'
letters, and then the hand, trees and pile of the solver and of the opponent, parted by `|`. A tree
is its card and then its cell, as in `O5-1,0`.
"""

import re
from functools import cache
from importlib.resources import files
from typing import NamedTuple

from arboretum.text.language import phrase
from arboretum_server.policy import DAY
from arboretum_server.puzzles.search import SOLVER, Grade, Theme
from arboretum_server.refusals import NoSuchPuzzle
from arboretum_server.rules.arboretum import Cell, Tree
from arboretum_server.rules.cards import HAND_SIZE, Card, Cards, Species
from arboretum_server.rules.game import Game, Place, Seat, Step, Turn
from arboretum_server.rules.setup import Origin, Person, Setup

FILE = files("arboretum_server.puzzles") / "puzzles.txt"
NOBODY = Person("")

_DAILY, _STRIDE = 1000, 383
"""The days go through this many puzzles, in such steps. Neither changes as more are added."""
_TREE = re.compile(r"([A-Z][1-8])(-?[0-9]+),(-?[0-9]+)")


class Puzzle(NamedTuple):
    number: int
    grade: Grade
    themes: tuple[Theme, ...]
    position: str

    @property
    def game(self) -> Game:
        parts = self.position.split("|")
        return last_turn(_seat(*parts[:3]), _seat(*parts[3:]))


@cache
def puzzles() -> tuple[Puzzle, ...]:
    lines = (line.split("|", 2) for line in FILE.read_text("ascii").splitlines())
    return tuple(
        Puzzle(number, Grade(int(grade)), tuple(map(Theme, themes)), position)
        for number, (grade, themes, position) in enumerate(lines, 1)
    )


def numbered(number: int) -> Puzzle:
    if not 1 <= number <= (last := len(puzzles())):
        why = phrase(
            "There is no puzzle {number}. They go from 1 to {last}.", number=number, last=last
        )
        raise NoSuchPuzzle(why, last=last)
    return puzzles()[number - 1]


def of_the_day(time: int) -> Puzzle:
    """Days begin at midnight UTC, so that everyone has the same one."""
    return numbered(time // DAY * _STRIDE % _DAILY + 1)


def last_turn(own: Seat, other: Seat) -> Game:
    """With the deck empty, the other hand is all the cards that the solver can't see."""
    played = len(own.arboretum) + len(other.arboretum)
    step = Step.PLANT if len(own.hand) == HAND_SIZE + 2 else Step.SECOND_DRAW
    return Game(
        Setup(NOBODY, (None, None), origin=Origin.SEEDED),
        places=(Place(), Place()),
        seats=(own, other._replace(shown=other.hand)),
        turn=Turn(played + 1, SOLVER, step),
        turns_played=played,
        starter=1 + played % 2,
    )


def write_line(game: Game, grade: Grade, themes: tuple[Theme, ...]) -> str:
    parts = [str(grade.value), "".join(themes)]
    for hand, _, trees, pile in game.seats:
        planted = " ".join(f"{card}{cell}" for card, cell in trees)
        parts += ["".join(map(str, sorted(hand))), planted, "".join(map(str, pile))]
    return "|".join(parts)


def _seat(hand: str, trees: str, pile: str) -> Seat:
    planted = (Tree(_cards(card)[0], Cell(int(x), int(y))) for card, x, y in _TREE.findall(trees))
    return Seat(_cards(hand), (), tuple(planted), _cards(pile))


def _cards(text: str) -> Cards:
    return tuple(Card(Species(text[at]), int(text[at + 1])) for at in range(0, len(text), 2))
