"""Where a replay has got to."""

from rich.style import Style
from rich.text import Text

from arboretum.v1.replay_service_pb2 import Frame
from arboretum_client.cli.render.sheet import result_sheet
from arboretum_client.table.drawing.cards import seat_name
from arboretum_client.table.drawing.text import BOLD, FAINT, LIT, cut, line, spaced


def slider(at: int, frames: int, width: int) -> Text:
    """A click or a drag on it goes to that frame."""
    last, end = max(frames - 1, 1), max(width - 1, 1)
    knob = round(at * end / last)
    bar = Text(end="")
    for x in range(width):
        frame = min(round(x * last / end), frames - 1)
        mark, style = ("=", BOLD) if x < knob else ("-", FAINT) if x > knob else ("|", LIT)
        bar.append(mark, style + Style.from_meta({"@click": f"screen.go({frame})", "frame": frame}))
    return bar


def standing(frame: Frame) -> Text:
    game = frame.game
    if game.HasField("result"):
        return line((result_sheet(game)[-1], BOLD))
    totals = (
        line(cut(seat_name(game, player.seat)[2:], 10), " ", (str(player.total), BOLD))
        for player in frame.standing.players
    )
    basis = "By the cards seen: " if frame.standing_is_public else "If it ended here: "
    return line((basis, FAINT), spaced(totals, ", "))
