"""A position to answer by mail, and what a reply to it comes to."""

from arboretum_server.notation.moves import read_moves, write_action
from arboretum_server.notation.replies import read_command, read_mailed_move
from arboretum_server.rules.commands import Play
from arboretum_server.rules.evolve import fold
from arboretum_server.rules.refusals import Refusal
from arboretum_server.rules.sight import see
from tests.support.tables import dealt, when

NAMES = ["ben", "ana"]
NOTHING = "nothing"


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


def played(text, drawn=""):
    """The move in the strict grammar, the command with its amount or text, or NOTHING."""
    try:
        command = read_command(text)
        if command.verb == "move":
            return ", ".join(map(write_action, read_mailed_move(text, anas_view(drawn), NAMES)))
    except Refusal:
        return NOTHING
    return " ".join(str(part) for part in command if part not in (None, ""))
