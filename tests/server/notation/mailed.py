"""A position to answer by mail, and what a reply to it comes to."""

from datetime import date
from functools import cache
from typing import NamedTuple

from arboretum.text.language import speaking
from arboretum_server.access.letters import Credential, needs_confirmation
from arboretum_server.languages import offered
from arboretum_server.notation.moves import read_moves
from arboretum_server.notation.refusals import worded
from arboretum_server.notation.replies import Context, understand
from arboretum_server.rules.commands import Play
from arboretum_server.rules.evolve import fold
from arboretum_server.rules.refusals import Refusal
from arboretum_server.rules.sight import see
from tests.support.tables import dealt, when

NAMES = ["ben", "ana"]
AT_ONCE, ASKED, NOTHING = "at once", "asked", "nothing"
STAGES = {"start": "", "drawn": "draw deck, draw deck"}
FRIDAY = date(2027, 1, 1)


class Outcome(NamedTuple):
    how: str
    """AT_ONCE, ASKED (it waits for a "yes") or NOTHING."""
    readings: tuple[str, ...] = ()
    """Each a move in the strict grammar, or a command with its amount or text."""
    remark: str = ""
    """The word that wasn't understood, or the refusal."""


@cache
def anas_view(drawn=""):
    """She holds J1 J2 J7 M6 O5 O7 W3 and has planted M5. Pile 1 is D7 on C2, and pile 2 is D6."""
    events = dealt(
        "W6 C2 W7 D7 C1 C3 C4", "M5 D6 J1 J2 J7 M6 O5", deck="C5 C6 O7 W3 C8 D1 C7 W5 D2 D3"
    )
    moves = [
        (1, "draw deck, draw deck, plant W6, discard C2"),
        (2, "draw deck, draw deck, plant M5, discard D6"),
        (1, "draw deck, draw deck, plant W7 right of W6, discard D7"),
        *[(2, drawn)] * bool(drawn),
    ]
    for seat, move in moves:
        events += when(events, Play(seat, read_moves(move, see(fold(events), seat), NAMES)))
    return see(fold(events), 2)


def context(stage="start", **changes):
    """The stage is one of STAGES, or the draws that ana has made."""
    view = anas_view(STAGES.get(stage, stage))
    return Context(FRIDAY, ["ana"], view, NAMES, may_move=True)._replace(**changes)


def written(command):
    return command.move or " ".join(str(part) for part in command if part not in (None, ""))


def outcome(text, stage="start", language="en", **changes):
    """What ana's own text comes to, in answer to her turn's letter, in a Context with changes."""
    with speaking(offered()[language]):
        try:
            reading = understand(text, context(stage, **changes))
        except Refusal as refusal:
            return Outcome(NOTHING, remark=worded(refusal))
    verb = reading.choices[0].verb
    sure = reading.sure and not needs_confirmation(Credential.GAME, verb)
    return Outcome(AT_ONCE if sure else ASKED, tuple(map(written, reading.choices)), reading.unread)
