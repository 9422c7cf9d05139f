"""Stepping through a replay, one key at a time."""

import shutil
import sys
from collections.abc import Sequence

import typer

from arboretum.v1.replay_service_pb2 import Frame
from arboretum_client.cli.output import say
from arboretum_client.cli.render import frames as render

_KEYS = "Right/Left or n/p: turn   Down/Up or j/k: action   g/G: first, last   q: quit"
# A terminal sends an arrow as ESC [ or ESC O, and then its letter.
_ARROWS = {"C": "n", "D": "p", "B": "j", "A": "k", "H": "g", "F": "G", "1~": "g", "4~": "G"}


def step_through(frames: Sequence[Frame]) -> None:
    """`frames` has one for each action."""
    at = 0
    ends = [index for index, frame in enumerate(frames) if frame.ends_turn]
    while True:
        shown = Frame()
        shown.CopyFrom(frames[at])
        del shown.events[:]
        # The turn so far, so that stepping by turn shows all of it.
        shown.events.extend(e for f in frames[: at + 1] if f.turn == shown.turn for e in f.events)
        sys.stdout.write("\x1b[H\x1b[2J")
        say(*render.position(shown, frames[-1].turn, shutil.get_terminal_size().columns), "", _KEYS)
        for key in _keys():
            if key in "q\x1b":
                return
            at = {
                "n": min((end for end in ends if end > at), default=at),
                "p": max((end for end in ends if end < at), default=at),
                "j": min(at + 1, len(frames) - 1),
                "k": max(at - 1, 0),
                "g": 0,
                "G": len(frames) - 1,
            }.get("n" if key in " \r" else key, at)


def _keys() -> str:
    """Several, if a held key repeats faster than the screen is drawn."""
    typed = typer.getchar()
    for code, key in _ARROWS.items():
        typed = typed.replace(f"\x1b[{code}", key).replace(f"\x1bO{code}", key)
    return typed if typed == "\x1b" or "\x1b" not in typed else ""
