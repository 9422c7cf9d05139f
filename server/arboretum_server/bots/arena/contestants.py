"""Who can enter a match."""

import shutil
from collections.abc import Sequence
from random import Random
from typing import NamedTuple

from arboretum.programs.process import UnreadableCommand, how_to_run, read_command
from arboretum_server import bots
from arboretum_server.bots import availability
from arboretum_server.notation.text import fold_case, quoted
from arboretum_server.rules.commands import Action
from arboretum_server.rules.sight import View
from arboretum_server.rules.turn import legal_actions


def play_randomly(view: View, chance: Random) -> tuple[Action, ...]:
    return (chance.choice(legal_actions(view)),)


BUILT_IN: dict[str, bots.Level] = {**bots.LEVELS, "random": play_randomly}


class UnknownContestant(Exception):
    pass


class Contestant(NamedTuple):
    name: str
    """Unique in its match, and fit for a record."""
    level: str = ""
    command: tuple[str, ...] = ()
    """An outside program has this in place of a level."""


def read_contestants(texts: Sequence[str]) -> tuple[Contestant, ...]:
    entered = list(map(_read, texts))
    names = [each.name for each in entered]
    return tuple(
        each._replace(name=f"{each.name}-{place}") if names.count(each.name) > 1 else each
        for place, each in enumerate(entered, 1)
    )


def _read(text: str) -> Contestant:
    if (level := fold_case(text).strip()) in BUILT_IN:
        availability.require(level)
        return Contestant(level, level)
    try:
        words = read_command(text)
    except UnreadableCommand as error:
        raise UnknownContestant(str(error)) from None
    if not words or not shutil.which(words[0]):
        word = words[0] if words else text
        raise UnknownContestant(
            f"{quoted(word)} is not one of {', '.join(BUILT_IN)}, nor a program that can be run. "
            + how_to_run(word)
        )
    return Contestant("program", command=words)
