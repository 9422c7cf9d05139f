"""Cards, cells, actions, players and times in words, and lining up columns."""

from collections.abc import Callable, Iterable, Sequence
from datetime import UTC, datetime, timedelta, tzinfo

from google.protobuf.timestamp_pb2 import Timestamp

from arboretum.text import durations
from arboretum.text.language import Conjunction, spoken, tr_plural
from arboretum.text.species import NAMES
from arboretum.v1 import cards_pb2 as pb
from arboretum.v1 import game_pb2
from arboretum.v1.events_pb2 import Event
from arboretum.v1.game_pb2 import GameView
from arboretum.v1.setup_pb2 import Clock, Player

LETTERS = {
    pb.Species.Value(f"SPECIES_{name.upper().replace(' ', '_')}"): letter
    for letter, name in NAMES.items()
}
TASKS = {
    game_pb2.STEP_FIRST_DRAW: "draw two cards",
    game_pb2.STEP_SECOND_DRAW: "draw a second card",
    game_pb2.STEP_PLANT: "plant a tree",
    game_pb2.STEP_DISCARD: "discard a card",
}
_SIDES = {(-1, 0): "left of", (1, 0): "right of", (0, -1): "above", (0, 1): "below"}


class Heading(str):
    """A line to show in bold."""


def species(kind: pb.Species.ValueType) -> str:
    return NAMES[LETTERS[kind]]


def card(one: pb.Card) -> str:
    return f"{LETTERS[one.species]}{one.value}"


def cards(several: Iterable[pb.Card]) -> str:
    return " ".join(map(card, several))


def cell(at: pb.Cell) -> str:
    return f"{at.x},{at.y}"


def neighbour(
    at: pb.Cell, game: GameView, preferred: Sequence[pb.Card] = ()
) -> tuple[str, pb.Card] | None:
    """A cell of the viewer's arboretum by a tree beside it, as in "left of" and O5."""
    trees = game.seats[game.viewer_seat - 1].arboretum
    for tree in sorted(trees, key=lambda tree: tree.card not in preferred):
        if side := _SIDES.get((at.x - tree.cell.x, at.y - tree.cell.y)):
            return side, tree.card
    return None


def percent(chance: float) -> str:
    """A half goes upward, as in a browser, so that every client shows the same figure."""
    return spoken().percent(int(100 * chance + 0.5))


def action(chosen: pb.Action) -> str:
    """In the grammar that `arboretum move` takes."""
    match chosen.WhichOneof("kind"):
        case "draw_deck":
            return "draw deck"
        case "draw_pile":
            return f"draw pile {chosen.draw_pile.seat}"
        case "plant":
            return f"plant {card(chosen.plant.card)} at {cell(chosen.plant.cell)}"
    return f"discard {card(chosen.discard.card)}"


def name(game: GameView, seat: int) -> str:
    """With the seat's number where the name alone wouldn't tell."""
    names = [each.player.name for each in game.seats]
    own = names[seat - 1]
    return (
        own if own and names.count(own) == 1 else f"{own} (seat {seat})" if own else f"seat {seat}"
    )


def listed(parts: Sequence[str], last: Conjunction = "and") -> str:
    return spoken().listed(parts, last)


def points(number: int) -> str:
    return tr_plural("{n} point", "{n} points", number)


def count(number: int, noun: str) -> str:
    return f"{number} {noun}{'' if number == 1 else 's'}"


def time_left(deadline: game_pb2.Deadline) -> str:
    if not deadline.HasField("time"):
        return ""
    left = deadline.time.ToDatetime(UTC) - datetime.now(UTC)
    if deadline.overdue or left < timedelta(0):
        return "overdue"
    return f"{durations.in_brief(left)} left"


def moment(time: Timestamp, zone: tzinfo | None = None) -> str:
    """Such as "Wed 3 Mar 21:00 JST". With no zone, it is in this device's."""
    return spoken().moment(time.ToDatetime(UTC).astimezone(zone))


def player(who: Player, zone: tzinfo | None = None) -> str:
    notes = ["bot"] if who.is_bot and not who.bot_level else []
    notes += [f"away until {moment(who.away_until, zone)}"] if who.HasField("away_until") else []
    return who.name + "".join(f" ({note})" for note in notes)


def clock(chosen: Clock, length: Callable[[timedelta], str] = durations.in_brief) -> str:
    if not chosen.HasField("per_turn"):
        return "no clock"
    phrases = [f"{length(chosen.per_turn.ToTimedelta())} a turn"]
    if chosen.skip_weekends:
        phrases.append("skipping weekends")
    if chosen.strict:
        phrases.append("strict")
    return ", ".join(phrases)


def cell_len(text: str) -> int:
    """How many columns of a terminal the text takes."""
    if text.isascii():
        return len(text)
    from wcwidth import width  # It is slow to load.

    return width(text)


def columns(rows: Sequence[Sequence[str]]) -> list[str]:
    """Lines the rows up, also where names have wide or combining characters."""
    widths = [max(map(cell_len, column)) for column in zip(*rows, strict=True)]
    return [
        "  ".join(
            text + " " * (width - cell_len(text)) for text, width in zip(row, widths, strict=True)
        ).rstrip()
        for row in rows
    ]


def call_off(game: GameView) -> str:
    """Who wants to call the game off. Empty if nobody does."""
    names = [
        "you" if seat == game.viewer_seat else name(game, seat) for seat in game.call_off_seats
    ]
    if not names:
        return ""
    said = f"{listed(names)} would like to call the game off, with no result."
    return f"Y{said[1:]}" if names[0] == "you" else said


def takeback(game: GameView) -> str:
    """Who asks to take what back. Empty if nobody does."""
    if not game.HasField("takeback"):
        return ""
    asker, what = game.takeback.seat, moves(game.takeback.moves)
    if asker == game.viewer_seat:
        return f"You have asked to take back {what}."
    return f"{name(game, asker)} asks to take back {what}."


def moves(events: Iterable[Event]) -> str:
    """Such as "planting O5 and discarding W1". Each shows its card."""

    def named(event: Event) -> str:
        if event.HasField("planted"):
            return f"planting {card(event.planted.card)}"
        if event.HasField("discarded"):
            return f"discarding {card(event.discarded.card)}"
        return f"drawing {card(event.drew.card)}"

    return listed([named(event) for event in events])
