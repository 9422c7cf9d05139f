"""Where a replay has got to."""

from collections.abc import Sequence

from rich.style import Style
from rich.text import Text

from arboretum.text.sheet import result_sheet
from arboretum.text.words import percent
from arboretum.v1.replay_service_pb2 import Frame
from arboretum.v1.review_service_pb2 import Review
from arboretum_client.tui.drawing.cards import seat_name
from arboretum_client.tui.drawing.text import BOLD, FAINT, HIGHLIGHT, clicks, cut, fit, line, spaced


def slider(at: int, frames: int, width: int) -> Text:
    """A click or a drag on it goes to that frame."""
    last, end = max(frames - 1, 1), max(width - 1, 1)
    knob = round(at * end / last)
    bar = Text(end="")
    for x in range(width):
        frame = min(round(x * last / end), frames - 1)
        mark, style = ("━", BOLD) if x < knob else ("─", FAINT) if x > knob else ("|", HIGHLIGHT)
        bar.append(mark, style + Style.from_meta({"@click": f"screen.go({frame})", "frame": frame}))
    return bar


def chances(review: Review, frames: Sequence[Frame], width: int) -> Text:
    """The chance of winning, over the slider at each turn. One that was costly is lit."""
    ends = {frame.turn: index for index, frame in enumerate(frames)}
    costly = {mistake.turn for mistake in review.mistakes}
    taken: dict[int, Text] = {}
    for each in sorted(review.turns, key=lambda each: each.turn not in costly):
        at = ends[each.turn]
        x = min(max(round(at * (width - 1) / max(len(frames) - 1, 1)) - 1, 0), width - 4)
        chance = f"{percent(each.win_chance):>3}"
        if all(x > to + len(text) or to > x + len(chance) for to, text in taken.items()):
            style = HIGHLIGHT if each.turn in costly else FAINT
            taken[x] = clicks(line((chance, style)), f"screen.go({at})")
    row = line()
    for x in sorted(taken):
        row = line(fit(row, x), taken[x])
    return row


def standing(frame: Frame) -> Text:
    game = frame.game
    if game.HasField("result"):
        return line(" ", (result_sheet(game)[-1], BOLD))
    totals = (
        line(cut(seat_name(game, player.seat)[2:], 10), " ", (str(player.total), BOLD))
        for player in frame.standing.players
    )
    basis = "By the cards seen: " if frame.standing_is_public else "If it ended here: "
    return line(" ", (basis, FAINT), spaced(totals, ", "))
