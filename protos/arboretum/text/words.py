"""Cards, cells, actions, players and times in words, and lining up columns."""

from collections.abc import Callable, Iterable, Sequence
from datetime import UTC, datetime, timedelta, tzinfo

from google.protobuf.timestamp_pb2 import Timestamp

from arboretum.text import durations
from arboretum.text.language import Conjunction, phrase, spoken, tr, tr_in, tr_plural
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
"""For the terminal, so in English."""
_SPECIES = {
    "B": phrase("Blue Spruce"),
    "C": phrase("Cassia"),
    "D": phrase("Dogwood"),
    "H": phrase("Cherry Blossom"),
    "J": phrase("Jacaranda"),
    "M": phrase("Maple"),
    "O": phrase("Oak"),
    "R": phrase("Royal Poinciana"),
    "T": phrase("Tulip Poplar"),
    "W": phrase("Willow"),
}


class Heading(str):
    """A line to show in bold."""


def species(kind: pb.Species.ValueType) -> str:
    return species_lettered(LETTERS[kind])


def species_lettered(letter: str) -> str:
    return str(_SPECIES[letter])


def card(one: pb.Card) -> str:
    return f"{LETTERS[one.species]}{one.value}"


def cards(several: Iterable[pb.Card]) -> str:
    return " ".join(map(card, several))


def cell(at: pb.Cell) -> str:
    return f"{at.x},{at.y}"


def neighbour(at: pb.Cell, game: GameView, preferred: Sequence[pb.Card] = ()) -> pb.Tree | None:
    """A tree of the viewer's arboretum that stands next to the cell."""
    trees = game.seats[game.viewer_seat - 1].arboretum
    for tree in sorted(trees, key=lambda tree: tree.card not in preferred):
        if abs(at.x - tree.cell.x) + abs(at.y - tree.cell.y) == 1:
            return tree
    return None


def beside(at: pb.Cell, tree: pb.Tree) -> str:
    """A cell by its neighbour, such as "left of O5"."""
    named = card(tree.card)
    if at.x < tree.cell.x:
        return tr("left of {card}", card=named)
    if at.x > tree.cell.x:
        return tr("right of {card}", card=named)
    return tr("above {card}", card=named) if at.y < tree.cell.y else tr("below {card}", card=named)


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
    if not own:
        return tr("seat {seat}", seat=seat)
    return own if names.count(own) == 1 else tr("{name} (seat {seat})", name=own, seat=seat)


def listed(parts: Sequence[str], last: Conjunction = "and") -> str:
    return spoken().listed(parts, last)


def points(number: int) -> str:
    return tr_plural("{n} point", "{n} points", number)


def count(number: int, noun: str) -> str:
    """Only for what stays in English: the terminal, and the operator's output."""
    return f"{number} {noun}" if number == 1 else f"{number} {noun}s"


def time_left(deadline: game_pb2.Deadline) -> str:
    """By this device's clock. It is for the terminal, so in English."""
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
    named = tr("{name} (bot)", name=who.name) if who.is_bot and not who.bot_level else who.name
    if who.HasField("away_until"):
        return tr("{name} (away until {time})", name=named, time=moment(who.away_until, zone))
    return named


def clock(chosen: Clock, length: Callable[[timedelta], str] = durations.in_brief) -> str:
    if not chosen.HasField("per_turn"):
        return tr("no clock")
    labels = [tr("{length} a turn", length=length(chosen.per_turn.ToTimedelta()))]
    if chosen.skip_weekends:
        labels.append(tr("skipping weekends"))
    if chosen.strict:
        labels.append(tr_in("clock", "strict"))
    return ", ".join(labels)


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
    others = [name(game, seat) for seat in game.call_off_seats if seat != game.viewer_seat]
    if game.viewer_seat in game.call_off_seats:
        if not others:
            return tr("You would like to call the game off, with no result.")
        names = listed([tr_in("first in a list of players", "You"), *others])
        # Translators: {you_and_others} is such as "You and Ana".
        return tr(
            "{you_and_others} would like to call the game off, with no result.",
            you_and_others=names,
        )
    if len(others) > 1:
        return tr("{names} would like to call the game off, with no result.", names=listed(others))
    if others:
        return tr("{name} would like to call the game off, with no result.", name=others[0])
    return ""


def takeback(game: GameView) -> str:
    """Who asks to take what back. Empty if nobody does."""
    if not game.HasField("takeback"):
        return ""
    asker, what = game.takeback.seat, moves(game.takeback.moves)
    if asker == game.viewer_seat:
        return tr("You have asked to take back {moves}.", moves=what)
    return tr("{name} asks to take back {moves}.", name=name(game, asker), moves=what)


def moves(events: Iterable[Event]) -> str:
    """Such as "planting O5 and discarding W1". Each shows its card."""

    def named(event: Event) -> str:
        if event.HasField("planted"):
            # Translators: a noun, in a list of moves that are taken back. So are the next two.
            return tr("planting {card}", card=card(event.planted.card))
        if event.HasField("discarded"):
            return tr("discarding {card}", card=card(event.discarded.card))
        return tr("drawing {card}", card=card(event.drew.card))

    return listed([named(event) for event in events])
